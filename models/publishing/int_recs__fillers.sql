-- One row per placement and product that can fill a list: how deep in the pool it lies.
with
    bestsellers as (
        select
            offers.placement_key,
            offers.product_key,
            offers.offer_rank,
            -- An anchor rules out its whole subcategory, so no subcategory may take up the pool.
            placements.is_without_substitutes
            and products.subcategory is not null
            and row_number() over (
                partition by offers.placement_key, products.subcategory order by offers.offer_rank
            )
            > 2 * placements.list_length as is_crowding
        from {{ ref("int_recs__offers") }} as offers
        inner join
            {{ ref("int_recs__placements") }} as placements
            on offers.placement_key = placements.placement_key
        inner join
            {{ ref("int_recs__products") }} as products on offers.product_key = products.product_key
        where offers.anchor_key = {{ recs_shop_cue() }}
    )

select
    placement_key,
    product_key,
    offer_rank,
    row_number() over (partition by placement_key order by is_crowding, offer_rank) as depth
from bestsellers
