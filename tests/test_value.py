"""Links and the value estimate, on one shop with a planted case of each thing that can mislead."""

import random
from datetime import datetime, timedelta

import duckdb
import pytest
from harness import build, write_csv
from scipy import stats

from benchmark_shops import Design
from benchmark_value import measure

VALUE = "+recs__annual_value +recs__slot_value"
DAYS = 400
CUTOFF_DAY = DAYS - 1 - 84
FILLERS = [f"filler{number}" for number in range(60)]

# product_id: (name, subcategory, price)
CATALOGUE = {
    **{filler: (filler, "", 5) for filler in FILLERS},
    "camera": ("Mirrorless Camera", "", 200),
    "card": ("Memory Card", "", 20),
    "strap": ("Mirrorless Camera Strap", "", 30),
    "red bag": ("Jumbo Bag Red Retrospot", "", 2.08),
    "pink bag": ("Jumbo Bag Pink Polkadot", "", 2.08),
    "tea mug": ("Potting Shed Tea Mug", "", 1.25),
    "planet mug": ("Save Our Planet Mug", "", 1.25),
    "chalk": ("Retro White Chalk Sticks", "", 0.42),
    "slate": ("Little White School Slate", "", 0.42),
    "skillet": ("Skillet", "pans", 40),
    "wok": ("Wok", "pans", 30),
    "salt": ("Stoneware Salt Mill", "salt mills", 15),
    "pepper": ("Stoneware Pepper Mill", "pepper mills", 15),
    **{
        name: (name, "", price)
        for dearer, cheaper in [
            ("kippers", "custard"),
            ("banjo", "anvil"),
            ("tinsel", "sledge"),
            ("kettle", "urn"),
            ("printer", "ribbon"),
            ("tent", "pegs"),
        ]
        for name, price in [(dearer, 50), (cheaper, 10)]
    },
}


def moment(day):
    return datetime(2024, 1, 1, 12) + timedelta(days=day)


def planted_orders():
    """Yields (day, customer, products)."""
    draw = random.Random(1)
    for day in range(DAYS):
        for _ in range(10):
            in_season = [p for p in ("tinsel", "sledge") if 60 <= day < 91 and draw.random() < 0.4]
            yield day, "", draw.sample(FILLERS, draw.choice([1, 2, 3, 4])) + in_season
        yield day, "", ["camera"] + [p for p in ("card", "strap") if draw.random() < 0.5]
        yield day, "", draw.choice([["kettle"]] * 3 + [["urn"]] * 3 + [["kettle", "urn"]])
        if day % 4 == 0:
            yield day, "", ["red bag", "pink bag"]
            yield day, "", ["tea mug", "planet mug"]
            yield day, "", ["chalk", "slate"]
            yield day, "", ["skillet", "wok"]
            yield day, "", ["salt", "pepper"]
            yield day, "", ["printer", "ribbon"] if day <= CUTOFF_DAY else ["printer"]
            yield day, "", ["tent", "pegs"] if day > CUTOFF_DAY else ["tent"]
        if day % 5 == 0:
            yield day, "regular", ["kippers", "custard"]
        if day % 10 == 0:
            yield day, f"musician{day // 10 % 4}", ["banjo", "anvil"]
    yield CUTOFF_DAY + 9, "", ["printer", "ribbon"]


def write_shop(folder, priced):
    write_csv(
        folder / "orders.csv",
        [
            {"order_id": f"o{n}", "product_id": p, "ordered_at": moment(day), "customer_id": who}
            for n, (day, who, products) in enumerate(planted_orders())
            for p in products
        ],
    )
    write_csv(
        folder / "products.csv",
        [
            {"product_id": product, "product_name": name, "subcategory": subcategory}
            | ({"unit_price": price} if priced else {})
            for product, (name, subcategory, price) in CATALOGUE.items()
        ],
    )
    return {"recs_order_lines": "orders.csv", "recs_products": "products.csv"}


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("planted")
    draw = random.Random(2)
    write_csv(
        folder / "events.csv",
        [
            {
                "session_id": f"s{n}",
                "product_id": p,
                "event_type": "view",
                "occurred_at": moment(n % DAYS),
            }
            for n in range(2000)
            for p in {0: ["kettle", "urn"], 1: ["camera", "card"]}.get(
                n % 19, draw.sample(FILLERS, 2)
            )
        ],
    )
    return build(folder, write_shop(folder, priced=True) | {"recs_events": "events.csv"}, VALUE)


@pytest.fixture(scope="module")
def bare_shop(tmp_path_factory):
    """The same orders with no prices and no views, and a yearly volume that is given."""
    folder = tmp_path_factory.mktemp("bare")
    return build(folder, write_shop(folder, priced=False) | {"recs_annual_orders": 100_000}, VALUE)


def links(shop, training_window="published"):
    return set(
        shop.rows(
            """
            select anchors.product_id, products.product_id
            from int_recs__links as links
            join int_recs__windows using (window_key)
            join int_recs__products as anchors on links.anchor_key = anchors.product_key
            join int_recs__products as products on links.product_key = products.product_key
            where training_window = ?
            """,
            training_window,
        )
    )


def credits(shop, target):
    return shop.column(
        """
        select estimated_value
        from int_recs__case_values
        join int_recs__case_products using (case_key)
        join int_recs__products using (product_key)
        where role = 'target' and product_id = ?
        """,
        target,
    )


def test_the_planted_complements_are_the_only_links_and_run_both_ways(shop):
    planted = {
        ("camera", "card"),
        ("camera", "strap"),
        ("chalk", "slate"),
        ("salt", "pepper"),
        ("printer", "ribbon"),
        ("tent", "pegs"),
    }
    assert links(shop) == planted | {(product, anchor) for anchor, product in planted}


@pytest.mark.parametrize(
    "pair",
    [
        pytest.param(("card", "strap"), id="two companions of one anchor"),
        pytest.param(("red bag", "pink bag"), id="colour variants"),
        pytest.param(("tea mug", "planet mug"), id="one price and one last word"),
        pytest.param(("skillet", "wok"), id="one subcategory"),
        pytest.param(("kippers", "custard"), id="one customer 80 times"),
        pytest.param(("banjo", "anvil"), id="four customers"),
        pytest.param(("tinsel", "sledge"), id="in season together"),
        pytest.param(("kettle", "urn"), id="compared but seldom bought together"),
    ],
)
def test_a_pair_well_above_chance_can_still_be_no_link(shop, pair):
    times_chance = shop.value(
        """
        select pair_count / expected_count
        from int_recs__pairs as pairs
        join int_recs__windows using (window_key)
        join int_recs__products as anchors on pairs.anchor_key = anchors.product_key
        join int_recs__products as products on pairs.product_key = products.product_key
        where signal = 'purchase' and training_window = 'published'
            and anchors.product_id = ? and products.product_id = ?
        """,
        *pair,
    )
    assert times_chance > 3
    assert pair not in links(shop)


def test_without_views_the_compared_pair_is_a_link(bare_shop):
    assert ("kettle", "urn") in links(bare_shop)


def test_ranking_and_crediting_learn_from_different_orders(shop):
    assert ("printer", "ribbon") in links(shop, "evaluation") - links(shop, "crediting")
    assert ("tent", "pegs") in links(shop, "crediting") - links(shop, "evaluation")
    assert 0 < max(credits(shop, "pegs")) <= 10


def test_a_far_dearer_product_is_the_cause_and_substitutes_earn_nothing(shop):
    assert max(credits(shop, "camera")) < 200 / 50
    assert all(0.8 * 20 < credit < 20 for credit in credits(shop, "card"))
    assert set(credits(shop, "red bag") + credits(shop, "wok")) == {0}


def test_equal_prices_share_the_credit(shop):
    assert max(credits(shop, "salt")) == pytest.approx(15 / 2, rel=0.05)


def test_the_year_is_the_shops_own_multi_line_orders(shop):
    year = [len(products) > 1 for day, _, products in planted_orders() if day >= DAYS - 365]
    (annual,) = shop.records("from recs__annual_value where model = 'expected_value'")
    assert annual["value_unit"] == "revenue"
    assert annual["annual_basket_count"] == pytest.approx(sum(year))


def test_slots_add_up_to_the_year_and_name_the_best_other_model(shop):
    slots = shop.records("from recs__slot_value")
    for model, annual in shop.rows("select model, annual_value from recs__annual_value"):
        own = [slot["annual_value"] for slot in slots if slot["model"] == model]
        assert len(own) == 5 and sum(own) == pytest.approx(annual)
    for slot in slots:
        rivals = {
            rival["model"]: rival["annual_value"]
            for rival in slots
            if rival["position"] == slot["position"] and rival is not slot
        }
        assert slot["best_alternative_annual_value"] == rivals[slot["best_alternative_model"]]
        assert slot["best_alternative_annual_value"] == pytest.approx(max(rivals.values()))


def test_without_prices_units_are_counted_over_the_given_volume(bare_shop):
    (annual,) = bare_shop.records("from recs__annual_value where model = 'expected_value'")
    year = [len(products) > 1 for day, _, products in planted_orders() if day >= DAYS - 365]
    assert annual["value_unit"] == "units"
    assert annual["annual_basket_count"] == pytest.approx(100_000 * sum(year) / len(year))
    assert 0.4 < max(credits(bare_shop, "salt")) <= 0.5
    # With no price to go by, the product that never sells alone is the effect.
    assert max(credits(bare_shop, "camera")) < 0.1 < 0.9 < max(credits(bare_shop, "card")) <= 1


def test_the_estimate_is_near_the_demos_true_value(demo):
    (best,) = demo.records(
        "from recs__model_comparison where protocol = 'basket' and model = 'expected_value'"
    )
    assert best["estimated_value_per_1000"] == pytest.approx(best["value_per_1000"], rel=0.2)


def test_the_annual_figure_is_near_a_year_of_the_demos_complements(demo):
    true_year = demo.value(
        """
        select sum(unit_price) from demo_recs__purchases
        where origin = 'complement' and ordered_at >= date '2025-06-30' - 365
        """
    )
    (annual,) = demo.records("from recs__annual_value where model = 'expected_value'")
    assert annual["annual_value"] == pytest.approx(true_year, rel=0.2)
    assert annual["annual_value_low"] < annual["annual_value"] < annual["annual_value_high"]
    assert annual["annual_value_high"] < 1.5 * annual["annual_value_low"]


def test_the_estimate_is_near_the_truth_in_a_shop_of_another_design(tmp_path):
    result = measure(Design(companion_purpose_weight=0.3, other_picks=2), 7, tmp_path)
    assert abs(result.error) < 0.15
    assert result.flags_true > 0.9


def test_the_chance_of_a_small_count_is_that_of_the_exact_poisson_tail(demo):
    z = demo.compile("{{ recs_poisson_z('observed', 'mean') }}")
    for observed, mean in [(1, 0.01), (2, 0.002), (2, 0.05), (2, 1), (5, 0.3), (40, 15)]:
        query = f"select {z} from (select ?::double as observed, ?::double as mean)"
        ((found,),) = duckdb.execute(query, [observed, mean]).fetchall()
        assert stats.norm.sf(found) == pytest.approx(stats.poisson.sf(observed - 1, mean), rel=0.1)
