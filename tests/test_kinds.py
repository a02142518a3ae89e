"""Kinds, the season, reminders and trends, on a grocer where no single product has much history."""

import random
from collections import Counter
from datetime import date, timedelta

import pytest
from harness import build, write_csv

LAST_DAY = date(2025, 12, 15)
DAYS = 360
SUNDRIES = [f"sundry{number}" for number in range(40)]
NAMED = {
    **{f"{make} Bottle{part}": 8 for make in ("Elite", "Tacx", "Zefal") for part in ("", " Cage")},
    **{
        f"{look} {thing}": 12
        for look in ("Red Leather", "Tan Rope")
        for thing in ("Collar", "Lead")
    },
}
PENS = {f"pen_{colour}": f"Acme Pen {colour}" for colour in ("red", "blue", "green", "black")}


def brands(kind, count=40):
    return [f"{kind}{number}" for number in range(count)]


def catalogue():
    """(id, name, category, subcategory, price)"""
    for kind, category, subcategory in [
        ("spaghetti", "Pasta", "Dry"),
        ("sauce", "Pasta", "Mainstream"),
        ("cola", "Drinks", "Mainstream"),
    ]:
        yield from ((product, "", category, subcategory, 2) for product in brands(kind, 41))
    yield from ((product, "", f"aisle of {product}", product, 2) for product in SUNDRIES)
    yield from ((product, name, "", "", 1) for product, name in PENS.items())
    yield from ((name, name, "", "", price) for name, price in NAMED.items())
    yield from [("pumpkin", "", "Party", "Pumpkins", 3), ("grill2", "", "Grills", "Grills", 95)]
    yield from [("diesel", "", "Fuel", "Diesel", 40), ("bunting", "", "Party", "Bunting", 5)]
    yield from [("tinsel", "", "Party", "Tinsel", 3), ("ladder", "", "Tools", "Ladders", 150)]
    yield from [("grill", "", "Grills", "Grills", 90), ("skewer", "", "Grills", "Skewers", 1)]
    yield from [("tongs", "", "Grills", "Tongs", 4), ("filter", "", "Home", "Filters", 6)]


def orders():
    """(days before the last, customer, products)"""
    draw = random.Random(1)
    for age in range(DAYS):
        for _ in range(12):
            seasonal = ["bunting"] * (age > 45) + ["tinsel"] * (age < 12)
            yield age, "", draw.sample(SUNDRIES, 2) + [p for p in seasonal if draw.random() < 0.3]
        yield from [(age, "", ["pumpkin"])] * (20 < age < 45)
        yield age, "", [draw.choice(brands("spaghetti")), draw.choice(brands("sauce"))]
        yield age, "", [draw.choice(brands("cola")), draw.choice(SUNDRIES)]
        yield from [(age, "", ["diesel"])] * 3 + [(age, "", ["diesel", draw.choice(SUNDRIES)])]
        yield from [(age, "", ["Elite Bottle", "Tacx Bottle Cage"])] * 3 * (age > 8)
        if age % 3 == 0:
            yield age, "", ["Red Leather Collar", "Red Leather Lead"]
            yield age, "", draw.sample(sorted(PENS), 2)
            yield age, "", [draw.choice(["grill", "grill2"]), draw.choice(["skewer", "tongs"])]
            yield age, f"builder{age}", ["ladder"]
        if age % 9 == 0:
            yield age, "", ["spaghetti0", "sauce7"]
    yield from [(20, "cook", ["grill"]), (2, "cook", ["tongs"])]
    yield from [(40, f"builder{age}", ["ladder"]) for age in (90, 93, 96, 99)]
    for customer, ages in {"due": (90, 60, 30), "lapsed": (300, 270, 240), "once": (35,)}.items():
        yield from [(age, customer, ["filter"]) for age in ages]
    yield from [(age, f"owner{n}", ["filter"]) for n in range(3) for age in (35, 5)]
    yield from [(200, f"trier{n}", ["filter"]) for n in range(9)]
    yield from [(age % 10, "keen", ["sundry39"]) for age in range(60)]


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("grocer")
    columns = ("product_id", "product_name", "category", "subcategory", "unit_price")
    write_csv(
        folder / "products.csv", [dict(zip(columns, row, strict=True)) for row in catalogue()]
    )
    lines = [
        {
            "order_id": number,
            "product_id": product,
            "ordered_at": LAST_DAY - timedelta(days=age),
            "customer_id": customer,
            "quantity": 12 if product == "skewer" else 1,
        }
        for number, (age, customer, products) in enumerate(orders())
        for product in products
    ]
    write_csv(folder / "orders.csv", lines)
    settings = {"recs_order_lines": "orders.csv", "recs_products": "products.csv"}
    return build(folder, settings, "+tag:recs_lists +recs__category_rules +recs__rules")


def slots(shop, anchor, placement="basket"):
    return dict(
        shop.rows(
            """select product_id, reason from recs__recommendations
            where anchor_id = ? and placement = ? order by position""",
            anchor,
            placement,
        )
    )


def test_kinds_are_linked_within_a_category_and_a_label_stays_within_its_own(shop):
    assert shop.rows(
        """select category, kind, pair_count from recs__category_rules
        where anchor_kind = 'Dry' and is_complement"""
    ) == [("Pasta", "Mainstream", DAYS + DAYS // 9)]
    assert not shop.rows(
        "from recs__category_rules where anchor_category = 'Drinks' and is_complement"
    )


def test_every_spaghetti_gets_two_sauces_and_no_third_even_if_never_sold(shop):
    for spaghetti in brands("spaghetti", 41)[1:]:
        shown = slots(shop, spaghetti)
        sauces = {product: reason for product, reason in shown.items() if "sauce" in product}
        assert list(sauces.values()) == ["category_complement"] * 2, spaghetti
        assert list(shown)[:2] == list(sauces)


def test_a_products_own_link_comes_before_its_kinds(shop):
    assert next(iter(slots(shop, "spaghetti0").items())) == ("sauce7", "complement")


def test_names_give_a_kind_whose_colours_are_alternatives_and_no_complements(shop):
    assert shop.rows(
        "select distinct kind, kind_source from recs__products where product_id like 'pen%'"
    ) == [("pen", "name")]
    assert not shop.rows("from recs__rules where anchor_id like 'pen%' and is_complement")
    assert not slots(shop, "pen_red").keys() & PENS.keys()
    assert slots(shop, "pen_red", "alternatives").keys() == PENS.keys() - {"pen_red"}


def test_an_accessory_that_shares_its_anchors_name_is_a_complement_and_no_alternative(shop):
    for anchor, product in [
        ("Elite Bottle", "Tacx Bottle Cage"),
        ("Red Leather Collar", "Red Leather Lead"),
    ]:
        assert slots(shop, anchor)[product] == "complement"
        assert product not in slots(shop, anchor, "alternatives")


def test_an_email_offers_no_second_grill(shop):
    assert "grill2" in slots(shop, "tongs")
    sent = shop.column(
        "select product_id from recs__customer_recommendations where customer_id = 'cook'"
    )
    assert sent and not {"grill", "grill2"} & set(sent)


def test_a_short_season_ends_and_a_week_out_of_stock_is_none(shop):
    assert shop.column(
        "select product_id from recs__products where not is_in_season order by 1"
    ) == ["bunting", "pumpkin"]


def test_alternatives_are_never_filled_with_other_things(shop):
    assert {product[:4] for product in slots(shop, "cola40", "alternatives")} == {"cola"}
    assert not slots(shop, "ladder", "alternatives")


def test_a_dozen_cheap_skewers_come_before_one_pair_of_tongs(shop):
    assert list(slots(shop, "grill"))[:2] == ["skewer", "tongs"]


def test_filler_follows_the_season_and_holds_no_fuel(shop):
    shown = Counter(shop.column("select product_id from recs__recommendations"))
    assert shop.value("select is_recommendable from recs__products where product_id = 'bunting'")
    assert not shown["bunting"]
    assert slots(shop, "ladder")["tinsel"] == "shop_best_seller"
    assert not shop.rows(
        "from recs__recommendations where product_id = 'diesel' and reason like '%best_seller'"
    )


def test_only_a_living_habit_gets_a_reminder(shop):
    assert shop.rows(
        """select customer_id, product_id from recs__customer_recommendations
        where placement = 'reorder' and customer_id != 'keen'"""
    ) == [("due", "filter")]


def test_what_many_have_begun_to_buy_is_trending_and_one_customers_spree_is_not(shop):
    trending = shop.rows("select category, position, product_id from recs__trending")
    assert {(None, 1, "tinsel"), ("Party", 1, "tinsel")} <= set(trending)
    assert "sundry39" not in {product for *_, product in trending}
