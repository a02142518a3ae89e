-- One row per support floor of complement_rules.
select
    metrics.level as support_floor,
    metrics.case_count,
    metrics.hit_rate,
    metrics.discovery_slot_share,
    metrics.filler_slot_share,
    metrics.value_per_1000,
    estimates.estimated_value_per_1000
from {{ ref("int_recs__run_metrics") }} as metrics
left join {{ ref("int_recs__run_values") }} as estimates on metrics.run_key = estimates.run_key
where metrics.study = 'floor_sweep'
