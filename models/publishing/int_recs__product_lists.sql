-- One row per placement, anchor product and position, before new products get their slots.
with
    members as (
        select
            placements.placement_key,
            products.product_key as list_id,
            products.product_key,
            true as is_anchor
        from {{ ref("int_recs__placements") }} as placements
        cross join {{ ref("int_recs__products") }} as products
        where placements.is_per_product
    ),

    finished as ({{ recs_lists("members") }})

select placement, list_id as anchor_key, position, product_key, score, reason
from finished
