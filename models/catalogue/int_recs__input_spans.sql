-- One row per dated input that has rows: the days it covers, leaving out mistyped dates.
{{ config(post_hook="{{ recs_check_staleness() }}") }}

with
    days as (
        select
            'order_lines' as input,
            cast(ordered_at as date) as active_on,
            count(*) as row_count,
            max(unit_price) as top_price,
            max(case when unit_price > 0 then currency end) as currency
        from {{ ref("stg_recs__order_lines") }}
        where set_aside_reason is null
        group by all
        union all
        select
            'events',
            cast(occurred_at as date),
            count(*),
            max(unit_price) filter (where event_type = 'purchase'),
            max(currency) filter (where event_type = 'purchase' and unit_price > 0)
        from {{ ref("stg_recs__events") }}
        where set_aside_reason is null
        group by all
    ),

    gaps as (
        select
            *,
            {{
                recs_days_between(
                    "lag(active_on) over (partition by input order by active_on)", "active_on"
                )
            }} as gap_days
        from days
    ),

    paces as (
        select
            *,
            median(gap_days) over (partition by input) as usual_gap_days,
            median(row_count) over (partition by input) as usual_row_count,
            count(*) over (partition by input order by active_on) as place,
            count(*) over (partition by input order by active_on desc) as place_from_end,
            sum(row_count) over (partition by input order by active_on desc) as later_row_count
        from gaps
    ),

    -- A stretch is a run of days with no long silence in it. Stray days at the end do most harm, so
    -- there a shorter silence counts: before the last three days, if it is far beyond the shop's
    -- usual; before a few rows, if a shop of this pace should have had thirty times as many; and
    -- before days that have not come yet.
    breaks as (
        select
            *,
            gap_days > 180
            or (gap_days > greatest(45, 10 * usual_gap_days) and place_from_end <= 3) as is_break,
            gap_days > 3 * usual_gap_days
            and (
                (
                    place > 7
                    and later_row_count <= greatest(20, usual_row_count / 20)
                    and 30 * later_row_count <= usual_row_count * (gap_days - 1) / usual_gap_days
                )
                or (
                    active_on > {{ recs_today() }} + 1
                    and 10 * later_row_count <= sum(row_count) over (partition by input)
                )
            ) as is_past_end
        from paces
    ),

    stretches as (
        select
            input,
            min(active_on) as first_date,
            max(active_on) as last_date,
            count(*) as day_count,
            sum(row_count) as row_count,
            max(top_price) as top_price,
            max(currency) as currency
        from
            (
                select
                    *,
                    count(case when is_break then 1 end) over (
                        partition by input order by active_on
                    ) as stretch
                from breaks
                qualify
                    not coalesce(
                        bool_or(is_past_end) over (partition by input order by active_on), false
                    )
            ) as numbered
        group by input, stretch
    ),

    compared as (
        select
            *,
            row_count / sum(row_count) over (partition by input) as row_share,
            first_value(first_date) over (
                partition by input order by row_count desc, first_date
            ) as main_first_date,
            first_value(last_date) over (
                partition by input order by row_count desc, first_date
            ) as main_last_date
        from stretches
    )

select
    input,
    cast(min(first_date) as timestamp) as starts_at,
    cast(max(last_date) as timestamp) + interval 1 day as ends_before,
    max(last_date) as last_date,
    coalesce(max(top_price) > 0, false) as has_prices,
    upper({{ recs_tidy_text("max(currency)") }}) as currency
from compared
-- A slip of the year is either a few lone rows or decades away.
where
    first_date = main_first_date
    or (
        (day_count > 3 or row_share >= case when row_count <= 3 then 0.1 else 0.01 end)
        and {{ recs_days_between("main_last_date", "first_date") }} < 3650
        and {{ recs_days_between("last_date", "main_first_date") }} < 3650
    )
group by input
