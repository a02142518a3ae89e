"""Shopify's orders export: a row for each line, and the order's own facts on its first only."""

from recs.loader.formats.base import (
    GROSS,
    ORDER,
    Format,
    line_discount,
    shopify_sku,
    with_pseudonyms,
)

# The discount also covers shipping, so the subtotal says better what came off the lines.
DISCOUNT = f"""case when max(order_discount) over {ORDER} > 0
    then coalesce({GROSS} - max(subtotal) over {ORDER}, max(order_discount) over {ORDER}) end"""

LINES = f"""
    select * replace (
        max(customer_id) over {ORDER} as customer_id,
        min(ordered_at) over {ORDER} as ordered_at,
        max(currency) over {ORDER} as currency,
        case
            when max(nullif(trim(cancelled_at), '')) over {ORDER} is not null then 'cancelled'
            else max(status) over {ORDER}
        end as status,
        coalesce({shopify_sku("product_id")}, product_name) as product_id,
        {line_discount(DISCOUNT)} as discount
    )
    from recs_export"""

ORDERS = Format(
    "Shopify's orders export",
    "order_lines",
    signature=("Name", "Created at", "Lineitem name"),
    headers={
        "order_id": "Name",
        "customer_id": "Email",
        "product_id": "Lineitem sku",
        "product_name": "Lineitem name",
        "ordered_at": "Created at",
        "quantity": "Lineitem quantity",
        "unit_price": "Lineitem price",
        "discount": "Lineitem discount",
        "status": "Financial Status",
    },
    extras={
        "cancelled_at": ("text", "Cancelled at"),
        "subtotal": ("number", "Subtotal"),
        "order_discount": ("number", "Discount Amount"),
    },
    required=("order_id", "ordered_at", "product_name"),
    reshape=with_pseudonyms(LINES),
)
