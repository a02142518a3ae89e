"""Rules by attribute, caps, margin and stock, on product, cart and customer lists alike."""

import re
from collections import Counter, defaultdict

import pytest
from harness import PROJECT, build, run_command, try_build, write_csv
from random_shop import random_shop
from test_served import assert_the_storefront_agrees

from recs import report

INPUTS = ("order_lines", "events", "products", "overrides", "carts")
SETTINGS = {f"recs_{name}": f"{name}.csv" for name in INPUTS}
NIGHTLY = "+tag:recs_lists"
FILLED = {"basket": 5, "bought_together": 5, "product_page": 10, "email": 5}

# More products than there are fillers, so that a rule can allow only what hardly sells.
SHOP = random_shop(21, product_count=300, group_count=1500)
SOLD = Counter(row["product_id"] for row in SHOP["order_lines"])
IDS = [id for id, _ in SOLD.most_common()]
PRODUCTS = {
    id: {
        "product_id": id,
        "product_name": f"{'Easter' if rank % 11 == 3 else 'Plain'} thing{rank}",
        "category": "Rare" if rank >= len(IDS) - 15 else ["Cook", "Toys", "Garden"][rank % 3],
        "subcategory": f"s{rank % 40}",
        "brand": f"Brand{rank % 7}",
        "tags": "Sharp, steel" if rank % 5 == 0 else "sharpener",
        "unit_price": 1 + rank % 20,
        "unit_cost": (1 + rank % 20) * (0.99 if rank % 2 else 0.2),
        "stock": {6: 0, 7: 2}.get(rank, 50),
    }
    for rank, id in enumerate(IDS)
}
RULES = f"""\
action,product_id,category,brand,tag,name_contains,max_price,anchor_category,anchor_brand,\
anchor_min_price,position,weight,ends_on,Notes
block,,,,,*EASTER*,,,,,,,,out of season
block,,,,SHARP,,,toys,,,,,,
only,,rare,,,,,,,20,,,,
only,,,brand1,,,,,Brand0,,,,,
only,,,brand2,,,,,Brand0,,,,,
pin,,garden,,,,3,cook,,,2,,,
boost,,,brand4,,,,garden,,,,1000,,
boost,,,brand5,,,,,,,,0.001,,
block,,,brand9,,,,,,,,,,
block,,cook,,,,,,,,,,2020-01-01,
pin,{IDS[6]},,,,,,,,,1,,,
block,{IDS[6]},,,,,,toys,,,,,,
"""


def write_shop(folder, rules=RULES):
    carts = [
        {"cart_id": number, "product_id": IDS[(number * step) % len(IDS)]}
        for number in range(200)
        for step in (1, 7)
    ]
    for name, rows in (SHOP | {"products": list(PRODUCTS.values()), "carts": carts}).items():
        write_csv(folder / f"{name}.csv", rows)
    (folder / "overrides.csv").write_text(rules)
    return folder


def lists(shop):
    """Each filled list, by its table, placement and key: its anchors, and its products in order."""
    anchors = {
        "recommendations": "select product_id, [product_id] from recs__products",
        "cart_recommendations": """select cart_id, list(product_id) from int_recs__carts
            join int_recs__products using (product_key) group by all""",
        "customer_recommendations": """select customer_id, list(product_id) from int_recs__customers
            join int_recs__group_products on last_group_key = group_key
            join int_recs__products using (product_key) where window_key = 1 group by all""",
    }
    found = {}
    for table, query in anchors.items():
        held = dict(shop.rows(query))
        for placement, key, ids in shop.rows(
            f"select #1, #2, list(product_id order by position) from recs__{table} group by all"
        ):
            if placement in FILLED:
                found[table, placement, key] = [
                    [PRODUCTS[id] for id in side] for side in (held[key], ids)
                ]
    return found


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return build(write_shop(tmp_path_factory.mktemp("ruled")), SETTINGS)


@pytest.fixture(scope="module")
def ruled(shop):
    return lists(shop)


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    folder = write_shop(tmp_path_factory.mktemp("plain"), "action,product_id\n")
    return lists(build(folder, SETTINGS, NIGHTLY))


def has(anchors, **facts):
    return any(anchor.items() >= facts.items() for anchor in anchors)


def tables_where(found, is_anchored, is_shown):
    return {
        table
        for (table, *_), (anchors, shown) in found.items()
        if is_anchored(anchors) and any(map(is_shown, shown))
    }


@pytest.mark.parametrize(
    ("is_anchored", "is_barred"),
    [
        (bool, lambda p: "Easter" in p["product_name"]),
        (lambda a: has(a, category="Toys"), lambda p: "Sharp," in p["tags"]),
        (lambda a: has(a, unit_price=20), lambda p: p["category"] != "Rare"),
        (lambda a: has(a, brand="Brand0"), lambda p: p["brand"] not in ("Brand1", "Brand2")),
    ],
    ids=["block", "block for some", "only", "only one or another"],
)
def test_what_a_rule_keeps_out_is_in_no_kind_of_list(plain, ruled, is_anchored, is_barred):
    assert len(tables_where(plain, is_anchored, is_barred)) == 3
    assert not tables_where(ruled, is_anchored, is_barred)


def test_a_tag_is_matched_whole(ruled):
    assert tables_where(
        ruled, lambda a: has(a, category="Toys"), lambda p: p["tags"] == "sharpener"
    )


def is_fenced_in(anchors):
    return has(anchors, unit_price=20), has(anchors, brand="Brand0")


def test_lists_stay_full_unless_too_few_products_are_allowed(plain, ruled):
    for key, (anchors, _) in plain.items():
        if not all(is_fenced_in(anchors)):
            assert len(ruled[key][1]) == FILLED[key[1]], key


def test_a_pin_puts_a_matching_product_at_its_position(ruled):
    pinned = {
        (table, shown[1]["category"], shown[1]["unit_price"] <= 3)
        for (table, *_), (anchors, shown) in ruled.items()
        if has(anchors, category="Cook") and not any(is_fenced_in(anchors))
    }
    assert len(pinned) == 3
    assert {row[1:] for row in pinned} == {("Garden", True)}


def test_a_boost_raises_and_buries(plain, ruled):
    def slots(found, brand, is_anchored):
        return Counter(
            table
            for (table, *_), (anchors, shown) in found.items()
            for product in shown
            if is_anchored(anchors) and product["brand"] == brand
        )

    raised = [
        slots(found, "Brand4", lambda a: has(a, category="Garden")) for found in (plain, ruled)
    ]
    buried = [slots(found, "Brand5", bool) for found in (plain, ruled)]
    assert len(raised[1] - raised[0]) == len(buried[0] - buried[1]) == 3


def test_each_rule_says_what_it_changed_or_why_nothing(shop, plain):
    effects = {row["rule"]: row for row in shop.records("from recs__override_effects")}
    assert {rule: row["outcome"] for rule, row in effects.items() if not row["slot_count"]} == {
        "block brand brand9": "matches no product",
        "block category cook to 2020-01-01": "not in force",
        f"pin {IDS[6]} at position 1": "cannot be shown",
        f"block {IDS[6]} on category toys": "nothing to remove",
    }
    assert effects["only category rare on min price 20.0"]["short_list_count"]
    # Alternatives and reminders lose some too.
    easter = sum(
        "Easter" in product["product_name"]
        for (table, *_), (_, shown) in plain.items()
        for product in shown
        if table != "cart_recommendations"
    )
    assert easter <= effects["block name contains *EASTER*"]["slot_count"] < 1.5 * easter


def test_the_scores_and_the_report_show_what_the_rules_cost(shop):
    costs = "select override_hit_rate_cost from recs__list_scores where served_as = 'cart'"
    assert shop.value(f"{costs} and placement = 'bought_together'") > 0
    assert run_command(report, shop) == 0
    page = shop.files()["report.html"].decode()
    assert "What the rules cost" in page
    assert "No product matches it." in page


def test_the_storefront_follows_the_same_rules(shop):
    for placement in ("basket", "product_page", "alternatives"):
        assert_the_storefront_agrees(shop, placement)


def test_one_product_of_each_of_five_brands_still_fills_a_list(tmp_path):
    folder = write_shop(tmp_path, "action,brand\nblock,brand0\nblock,brand1\n")
    shop = build(folder, SETTINGS | {"recs_max_per_brand": 1}, NIGHTLY)
    assert {len({p["brand"] for p in shown}) for _, shown in lists(shop).values()} == {5}


def test_caps_margin_and_low_stock(tmp_path, plain):
    settings = {"recs_max_per_brand": 2, "recs_max_per_kind": 1, "recs_min_stock": 3}
    folder = write_shop(tmp_path, "action,tag,anchor_category\nblock,sharp,toys\n")
    shop = build(folder, SETTINGS | settings | {"recs_objective": "margin"}, NIGHTLY)
    capped = lists(shop)
    assert_the_storefront_agrees(shop, "basket")
    assert_the_storefront_agrees(shop, "product_page")
    for found, is_capped in ((plain, False), (capped, True)):
        most = defaultdict(int)
        for (table, placement, _), (_, shown) in found.items():
            assert len(shown) == FILLED[placement]
            for fact in (lambda p: p["brand"], lambda p: (p["category"], p["subcategory"])):
                most[table, fact(shown[0]) == shown[0]["brand"]] = max(
                    most[table, fact(shown[0]) == shown[0]["brand"]],
                    *Counter(map(fact, shown)).values(),
                )
        assert {count <= 1 + is_brand for (_, is_brand), count in most.items()} == {is_capped}
        assert not tables_where(found, bool, lambda p: p["stock"] == 0)
        assert bool(tables_where(found, bool, lambda p: p["stock"] == 2)) != is_capped

    def thin_count(found):
        firsts = (
            shown[0] for (_, placement, _), (_, shown) in found.items() if placement == "basket"
        )
        return sum(product["unit_cost"] > 0.9 * product["unit_price"] for product in firsts)

    assert thin_count(capped) < thin_count(plain) / 2


@pytest.mark.parametrize(
    ("rules", "messages"),
    [
        ("action,product_id,country\nblock,P1,DE\n", ["a column 'country' that no rule can use"]),
        (
            "action,product_id,position\nblock,*EASTER*,\nblock,P1,1\nblock,,\n",
            [
                "use the column name_contains",
                "only a pin can have",
                "needs a product_id, or one of",
            ],
        ),
        ("action,brand\nonly,nobody\n", ['"only brand nobody" matches no product']),
    ],
    ids=["another column", "malformed", "allows nothing"],
)
def test_a_rule_that_would_be_something_else_stops_the_run(tmp_path, rules, messages):
    refused = try_build(write_shop(tmp_path, rules), SETTINGS, "+int_recs__fence_products")
    assert [message for message in messages if message not in refused.log] == []


def test_the_manuals_example_is_a_file_of_rules_that_builds(tmp_path):
    example = re.search(
        r"```csv\n(action.*?)```", (PROJECT / "docs" / "lists.md").read_text(), re.S
    )
    built = build(write_shop(tmp_path, example[1]), SETTINGS, "+int_recs__overrides")
    assert built.value("select count(*) from int_recs__override_rows") == example[1].count("\n") - 1
