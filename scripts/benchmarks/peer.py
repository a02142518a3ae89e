"""The same two jobs with pandas and `implicit`. Run in a folder with lines.csv: peer.py JOB."""

import sys
from typing import Any

import numpy
import pandas
from implicit.nearest_neighbours import CosineRecommender, ItemItemRecommender
from scipy import sparse

LENGTH, NEIGHBOURS, MAX_ORDER_SIZE, HOLDOUT_DAYS, MAX_CASES = 5, 100, 100, 84, 20_000
EVENTS = {"session_id": "order_id", "user_id": "customer_id", "date": "ordered_at"}


def read_lines() -> tuple[Any, Any, Any]:
    """Numbered lines, and the ids of the products and the customers."""
    lines = pandas.read_csv("lines.csv", engine="pyarrow").rename(columns=EVENTS)
    lines["order"], _ = pandas.factorize(lines.order_id)
    lines["product"], products = pandas.factorize(lines.product_id)
    lines["customer"], customers = pandas.factorize(lines.customer_id)
    lines = lines[lines.groupby("order")["product"].transform("size") <= MAX_ORDER_SIZE]
    return lines[["order", "product", "customer", "ordered_at"]], products, customers


def matrix(rows: Any, columns: Any, shape: tuple[int, int]) -> Any:
    ones = sparse.csr_matrix((numpy.ones(len(rows)), (rows, columns)), shape=shape)
    ones.data[:] = 1
    return ones


def fitted(model: Any, lines: Any, by: str, product_count: int) -> Any:
    model.fit(matrix(lines[by], lines["product"], (lines[by].max() + 1, product_count)), False)
    return model


def lists(model: Any, requests: Any) -> Any:
    """The best products for each row of `requests`, with -1 where there are too few."""
    return model.recommend(numpy.arange(requests.shape[0]), requests, N=LENGTH)[0]


def write(path: str, key: str, keys: Any, found: Any, products: Any) -> None:
    rows, places = numpy.nonzero(found >= 0)
    table = {key: keys[rows], "position": places + 1, "product_id": products[found[rows, places]]}
    pandas.DataFrame(table).to_csv(path, index=False)


def nightly() -> None:
    """A list for each product, and for each customer's last order."""
    lines, products, customers = read_lines()
    model = fitted(CosineRecommender(NEIGHBOURS), lines, "order", len(products))
    each = sparse.identity(len(products), format="csr")
    write("peer_products.csv", "anchor_id", products, lists(model, each), products)
    known = lines[lines.customer >= 0]
    last = known[known.order == known.groupby("customer").order.transform("max")]
    requests = matrix(last.customer, last["product"], (len(customers), len(products)))
    write("peer_customers.csv", "customer_id", customers, lists(model, requests), products)


def comparison() -> None:
    """Four models on a holdout by time, with one product of each order hidden; then the lists."""
    lines, products, _ = read_lines()
    is_held = lines.ordered_at > lines.ordered_at.max() - pandas.Timedelta(days=HOLDOUT_DAYS)
    training, held = lines[~is_held], lines[is_held].drop_duplicates(["order", "product"])
    held = held[held.duplicated("order", keep=False)].sample(frac=1, random_state=0)
    held = held.assign(case=pandas.factorize(held.order)[0]).query(f"case < {MAX_CASES}")
    is_context = held.duplicated("case")
    targets = held[~is_context].sort_values("case")["product"].to_numpy()[:, None]
    context = matrix(
        held.case[is_context], held["product"][is_context], (len(targets), len(products))
    )
    top = training["product"].value_counts().index[:LENGTH].to_numpy()
    print("top sellers", (targets == top).any(axis=1).mean())
    for name, model, by in (
        ("pair counts", ItemItemRecommender(NEIGHBOURS), "order"),
        ("cosine by order", CosineRecommender(NEIGHBOURS), "order"),
        ("cosine by customer", CosineRecommender(2 * NEIGHBOURS), "customer"),
    ):
        model = fitted(model, training[training[by] >= 0], by, len(products))
        print(name, (targets == lists(model, context)).any(axis=1).mean())
    nightly()


if __name__ == "__main__":
    {"nightly": nightly, "comparison": comparison}[sys.argv[1]]()
