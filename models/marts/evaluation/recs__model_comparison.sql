-- One row per protocol and model, on the time split.
select
    metrics.protocol,
    metrics.model,
    metrics.recommender = 'challenger' as is_challenger,
    metrics.case_count,
    metrics.hit_rate,
    metrics.hit_rate_low,
    metrics.hit_rate_high,
    metrics.precision_at_k,
    metrics.purchase_case_count,
    metrics.purchase_hit_rate,
    metrics.products_shown,
    metrics.coverage,
    metrics.new_item_hit_rate,
    metrics.owned_slot_share,
    metrics.bestseller_slot_share,
    metrics.discovery_slot_share,
    metrics.filler_slot_share,
    metrics.complement_hit_rate,
    metrics.value_per_1000,
    estimates.estimated_value_per_1000,
    estimates.estimated_value_low,
    estimates.estimated_value_high,
    estimates.value_unit
from {{ ref("int_recs__run_metrics") }} as metrics
left join {{ ref("int_recs__run_values") }} as estimates on metrics.run_key = estimates.run_key
where metrics.study = 'comparison'
