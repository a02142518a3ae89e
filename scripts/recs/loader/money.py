"""Finds what the order lines' prices and discounts mean, and mends them in the loaded table to a
price for one unit and an amount off the line. What is yielded is notes for the summary."""

import re
from collections.abc import Iterator

from recs.loader.cells import LINE_VALUE
from recs.loader.tables import Table

SAMPLE_SIZE = 200_000
RATE = "(?i)%|percent|pct|rate"
AMOUNT = "(?i)[$€£¥₹]|amount|EUR|USD|GBP"


def mend_line_prices(table: Table) -> Iterator[str]:
    """Some reports call a line's total its price, so that two of a product cost twice as much."""
    ((line_count, total_share),) = table.connection.execute(f"""
        with
            lines as (from {table.view} where unit_price > 0 limit {SAMPLE_SIZE}),
            singles as (
                select product_id, median(unit_price) as price
                from lines where quantity = 1 group by all
            )
        select count(*), avg(cast(abs(unit_price / quantity / price - 1) < 0.15 as int))
        from lines inner join singles using (product_id)
        where quantity >= 2
    """).fetchall()
    if line_count >= 5 and total_share > 0.8:
        table.connection.execute(
            f"update {table.name} set unit_price = unit_price / quantity where quantity > 1"
        )
        yield "The price grows with the quantity, so it is taken as the line's total."


def mend_discounts(
    table: Table, header: str, has_percent: bool, has_currency: bool
) -> Iterator[str]:
    """The header and the cells' own signs speak first, and then the numbers."""
    execute, gross = table.connection.execute, LINE_VALUE
    table.add(["quantity"])
    ((largest,),) = execute(f"select max(abs(discount)) from {table.name}").fetchall()
    if not largest:
        return
    is_amount = has_currency or re.search(AMOUNT, header)
    if has_percent or re.search(RATE, header) or (largest <= 1 and not is_amount):
        whole = 100 if largest > 1 or has_percent else 1
        execute(
            f"update {table.name} set discount = discount / {whole} * {gross} where discount != 0"
        )
        yield "The discount is a rate, not an amount."
        return

    orders = f"""(
        select order_id as id, sum({gross}) as total, min(discount) = max(discount) as is_repeated
        from (select * replace (coalesce(discount, 0) as discount) from {table.name})
        group by all having count(*) > 1 and max(abs(discount)) > 0
    )"""
    ((count, share),) = execute(f"select count(*), avg(is_repeated::int) from {orders}").fetchall()
    if count >= 5 and share > 0.9:
        execute(f"""
            update {table.name} set discount = discount * {gross} / nullif(total, 0)
            from {orders} where order_id = id and is_repeated
        """)
        yield "An order's lines repeat one discount, so it is shared among them."
