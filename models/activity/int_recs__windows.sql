-- One row per signal and window: a set of groups to learn from, and the day that it stands on.
with
    periods as (
        select periods.*
        from {{ ref("int_recs__periods") }} as periods
        semi join {{ ref("int_recs__volumes") }} as volumes on periods.signal = volumes.signal
    ),

    uses as (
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
            ) as uses(window_key, signal, training_window, cutoff_signal, view_window_key)
    ),

    days as (
        select distinct signal, cast(ended_at as date) as active_on
        from {{ ref("int_recs__groups") }}
    ),

    planned as (
        select
            uses.window_key,
            uses.signal,
            uses.training_window,
            uses.view_window_key,
            cutoffs.cutoff_date as shop_ends_on,
            case
                when uses.training_window = 'crediting'
                then cutoffs.cutoff_date
                else periods.first_date - 1
            end as starts_after,
            case
                when uses.training_window in ('evaluation', 'screening')
                then cutoffs.cutoff_date
                else periods.last_date
            end as ends_on,
            case
                when {{ recs_orders_are_sessions() }} then 'view' else uses.signal
            end as calendar_signal
        from uses
        inner join periods on uses.signal = periods.signal
        left join {{ ref("int_recs__periods") }} as cutoffs on uses.cutoff_signal = cutoffs.signal
        where uses.cutoff_signal is null or cutoffs.signal is not null
    ),

    -- The replay rebuilds at even steps through the holdout. Its first build is evaluation's.
    replays as (
        select
            planned.*,
            steps.step,
            planned.ends_on + cast(
                floor(
                    steps.step
                    * {{ recs_days_between("planned.ends_on", "periods.last_date") }}
                    / greatest({{ var("recs_replay_builds") }}, 1)
                ) as int
            ) as rebuilt_on
        from planned
        inner join periods on planned.signal = periods.signal
        cross join
            (select {{ recs_unnest(recs_sequence(0, var("recs_replay_builds"))) }} as step) as steps
        where
            planned.training_window = 'evaluation' and steps.step < {{ var("recs_replay_builds") }}
        qualify
            row_number() over (partition by planned.signal, rebuilt_on order by steps.step) = 1
            and rebuilt_on > planned.ends_on
    ),

    bounded as (
        select *
        from planned
        union all
        select
            window_key + 10 * step,
            signal,
            'replay',
            view_window_key,
            rebuilt_on,
            starts_after,
            rebuilt_on,
            calendar_signal
        from replays
    ),

    -- blend's weights for a window are learned by guessing its last days from the days before.
    -- That split is the default one of evaluation, whatever the settings, so that they move no
    -- list.
    splits as (
        select
            bounded.window_key,
            {{
                recs_cutoff_date(
                    "bounded.starts_after + 1",
                    "max(days.active_on)",
                    "case when bounded.calendar_signal = 'view' then 21 else 84 end",
                )
            }} as split_on
        from bounded
        inner join
            days on bounded.calendar_signal = days.signal and days.active_on <= bounded.ends_on
        where bounded.training_window in ('published', 'evaluation', 'replay')
        group by bounded.window_key, bounded.starts_after, bounded.calendar_signal
    ),

    -- Where evaluation's window is those days before, it need not be counted twice.
    taught as (
        select
            bounded.*,
            splits.split_on,
            coalesce(same.window_key, splits.window_key + 1000) as teacher_window_key
        from bounded
        left join splits on bounded.window_key = splits.window_key
        left join
            planned as same
            on bounded.signal = same.signal
            and same.training_window = 'evaluation'
            and splits.split_on = same.ends_on
    ),

    spans as (
        select *
        from taught
        union all
        select
            teacher_window_key,
            signal,
            'teaching',
            null,
            split_on,
            starts_after,
            split_on,
            calendar_signal,
            null,
            null
        from taught
        where teacher_window_key > 1000
    ),

    -- Ages run from the last day with data, as they would in a build made at the cutoff.
    last_days as (
        select
            spans.window_key,
            max(days.active_on) filter (
                where days.signal = spans.calendar_signal and days.active_on <= spans.ends_on
            ) as last_date,
            -- The same over orders and views together.
            max(days.active_on) filter (
                where coalesce(days.active_on <= spans.shop_ends_on, true)
            ) as shop_date
        from spans
        cross join days
        group by all
    )

-- A window has a twin that counts the same groups by kind, so that one test finds both sorts of
-- link.
select
    cast(spans.window_key + grains.key_offset as int) as window_key,
    spans.signal,
    case when grains.is_by_kind then 'kinds' else spans.training_window end as training_window,
    grains.is_by_kind,
    cast(spans.window_key + 10000 as int) as kind_window_key,
    case when not grains.is_by_kind then spans.view_window_key end as view_window_key,
    case when not grains.is_by_kind then spans.teacher_window_key end as teacher_window_key,
    spans.training_window = 'random' as is_random,
    spans.training_window = 'crediting' as is_crediting,
    spans.signal = 'purchase' and spans.training_window not in ('random', 'teaching') as has_links,
    not grains.is_by_kind
    and spans.training_window in ('published', 'evaluation', 'replay') as has_lists,
    not grains.is_by_kind
    and spans.training_window in ('published', 'evaluation', 'replay', 'teaching') as has_features,
    spans.starts_after,
    spans.ends_on,
    coalesce(last_days.last_date, spans.ends_on) as last_date,
    coalesce(last_days.shop_date, spans.ends_on) as shop_date
from spans
inner join last_days on spans.window_key = last_days.window_key
cross join (values (false, 0), (true, 10000)) as grains(is_by_kind, key_offset)
where not (grains.is_by_kind and spans.training_window in ('random', 'screening'))
