"""Checks the value estimate against the truth, on simulated shops whose answer key it never sees.

Each shop is simulated, and the project is built from its orders and catalogue alone. Only then is
the key joined to the lists that the build made.
"""

import argparse
import statistics
import tempfile
from dataclasses import astuple, dataclass, replace
from pathlib import Path

import duckdb

from benchmark_data import build
from benchmark_shops import Design, write_shop


@dataclass(frozen=True)
class Demo:
    orders: int
    products: int
    basket_spread: float
    link_strength: float


@dataclass(frozen=True)
class Result:
    """Fractions, but for the two values; None where the shop has no true links to measure by."""

    rank_correlation: float | None
    hit_rate_correlation: float | None
    estimated_value: float
    true_value: float
    error: float | None
    annual_error: float | None
    ceiling_share: float | None
    links_flagged: float | None
    flags_true: float | None
    flag_count: int
    has_claim: bool


SHOPS: dict[str, Demo | Design] = {
    "Demo": Demo(30_000, 87, 1, 1),
    "Demo, 60 products, strong links": Demo(20_000, 60, 0.3, 1.5),
    "Demo, 435 products": Demo(60_000, 435, 0.6, 1.2),
    "Demo, 1,000 products, 150,000 orders": Demo(150_000, 1_000, 1.2, 0.8),
    "One purpose a visit": Design(),
    "Companions seldom the purpose": Design(companion_purpose_weight=0.1),
    "Any pick leads on, large baskets": Design(follows_any_pick=True, other_picks=4),
    "Seasons and habits": Design(season_strength=1, habit_share=0.3),
    "No subcategories, 600 products": Design(60_000, 600, links=156, has_subcategories=False),
    "The dearer is always the cause": Design(cheap_cause_share=0),
    "Thin: demo, 2,000 orders": Demo(2_000, 87, 1, 1),
    "Thin: demo, 1,000 products": Demo(30_000, 1_000, 1, 1),
    "Thin: one purpose, 5,000 orders": Design(orders=5_000, customers=1_500),
}

UNLINKED = Design(orders=10_000, products=100, customers=2_500, links=0)
UNLINKED_SHOPS: list[Demo | Design] = [
    Demo(10_000, 87, 1.5, 0),
    UNLINKED,
    replace(UNLINKED, season_strength=1, habit_share=0.3),
    replace(UNLINKED, other_picks=4, has_subcategories=False),
]

TRUE_VALUES = """
    create temp view true_targets as
    select cases.case_key, targets.product_key, answers.unit_price
    from int_recs__cases as cases
    join int_recs__case_products as targets using (case_key)
    join int_recs__products as products using (product_key)
    join answers
        on cases.case_id = answers.order_id::text and products.product_id = answers.product_id::text
    where cases.case_set = 'basket' and targets.role = 'target' and answers.origin = 'complement';

    create temp table true_values as
    select
        run_key,
        coalesce(sum(true_targets.unit_price), 0) as earned,
        coalesce(sum(true_targets.unit_price * case_values.annual_weight), 0) as annual
    from int_recs__slots
    join int_recs__case_values as case_values using (case_key)
    left join true_targets using (case_key, product_key)
    group by all;
"""

# The served basket list first, and then each model.
LISTS = """
    select
        hit_rate,
        estimated_value_per_1000,
        1000 * earned / case_count,
        annual_value / nullif(annual, 0) - 1,
        earned / (select sum(unit_price) from true_targets)
    from int_recs__run_metrics
    join int_recs__run_values using (run_key)
    join true_values using (run_key)
    where study = 'comparison' or (study = 'served' and placement = 'basket')
    order by study desc
"""

LINKS = """
    with
        flags as (
            select anchor_id, product_id
            from recs__rules
            where signal = 'purchase' and is_complement and anchor_id < product_id
        ),
        links as (
            select least(a, b), greatest(a, b)
            from (select anchor_id::text as a, product_id::text as b from true_links)
        ),
        found as (from flags intersect from links)
    select (select count(*) from found), (select count(*) from links), (select count(*) from flags)
"""


def write_demo(shop: Demo, seed: int, folder: Path) -> dict[str, str]:
    """Like `write_shop`, for the project's own simulator."""
    settings = {f"recs_demo_{name}": value for name, value in vars(shop).items()}
    settings["recs_demo_seed"] = seed
    database = build(folder / "simulator", settings, "+demo_recs__order_lines")
    tables = {name: name for name in ("order_lines", "products", "true_complements")}
    with duckdb.connect(database, read_only=True) as connection:
        for name, table in (tables | {"answer_key": "purchases"}).items():
            connection.table(f"demo_recs__{table}").write_parquet(str(folder / f"{name}.parquet"))
    return {f"recs_{name}": str(folder / f"{name}.parquet") for name in [*tables, "answer_key"]}


def ranks(values: tuple[float, ...]) -> list[float]:
    """Tied values share the mean of their ranks."""
    return [sum(other < value for other in values) + values.count(value) / 2 for value in values]


def rank_correlation(first: tuple[float, ...], second: tuple[float, ...]) -> float | None:
    if len(set(first)) == 1 or len(set(second)) == 1:
        return None
    return statistics.correlation(ranks(first), ranks(second))


def measure(shop: Demo | Design, seed: int, folder: Path) -> Result:
    if isinstance(shop, Demo):
        files = write_demo(shop, seed, folder)
    else:
        files = write_shop(shop, seed, folder)
    # Relative paths let every shop in one folder share dbt's parse.
    inputs = {name: Path(files[name]).name for name in ("recs_order_lines", "recs_products")}
    database = build(folder, inputs, "+int_recs__choice +recs__rules")
    with duckdb.connect(database, read_only=True) as connection:
        connection.register("answers", connection.read_parquet(files["recs_answer_key"]))
        connection.register("true_links", connection.read_parquet(files["recs_true_complements"]))
        connection.execute(TRUE_VALUES)
        served, *models = connection.execute(LISTS).fetchall()
        ((found, links, flags),) = connection.execute(LINKS).fetchall()
        ((has_claim,),) = connection.execute(
            "select is_gain_real or reason not in ('no_value_found', 'too_little_data') "
            "from int_recs__choice"
        ).fetchall()
    hit_rates, estimates, values, *_ = zip(*models, strict=True)
    _, estimate, value, annual_error, ceiling_share = served
    return Result(
        rank_correlation=rank_correlation(estimates, values),
        hit_rate_correlation=rank_correlation(hit_rates, values),
        estimated_value=estimate,
        true_value=value,
        error=estimate / value - 1 if value else None,
        annual_error=annual_error,
        ceiling_share=ceiling_share,
        links_flagged=found / links if links else None,
        flags_true=found / flags if flags else None,
        flag_count=flags,
        has_claim=has_claim,
    )


COLUMNS = {
    "Rank correlation": ".2f",
    "Hit rate's": ".2f",
    "Estimate": ".0f",
    "Truth": ".0f",
    "Error": "+.0%",
    "Annual error": "+.0%",
    "Of ceiling": ".1%",
    "Links flagged": ".0%",
    "Flags true": ".0%",
}


def print_accuracy(seed: int, folder: Path) -> None:
    print(f"| Shop | {' | '.join(COLUMNS)} |")
    print("|---" + "|--:" * len(COLUMNS) + "|")
    for number, (name, shop) in enumerate(SHOPS.items()):
        figures = astuple(measure(shop, seed + number, folder))
        cells = [
            "" if figure is None else format(figure, style)
            for figure, style in zip(figures, COLUMNS.values(), strict=False)
        ]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def print_false_claims(seed: int, count: int, folder: Path) -> None:
    results = [
        measure(UNLINKED_SHOPS[number % len(UNLINKED_SHOPS)], seed + number, folder)
        for number in range(count)
    ]
    print(
        f"Of {count} shops with no links, {sum(result.has_claim for result in results)} got a claim"
        f" of value, and {sum(result.flag_count > 0 for result in results)} had a pair flagged."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=101, help="the first shop's; each adds one")
    parser.add_argument(
        "--unlinked", type=int, metavar="N", help="count false claims in N shops with no links"
    )
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if arguments.unlinked:
            print_false_claims(arguments.seed, arguments.unlinked, Path(folder))
        else:
            print_accuracy(arguments.seed, Path(folder))


if __name__ == "__main__":
    main()
