"""Shops of different shapes and any size, as the CSV files that a shop would export."""

from dataclasses import dataclass
from pathlib import Path

import duckdb

from benchmark_data import Settings
from benchmark_shops import Design, write_shop
from recs.sql import quoted

LAST_DAYS = 14


@dataclass(frozen=True)
class Shape:
    products: int
    basket_size: float
    orders_per_customer: float
    habit_share: float = 0.0
    has_categories: bool = True
    is_events: bool = False


SHAPES = {
    "many_customers": Shape(2_000, 3, 1.7, habit_share=0.2),
    "repeat_buyers": Shape(5_000, 8, 60, habit_share=0.3),
    "large_baskets": Shape(10_000, 30, 10, has_categories=False),
    "few_products": Shape(200, 2, 3),
    "many_products": Shape(200_000, 4, 4),
    "events": Shape(20_000, 5, 2, has_categories=False, is_events=True),
}


def prepare(shape: Shape, line_count: int, folder: Path) -> Settings:
    """Writes all but the last days to lines.csv, and those to later.parquet, to judge lists by."""
    orders = round(line_count / shape.basket_size)
    design = Design(
        orders,
        shape.products,
        max(1, round(orders / shape.orders_per_customer)),
        links=shape.products // 4,
        other_picks=shape.basket_size - 1,
        habit_share=shape.habit_share,
    )
    files = write_shop(design, 7, folder / "simulated")
    lines, products = (quoted(files[f"recs_{name}"]) for name in ("order_lines", "products"))
    columns = "* exclude (origin)"
    if shape.is_events:
        columns = "order_id as session_id, customer_id as user_id, product_id, ordered_at as date"
    with duckdb.connect() as connection:
        last = f"(select max(ordered_at) - interval {LAST_DAYS} day from {lines})"
        connection.sql(f"from {lines} where ordered_at > {last}").write_parquet(
            str(folder / "later.parquet")
        )
        earlier = f"select {columns} from {lines} where ordered_at <= {last}"
        connection.sql(f"{earlier} order by ordered_at, order_id").write_csv(
            str(folder / "lines.csv")
        )
        connection.sql(f"from {products}").write_csv(str(folder / "products.csv"))
    settings: Settings = {"recs_events" if shape.is_events else "recs_order_lines": "lines.csv"}
    return settings | ({"recs_products": "products.csv"} if shape.has_categories else {})
