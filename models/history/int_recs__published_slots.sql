-- One row per placement, anchor and position of this build's per-product lists.
select
    runs.placement,
    anchors.product_id as anchor_id,
    lists.position,
    products.product_id,
    lists.score,
    lists.reason,
    coalesce(anchors.product_name, anchors.product_id) as anchor_name,
    coalesce(products.product_name, products.product_id) as product_name
from {{ ref("int_recs__product_lists") }} as lists
inner join {{ ref("int_recs__runs") }} as runs on lists.run_key = runs.run_key
inner join {{ ref("int_recs__products") }} as anchors on lists.anchor_key = anchors.product_key
inner join {{ ref("int_recs__products") }} as products on lists.product_key = products.product_key
where runs.study = 'published'
