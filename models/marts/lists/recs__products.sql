-- One row per product.
with
    prices as (
        select product_key, max(unit_price) as unit_price, max(usual_quantity) as usual_quantity
        from {{ ref("int_recs__prices") }}
        where
            window_key in (
                select window_key
                from {{ ref("int_recs__windows") }}
                where training_window = 'published'
            )
        group by all
    )

select
    products.product_id,
    coalesce(products.product_name, products.product_id) as product_name,
    products.category,
    products.subcategory,
    prices.unit_price,
    products.is_in_catalogue,
    products.is_available,
    status.is_recommendable,
    status.is_new,
    status.is_consumable,
    kinds.kind_name as kind,
    kinds.kind_source,
    coalesce(seasons.is_in_season, true) as is_in_season,
    prices.usual_quantity,
    status.first_seen_at,
    status.last_seen_at,
    products.brand,
    products.tags,
    products.unit_cost,
    products.stock,
    products.woocommerce_id,
    products.woocommerce_sku
from {{ ref("int_recs__products") }} as products
inner join
    {{ ref("int_recs__product_status") }} as status on products.product_key = status.product_key
inner join prices on products.product_key = prices.product_key
inner join {{ ref("int_recs__kinds") }} as kinds on products.product_key = kinds.product_key
left join
    {{ ref("int_recs__seasons") }} as seasons
    on status.window_key = seasons.window_key
    and status.product_key = seasons.product_key
where status.is_current
