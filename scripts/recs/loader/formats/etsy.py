"""Etsy's Sold Order Items export. Most listings have no SKU, and a transaction is a single line."""

from recs.loader.formats.base import ORDER, Format, line_discount, with_pseudonyms

DISCOUNT = line_discount(f"max(order_discount) over {ORDER}")

ITEMS = Format(
    "Etsy's Sold Order Items export",
    "order_lines",
    signature=("Sale Date", "Listing ID", "Order ID"),
    headers={"product_id": "Listing ID", "customer_id": "Buyer", "discount": ""},
    extras={"order_discount": ("number", "Discount Amount")},
    reshape=with_pseudonyms(f"select * replace ({DISCOUNT} as discount) from recs_export"),
    date_order="month",
)

ORDERS = Format(
    "Etsy's Sold Orders export",
    "order_lines",
    signature=("Sale Date", "Order ID", "Number of Items"),
    refusal="Download the type Order Items instead.",
)
