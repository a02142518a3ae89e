"""Compares blend's lists as they are served with the best-tuned EASE, on the same held-out cases.

EASE (Steck, 2019) is B = -P / diag(P), where P is the inverse of X'X + penalty * I. It keeps every
weight, and its penalty is the one that does best on the holdout itself, which favours it.
"""

import argparse
import tempfile
from dataclasses import dataclass
from pathlib import Path

import duckdb
import numpy as np
from numpy.typing import NDArray
from scipy import linalg, sparse, stats

import benchmark_data

PENALTIES = [1, 3, 10, 30, 100, 300, 1_000, 3_000, 10_000, 30_000, 100_000]
CASES_PER_BATCH = 2_000
NEEDED_TABLES = "+recs__model_comparison +recs__evaluation_cases +recs__list_scores"

BLEND_RUNS = """
    select protocol, run_key, window_key, list_length
    from int_recs__runs
    where study = 'served' and placement in ('bought_together', 'product_page')
        and protocol in (select protocol from recs__evaluation_cases)
    order by protocol
"""

# Columns go by popularity, so that the first of several equal scores is the bestseller.
TRAINING = """
    select dense_rank() over (order by group_key) - 1 as row, popularity_rank - 1 as col
    from int_recs__window_products
    inner join int_recs__product_counts using (window_key, product_key)
    where window_key = $window
"""

CASE_PRODUCTS = """
    with cases as (
        select *, dense_rank() over (order by case_id) - 1 as row
        from recs__evaluation_cases
        where protocol = $protocol
    )
    select row, popularity_rank - 1 as col
    from cases
    inner join int_recs__products using (product_id)
    inner join int_recs__product_counts using (product_key)
    where window_key = $window and role = $role
"""

HITS = """
    select is_hit
    from int_recs__case_results
    inner join int_recs__cases using (case_key)
    where run_key = $run
    order by case_id
"""

OTHER_MODELS = """
    select model, hit_rate
    from recs__model_comparison
    where protocol = $protocol and model in ('confidence', 'reorder')
    union all
    select 'per-product rows', hit_rate
    from recs__list_scores
    where protocol = $protocol and served_as = 'product' and model = 'blend'
    order by model
"""


@dataclass
class Holdout:
    """0/1 matrices with a column for each product that EASE knows."""

    training: sparse.csr_array
    contexts: sparse.csr_array
    targets: sparse.csr_array
    list_length: int


def read_matrix(
    cells: duckdb.DuckDBPyConnection, width: int, height: int | None = None
) -> sparse.csr_array:
    columns = cells.fetchnumpy()
    rows, cols = np.asarray(columns["row"]), np.asarray(columns["col"])
    kept = cols < width
    shape = (height or rows.max() + 1, width)
    return sparse.csr_array((np.ones(kept.sum()), (rows[kept], cols[kept])), shape=shape)


def ease_hits(holdout: Holdout, penalty: float) -> NDArray[np.bool_]:
    """Whether EASE's list holds a target, for each case."""
    gram = (holdout.training.T @ holdout.training).toarray()
    gram[np.diag_indices_from(gram)] += penalty
    inverse = linalg.inv(gram, overwrite_a=True, assume_a="pos")
    weights = np.ascontiguousarray(-inverse / np.diag(inverse))
    hits = []
    for start in range(0, holdout.contexts.shape[0], CASES_PER_BATCH):
        batch = slice(start, start + CASES_PER_BATCH)
        scores = (holdout.contexts[batch] @ weights).round(10)
        scores[holdout.contexts[batch].nonzero()] = -np.inf
        shown = np.argsort(-scores, axis=1, kind="stable")[:, : holdout.list_length]
        targets = holdout.targets[batch].toarray()
        hits.append(np.take_along_axis(targets, shown, axis=1).any(axis=1))
    return np.concatenate(hits)


def describe(blend: NDArray[np.bool_], holdout: Holdout) -> list[str]:
    by_penalty = {penalty: ease_hits(holdout, penalty) for penalty in PENALTIES}
    best = max(PENALTIES, key=lambda penalty: by_penalty[penalty].sum())
    ease = by_penalty[best]
    gains = blend.astype(int) - ease
    margin = stats.norm.ppf(0.975) * stats.sem(gains)
    return [
        f"blend {blend.mean():.1%}",
        f"EASE {ease.mean():.1%} (penalty {best:,}, {holdout.training.shape[1]:,} products)",
        f"blend / EASE {blend.sum() / ease.sum():.2f}" if ease.any() else "EASE has no hit",
        f"blend - EASE {100 * gains.mean():+.1f} points"
        f" (95% interval {100 * (gains.mean() - margin):+.1f}"
        f" to {100 * (gains.mean() + margin):+.1f})",
    ]


def compare(name: str, database: Path, max_products: int) -> None:
    with duckdb.connect(database, read_only=True) as connection:
        query = connection.execute
        runs = query(BLEND_RUNS).fetchall()
        if not runs:
            print(f"{name}: no held-out cases")
        for protocol, run, window, list_length in runs:
            blend = np.asarray(query(HITS, {"run": run}).fetchnumpy()["is_hit"], dtype=bool)
            [(product_count,)] = query(
                "select count(*) from int_recs__product_counts where window_key = ?", [window]
            ).fetchall()
            if not product_count:
                print(f"{name}, {protocol}: nothing to train on")
                continue
            width = min(product_count, max_products)
            training = read_matrix(query(TRAINING, {"window": window}), width)
            keys = {"window": window, "protocol": protocol}
            contexts, targets = (
                read_matrix(query(CASE_PRODUCTS, {**keys, "role": role}), width, len(blend))
                for role in ("context", "target")
            )
            lines = describe(blend, Holdout(training, contexts, targets, list_length))
            others = query(OTHER_MODELS, {"protocol": protocol}).fetchall()
            lines += [f"{model} {hit_rate:.1%}" for model, hit_rate in others]
            print(f"{name}, {protocol}: {len(blend):,} cases", *lines, sep="\n  ", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "shops",
        nargs="+",
        metavar="SHOP",
        help=f"a fully built database, or one to build: {', '.join(benchmark_data.DATA_SETS)}",
    )
    parser.add_argument("--data", type=Path, default=Path(), help="the folder of public data")
    parser.add_argument(
        "--max-products",
        type=int,
        default=5_000,
        help="EASE inverts a dense matrix, so it gets this many bestsellers (default: %(default)s)",
    )
    arguments = parser.parse_args()
    if arguments.max_products < 1:
        parser.error("--max-products must be 1 or more")
    for shop in arguments.shops:
        if shop not in benchmark_data.DATA_SETS and not Path(shop).is_file():
            parser.error(f"{shop} is neither a database file nor a known data set")
    for shop in arguments.shops:
        with tempfile.TemporaryDirectory() as scratch:
            database = Path(shop)
            if shop in benchmark_data.DATA_SETS:
                settings = benchmark_data.DATA_SETS[shop](arguments.data, Path(scratch))
                database = benchmark_data.build(Path(scratch), settings, NEEDED_TABLES)
            try:
                compare(shop, database, arguments.max_products)
            except (duckdb.IOException, duckdb.CatalogException) as error:
                raise SystemExit(f"{shop} is not a readable full build: {error}") from None


if __name__ == "__main__":
    main()
