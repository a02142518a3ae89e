"""blend's weights: the solver, what a shop teaches them, and the replay that relearns them."""

import random
from datetime import date, timedelta

import duckdb
import numpy as np
import pytest
from harness import build, write_csv


def test_the_solver_agrees_with_numpy(demo):
    factor = np.random.default_rng(1).normal(size=(6, 7))
    system = np.column_stack([factor @ factor.T, np.arange(6)])
    sql = demo.compile("{{ recs_solve('cells', 6) }}")
    query = f"select {sql} from (select ?::double[] as cells)"
    ((cells,),) = duckdb.execute(query, [system.ravel().tolist()]).fetchall()
    assert cells[6::7] == pytest.approx(np.linalg.solve(system[:, :6], system[:, 6]))


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    """Nobody buys two things of one kind, and the fashionable products change every month."""
    draw = random.Random(1)
    lines = []
    for number in range(6000):
        day = number // 25
        weights = [20 if product % 8 == day // 30 else 1 for product in range(80)]
        by_kind = {product // 16: product for product in draw.choices(range(80), weights, k=3)}
        lines += [
            {
                "order_id": number,
                "product_id": f"p{product}",
                "ordered_at": date(2025, 1, 1) + timedelta(days=day),
            }
            for product in by_kind.values()
        ]
    folder = tmp_path_factory.mktemp("fashion")
    write_csv(folder / "orders.csv", lines)
    products = [{"product_id": f"p{n}", "subcategory": f"kind{n // 16}"} for n in range(80)]
    write_csv(folder / "products.csv", products)
    settings = {"recs_order_lines": "orders.csv", "recs_products": "products.csv"}
    return build(folder, settings, "+recs__blend_weights +recs__replay +recs__list_scores")


def test_a_shop_that_never_buys_two_of_a_kind_lowers_that_weight(shop):
    (kind,) = shop.records("from recs__blend_weights where feature = 'same_kind'")
    assert kind["weight"] < kind["fixed_weight"] - 0.1
    assert 200 <= kind["lesson_count"] <= 2000


def test_the_replay_scores_every_case_once_and_changes_no_other_figure(shop, tmp_path):
    assert not shop.rows("from recs__replay")
    inputs = {name: str(shop.folder / path) for name, path in shop.settings.items()}
    replayed = build(
        tmp_path,
        inputs | {"recs_replay_builds": 6},
        "+recs__blend_weights +recs__replay +recs__list_scores",
    )
    for table in ("recs__list_scores", "recs__blend_weights"):
        assert replayed.rounded(f"from {table}") == shop.rounded(f"from {table}")
    builds = replayed.records(
        "from recs__replay where placement = 'bought_together' order by rebuilt_on"
    )
    (fixed,) = shop.records(
        "from recs__list_scores where placement = 'bought_together' and served_as = 'cart'"
    )

    def overall(column):
        return sum(row[column] * row["case_count"] for row in builds) / fixed["case_count"]

    assert len(builds) == 6
    assert builds[0]["hit_rate"] == builds[0]["fixed_hit_rate"]
    assert overall("fixed_hit_rate") == pytest.approx(fixed["hit_rate"])
    assert overall("hit_rate") > fixed["hit_rate_high"]
