-- One row per placement, customer and position.
select
    lists.placement,
    customers.customer_id,
    lists.position,
    products.product_id,
    lists.score,
    lists.reason,
    anchors.product_id as anchor_id,
    coalesce(products.product_name, products.product_id) as product_name
from {{ ref("int_recs__customer_lists") }} as lists
inner join
    {{ ref("int_recs__last_orders") }} as customers on lists.customer_key = customers.customer_key
inner join {{ ref("int_recs__products") }} as products on lists.product_key = products.product_key
left join {{ ref("int_recs__products") }} as anchors on lists.anchor_key = anchors.product_key
