-- One row per product of the catalogue input, with its variants and repeated rows folded in.
with
    catalogue_rows as (
        select
            ids.product_id,
            ids.variant_id,
            {{ recs_tidy_text("catalogue.product_name") }} as product_name,
            {{ recs_tidy_label("catalogue.category") }} as category,
            {{ recs_tidy_label("catalogue.subcategory") }} as subcategory,
            {{ recs_tidy_text("catalogue.brand") }} as brand,
            -- A list, as a warehouse holds tags, arrives as its text.
            {{
                recs_tidy_text(
                    recs_replace_all(
                        "catalogue.tags", "^\\[['\"]?|['\"]?(,) *['\"]?|['\"]?\\]$", "$1"
                    )
                )
            }} as tags,
            catalogue.unit_cost,
            -- A parent's own row often says 0 while its variants hold the stock.
            case
                when
                    ids.variant_id != ids.product_id
                    or catalogue.shopify_handle is not null
                    or not bool_or(
                        ids.variant_id != ids.product_id and catalogue.stock is not null
                    ) over (partition by ids.product_id)
                then catalogue.stock
            end as stock,
            catalogue.unit_price,
            catalogue.is_consumable,
            catalogue.is_available,
            catalogue.launched_at,
            catalogue.shopify_handle,
            catalogue.woocommerce_id,
            catalogue.woocommerce_sku,
            catalogue.requires_shipping,
            catalogue.is_gift_card
        from {{ ref("stg_recs__products") }} as catalogue
        inner join {{ ref("int_recs__product_ids") }} as ids on catalogue.product_id = ids.given_id
        where catalogue.set_aside_reason is null
    ),

    variants as (
        select
            product_id,
            variant_id = product_id and min(shopify_handle) is null as is_own_row,
            min(product_name) as product_name,
            min(category) as category,
            min(subcategory) as subcategory,
            median(unit_price) filter (where unit_price > 0) as unit_price,
            min(brand) as brand,
            min(tags) as tags,
            median(unit_cost) filter (where unit_cost > 0) as unit_cost,
            min(stock) as stock,
            bool_or(is_consumable) as is_consumable,
            -- Where repeated rows disagree, not offering it is the lesser harm.
            bool_and(least(is_available, stock >= {{ var("recs_min_stock") }})) as is_available,
            min(launched_at) as launched_at,
            min(shopify_handle) as shopify_handle,
            min(woocommerce_id) as woocommerce_id,
            min(woocommerce_sku) as woocommerce_sku,
            bool_or(requires_shipping) as requires_shipping,
            bool_or(is_gift_card) as is_gift_card
        from catalogue_rows
        group by product_id, variant_id
    )

-- A parent's own row speaks first, and its variants fill the gaps.
select
    product_id,
    coalesce(min(product_name) filter (where is_own_row), min(product_name)) as product_name,
    coalesce(min(category) filter (where is_own_row), min(category)) as category,
    coalesce(min(subcategory) filter (where is_own_row), min(subcategory)) as subcategory,
    coalesce(min(unit_price) filter (where is_own_row), median(unit_price)) as catalogue_price,
    coalesce(min(brand) filter (where is_own_row), min(brand)) as brand,
    {{ recs_list_of("tags") }} as tags,
    coalesce(min(unit_cost) filter (where is_own_row), median(unit_cost)) as unit_cost,
    sum(stock) as stock,
    coalesce(
        bool_or(is_consumable) filter (where is_own_row), bool_or(is_consumable)
    ) as is_consumable,
    case
        when bool_or(is_own_row and not is_available)
        then false
        when not bool_or(coalesce(is_available, true)) filter (where not is_own_row)
        then false
        when bool_or(is_available)
        then true
    end as is_available,
    min(launched_at) as launched_at,
    min(shopify_handle) as shopify_handle,
    -- WooCommerce reads a variation's lists from its parent.
    min(woocommerce_id) filter (where is_own_row) as woocommerce_id,
    min(woocommerce_sku) filter (where is_own_row) as woocommerce_sku,
    bool_or(requires_shipping) as requires_shipping,
    bool_or(is_gift_card) as is_gift_card
from variants
group by product_id
