"""What a user would run instead of recs: each goes from order lines to a top ten by confidence.

benchmark_speed.py runs each in a process of its own: benchmark_peers.py PEER FILE ORDER PRODUCT.
"""

import sys
import time
from collections.abc import Callable
from typing import Any

MAX_ORDER_SIZE = 100
MIN_PAIR_COUNT = 3
TOP = 10

TEXTBOOK = f"""
    with
        counts as (select product_id, count(*) as order_count from baskets group by all),
        pairs as (
            select a.product_id as anchor_id, b.product_id, count(*) as pair_count
            from baskets as a
            join baskets as b on a.order_id = b.order_id and a.product_id != b.product_id
            group by all
            having count(*) >= {MIN_PAIR_COUNT}
        )
    select anchor_id, pairs.product_id, pair_count / order_count as confidence
    from pairs join counts on anchor_id = counts.product_id
    qualify
        row_number() over (partition by anchor_id order by confidence desc, pairs.product_id)
        <= {TOP}
"""


def textbook(path: str, order: str, product: str) -> int:
    """The self-join on text ids. Prints the seconds that it takes once the baskets are loaded."""
    import duckdb

    from benchmark_data import MEMORY_LIMIT

    connection = duckdb.connect(
        "textbook.duckdb", config={"memory_limit": MEMORY_LIMIT, "preserve_insertion_order": False}
    )
    reader = "read_parquet(?)" if path.endswith(".parquet") else "read_csv(?, all_varchar = true)"
    connection.execute(
        f"""create or replace table baskets as
        from (
            select distinct "{order}"::text as order_id, "{product}"::text as product_id
            from {reader}
        )
        qualify count(*) over (partition by order_id) <= {MAX_ORDER_SIZE}""",
        [path],
    )
    started = time.perf_counter()
    ((row_count,),) = connection.execute(f"create or replace table top as {TEXTBOOK}").fetchall()
    print(time.perf_counter() - started)
    return int(row_count)


def load_baskets(path: str, order: str, product: str) -> tuple[Any, Any]:
    """A 0/1 matrix of orders by products, and the products' ids."""
    import numpy
    import pandas
    from scipy import sparse

    if path.endswith(".parquet"):
        lines = pandas.read_parquet(path, columns=[order, product])
    else:
        lines = pandas.read_csv(path, usecols=[order, product], dtype=str)
    rows, _ = pandas.factorize(lines[order])
    columns, product_ids = pandas.factorize(lines[product])
    baskets = sparse.csr_matrix((numpy.ones(len(lines), numpy.float32), (rows, columns)))
    baskets.data[:] = 1
    return baskets[baskets.getnnz(axis=1) <= MAX_ORDER_SIZE], product_ids


def top_table(pair_counts: Any, baskets: Any, product_ids: Any) -> int:
    import pandas

    pairs = pair_counts.tocoo()
    kept = (pairs.row != pairs.col) & (pairs.data >= MIN_PAIR_COUNT)
    table = pandas.DataFrame(
        {
            "anchor_id": product_ids[pairs.row[kept]],
            "product_id": product_ids[pairs.col[kept]],
            "confidence": pairs.data[kept] / baskets.getnnz(axis=0)[pairs.row[kept]],
        }
    )
    return len(table.sort_values("confidence", ascending=False).groupby("anchor_id").head(TOP))


def with_implicit(path: str, order: str, product: str) -> int:
    from implicit.nearest_neighbours import ItemItemRecommender

    baskets, product_ids = load_baskets(path, order, product)
    started = time.perf_counter()
    model = ItemItemRecommender(K=TOP + 1)
    model.fit(baskets.astype(float), show_progress=False)
    row_count = top_table(model.similarity, baskets, product_ids)
    print(time.perf_counter() - started)
    return row_count


def with_similaripy(path: str, order: str, product: str) -> int:
    import similaripy

    baskets, product_ids = load_baskets(path, order, product)
    started = time.perf_counter()
    row_count = top_table(
        similaripy.dot_product(baskets.T, k=TOP + 1, verbose=False), baskets, product_ids
    )
    print(time.perf_counter() - started)
    return row_count


def with_mlxtend(path: str, order: str, product: str) -> int:
    import pandas
    from mlxtend.frequent_patterns import association_rules, fpgrowth

    baskets, _ = load_baskets(path, order, product)
    started = time.perf_counter()
    # Column by column, since a frame made from the whole matrix fills its gaps with nulls.
    columns = baskets.tocsc().astype(bool)
    frame = pandas.DataFrame(
        {
            index: pandas.arrays.SparseArray.from_spmatrix(columns[:, [index]])
            for index in range(columns.shape[1])
        }
    )
    itemsets = fpgrowth(frame, min_support=(MIN_PAIR_COUNT - 0.5) / len(frame), max_len=2)
    rules = association_rules(itemsets, len(frame), min_threshold=0, return_metrics=["confidence"])
    row_count = len(
        rules.sort_values("confidence", ascending=False).groupby("antecedents").head(TOP)
    )
    print(time.perf_counter() - started)
    return row_count


PEERS: dict[str, Callable[[str, str, str], int]] = {
    "textbook": textbook,
    "implicit": with_implicit,
    "similaripy": with_similaripy,
    "mlxtend": with_mlxtend,
}

if __name__ == "__main__":
    print(PEERS[sys.argv[1]](*sys.argv[2:]))
