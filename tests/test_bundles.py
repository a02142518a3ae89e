"""Sets of products that sell together."""

import random
from datetime import date, timedelta

from harness import build, write_csv


def test_a_set_of_three_is_beyond_its_pairs_and_holds_no_substitutes(tmp_path):
    rng = random.Random(0)
    others = [f"other{number}" for number in range(30)]

    def sometimes(*products):
        return list(products) if rng.random() < 0.4 else []

    kinds = [
        lambda: ["tent", *sometimes("pole", "peg"), *sometimes("pole")[:1] * (rng.random() < 0.3)],
        lambda: ["printer", *sometimes("ink"), *sometimes("paper")],
        lambda: ["gin", "tonic", "lime"],
        lambda: ["pot", *sometimes("lid", "lid2")],
        *[lambda: rng.sample(others, rng.randint(1, 3))] * 4,
    ]
    lines = [
        {"order_id": n, "product_id": id, "ordered_at": date(2025, 1, 1) + timedelta(n % 100)}
        for n in range(3000)
        for id in rng.choice(kinds)()
    ]
    write_csv(tmp_path / "orders.csv", lines)
    write_csv(
        tmp_path / "products.csv", [{"sku": id, "subcategory": "lids"} for id in ("lid", "lid2")]
    )
    settings = {"recs_order_lines": "orders.csv", "recs_products": "products.csv"}
    shop = build(tmp_path, settings, "+recs__bundles")
    bundles = dict(shop.rows("select bundle_name, order_count from recs__bundles"))
    assert {name for name in bundles if name.count("+") == 2} == {
        "gin + lime + tonic",
        "peg + pole + tent",
    }
    assert bundles.keys() >= {"ink + printer", "paper + printer", "lid + pot"}
    assert not bundles.keys() & {"ink + paper", "lid + lid2"}
    assert bundles["peg + pole + tent"] == sum(row["product_id"] == "peg" for row in lines)
