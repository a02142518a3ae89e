"""The exports that are known by their headers. To add one, write a file and list it here."""

from collections.abc import Mapping
from typing import Any

from recs.loader.formats import (
    etsy,
    merchant,
    shopify_orders,
    shopify_products,
    square,
    woocommerce,
)
from recs.loader.formats.base import Format
from recs.loader.layouts import LAYOUTS, header_key, header_positions
from recs.loader.request import InputError, Request
from recs.loader.sources import Source

__all__ = ["Format", "known_headers", "recognise"]

PLAIN = Format("", "", ())
FORMATS = (
    shopify_orders.ORDERS,
    shopify_products.PRODUCTS,
    woocommerce.LOOKUP,
    woocommerce.ORDERS,
    woocommerce.PRODUCTS,
    etsy.ITEMS,
    etsy.ORDERS,
    square.ITEMS,
    square.TRANSACTIONS,
    merchant.FEED,
)


def recognise(request: Request, input: str, source: Source) -> Format:
    if input == "order_lines" and request.order_format == "shopify":
        return shopify_orders.ORDERS
    # A catalogue is reshaped around its ids, so one whose ids the user names is read as it stands.
    if input == "products" and "product_id" in request.columns.get(input, {}):
        return PLAIN
    keys = header_positions(source.headers)
    for format in (format for format in FORMATS if format.input == input):
        if all(
            any(header_key(name) in keys for name in names.split("|")) for names in format.signature
        ):
            if format.refusal:
                raise InputError(
                    f"{source.name} is {format.name}, which has no row for each product. "
                    f"{format.refusal}"
                )
            return format
    return PLAIN


def known_headers(input: str, mapping: Mapping[str, Any]) -> set[str]:
    """The keys of all that a header row of this input might hold."""
    formats = [PLAIN, *(format for format in FORMATS if format.input == input)]
    headers = [
        header
        for format in formats
        for column in format.columns(LAYOUTS[input])
        for header in column.headers
    ]
    return {
        header_key(header) for header in (*headers, *mapping.values()) if isinstance(header, str)
    }
