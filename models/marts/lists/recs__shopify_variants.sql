-- One row per variant of an active product in Shopify's products export: what an import must
-- repeat.
select
    products.product_id,
    variants.shopify_handle as handle,
    cast(variants.shopify_row as bigint) as row_number,
    variants.shopify_title as title,
    variants.shopify_options as options
from {{ ref("stg_recs__products") }} as variants
inner join
    {{ ref("int_recs__products") }} as products on variants.shopify_handle = products.shopify_handle
where variants.set_aside_reason is null and variants.shopify_options is not null
