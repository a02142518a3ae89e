-- One row per product that has a brand, and a key for that.
select product_key, min(product_key) over (partition by lower(brand)) as brand_key
from {{ ref("int_recs__products") }}
where brand is not null
