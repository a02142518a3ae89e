-- One row per signal and window: a set of groups to learn from, and the day that it stands on.
with
    kinds as (
        select *
        from
            (
                values
                    (1, 'purchase', 'published', null, 2),
                    (2, 'view', 'published', null, null),
                    (3, 'purchase', 'evaluation', 'purchase', 7),
                    (4, 'view', 'evaluation', 'view', null),
                    (5, 'purchase', 'random', null, null),
                    -- The held-out orders. No model ranks from them, so they can judge a hit.
                    (6, 'purchase', 'crediting', 'purchase', 7),
                    -- The views that the orders' evaluation may know of.
                    (7, 'view', 'screening', 'purchase', null)
            ) as kinds(window_key, signal, training_window, cutoff_signal, view_window_key)
    ),

    days as (
        select distinct signal, cast(ended_at as date) as active_on
        from {{ ref("int_recs__groups") }}
    ),

    bounded as (
        select
            kinds.*,
            cutoffs.cutoff_date,
            case
                when kinds.training_window = 'crediting'
                then cutoffs.cutoff_date
                else periods.first_date - 1
            end as starts_after,
            case
                when kinds.training_window in ('evaluation', 'screening')
                then cutoffs.cutoff_date
                else periods.last_date
            end as ends_on,
            case
                when {{ recs_orders_are_sessions() }} then 'view' else kinds.signal
            end as calendar_signal
        from kinds
        inner join {{ ref("int_recs__volumes") }} as volumes on kinds.signal = volumes.signal
        inner join {{ ref("int_recs__periods") }} as periods on kinds.signal = periods.signal
        left join {{ ref("int_recs__periods") }} as cutoffs on kinds.cutoff_signal = cutoffs.signal
        where kinds.cutoff_signal is null or cutoffs.signal is not null
    )

-- Ages run from the last day with data, as they would in a build made at the cutoff.
select
    bounded.window_key,
    bounded.signal,
    bounded.training_window,
    bounded.view_window_key,
    bounded.training_window = 'random' as is_random,
    bounded.training_window in ('published', 'evaluation') as has_lists,
    bounded.starts_after,
    bounded.ends_on,
    coalesce(
        max(days.active_on) filter (
            where days.signal = bounded.calendar_signal and days.active_on <= bounded.ends_on
        ),
        bounded.ends_on
    ) as last_date,
    -- The same over orders and views together.
    coalesce(
        max(days.active_on) filter (where coalesce(days.active_on <= bounded.cutoff_date, true)),
        bounded.ends_on
    ) as shop_date
from bounded
cross join days
group by
    bounded.window_key,
    bounded.signal,
    bounded.training_window,
    bounded.view_window_key,
    bounded.starts_after,
    bounded.ends_on
