-- One row per run and case: how its list did. A case with an empty list is a miss.
with
    cases as (select * from {{ ref("int_recs__cases") }}),

    lists as (
        select
            slots.run_key,
            slots.case_key,
            count(*) filter (where slots.is_hit) as hit_count,
            bool_or(slots.is_hit and not slots.is_owned) as is_new_hit,
            bool_or(slots.is_purchased) as is_purchase_hit,
            bool_or(slots.is_complement_hit) as is_complement_hit,
            {{ recs_exact_sum("case when slots.is_complement_hit then prices.unit_price end") }}
            as complement_value
        from {{ ref("int_recs__slots") }} as slots
        inner join cases on slots.case_key = cases.case_key
        inner join
            {{ ref("int_recs__prices") }} as prices
            on cases.window_key = prices.window_key
            and slots.product_key = prices.product_key
        group by all
    ),

    buying_cases as (
        select distinct cases.case_key
        from cases
        inner join
            {{ ref("int_recs__session_products") }} as bought on cases.group_key = bought.group_key
        inner join
            {{ ref("int_recs__case_products") }} as context on cases.case_key = context.case_key
        where
            bought.is_purchased
            and context.role = 'context'
            and bought.product_key != context.product_key
    ),

    knowns as (
        select
            (select count(*) from {{ ref("int_recs__answer_key") }}) > 0 as has_key,
            (select count(unit_price) from {{ ref("int_recs__prices") }}) > 0 as has_prices
    )

select
    runs.run_key,
    cases.case_key,
    coalesce(lists.hit_count, 0) > 0 as is_hit,
    coalesce(lists.hit_count, 0) / runs.list_length as precision_at_k,
    case when cases.protocol = 'basket' then coalesce(lists.is_new_hit, false) end as is_new_hit,
    case
        when buying_cases.case_key is not null then coalesce(lists.is_purchase_hit, false)
    end as is_purchase_hit,
    case
        when cases.protocol = 'basket' and knowns.has_key
        then coalesce(lists.is_complement_hit, false)
    end as is_complement_hit,
    case
        when cases.protocol = 'basket' and knowns.has_key and knowns.has_prices
        then coalesce(lists.complement_value, 0)
    end as complement_value
from {{ ref("int_recs__runs") }} as runs
inner join cases on {{ recs_is_asked("runs", "cases") }}
cross join knowns
left join lists on runs.run_key = lists.run_key and cases.case_key = lists.case_key
left join buying_cases on cases.case_key = buying_cases.case_key
