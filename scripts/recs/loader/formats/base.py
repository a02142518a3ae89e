"""What describes an export format, and the SQL that several share."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from recs.loader.cells import LINE_VALUE
from recs.loader.dates import Order
from recs.loader.layouts import Column, Layout


@dataclass(frozen=True, eq=False)
class Format:
    name: str
    input: str
    signature: tuple[str, ...]
    """The headers that it is known by. Each may give alternatives, parted by a bar."""
    headers: Mapping[str, str] = field(default_factory=dict)
    """Its headers for our columns, best first and parted by bars. Others have their usual names."""
    extras: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """The kind and the headers of further columns that `reshape` reads."""
    required: tuple[str, ...] = ()
    """In place of the input's own."""
    reshape: str = ""
    """A query on the table recs_export. Other inputs' tables are {prefix} and their name."""
    date_order: Order = None
    refusal: str = ""
    """For an export that cannot serve: which one to take instead."""

    def columns(self, layout: Layout) -> list[Column]:
        own = [
            replace(column, headers=tuple(self.headers[column.name].split("|")))
            if column.name in self.headers
            else column
            for column in layout.columns
        ]
        return own + [
            Column(name, kind, tuple(headers.split("|")))
            for name, (kind, headers) in self.extras.items()
        ]


ORDER = "(partition by file_number, order_id)"
GROSS = f"sum({LINE_VALUE}) over {ORDER}"


def line_discount(order_discount: str) -> str:
    """A line's own discount, and its part of what those leave of its order's."""
    own = "coalesce(discount, 0)"
    net = f"({LINE_VALUE} - {own})"
    rest = f"greatest(0, {order_discount} - sum({own}) over {ORDER})"
    return f"{own} + {net} * least(1, {rest} / nullif(sum({net}) over {ORDER}, 0))"


def with_pseudonyms(lines: str) -> str:
    """Without a hash key, a customer goes by their first order. A hash with no secret is undone by
    any list of addresses, and an order number is not."""
    return f"""
        select * replace (
            case
                when getvariable('recs_hash_key') is not null then customer_id
                when customer_id is not null then first_value(order_id) over (
                    partition by lower(customer_id)
                    order by ordered_at nulls last, order_id nulls last
                )
            end as customer_id
        )
        from ({lines})"""


def shopify_sku(text: str) -> str:
    """Shopify puts an apostrophe before a SKU that a spreadsheet would take for a number."""
    return f"nullif(ltrim(trim({text}), ''''), '')"
