-- One row per window, support floor, anchor and product of another subcategory: their lift.
with
    floors as (
        select distinct window_key, variant as support_floor
        from {{ ref("int_recs__runs") }}
        where recommender = 'complement_rules'
    )

select
    pairs.window_key,
    floors.support_floor,
    pairs.anchor_key as cue_key,
    pairs.product_key,
    pairs.lift as score
from {{ ref("int_recs__pairs") }} as pairs
inner join
    floors on pairs.window_key = floors.window_key and pairs.pair_count >= floors.support_floor
inner join {{ ref("int_recs__products") }} as anchors on pairs.anchor_key = anchors.product_key
inner join {{ ref("int_recs__products") }} as products on pairs.product_key = products.product_key
where coalesce(anchors.subcategory != products.subcategory, true)
qualify
    {{ recs_rank("pairs.window_key, floors.support_floor, pairs.anchor_key", "pairs.lift") }}
    <= {{ var("recs_neighbour_count") }}
