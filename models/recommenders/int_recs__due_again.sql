-- One row per window, known customer and consumable that they are due to buy again, as of the
-- window's last day.
with
    cycles as (
        select
            history.window_key,
            history.customer_key,
            history.product_key,
            history.group_count,
            {{ recs_days_between("history.last_on", "windows.last_date") }} as elapsed_days,
            -- The customer's own rhythm, with the product's usual one counted as one more interval.
            (
                {{ recs_days_between("history.first_on", "history.last_on") }}
                + coalesce(status.cycle_days, 30)
            )
            / history.group_count as cycle_days
        from {{ ref("int_recs__customer_products") }} as history
        inner join
            {{ ref("int_recs__product_status") }} as status
            on history.window_key = status.window_key
            and history.product_key = status.product_key
        left join
            {{ ref("int_recs__windows") }} as windows on history.window_key = windows.window_key
        where status.is_consumable and {{ recs_is_run_in("history.window_key", "due_again") }}
    )

-- A habit counts for more than a single purchase, and for less the longer it has lapsed.
select
    window_key,
    customer_key as cue_key,
    product_key,
    group_count * least(elapsed_days / cycle_days, cycle_days / elapsed_days) as score,
    'due_again' as reason
from cycles
where elapsed_days >= 8e-1 * cycle_days
