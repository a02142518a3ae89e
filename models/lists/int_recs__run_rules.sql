-- One row per run that serves a placement, override in force there, and anchor that it is for, or
-- null for all. In evaluation, no rule is for an anchor that the shop did not have yet.
select
    runs.run_key,
    runs.window_key,
    overrides.rule_key,
    overrides.action,
    anchors.product_key as anchor_key,
    overrides.position,
    overrides.weight,
    overrides.is_named,
    overrides.fence_key
from {{ ref("int_recs__overrides") }} as overrides
inner join
    {{ ref("int_recs__runs") }} as runs
    on coalesce(overrides.placement, runs.placement) = runs.placement
left join
    {{ ref("int_recs__rule_products") }} as anchors
    on overrides.rule_key = anchors.rule_key
    and anchors.is_anchor
left join
    {{ ref("int_recs__product_status") }} as known
    on runs.window_key = known.window_key
    and anchors.product_key = known.product_key
where
    runs.is_ranked
    and runs.has_overrides
    -- What is pinned beside a product is no replacement for it.
    and not (
        overrides.action = 'pin' and overrides.placement is null and runs.placement = 'alternatives'
    )
    and (not overrides.has_anchors or known.product_key is not null)
    and coalesce(overrides.position <= runs.list_length, true)
