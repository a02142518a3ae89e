-- One row per row of the catalogue input, typed. Shopify's export is known by its headers.
{{ config(post_hook="{{ recs_check_input('products') }}") }}

{% set sources = recs_sources("products") %}
{% set found = (
    recs_match_headers("products", "shopify_products", sources[0].headers)
    if sources
    else {}
) %}

{% set mapping = recs_checked("recs_columns").get("products") or {} %}

{% if "handle" in found and "title" in found and "variant_sku" in found and "product_id" not in mapping %}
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

        choices as (
            select
                *,
                {{ recs_shopify_sku("variant_sku") }} as sku,
                concat_ws(
                    ' / ',
                    nullif(option1_value, ''),
                    nullif(option2_value, ''),
                    nullif(option3_value, '')
                ) as options
            from export
        ),

        variants as (
            select
                choices.*,
                products.title as product_title,
                products.category,
                coalesce(products.is_gift_card, false) as is_gift_card,
                -- The orders export names a variant without a SKU in just this way.
                coalesce(
                    choices.sku,
                    concat_ws(
                        ' - ', products.title, nullif(nullif(choices.options, ''), 'Default Title')
                    )
                ) as variant_id,
                coalesce(
                    products.is_active and products.is_published,
                    products.is_active,
                    products.is_published
                ) as is_on_sale,
                choices.variant_inventory_qty <= 0
                and {{ recs_tidy_word("choices.variant_inventory_tracker") }} is not null
                and {{ recs_tidy_word("choices.variant_inventory_policy") }}
                = 'deny' as is_sold_out,
                choices.sku is null
                and choices.options = ''
                and choices.variant_price is null
                and nullif(choices.title, '') is null as is_image
            from choices
            left join products on choices.handle = products.handle
        )

    select
        -- A duplicated product keeps its SKUs. Their sales belong to the copy that is on sale.
        case
            when
                dense_rank() over (
                    partition by variant_id
                    order by is_image, is_on_sale desc nulls last, handle nulls last
                )
                = 1
            then variant_id
            else handle || ' ' || variant_id
        end as product_id,
        handle as parent_id,
        product_title as product_name,
        category,
        cast(null as string) as subcategory,
        variant_price as unit_price,
        cast(null as boolean) as is_consumable,
        case when is_sold_out then false else is_on_sale end as is_available,
        cast(null as timestamp) as launched_at,
        handle as shopify_handle,
        product_title as shopify_title,
        is_gift_card,
        unreadable_column,
        unreadable_value,
        case
            when handle is null then 'no handle' when is_image then 'image row'
        end as set_aside_reason
    from variants
{% else %}
    select
        *,
        cast(null as string) as shopify_handle,
        cast(null as string) as shopify_title,

        false as is_gift_card
    from ({{ recs_read("products", sources=sources) }}) as products
{% endif %}
