-- One row per run that serves a placement, and override in force there. Nothing can pin a product
-- that is out of stock, or blocked for every anchor.
with
    overrides as (
        select
            runs.run_key,
            overrides.action,
            overrides.anchor_key,
            overrides.product_key,
            overrides.position,
            overrides.weight,
            popularity.group_share,
            popularity.current_share,
            overrides.position <= runs.list_length
            and coalesce(products.is_available, true) as can_be_pinned
        from {{ ref("int_recs__overrides") }} as overrides
        inner join
            {{ ref("int_recs__runs") }} as runs
            on coalesce(overrides.placement, runs.placement) = runs.placement
        inner join
            {{ ref("int_recs__products") }} as products
            on overrides.product_key = products.product_key
        left join
            {{ ref("int_recs__popularity") }} as popularity
            on runs.window_key = popularity.window_key
            and overrides.product_key = popularity.product_key
        -- In evaluation, a rule about a product that the shop did not have yet is not in force.
        semi join
            {{ ref("int_recs__product_status") }} as known
            on runs.window_key = known.window_key
            and overrides.product_key = known.product_key
        semi join
            {{ ref("int_recs__product_status") }} as anchors
            on runs.window_key = anchors.window_key
            and coalesce(overrides.anchor_key, overrides.product_key) = anchors.product_key
        where runs.is_ranked
    )

select run_key, action, anchor_key, product_key, position, weight, group_share, current_share
from overrides
qualify
    action != 'pin'
    or (
        can_be_pinned
        and not bool_or(action = 'block' and anchor_key is null) over (
            partition by run_key, product_key
        )
    )
