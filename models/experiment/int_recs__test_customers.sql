-- One row per customer assigned to the live test: their totals since assignment and before it.
with
    customer_orders as (
        select
            assignments.customer_id,
            assignments.variant,
            orders.revenue,
            orders.attached_count,
            orders.ordered_at >= assignments.assigned_at
            and (period.ends_on is null or orders.ordered_at < period.ends_on + 1) as is_counted,
            orders.ordered_at < assignments.assigned_at
            and orders.ordered_at >= period.starts_on - {{ recs_prior_days() }} as is_prior
        from {{ ref("int_recs__assignments") }} as assignments
        cross join {{ ref("int_recs__test_period") }} as period
        -- Customers who bought nothing stay in: the list may change whether people buy at all.
        left join
            {{ ref("int_recs__test_orders") }} as orders
            on {{ recs_join_key("assignments.customer_id") }} = orders.customer_key
        where period.ends_on is null or assignments.assigned_at < period.ends_on + 1
    )

select
    customer_id,
    variant,
    {{ recs_exact_sum("case when is_counted then revenue else 0 end") }} as revenue,
    sum(case when is_counted then 1 else 0 end) as order_count,
    sum(case when is_counted then attached_count else 0 end) as attached_count,
    {{ recs_exact_sum("case when is_prior then revenue else 0 end") }} as prior_revenue,
    sum(case when is_prior then 1 else 0 end) as prior_order_count,
    sum(case when is_prior then attached_count else 0 end) as prior_attached_count
from customer_orders
group by customer_id, variant
