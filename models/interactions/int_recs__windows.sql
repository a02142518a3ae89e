-- One row per signal and training window: a set of groups that models learn from.
with
    windows as (
        select *
        from
            (
                values
                    (1, 'purchase', 'published'),
                    (2, 'view', 'published'),
                    (3, 'purchase', 'evaluation'),
                    (4, 'view', 'evaluation'),
                    (5, 'purchase', 'random'),
                    -- The held-out orders. No model ranks from them, so they can judge what a hit
                    -- is worth.
                    (6, 'purchase', 'crediting')
            ) as windows(window_key, signal, training_window)
    ),

    volumes as (
        select
            signal,
            cast(sum(cast(group_size as bigint) * (group_size - 1)) / 2 as bigint) as pair_volume
        from {{ ref("int_recs__groups") }}
        where set_aside_reason is null and group_size > 0
        group by all
    )

select
    windows.window_key,
    windows.signal,
    windows.training_window,
    case
        when windows.training_window = 'evaluation' then periods.cutoff_date else periods.last_date
    end as last_date,
    case
        when volumes.pair_volume > {{ var("recs_max_pairs") }}
        then
            {{
                recs_fail(
                    "'The ' || windows.signal || ' data holds ' || volumes.pair_volume || ' product pairs, more than recs_max_pairs ("
                    ~ var("recs_max_pairs")
                    ~ ") allows. Raise it, pass less history, or lower recs_max_order_size or recs_max_session_size.'"
                )
            }}
        else volumes.pair_volume
    end as signal_pair_volume
from windows
inner join volumes on windows.signal = volumes.signal
inner join {{ ref("int_recs__periods") }} as periods on windows.signal = periods.signal
where windows.training_window = 'published' or {{ recs_is_evaluating() }}
