-- One row per usable row of recs_carts. The product key is null where the product is unknown.
{{ config(post_hook="{{ recs_check_carts() }}") }}

select
    {{ recs_join_key("'cart|' || carts.cart_id") }} as request_key,
    carts.cart_id,
    carts.customer_id,
    carts.product_id as given_id,
    products.product_key
from {{ ref("stg_recs__carts") }} as carts
left join {{ ref("int_recs__product_keys") }} as products on carts.product_id = products.given_id
where carts.set_aside_reason is null
