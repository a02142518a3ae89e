-- One row per product on sale that no list shows: shoppers reach it by search and menus alone.
select
    products.product_id,
    products.product_name,
    products.category,
    products.unit_price,
    products.last_seen_at
from {{ ref("recs__products") }} as products
anti join {{ ref("recs__recommendations") }} as lists on products.product_id = lists.product_id
where products.is_recommendable
order by products.unit_price desc nulls last, products.product_id
