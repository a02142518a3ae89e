-- One row per customer and range of test lengths: the customer's totals, had a test of between
-- first_week and last_week weeks been run on recent history. Customers known at its start take part
-- whether or not they buy, and newcomers join with their first order, as in a real test.
with
    customer_weeks as (
        select
            orders.customer_key,
            period.rehearsal_weeks,
            -- Week 0 is everything before the start.
            greatest(
                floor(
                    {{ recs_days_between("period.rehearsal_starts_on", "orders.ordered_at") }} / 7
                )
                + 1,
                0
            ) as week_number,
            {{ recs_exact_sum("orders.revenue") }} as revenue,
            count(*) as order_count,
            sum(orders.attached_count) as attached_count
        from {{ ref("int_recs__test_orders") }} as orders
        cross join {{ ref("int_recs__test_period") }} as period
        where orders.customer_key is not null and orders.ordered_at < period.history_ends_before
        group by all
    )

select
    cast(greatest(week_number, 1) as int) as first_week,
    cast(coalesce(lead(week_number) over history - 1, rehearsal_weeks) as int) as last_week,
    {{ recs_exact_sum("revenue * sign(week_number)", over="over history") }} as revenue,
    sum(order_count * sign(week_number)) over history as order_count,
    sum(attached_count * sign(week_number)) over history as attached_count,
    first_value(revenue * (1 - sign(week_number))) over history as prior_revenue,
    first_value(order_count * (1 - sign(week_number))) over history as prior_order_count,
    first_value(attached_count * (1 - sign(week_number))) over history as prior_attached_count
from customer_weeks
window history as (partition by customer_key order by week_number)
