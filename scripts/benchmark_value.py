"""Checks the value estimate against the truth, on simulated shops whose answer key it never sees.

Each shop is simulated, its orders and catalogue alone are written to files, and the project is
built from those files. Only then is the key joined to the lists that the build made.
"""

import argparse
import statistics
import tempfile
from dataclasses import astuple, dataclass
from pathlib import Path

import duckdb
from benchmark_data import build


@dataclass(frozen=True)
class Shop:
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


ORDINARY_SHOPS = [
    Shop(30_000, 87, 1, 1),
    Shop(20_000, 60, 0.3, 1.5),
    Shop(40_000, 174, 1.5, 0.6),
    Shop(60_000, 435, 0.6, 1.2),
    Shop(150_000, 1_000, 1.2, 0.8),
]
EDGE_SHOPS = [Shop(30_000, 87, 1.5, 0), Shop(2_000, 87, 1, 1), Shop(30_000, 1_000, 1, 1)]

TRUE_VALUES = """
    create temp view complement_lines as
    select * from truth.demo_recs__purchases where origin = 'complement';

    create temp view true_targets as
    select cases.case_key, targets.product_key, complement_lines.unit_price
    from int_recs__cases as cases
    join int_recs__case_products as targets using (case_key)
    join int_recs__products as products using (product_key)
    join complement_lines
        on cases.case_id = complement_lines.order_id
        and products.product_id = complement_lines.product_id
    where cases.case_set = 'basket' and targets.role = 'target';

    create temp table true_values as
    select
        runs.model,
        coalesce(sum(true_targets.unit_price), 0) as earned,
        coalesce(sum(true_targets.unit_price * case_values.annual_weight), 0) as annual
    from int_recs__slots
    join int_recs__runs as runs using (run_key)
    join int_recs__case_values as case_values using (case_key)
    left join true_targets using (case_key, product_key)
    where runs.study = 'comparison'
    group by all;
"""

MODELS = """
    select
        model,
        hit_rate,
        estimated_value_per_1000,
        1000 * earned / case_count,
        annual_value / nullif(annual, 0) - 1,
        earned / (select sum(unit_price) from true_targets)
    from recs__model_comparison
    join true_values using (model)
    join recs__annual_value using (model)
    where protocol = 'basket'
    order by model = 'expected_value' desc
"""

LINKS = """
    with
        flags as (
            select anchor_id, product_id
            from recs__rules
            where signal = 'purchase' and is_complement and anchor_id < product_id
        ),
        links as (
            select least(anchor_id, product_id), greatest(anchor_id, product_id)
            from truth.demo_recs__true_complements
        ),
        found as (from flags intersect from links)
    select (select count(*) from found), (select count(*) from links), (select count(*) from flags)
"""


def build_without_key(shop: Shop, seed: int, folder: Path) -> tuple[Path, Path]:
    """Returns the simulator's database, and the one built from what a real shop would have."""
    simulation = {f"recs_demo_{name}": value for name, value in vars(shop).items()}
    truth = build(
        folder / "truth", {**simulation, "recs_demo_seed": seed}, "+demo_recs__order_lines"
    )
    inputs = {}
    with duckdb.connect(truth, read_only=True) as connection:
        for name in ("order_lines", "products"):
            inputs[f"recs_{name}"] = str(folder / f"{name}.parquet")
            connection.table(f"demo_recs__{name}").write_parquet(inputs[f"recs_{name}"])
    marts = "+recs__model_comparison +recs__annual_value +recs__rules"
    return truth, build(folder / "shop", inputs, marts)


def ranks(values: tuple[float, ...]) -> list[float]:
    """Tied values share the mean of their ranks."""
    return [sum(other < value for other in values) + values.count(value) / 2 for value in values]


def rank_correlation(first: tuple[float, ...], second: tuple[float, ...]) -> float | None:
    if len(set(first)) == 1 or len(set(second)) == 1:
        return None
    return statistics.correlation(ranks(first), ranks(second))


def measure(truth: Path, database: Path) -> Result:
    with duckdb.connect(database, read_only=True) as connection:
        quoted = str(truth).replace("'", "''")
        connection.execute(f"attach '{quoted}' as truth (read_only)")
        connection.execute(TRUE_VALUES)
        models = connection.execute(MODELS).fetchall()
        ((found, links, flags),) = connection.execute(LINKS).fetchall()
    _, hit_rates, estimates, values, annual_errors, ceiling_shares = zip(*models, strict=True)
    return Result(
        rank_correlation=rank_correlation(estimates, values),
        hit_rate_correlation=rank_correlation(hit_rates, values),
        estimated_value=estimates[0],
        true_value=values[0],
        error=estimates[0] / values[0] - 1 if values[0] else None,
        annual_error=annual_errors[0],
        ceiling_share=ceiling_shares[0],
        links_flagged=found / links if links else None,
        flags_true=found / flags if flags else None,
        flag_count=flags,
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
    "Flags": "d",
}


def print_row(label: str, figures: tuple[float | None, ...]) -> None:
    cells = [
        "" if figure is None else format(figure, style)
        for figure, style in zip(figures, COLUMNS.values(), strict=True)
    ]
    print(f"| {label} | {' | '.join(cells)} |", flush=True)


def run(shop: Shop, seed: int) -> Result:
    with tempfile.TemporaryDirectory() as folder:
        result = measure(*build_without_key(shop, seed, Path(folder)))
    print_row("; ".join(f"{value:,}" for value in astuple(shop)), astuple(result))
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=101, help="the first shop's; each adds one")
    seed = parser.parse_args().seed
    print(f"| Orders; products; spread; link strength | {' | '.join(COLUMNS)} |")
    print("|---" * (len(COLUMNS) + 1) + "|")
    results = [run(shop, seed + number) for number, shop in enumerate(ORDINARY_SHOPS)]
    means = [
        None
        if name in ("estimated_value", "true_value", "flag_count")
        else statistics.mean(
            abs(vars(result)[name] or 0) if name.endswith("error") else vars(result)[name] or 0
            for result in results
        )
        for name in vars(results[0])
    ]
    print_row("Mean, errors unsigned", tuple(means))
    for number, shop in enumerate(EDGE_SHOPS, len(ORDINARY_SHOPS)):
        run(shop, seed + number)


if __name__ == "__main__":
    main()
