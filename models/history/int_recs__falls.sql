-- One row per placement, day and rate: its level over the four weeks before, and whether that day
-- or
-- its week is clearly below it.
{% set least_fall = 0.25 %}
{% set least_errors = 3 %}

with
    counts as (
        select placement, day, 'hit' as rate, case_count as trial_count, hit_count as success_count
        from {{ ref("int_recs__slot_days") }}
        where is_whole_list
        union all
        select placement, day, 'click', sum(impression_count), sum(click_count)
        from {{ ref("int_recs__slot_days") }}
        where click_count is not null
        group by placement, day
    ),

    aged as (
        select
            days.placement,
            days.day,
            days.rate,
            spans.day_count,
            others.trial_count,
            others.success_count,
            {{ recs_days_between("others.day", "days.day") }} < spans.day_count as is_recent
        from counts as days
        cross join (values (1), (7)) as spans(day_count)
        inner join
            counts as others
            on days.placement = others.placement
            and days.rate = others.rate
            and {{ recs_days_between("others.day", "days.day") }} between 0 and spans.day_count + 27
    ),

    rates as (
        select
            placement,
            day,
            rate,
            day_count,
            sum(trial_count) filter (where is_recent) as recent_count,
            sum(trial_count) filter (where not is_recent) as usual_count,
            {{ recs_exact_sum("case when is_recent then success_count end") }}
            / sum(trial_count) filter (where is_recent) as recent_rate,
            {{ recs_exact_sum("case when not is_recent then success_count end") }}
            / sum(trial_count) filter (where not is_recent) as usual_rate
        from aged
        group by placement, day, rate, day_count
    )

select
    placement,
    day,
    rate,
    max(usual_rate) filter (where day_count = 1) as usual_rate,
    bool_or(
        usual_rate - recent_rate > greatest(
            {{ least_fall }} * usual_rate,
            {{ least_errors }}
            * sqrt(usual_rate * (1 - usual_rate) * (1 / recent_count + 1 / usual_count))
        )
    ) as is_fall
from rates
group by all
