-- One row per placement and recommendable product: the shop's bestsellers, the last tier of every
-- list.
with
    overrides as (select * from {{ ref("int_recs__placement_overrides") }}),

    bestsellers as (
        select
            placements.placement,
            placements.list_length,
            popularity.product_key,
            popularity.group_share as score,
            popularity.popularity_rank,
            -- An anchor rules out its whole subcategory, so no subcategory may take up the pool.
            placements.is_without_substitutes
            and products.subcategory is not null
            and row_number() over (
                partition by placements.placement, products.subcategory
                order by popularity.popularity_rank
            )
            > placements.list_length as is_crowding
        from {{ ref("int_recs__placements") }} as placements
        inner join
            {{ ref("int_recs__popularity") }} as popularity
            on placements.window_key = popularity.window_key
        inner join
            {{ ref("int_recs__products") }} as products
            on popularity.product_key = products.product_key
        anti join
            overrides as blocks
            on blocks.action = 'block'
            and blocks.anchor_key is null
            and placements.placement = blocks.placement
            and popularity.product_key = blocks.product_key
        where placements.is_filled and popularity.is_recommendable
    )

select
    placement,
    product_key,
    score,
    popularity_rank,
    -- A boosted product is always in reach, however little it sells.
    case
        when product_key in (select product_key from overrides where action = 'boost')
        then 0
        else row_number() over (partition by placement order by is_crowding, popularity_rank)
    end as depth
from bestsellers
