-- One row per product bought by a known customer: how many came back for it, and how soon.
with
    history as (
        select *, {{ recs_days_between("first_at", "last_at") }} as span_days
        from {{ ref("int_recs__customer_products") }}
        where window_key in (select window_key from {{ ref("int_recs__placements") }})
    )

select
    history.product_key,
    count(*) filter (where history.span_days > 0) as repeat_buyer_count,
    -- Only a customer who ordered again at all had the chance to repeat.
    count(*) filter (
        where {{ recs_days_between("history.first_at", "customers.last_at") }} > 0
    ) as returning_buyer_count,
    sum(history.span_days)
    / sum(history.order_count - 1) filter (where history.span_days > 0) as cycle_days
from history
inner join
    {{ ref("int_recs__last_orders") }} as customers on history.customer_key = customers.customer_key
group by all
