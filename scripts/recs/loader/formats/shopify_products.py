"""Shopify's products export: a row for each variant or picture, under old headers or new."""

from duckdb import DuckDBPyConnection

from recs.loader.formats.base import Format, shopify_sku

# What an import must send back for each option, or Shopify replaces the product's variants.
OPTION_HEADERS = {
    f"option{number}_{part}": f"Option{number} {header}"
    for number in (1, 2, 3)
    for part, header in (("name", "Name"), ("value", "Value"), ("link", "Linked To"))
}
OPTIONS = ", ".join(
    name if name.endswith("value") else f"max({name}) over product" for name in OPTION_HEADERS
)

VARIANTS = f"""
    with
        -- What belongs to the whole product stands on its first row only.
        variants as (
            select
                *,
                max(nullif(product_name, '')) over product as title,
                coalesce(
                    max(nullif(trim(category), '')) over product, max(taxonomy) over product
                ) as label,
                bool_or(is_gift_card) over product as is_card,
                max(brand) over product as vendor,
                -- Null only if both are.
                least(
                    bool_and(lower(trim(status)) = 'active') over product,
                    bool_and(is_published) over product
                ) as is_on_sale,
                {shopify_sku("product_id")} as sku,
                concat_ws(
                    ' / ',
                    nullif(option1_value, ''),
                    nullif(option2_value, ''),
                    nullif(option3_value, '')
                ) as options,
                [{OPTIONS}] as option_cells,
                -- The orders export names a variant without a SKU in just this way.
                coalesce(
                    sku, concat_ws(' - ', title, nullif(nullif(options, ''), 'Default Title'))
                ) as variant_id,
                trim(tracker) != '' and lower(trim(policy)) = 'deny' as can_sell_out,
                concat(sku, options, unit_price, product_name) = '' as is_image
            from (select *, row_number() over () as row_number from recs_export)
            window product as (partition by handle)
        )
    select * replace (
        -- A duplicated product keeps its SKUs. They belong to the copy that is on sale.
        case
            when dense_rank() over (
                partition by variant_id
                order by is_image, is_on_sale desc nulls last, handle nulls last
            ) = 1 then variant_id
            else handle || ' ' || variant_id
        end as product_id,
        handle as parent_id,
        title as product_name,
        label as category,
        -- With several locations there is no quantity, and stock is unknown.
        is_on_sale and if(can_sell_out, stock > 0, true) as is_available,
        if(can_sell_out, stock, null) as stock,
        vendor as brand,
        is_card as is_gift_card,
        handle as shopify_handle,
        title as shopify_title,
        -- An import is reported to make a draft active, so a draft gets no row.
        if(is_on_sale is false or options = '', null, to_json(option_cells)) as shopify_options,
        row_number as shopify_row,
        coalesce(
            set_aside_reason,
            case when handle is null then 'no handle' when is_image then 'image row' end
        ) as set_aside_reason
    )
    from variants"""

PRODUCTS = Format(
    "Shopify's products export",
    "products",
    signature=("Handle|URL handle", "Title", "Variant SKU|SKU"),
    headers={
        "product_id": "Variant SKU|SKU",
        "product_name": "Title",
        "category": "Type",
        "unit_price": "Variant Price|Price",
        "stock": "Variant Inventory Qty|Inventory quantity",
        "is_gift_card": "Gift Card",
        "requires_shipping": "Variant Requires Shipping|Requires shipping",
    },
    extras={
        "handle": ("id", "Handle|URL handle"),
        "taxonomy": ("text", "Product Category"),
        "status": ("text", "Status"),
        "is_published": ("boolean", "Published|Published on online store"),
        **{name: ("text", header) for name, header in OPTION_HEADERS.items()},
        "tracker": ("text", "Variant Inventory Tracker|Inventory tracker"),
        "policy": ("text", "Variant Inventory Policy|Continue selling when out of stock"),
    },
    reshape=VARIANTS,
)


def resolve_lines(connection: DuckDBPyConnection, lines: str, products: str) -> None:
    """A line whose SKU has been deleted, or is on several products, goes to the product that its
    name begins with."""
    listed = f"from {products} where shopify_handle is not null and set_aside_reason is null"
    if not connection.execute(f"{listed} limit 1").fetchall():
        return
    connection.execute(f"""
        update {lines} set product_id = handle
        from (
            with
                variants as (select *, shopify_handle as handle {listed}),
                carriers as (
                    select distinct handle, lower(unnest([
                        handle,
                        product_id,
                        if(product_id ^@ (handle || ' '), product_id[length(handle) + 2:], null)
                    ])) as sku
                    from variants
                ),
                skus as (select sku, list(handle) as handles from carriers group by sku),
                sold as (
                    select distinct
                        product_id as given_id,
                        product_name as given_name,
                        split(product_name, ' - ') as parts
                    from {lines}
                ),
                titles as (
                    select *, array_to_string(parts[:part_count], ' - ') as title
                    from (select *, unnest(generate_series(1, len(parts))) as part_count from sold)
                )
            select given_id, given_name, variants.handle
            from titles
            inner join variants on lower(titles.title) = lower(variants.product_name)
            left join skus on lower(trim(titles.given_id)) = skus.sku
            where skus.sku is null or (len(handles) > 1 and list_contains(handles, variants.handle))
            qualify row_number() over (
                partition by given_id, given_name
                order by part_count desc, is_available desc, variants.handle
            ) = 1
        )
        where product_id = given_id and product_name = given_name
    """)
