-- One row per placement and id that a cart may hold: the product that it stands for, and what a
-- storefront needs to know of that product.
select
    runs.placement,
    ids.variant_id,
    products.product_id,
    popularity.popularity_rank,
    case when runs.kind_cap is not null then kinds.kind_key end as kind_number,
    brands.brand_key as brand_number,
    runs.list_length,
    runs.is_without_substitutes,
    runs.kind_cap,
    runs.brand_cap
from (select distinct variant_id, product_id from {{ ref("int_recs__product_ids") }}) as ids
inner join {{ ref("int_recs__products") }} as products on ids.product_id = products.product_id
inner join
    {{ ref("int_recs__popularity") }} as popularity on products.product_key = popularity.product_key
inner join {{ ref("int_recs__kinds") }} as kinds on products.product_key = kinds.product_key
inner join {{ ref("int_recs__runs") }} as runs on popularity.window_key = runs.window_key
left join {{ ref("int_recs__brands") }} as brands on products.product_key = brands.product_key
where runs.study = 'published' and runs.asked_with = 'products'
