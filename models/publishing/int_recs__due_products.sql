-- One row per known customer and consumable that they are due to buy again, as of the data's last
-- day.
with
    cycles as (
        select
            history.customer_key,
            history.product_key,
            history.order_count,
            {{ recs_days_between("history.last_at", "windows.last_date") }} as elapsed_days,
            -- The customer's own rhythm, with the product's usual one counted as one more interval.
            (
                {{ recs_days_between("history.first_at", "history.last_at") }}
                + coalesce(status.cycle_days, 30)
            )
            / history.order_count as cycle_days
        from {{ ref("int_recs__customer_products") }} as history
        inner join
            {{ ref("int_recs__windows") }} as windows
            on history.window_key = windows.window_key
            and windows.training_window = 'published'
        inner join
            {{ ref("int_recs__product_status") }} as status
            on history.product_key = status.product_key
        where status.is_consumable and status.is_recommendable
    )

-- A habit counts for more than a single purchase, and for less the longer it has lapsed.
select
    customer_key,
    product_key,
    order_count * least(elapsed_days / cycle_days, cycle_days / elapsed_days) as score
from cycles
where elapsed_days >= 8e-1 * cycle_days
