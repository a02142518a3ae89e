-- One row per row of the catalogue input, typed. Shopify's export is known by its headers.
{{ config(post_hook="{{ recs_check_input('products') }}") }}

{% set sources = recs_sources("products") %}
{% set found = (
    recs_match_headers("products", "shopify_products", sources[0].headers)
    if sources
    else {}
) %}

{% if "handle" in found and "title" in found and "variant_sku" in found and "product_id" not in found %}
    with
        export as ({{ recs_read("products", "shopify_products", sources) }}),

        -- What belongs to the whole product stands on its first row only.
        products as (
            select
                handle,
                max(nullif(title, '')) as title,
                coalesce(max({{ recs_tidy_text("type") }}), max(product_category)) as category,
                bool_and({{ recs_tidy_word("status") }} = 'active') as is_active,
                bool_and(published) as is_published,
                bool_or(gift_card) as is_gift_card
            from export
            group by handle
        ),

        variants as (
            select
                *,
                {{ recs_shopify_sku("variant_sku") }} as sku,
                nullif(
                    nullif(
                        concat_ws(
                            ' / ',
                            nullif(option1_value, ''),
                            nullif(option2_value, ''),
                            nullif(option3_value, '')
                        ),
                        ''
                    ),
                    'Default Title'
                ) as options,
                variant_inventory_qty <= 0
                and {{ recs_tidy_word("variant_inventory_tracker") }} is not null
                and {{ recs_tidy_word("variant_inventory_policy") }}
                in ('deny', 'false') as is_sold_out
            from export
        )

    select
        -- The orders export names a variant without a SKU in just this way.
        coalesce(variants.sku, concat_ws(' - ', products.title, variants.options)) as product_id,
        variants.handle as parent_id,
        products.title as product_name,
        products.category,
        cast(null as string) as subcategory,
        variants.variant_price as unit_price,
        cast(null as boolean) as is_consumable,
        case
            when not products.is_active or not products.is_published or variants.is_sold_out
            then false
            else coalesce(products.is_active, products.is_published)
        end as is_available,
        cast(null as timestamp) as launched_at,
        variants.handle as shopify_handle,
        products.title as shopify_title,
        variants.sku is not null as is_sku,
        coalesce(products.is_gift_card, false) as is_gift_card,
        variants.unreadable_column,
        variants.unreadable_value,
        case
            when variants.handle is null
            then 'no handle'
            when
                coalesce(variants.sku, variants.options, nullif(variants.title, '')) is null
                and variants.variant_price is null
            then 'image row'
        end as set_aside_reason
    from variants
    left join products on variants.handle = products.handle
{% else %}
    select
        *,
        cast(null as string) as shopify_handle,
        cast(null as string) as shopify_title,
        true as is_sku,
        false as is_gift_card
    from ({{ recs_read("products", sources=sources) }}) as products
{% endif %}
