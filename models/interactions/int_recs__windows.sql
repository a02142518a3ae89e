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
    )

select
    windows.window_key,
    windows.signal,
    windows.training_window,
    case
        when windows.training_window = 'evaluation' then periods.cutoff_date else periods.last_date
    end as last_date
from windows
inner join {{ ref("int_recs__volumes") }} as volumes on windows.signal = volumes.signal
inner join {{ ref("int_recs__periods") }} as periods on windows.signal = periods.signal
where windows.training_window = 'published' or {{ recs_is_evaluating() }}
