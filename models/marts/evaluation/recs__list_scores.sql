-- One row per placement and way of serving it: how the list that the shop receives does on the
-- holdout.
with
    metrics as (
        select * from {{ ref("int_recs__run_metrics") }} where study in ('served', 'imported')
    ),

    -- A customer's cases are alike, so they count as fewer independent ones.
    samples as (
        select
            metrics.run_key,
            count(*) as customer_count,
            least(
                metrics.case_count,
                metrics.hit_rate
                * (1 - metrics.hit_rate)
                * power(metrics.case_count, 2)
                / nullif(
                    {{
                        recs_exact_sum(
                            "power(customers.hit_count - metrics.hit_rate * customers.case_count, 2)"
                        )
                    }},
                    0
                )
            ) as independent_count
        from metrics
        inner join
            {{ ref("int_recs__run_customers") }} as customers on metrics.run_key = customers.run_key
        group by metrics.run_key, metrics.case_count, metrics.hit_rate
    )

select
    metrics.placement,
    {{ recs_served_as("metrics.study") }} as served_as,
    metrics.model,
    metrics.case_set as protocol,
    metrics.case_count,
    samples.customer_count,
    metrics.hit_rate,
    {{
        recs_wilson_bound(
            "metrics.hit_rate * samples.independent_count", "samples.independent_count", -1
        )
    }} as hit_rate_low,
    {{
        recs_wilson_bound(
            "metrics.hit_rate * samples.independent_count", "samples.independent_count", 1
        )
    }} as hit_rate_high,
    metrics.listed_share,
    metrics.slot_hit_rate,
    baselines.slot_hit_rate as baseline_slot_hit_rate,
    metrics.filler_slot_share as filler_share,
    estimates.estimated_value_per_1000,
    estimates.estimated_value_low,
    estimates.estimated_value_high,
    estimates.annual_value,
    estimates.annual_value_low,
    estimates.annual_value_high,
    estimates.value_unit,
    case when metrics.case_set = 'basket' then metrics.value_per_1000 end as value_per_1000,
    - overrides.hit_rate_gain as override_hit_rate_cost,
    - overrides.annual_gain as override_annual_cost
from metrics
inner join samples on metrics.run_key = samples.run_key
left join
    {{ ref("int_recs__run_metrics") }} as baselines
    on metrics.placement = baselines.placement
    and baselines.study = 'rival'
    and baselines.recommender != 'challenger'
left join
    {{ ref("int_recs__list_contests") }} as overrides
    on metrics.run_key = overrides.run_key
    and overrides.rival_kind = 'overrides'
left join {{ ref("int_recs__run_values") }} as estimates on metrics.run_key = estimates.run_key
