-- One row per window, known customer and product that they are due to buy again, as of the window's
-- last day.
with
    cycles as (
        select
            history.window_key,
            history.customer_key,
            history.product_key,
            history.recency,
            {{ recs_days_between("history.last_on", "windows.last_date") }} as elapsed_days,
            {{ recs_days_between("history.first_on", "history.last_on") }} as span_days,
            -- The customer's own rhythm, with the product's usual one counted as one more interval.
            (span_days + coalesce(status.cycle_days, 30)) / history.group_count as cycle_days,
            case
                -- A second order within the week is more often a slip put right than a habit.
                when span_days < 7
                then status.is_rebought_by_most
                when history.group_count = 2
                then status.is_consumable
                else not status.is_durable
            end as is_habit
        from {{ ref("int_recs__customer_products") }} as history
        left join
            {{ ref("int_recs__product_status") }} as status
            on history.window_key = status.window_key
            and history.product_key = status.product_key
        left join
            {{ ref("int_recs__windows") }} as windows on history.window_key = windows.window_key
        where {{ recs_is_run_in("history.window_key", "due_again") }}
    )

-- A habit counts for more the more often and lately it was kept, and for less once well overdue.
select
    window_key,
    customer_key as cue_key,
    product_key,
    recency * least(1, 1.5e0 * cycle_days / elapsed_days) as score,
    'due_again' as reason
from cycles
-- Two months overdue, the habit has ended or gone to another shop.
where is_habit and elapsed_days between 0.8e0 * cycle_days and cycle_days + 60
