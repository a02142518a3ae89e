-- One row per true link of a simulated shop.
select distinct anchors.product_key as anchor_key, products.product_key
from {{ ref("stg_recs__true_complements") }} as links
inner join {{ ref("int_recs__product_keys") }} as anchors on links.anchor_id = anchors.given_id
inner join {{ ref("int_recs__product_keys") }} as products on links.product_id = products.given_id
where anchors.product_key <> products.product_key
