"""WooCommerce's table of sold products, its products export, and the orders export of the plugin
Advanced Order Export. WooCommerce has none of its own."""

from recs.loader.formats.base import Format

LOOKUP = Format(
    "WooCommerce's wc_order_product_lookup",
    "order_lines",
    signature=("order_id", "product_id", "product_qty", "product_net_revenue"),
    headers={"line_total": "product_net_revenue"},
    # A product that has been deleted has the id 0.
    reshape="select * replace (nullif(product_id, '0') as product_id) from recs_export",
)

ORDERS = Format(
    "a WooCommerce orders export",
    "order_lines",
    signature=("Order Number|Order ID", "Order Date", "Item Cost"),
    headers={
        "customer_id": "Customer ID|Customer User Id",
        "product_id": "Product Id",
        "product_name": "Item Name|Product Name|Name",
        "quantity": "Quantity (- Refund)|Quantity",
        "unit_price": "Item Cost",
        "discount": "",
    },
    extras={"email": ("person", "Email (Billing)"), "sku": ("id", "SKU")},
    required=("order_id", "ordered_at"),
    reshape="""
        select * replace (
            coalesce(customer_id, lower(email)) as customer_id,
            coalesce(nullif(nullif(trim(product_id), ''), '0'), sku, product_name) as product_id
        )
        from recs_export""",
)

PRODUCTS = Format(
    "WooCommerce's products export",
    "products",
    signature=("ID", "SKU", "Name", "Regular price", "In stock?"),
    headers={
        "product_id": "SKU",
        "parent_id": "Parent",
        "category": "Categories",
        "unit_price": "Regular price",
        "brand": "Brands",
        "unit_cost": "Cost of goods",
        "stock": "",
    },
    extras={
        "number": ("id", "ID"),
        "published": ("text", "Published"),
        # A variation whose parent keeps the count says "parent".
        "count": ("text", "Stock"),
        "backorders": ("text", "Backorders allowed?"),
    },
    reshape=r"""
        with
            sold as (
                select product_id from {prefix}order_lines
                union
                select product_id from {prefix}events
            ),
            -- Sales name a product by its SKU or by its number, and the catalogue follows them.
            keyed as (
                select
                    *,
                    count(*) filter (number in (from sold)) over ()
                    > count(*) filter (product_id in (from sold)) over () as is_by_number,
                    case
                        when is_by_number then number
                        when trim(product_id) != '' then product_id
                        when product_name in (from sold) then product_name
                        else number
                    end as key,
                    -- Categories are paths with commas between, and a comma inside one is escaped.
                    replace(regexp_extract(category, '^(\\,|[^,])*'), '\,', ',') as first_path,
                    split(first_path, ' > ') as path
                from recs_export
            )
        select keyed.* replace (
            keyed.key as product_id,
            if(keyed.backorders != '0', null, try_cast(keyed.count as double)) as stock,
            keyed.number as woocommerce_id,
            nullif(trim(keyed.product_id), '') as woocommerce_sku,
            coalesce(parents.key, by_sku.key, keyed.parent_id) as parent_id,
            keyed.path[1] as category,
            if(len(keyed.path) > 1, keyed.path[-1], null) as subcategory,
            least(keyed.is_available, keyed.published = '1') as is_available
        )
        from keyed
        left join keyed as parents
            on regexp_extract(keyed.parent_id, '^id:([0-9]+)$', 1) = parents.number
        left join (select product_id, min(key) as key from keyed group by all) as by_sku
            on keyed.parent_id = by_sku.product_id""",
)
