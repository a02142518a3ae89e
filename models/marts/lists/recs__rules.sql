-- One row per signal and ordered pair of products, on all data.
select
    windows.signal,
    anchors.product_id as anchor_id,
    products.product_id,
    pairs.pair_count,
    pairs.support,
    pairs.confidence,
    pairs.lift,
    pairs.pair_count / pairs.expected_count as adjusted_lift,
    links.product_key is not null as is_complement,
    links.excess_share
from {{ ref("int_recs__pairs") }} as pairs
inner join {{ ref("int_recs__windows") }} as windows on pairs.window_key = windows.window_key
inner join {{ ref("int_recs__products") }} as anchors on pairs.anchor_key = anchors.product_key
inner join {{ ref("int_recs__products") }} as products on pairs.product_key = products.product_key
left join
    {{ ref("int_recs__links") }} as links
    on pairs.window_key = links.window_key
    and pairs.anchor_key = links.anchor_key
    and pairs.product_key = links.product_key
where windows.training_window = 'published'
