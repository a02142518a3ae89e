"""Square's Items Detail export. Most items have no SKU, so a name stands for its variations."""

from recs.loader.formats.base import Format

ITEMS = Format(
    "Square's Items Detail export",
    "order_lines",
    signature=("Item", "Qty", "Price Point Name", "Transaction ID"),
    headers={"product_id": "Item", "line_total": "Net Sales", "store_id": "Location"},
)

TRANSACTIONS = Format(
    "Square's Transactions export",
    "order_lines",
    signature=("Transaction ID", "Gross Sales", "Total Collected"),
    refusal="Export the Items Detail CSV instead.",
)
