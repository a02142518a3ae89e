-- One row per run, case and thing that it holds: each case as a request to the ranker.
with
    cases as (select * from {{ ref("int_recs__cases") }}),

    runs as (select * from {{ ref("int_recs__runs") }} where is_ranked),

    context as (select * from {{ ref("int_recs__case_products") }} where role = 'context'),

    customers as (
        select runs.run_key, cases.case_key as request_key, customers.*
        from cases
        inner join runs on cases.case_set = runs.case_set
        inner join
            {{ ref("int_recs__customers") }} as customers
            on cases.window_key = customers.window_key
            and cases.customer_key = customers.customer_key
        where runs.asked_with != 'products'
    )

select
    runs.run_key,
    cases.case_key as request_key,
    'customer' as role,
    cases.customer_key as cue_key,
    cast(null as double) as least_score
from cases
inner join runs on cases.case_set = runs.case_set
where runs.asked_with = 'products'

union all

select runs.run_key, context.case_key, 'anchor', context.product_key, floors.least_score
from context
inner join runs on context.case_set = runs.case_set
left join
    {{ ref("int_recs__score_floors") }} as floors
    on runs.run_key = floors.run_key
    and context.case_key = floors.case_key

union all

{{ recs_customer_requests("customers", ref("int_recs__case_personal_offers")) }}
