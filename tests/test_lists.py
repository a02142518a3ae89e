"""The published lists of one small shop, in which each rule has a product of its own."""

import itertools
from datetime import date, timedelta

import pytest
from harness import build, write_csv

LAST_DAY = date(2025, 6, 30)
SETTINGS = {
    "recs_order_lines": "lines.csv",
    "recs_products": "products.csv",
    "recs_today": "2025-07-01",
}
STAPLES = [f"staple{number}" for number in range(12)]


def write_orders(folder, orders):
    """`orders` are (customer, days before the last day, products)."""
    lines = [
        {
            "order_id": number,
            "product_id": product,
            "ordered_at": LAST_DAY - timedelta(days=age),
            "customer_id": customer,
        }
        for number, (customer, age, products) in enumerate(orders)
        for product in products
    ]
    write_csv(folder / "lines.csv", lines)


def listed(product, name=None, price=5, **facts):
    blanks = dict.fromkeys(
        ["category", "subcategory", "is_consumable", "is_available", "launched_at"]
    )
    return (
        {"product_id": product, "product_name": name or product, "unit_price": price}
        | blanks
        | facts
    )


def override(action, product, **limits):
    blanks = dict.fromkeys(["anchor_id", "placement", "position", "weight", "starts_on", "ends_on"])
    return {"action": action, "product_id": product} | blanks | limits


def write_shop(folder):
    people = (f"buyer{number}" for number in itertools.count())

    def often(count, *products):
        return [(next(people), number * 7 % 200, products) for number in range(count)]

    orders = [
        *(order for rank, staple in enumerate(STAPLES) for order in often(150 - 5 * rank, staple)),
        *(order for pair in itertools.combinations(STAPLES, 2) for order in often(4, *pair)),
        *often(70, "grinder", "beans"),
        *often(30, "grinder", "brush"),
        *often(60, "kettle", "beans"),
        *often(25, "kettle", "descaler"),
        *often(30, "grinder", "grinder_mini"),
        *often(30, "kettle", "sold_out"),
        *often(30, "kettle", "banned"),
        *[("odd", number, ["anvil", "ribbon"]) for number in range(80)],
        *[(next(people), 150 + number, ["grinder", "retired"]) for number in range(30)],
        *[(next(people), 150, [product]) for product in ("back_in_stock", "promoted")],
        *often(3, "promoted"),
        *[("owner", 60, ["brush", "beans"]), ("owner", 5, ["grinder"])],
        *[("regular", age, ["beans", "anvil", "brush"]) for age in (120, 90, 60, 30)],
        *[("stocked", age, ["beans"]) for age in (62, 32, 2)],
        *[(f"fan{n}", age, ["descaler"]) for n in range(5) for age in (100, 50)],
        *[(None, 1, ["staple0", "staple0", "lonely"]), (None, 2, ["lonely"])],
        ("trade", 3, ["grinder", *(f"bulk{number}" for number in range(5000))]),
    ]
    write_orders(folder, orders)
    products = [
        *(listed(staple) for staple in STAPLES),
        listed("grinder", "Burr Grinder", 80, category="coffee", subcategory="grinders"),
        listed("grinder_mini", "Mini Mill", 40, category="coffee", subcategory="grinders"),
        listed(
            "grinder_pro",
            "Burr Grinder Pro",
            120,
            category="coffee",
            subcategory="grinders",
            launched_at="2025-06-25",
        ),
        listed(
            "beans", "House Beans", 9, category="coffee", subcategory="beans", is_consumable=True
        ),
        listed(
            "brush",
            "Cleaning Brush",
            6,
            category="coffee",
            subcategory="tools",
            is_consumable=False,
        ),
        listed("brush_head", "Cleaning Brush Head", 2, subcategory="spares"),
        listed("tamper", "Tamper", 15, category="coffee", subcategory="tampers"),
        listed("kettle", "Steel Kettle", 50, category="water"),
        listed("jug", "Filter Jug", 20, category="water", is_available=True),
        listed("sold_out", is_available=False),
        listed("back_in_stock", is_available=True),
    ]
    write_csv(folder / "products.csv", products)
    overrides = [
        override("block", "banned"),
        override("block", "staple1", anchor_id="lonely"),
        override("block", "staple2", placement="email"),
        override("block", "staple0", ends_on="2025-06-30"),
        override("pin", "ribbon", anchor_id="kettle", placement="basket", position=2),
        override("pin", "anvil", anchor_id="kettle", placement="basket", position=4),
        override("pin", "sold_out", anchor_id="brush", position=1),
        override("pin", "lonely", anchor_id="brush", position=2, starts_on="2025-07-02"),
        override("boost", "brush", anchor_id="grinder", placement="basket", weight=10),
        override("boost", "promoted", anchor_id="ribbon", placement="basket", weight=1000),
    ]
    write_csv(folder / "overrides.csv", overrides)


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lists")
    write_shop(folder)
    return build(folder, SETTINGS | {"recs_overrides": "overrides.csv"})


def slots(built, anchor, placement="basket"):
    return built.rows(
        """select product_id, reason from recs__recommendations
        where anchor_id = ? and placement = ? order by position""",
        anchor,
        placement,
    )


def shown(built, anchor, placement="basket"):
    return [product for product, _ in slots(built, anchor, placement)]


def sent(built, customer, placement="email"):
    return built.column(
        """select product_id from recs__customer_recommendations
        where customer_id = ? and placement = ? order by position""",
        customer,
        placement,
    )


def everything_shown(built):
    return set(
        built.column(
            """select product_id from recs__recommendations
            union select product_id from recs__customer_recommendations"""
        )
    )


def test_every_product_has_full_lists_without_repeats(shop):
    lists = shop.rows(
        """select placement, list(position order by position), count(distinct product_id),
            bool_or(product_id = anchor_id)
        from recs__recommendations where placement != 'alternatives'
        group by placement, anchor_id"""
    )
    assert len(lists) == 2 * shop.value("select count(*) from recs__products")
    assert {placement for placement, *_ in lists} == {"basket", "bought_together"}
    assert all(rest == [[1, 2, 3, 4, 5], 5, False] for _, *rest in lists)


def test_a_basket_holds_complements_and_no_substitutes(shop):
    assert set(slots(shop, "grinder")[:2]) == {("beans", "complement"), ("brush", "complement")}
    assert not {"grinder_mini", "grinder_pro"} & set(shown(shop, "grinder"))
    assert "grinder_mini" in shown(shop, "grinder", "bought_together")


def test_one_customers_habit_is_no_complement(shop):
    assert shop.rows(
        """select pair_count, is_complement from recs__rules
        where anchor_id = 'anvil' and product_id = 'ribbon'"""
    ) == [(80, False)]
    assert "ribbon" not in shown(shop, "anvil")


def test_what_is_not_on_sale_is_never_shown(shop):
    assert not {"retired", "sold_out", "banned"} & everything_shown(shop)
    assert shop.value(
        "select is_recommendable from recs__products where product_id = 'back_in_stock'"
    )


def test_an_oversized_order_is_set_aside(shop):
    assert shop.value("select set_aside_count from recs__run_summary") == 1
    assert not shop.rows("from recs__rules where anchor_id like 'bulk%'")


def test_the_chain_runs_from_kind_to_inherited_to_category_to_shop(shop):
    assert dict(slots(shop, "grinder_pro")[:2]) == dict.fromkeys(
        ["beans", "brush"], "category_complement"
    )
    assert slots(shop, "brush_head")[0] == ("grinder", "inherited")
    assert slots(shop, "tamper")[0][1] == "category_best_seller"
    assert slots(shop, "back_in_stock")[0] == ("staple0", "shop_best_seller")


def test_a_new_product_gets_a_last_slot_on_related_products(shop):
    tried = shop.rows(
        """select distinct lists.product_id, position, category
        from recs__recommendations as lists
        join recs__products as hosts on anchor_id = hosts.product_id
        where reason = 'exploration'"""
    )
    assert tried == [("grinder_pro", 5, "coffee")]


def test_blocks_reach_the_filling_and_keep_to_their_scope(shop):
    assert shown(shop, "lonely") == ["staple0", "staple2", "staple3", "staple4", "staple5"]
    assert "staple1" in shown(shop, "anvil")
    assert not shop.rows(
        "from recs__customer_recommendations where product_id = 'staple2' and placement = 'email'"
    )


def test_pins_hold_their_positions_while_in_force(shop):
    assert [reason for _, reason in slots(shop, "kettle")[:4]] == ["complement", "pinned"] * 2
    assert shown(shop, "kettle")[1:4:2] == ["ribbon", "anvil"]
    assert "pinned" not in dict(slots(shop, "kettle", "bought_together")).values()
    assert "pinned" not in dict(slots(shop, "brush")).values()


def test_boosts_reorder_complements_and_fallbacks(shop):
    assert shown(shop, "grinder")[:2] == ["brush", "beans"]
    assert shown(shop, "ribbon")[0] == "promoted"
    assert "promoted" not in shown(shop, "anvil")


def test_an_email_offers_an_owned_consumable_and_no_owned_durable(shop):
    email = sent(shop, "owner")
    assert email[0] == "beans"
    assert len(email) == 5
    assert not {"brush", "grinder", "grinder_mini"} & set(email)


def test_reorder_holds_only_habits_that_are_due(shop):
    assert sent(shop, "regular", "reorder") == ["beans", "anvil"]  # the brush is listed as durable
    assert sent(shop, "stocked", "reorder") == []
    assert sent(shop, "fan0", "reorder") == ["descaler"]  # inferred: the catalogue does not list it


def test_guests_get_no_customer_list(shop):
    assert (
        shop.value("select count(*) - count(customer_id) from recs__customer_recommendations") == 0
    )


def test_a_cart_gets_each_product_once_at_the_sum_of_its_chances(shop):
    sql = shop.compile("{{ recs.recs_cart_recommendations('carts') }}")
    carts = "values (1, 'grinder'), (1, ' KETTLE'), (1, 'brush'), (2, 'unheard_of')"
    rows = shop.records(
        f"with carts(cart_id, product_id) as ({carts}) from ({sql}) order by position"
    )
    first = [row for row in rows if row["cart_id"] == 1]
    products = [row["product_id"] for row in first]
    assert len(set(products)) == 5
    assert not {"grinder", "kettle", "brush", "grinder_mini", "banned"} & set(products)
    assert first[products.index("beans")]["score"] == pytest.approx(
        shop.value(
            """select sum(score / worth) * max(worth) from recs__cart_rules
            where placement = 'basket' and product_id = 'beans'
                and anchor_id in ('grinder', 'kettle', 'brush')"""
        )
    )
    assert [row["product_id"] for row in rows if row["cart_id"] == 2] == STAPLES[:5]


def test_one_line_orders_on_one_day_still_publish(tmp_path):
    write_orders(tmp_path, [("someone", 0, [product]) for product in "aabbbcd"])
    built = build(tmp_path, {"recs_order_lines": "lines.csv"})
    assert slots(built, "a") == [(product, "shop_best_seller") for product in "bcd"]
    assert slots(built, "a", "bought_together") == slots(built, "a")
    assert not built.rows("from recs__model_comparison")
    assert "too little history" in built.value("select note from recs__run_summary")


def test_floors_are_inclusive_and_repeated_lines_count_once(tmp_path):
    orders = [["a", "a", "b"]] * 7 + [["c", "d"]] * 6 + [["e"]] * 12
    write_orders(tmp_path, [(None, age, products) for age, products in enumerate(orders)])
    built = build(
        tmp_path, {"recs_order_lines": "lines.csv", "recs_min_pair_count": 7}, "+recs__rules"
    )
    assert built.rows(
        "select anchor_id, pair_count, support, confidence from recs__rules order by 1"
    ) == [
        ("a", 7, 7 / 25, 1),
        ("b", 7, 7 / 25, 1),
    ]
