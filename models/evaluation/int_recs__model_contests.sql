-- One row per ordered pair of basket models that the beliefs are judged on: which guesses better
-- and which is worth more. Value is by the answer key where there is one, and else by the estimate.
with
    models as (
        select
            metrics.run_key,
            metrics.model,
            metrics.hit_rate,
            round(metrics.hit_rate * metrics.case_count) as hit_count,
            metrics.value_per_1000 is not null as is_from_key,
            round(
                coalesce(metrics.value_per_1000, estimates.estimated_value_per_1000), 6
            ) as extra_value,
            round(
                coalesce(
                    metrics.value_per_1000,
                    least(estimates.estimated_value_high, estimates.face_value_per_1000)
                ),
                6
            ) as extra_value_high,
            round(estimates.face_value_per_1000, 6) as face_value
        from {{ ref("int_recs__run_metrics") }} as metrics
        inner join
            {{ ref("int_recs__run_values") }} as estimates on metrics.run_key = estimates.run_key
        -- expected_value ranks by nearly the statistic that the estimate scores by.
        where
            metrics.study = 'comparison'
            and (metrics.value_per_1000 is not null or metrics.model != 'expected_value')
    ),

    differences as (select * from {{ ref("int_recs__run_differences") }}),

    pairs as (
        select
            ours.*,
            others.model as other_model,
            others.hit_rate as other_hit_rate,
            others.extra_value as other_extra_value,
            case when hits.is_beyond_noise then sign(hits.difference) else 0 end as hit_lead,
            case when money.is_beyond_noise then sign(money.difference) else 0 end as value_lead,
            money.difference,
            money.square_sum,
            money.size_sum,
            -- Some pair among many will differ by luck, so there the margin is widened to match.
            5e-2 / count(*) over () as tail_share
        from differences as hits
        inner join
            differences as money
            on hits.run_key = money.run_key
            and hits.other_run_key = money.other_run_key
            and money.measure = 'value'
        inner join models as ours on hits.run_key = ours.run_key
        inner join models as others on hits.other_run_key = others.run_key
        where hits.measure = 'hits'
    )

select
    model,
    other_model,
    is_from_key,
    hit_count,
    hit_rate,
    other_hit_rate,
    face_value,
    extra_value,
    extra_value_high,
    other_extra_value,
    hit_lead,
    value_lead,
    abs(difference)
    > {{ recs_margin("square_sum", "size_sum", "-" ~ recs_normal_quantile("tail_share")) }}
    as is_value_lead_sure
from pairs
