-- One row per placement and override in force there. Nothing can pin a product that is out of
-- stock.
select
    placements.placement_key,
    overrides.action,
    overrides.anchor_key,
    overrides.product_key,
    coalesce(overrides.position, 1) as position,
    overrides.weight,
    popularity.group_share,
    popularity.popularity_rank
from {{ ref("int_recs__overrides") }} as overrides
inner join
    {{ ref("int_recs__placements") }} as placements
    on coalesce(overrides.placement = placements.placement, true)
inner join
    {{ ref("int_recs__products") }} as products on overrides.product_key = products.product_key
inner join
    {{ ref("int_recs__popularity") }} as popularity
    on placements.window_key = popularity.window_key
    and overrides.product_key = popularity.product_key
where
    overrides.action != 'pin'
    or (
        coalesce(products.is_available, true)
        and coalesce(overrides.position, 1) <= placements.list_length
    )
