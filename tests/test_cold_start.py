"""Lenders, the learning curve and readiness, for a shop with orders alone and for the demo."""

import math

import pytest
from harness import build
from random_shop import random_shop, write_shop

# An established product, and a new one that must find it by name.
NAMESAKES = {
    "P0": ("Crème Brûlée Dish", "CREME BRULEE torch"),
    "P1": ("Чайник стальной", "ЧАЙНИК, синий"),
    "P2": ("不锈钢炒锅", "铸铁炒锅"),
    "P3": ("चाय मसाला", "चाय-छलनी"),
}


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    rows = random_shop(7, group_count=900)
    products = [row | {"product_name": f"Acme {row['product_name']}"} for row in rows["products"]]
    for row in products[: len(NAMESAKES)]:
        row["product_name"], new_name = NAMESAKES[row["product_id"]]
        products.append(row | {"product_id": f"new_{row['product_id']}", "product_name": new_name})
    products.append(products[0] | {"product_id": "stranger", "product_name": "Acme Zither"})
    inputs = {"order_lines": rows["order_lines"], "products": products}
    folder = write_shop(tmp_path_factory.mktemp("cold"), inputs)
    return build(folder, {f"recs_{name}": f"{name}.csv" for name in inputs})


def test_names_match_across_accents_case_and_scripts(shop):
    lenders = dict(shop.rows("select product_id, lender_id from recs__product_readiness"))
    assert [lenders[f"new_{product}"] for product in NAMESAKES] == list(NAMESAKES)
    assert lenders["stranger"] is None  # it shares only the brand


def test_orders_alone_give_the_cold_start_table(shop):
    rows = {row["strategy"]: row for row in shop.records("from recs__cold_start")}
    assert rows.keys() == {"own_history", "inherited", "similar_names", "category_top_sellers"}
    assert {row["protocol"] for row in rows.values()} == {"basket"}
    assert rows["own_history"]["hit_rate"] > rows["category_top_sellers"]["hit_rate"] > 0
    assert (rows["own_history"]["gap_closed"], rows["category_top_sellers"]["gap_closed"]) == (1, 0)


def test_readiness_counts_towards_the_learning_curves_crossing(demo):
    curve = demo.records("from recs__learning_curve order by history_count")
    assert curve[0]["own_hit_rate"] < curve[0]["fallback_hit_rate"]
    crossing = next(row for row in curve if row["own_hit_rate"] > row["fallback_hit_rate"])
    products = demo.records("from recs__product_readiness")
    for row in products:
        assert row["is_ready"] == (row["history_count"] >= crossing["history_count"])
        assert row["is_ready"] == (row["days_to_enough_history"] == 0)
    unseen = {row["days_to_enough_history"] for row in products if not row["history_count"]}
    assert unseen == {math.ceil(crossing["typical_days"])}


def test_every_new_product_of_the_demo_is_shown(demo):
    new = set(demo.column("select product_id from recs__products where is_new"))
    shown = demo.rows(
        "select product_id, reason from recs__recommendations where placement = 'product_page'"
    )
    assert new <= {product for product, _ in shown}
    assert set() < {product for product, reason in shown if reason == "exploration"} <= new


def test_views_alone_give_the_product_page(tmp_path):
    views = [row for row in random_shop(8)["events"] if row["event_type"] == "view"]
    built = build(write_shop(tmp_path, {"events": views}), {"recs_events": "events.csv"})
    assert built.rows("select placement, count(*) from recs__recommendations group by all") == [
        ("product_page", 200)
    ]
    assert built.column("select distinct protocol from recs__model_comparison") == ["session"]
    assert not built.rows("from recs__customer_recommendations")
