"""The list that is scored is the list that is served, through each way of asking for it."""

import json
import re
from collections import defaultdict

import pytest
from harness import PROJECT, build, run_command, try_build, write_csv
from random_shop import random_shop, write_shop

from recs import export


def hit_rates(cases, lists):
    """`cases` are rows of recs__evaluation_cases, and `lists` maps a case to its products."""
    targets = defaultdict(set)
    for case in cases:
        if case["role"] == "target":
            targets[case["case_id"]].add(case["product_id"])
    return sum(bool(wanted & set(lists[case])) for case, wanted in targets.items()) / len(targets)


def cart_lists(built, placement):
    query = """select cart_id, list(product_id order by position)
        from recs__cart_recommendations where placement = ? group by all"""
    return defaultdict(list, built.rows(query, placement))


def merged_rows(built, placement, carts):
    """The rule of docs/storefront.md for a shop that has only the per-product rows."""
    rows = defaultdict(list)
    for row in built.records("from recs__recommendations where placement = ?", placement):
        step = {"pinned": 1, "inherited": 3, "exploration": 3}.get(row["reason"], 2)
        if not row["reason"].endswith("best_seller"):
            rows[row["anchor_id"]].append((step, -round(row["score"], 10), row["product_id"]))
    length = built.value(
        "select max(list_length) from recs__cart_products where placement = ?", placement
    )
    lists = {}
    for cart, held in carts.items():
        offers = sorted(row for anchor in held for row in rows[anchor] if row[-1] not in held)
        lists[cart] = list(dict.fromkeys(product for *_, product in offers))[:length]
    return lists


@pytest.mark.parametrize("protocol", ["basket", "session"])
def test_a_build_on_the_training_days_reproduces_the_scores(demo, tmp_path, protocol):
    cutoff = demo.value("select cutoff_date from recs__run_summary where protocol = ?", protocol)
    cases = demo.records("from recs__evaluation_cases where protocol = ?", protocol)
    inputs = {
        "order_lines": f"from demo_recs__order_lines where ordered_at::date <= '{cutoff}'",
        "events": f"from demo_recs__events where occurred_at::date <= '{cutoff}'",
        "products": "from demo_recs__products",
        "carts": f"""select case_id as cart_id, product_id, customer_id
            from recs__evaluation_cases where protocol = '{protocol}' and role = 'context'""",
    }
    for name, query in inputs.items():
        demo.rows(f"copy ({query}) to '{tmp_path / name}.parquet'")
    settings = {f"recs_{name}": f"{name}.parquet" for name in inputs}
    earlier = build(tmp_path, settings, "+tag:recs_lists")

    carts = defaultdict(set)
    for cart, product, _ in demo.rows(inputs["carts"]):
        carts[cart].add(product)
    scores = demo.records("from recs__list_scores where protocol = ?", protocol)
    assert len(scores) == {"basket": 6, "session": 2}[protocol]
    for score in scores:
        if score["served_as"] == "cart":
            lists = cart_lists(earlier, score["placement"])
        else:
            lists = merged_rows(earlier, score["placement"], carts)
        assert hit_rates(cases, lists) == pytest.approx(score["hit_rate"], abs=0.001), score

    if protocol == "basket":
        next_orders = demo.records(f"""
            select customer_id as case_id, product_id, 'target' as role
            from demo_recs__order_lines
            where ordered_at::date > '{cutoff}'
                and customer_id in (select customer_id from ({inputs["order_lines"]}))
            qualify rank() over (partition by customer_id order by ordered_at, order_id) = 1
        """)
        for placement in ("email", "reorder"):
            sent = earlier.rows(
                """select customer_id, list(product_id) from recs__customer_recommendations
                where placement = ? group by all""",
                placement,
            )
            assert hit_rates(next_orders, defaultdict(list, sent)) == pytest.approx(
                demo.value("select hit_rate from recs__list_scores where placement = ?", placement),
                abs=0.001,
            )


SETTINGS = {
    f"recs_{name}": f"{name}.csv"
    for name in ("order_lines", "events", "products", "overrides", "carts")
}
OVERRIDES = """action,product_id,anchor_id,position,weight
pin,P9,P1,2,
pin,P10,P2,2,
pin,P11,P3,1,
pin,P12,,4,
block,P9,P5,,
block,P12,P6,,
block,P13,,,
boost,P14,,,3
boost,P15,P7,,50
boost,P16,P8,,0.01
"""


def write_open_carts(folder):
    """Each of another shop's orders as a cart, with a variant and an unknown id among them."""
    shop = random_shop(11, product_count=40, group_count=900)
    shop["products"] = [row | {"parent_id": None} for row in shop["products"]]
    shop["products"].append(shop["products"][0] | {"product_id": "P0-red", "parent_id": "P0"})
    lines = random_shop(12, product_count=42, group_count=300)["order_lines"]
    carts = [(line["order_id"], line["product_id"], line["customer_id"]) for line in lines]
    carts += [("variant", "P0-red", None), ("parent", "P0", None), ("unknown", "nothing", None)]
    carts += [("shared", "P0", "C1"), ("shared", "P0", "C2")]
    names = ("cart_id", "product_id", "customer_id")
    write_csv(folder / "carts.csv", [dict(zip(names, cart, strict=True)) for cart in carts])
    (folder / "overrides.csv").write_text(OVERRIDES)
    return write_shop(folder, shop)


@pytest.fixture(
    scope="module",
    params=[
        {},
        {"basket": "complement_rules", "bought_together": "reorder", "product_page": "lift"},
    ],
    ids=["default models", "other models"],
)
def shop(request, tmp_path_factory):
    folder = write_open_carts(tmp_path_factory.mktemp("carts"))
    settings = {"recs_placement_models": request.param, "recs_support_floor": 8}
    return build(folder, SETTINGS | settings, "+tag:recs_lists")


@pytest.mark.parametrize("placement", ["basket", "bought_together", "product_page", "alternatives"])
def test_the_manuals_storefront_function_gives_the_same_lists(shop, placement):
    assert_the_storefront_agrees(shop, placement)


def assert_the_storefront_agrees(shop, placement):
    namespace = {}
    manual = (PROJECT / "docs" / "storefront.md").read_text()
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], namespace)
    assert run_command(export, shop) == 0
    exported = shop.folder / "output" / "lists"
    rules = json.loads((exported / "carts" / f"{placement}.json").read_text())
    history = defaultdict(list)
    for customer, *row in shop.rows(
        "select customer_id, product_id, score, is_summed, boost from read_parquet(?) "
        "where placement = ?",
        str(exported / "recs__customer_history.parquet"),
        placement,
    ):
        history[customer].append(row)
    carts = shop.rows(
        """select cart_id, list(given_id), string_agg(distinct customer_id)
        from int_recs__carts group by all"""
    )
    lists = cart_lists(shop, placement)
    assert {cart: lists[cart] for cart, *_ in carts} == {
        cart: namespace["recommend"](rules, products, history[customer])
        for cart, products, customer in carts
    }


def test_the_macro_gives_the_same_lists_and_knows_no_customer_unless_told(shop):
    sql = shop.compile("{{ recs.recs_cart_recommendations('carts', 'bought_together') }}")
    carts = shop.folder / "carts.csv"
    told, untold = (
        shop.rounded(f"with carts as (select {columns} from '{carts}') from ({sql})")
        for columns in ("*", "cart_id, product_id")
    )
    assert told == shop.rounded(
        """select * exclude (placement) from recs__cart_recommendations
        where placement = 'bought_together'"""
    )
    assert "bought_before" in {row[4] for row in told} - {row[4] for row in untold}


def test_a_variant_is_its_parent_and_an_unknown_product_gets_bestsellers(shop):
    lists = cart_lists(shop, "basket")
    assert lists["variant"] == lists["parent"]
    assert set(
        shop.column("select reason from recs__cart_recommendations where cart_id = 'unknown'")
    ) == {"shop_best_seller", "pinned"}
    assert shop.value(
        """select row_count from recs__data_quality
        where input = 'carts' and "check" = 'unknown product'"""
    )


@pytest.mark.parametrize(
    ("models", "message"),
    [
        (
            {"basket": "most_viewed"},
            'basket cannot be filled by "most_viewed". Choose one of blend',
        ),
        ({"cart": "lift"}, "cart is not a placement"),
    ],
)
def test_a_model_that_cannot_be_published_is_refused(tmp_path, models, message):
    settings = {"recs_order_lines": "order_lines.csv", "recs_placement_models": models}
    refused = try_build(write_shop(tmp_path, random_shop(3)), settings, "+int_recs__runs")
    assert not refused.succeeded
    assert message in refused.log
