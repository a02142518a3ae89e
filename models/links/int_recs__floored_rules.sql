-- One row per window, support floor in use there, anchor and product of another subcategory: their
-- lift.
with
    floors as (
        select distinct
            window_key,
            case
                when study = 'floor_sweep' then level else {{ var("recs_support_floor") }}
            end as support_floor
        from {{ ref("int_recs__runs") }}
        where model = 'complement_rules'
    )

select pairs.window_key, floors.support_floor, pairs.anchor_key, pairs.product_key, pairs.lift
from {{ ref("int_recs__pairs") }} as pairs
inner join
    floors on pairs.window_key = floors.window_key and pairs.pair_count >= floors.support_floor
inner join {{ ref("int_recs__products") }} as anchors on pairs.anchor_key = anchors.product_key
inner join {{ ref("int_recs__products") }} as products on pairs.product_key = products.product_key
where coalesce(anchors.subcategory != products.subcategory, true)
qualify
    {{ recs_rank("pairs.window_key, floors.support_floor, pairs.anchor_key", "pairs.lift") }}
    <= {{ var("recs_neighbour_count") }}
