-- One row per placement, open cart and position.
select
    runs.placement,
    carts.cart_id,
    lists.position,
    products.product_id,
    lists.score,
    lists.reason,
    anchors.product_id as anchor_id,
    coalesce(products.product_name, products.product_id) as product_name
from {{ ref("int_recs__lists") }} as lists
inner join
    (select distinct request_key, cart_id from {{ ref("int_recs__carts") }}) as carts
    on lists.request_key = carts.request_key
left join {{ ref("int_recs__runs") }} as runs on lists.run_key = runs.run_key
left join {{ ref("int_recs__products") }} as products on lists.product_key = products.product_key
left join {{ ref("int_recs__products") }} as anchors on lists.anchor_key = anchors.product_key
