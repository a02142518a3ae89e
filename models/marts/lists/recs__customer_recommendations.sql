-- One row per placement, customer and position.
select
    runs.placement,
    customers.customer_id,
    lists.position,
    products.product_id,
    lists.score,
    lists.reason,
    anchors.product_id as anchor_id,
    coalesce(products.product_name, products.product_id) as product_name
from {{ ref("int_recs__lists") }} as lists
inner join {{ ref("int_recs__runs") }} as runs on lists.run_key = runs.run_key
left join
    {{ ref("int_recs__customers") }} as customers
    on runs.window_key = customers.window_key
    and lists.request_key = customers.customer_key
left join {{ ref("int_recs__products") }} as products on lists.product_key = products.product_key
left join {{ ref("int_recs__products") }} as anchors on lists.anchor_key = anchors.product_key
where runs.study = 'published' and runs.asked_with != 'products'
