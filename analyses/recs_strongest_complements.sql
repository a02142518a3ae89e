-- One row per complement, from the dearer product to the cheaper: the orders it adds beyond chance.
select
    anchors.product_name as anchor_name,
    products.product_name,
    rules.pair_count,
    rules.confidence,
    rules.adjusted_lift,
    rules.pair_count * rules.excess_share as excess_order_count
from {{ ref("recs__rules") }} as rules
inner join {{ ref("recs__products") }} as anchors on rules.anchor_id = anchors.product_id
inner join {{ ref("recs__products") }} as products on rules.product_id = products.product_id
where
    rules.is_complement
    and coalesce(
        nullif(sign(anchors.unit_price - products.unit_price), 0) > 0,
        rules.anchor_id < rules.product_id
    )
order by excess_order_count desc, rules.anchor_id, rules.product_id
limit 50
