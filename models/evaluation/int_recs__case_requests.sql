-- One row per run, case and thing that it holds: each case as a request to the ranker.
with
    cases as (select * from {{ ref("int_recs__cases") }}),

    runs as (select * from {{ ref("int_recs__runs") }} where is_ranked),

    members as (
        select case_set, case_key, started_on, 'customer' as role, customer_key as cue_key
        from cases
        union all
        select case_set, case_key, started_on, 'anchor', product_key
        from {{ ref("int_recs__case_products") }}
        where role = 'context'
    ),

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
    runs.run_key, members.case_key as request_key, members.role, members.cue_key, floors.least_score
from members
inner join runs on {{ recs_is_asked("runs", "members") }}
left join
    {{ ref("int_recs__score_floors") }} as floors
    on runs.run_key = floors.run_key
    and members.case_key = floors.case_key
where runs.asked_with = 'products'

union all

{{ recs_customer_requests("customers", ref("int_recs__case_personal_offers")) }}
