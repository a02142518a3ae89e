-- One row per product.
select
    products.product_id,
    coalesce(products.product_name, products.product_id) as product_name,
    products.category,
    products.subcategory,
    traits.unit_price,
    products.is_in_catalogue,
    products.is_available,
    status.is_recommendable,
    status.is_new,
    status.is_consumable,
    status.first_seen_at,
    status.last_seen_at
from {{ ref("int_recs__products") }} as products
inner join
    {{ ref("int_recs__product_status") }} as status on products.product_key = status.product_key
inner join
    {{ ref("int_recs__product_traits") }} as traits on products.product_key = traits.product_key
