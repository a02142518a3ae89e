-- One row per product counted in the live test's attach rate.
select products.product_id, products.product_name, test_products.slot_share
from {{ ref("int_recs__test_products") }} as test_products
inner join
    {{ ref("int_recs__products") }} as products on test_products.product_key = products.product_key
