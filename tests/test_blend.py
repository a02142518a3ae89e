"""What each kind of evidence does to blend's lists, on one small shop."""

from datetime import date, timedelta

import pytest
from harness import build, write_csv

CUTOFF = date(2025, 6, 30)

NAMES = {
    "red_mug": "Red Spotted Mug",
    "blue_mug": "Blue Spotted Mug",
    "green_mug": "Green Spotted Mug",
    "pink_mug": "Pink Spotted Mug",
}
CATEGORIES = {"spade": "Garden", "rake": "Garden", "hoe": "Garden"}


def orders():
    """(days before the cutoff, customer, products). Negative days are held out."""
    # Each rival pair is equally common, and the one that should lose comes first by id.
    yield from [(300, "", ["tea", "a_then"]), (1, "", ["tea", "b_now"])] * 4
    yield from [(1, "", ["pan", "a_bulk", *"stuvwxyz"]), (1, "", ["pan", "b_alone"])] * 4
    yield from [(1, "", ["jam", "a_everywhere"]), (1, "", ["jam", "b_special"])] * 4
    yield from [(1, "", ["a_everywhere", "soap"])] * 60

    yield (1, "", ["whisk", "bowl"])
    yield from [(1, "", ["blue_mug"]), (1, "", ["rake"]), (1, "", ["rake"])]
    yield from [(1, "", ["red_mug", "coaster"])] * 20
    yield (1, "", ["hoe"])

    # Most people take oat milk with cereal; Ann takes soya.
    yield from [(1, "", ["cereal", "oat"])] * 6 + [(1, "", ["cereal", "soya"])] * 5
    yield from [(day, "ann", ["soya"]) for day in (1, 8, 15, 22)]
    # Many came back after buying a kettle, and none for a second one.
    for number in range(30):
        yield from [(9, f"owner{number}", ["kettle"]), (2, f"owner{number}", ["salt"])]

    # Several each, since a hash decides which product of an order is hidden.
    yield from [(-5, "ann", ["cereal", "soya"]), (-5, "bob", ["cereal", "soya"])] * 6
    yield (-5, "", ["green_mug", "pink_mug", "spade"])


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("blend")
    lines = [
        {
            "order_id": f"order{number}",
            "product_id": product,
            "ordered_at": CUTOFF - timedelta(days=age),
            "customer_id": customer,
            "product_name": NAMES.get(product, ""),
            "category": CATEGORIES.get(product, ""),
        }
        for number, (age, customer, products) in enumerate(orders())
        for product in products
    ]
    write_csv(folder / "orders.csv", lines)
    settings = {"recs_order_lines": "orders.csv", "recs_order_cutoff": str(CUTOFF)}
    return build(folder, settings, "+int_recs__predictions +tag:recs_lists")


def learned(shop, anchor):
    """The anchor's list from training alone, best first, as {product: reason}."""
    return dict(
        shop.rows(
            """
            select products.product_id, lists.reason
            from int_recs__blend as lists
            join int_recs__windows using (window_key)
            join int_recs__products as products using (product_key)
            join int_recs__products as anchors on lists.cue_key = anchors.product_key
            where training_window = 'evaluation' and anchors.product_id = ?
            order by lists.score desc, products.product_id
            """,
            anchor,
        )
    )


@pytest.mark.parametrize(
    ("anchor", "winner"),
    [
        pytest.param("tea", "b_now", id="recent beats old"),
        pytest.param("pan", "b_alone", id="a small order beats a large one"),
        pytest.param("jam", "b_special", id="a specific partner beats a bestseller"),
    ],
)
def test_of_two_equally_common_pairs(shop, anchor, winner):
    assert next(iter(learned(shop, anchor))) == winner


def test_a_pair_below_the_floor_counts_in_a_small_shop_and_says_so(shop):
    assert learned(shop, "whisk") == {"bowl": "thin_history"}
    published = "select reason from recs__recommendations where anchor_id = ? and product_id = ?"
    assert "thin_history" in shop.column(published, "whisk", "bowl")
    assert "bought_together" not in shop.column(published, "whisk", "bowl")


def test_a_shop_too_small_to_learn_from_keeps_the_fixed_weights(shop):
    assert shop.rows(
        "select distinct weight = fixed_weight, lesson_count from recs__blend_weights"
    ) == [(True, 0)]


def test_the_floor_still_holds_for_the_plain_models(shop):
    assert shop.value("select min(pair_count) from int_recs__pairs") >= 3


def test_history_outranks_a_similar_name(shop):
    assert list(learned(shop, "red_mug").items()) == [
        ("coaster", "seen_together"),
        ("blue_mug", "similar_name"),
    ]


def test_an_unseen_anchor_gets_similar_names_but_no_product_of_the_holdout(shop):
    assert learned(shop, "green_mug") == {
        "red_mug": "similar_name",
        "blue_mug": "similar_name",
        "coaster": "category_complement",
    }


def test_an_unseen_anchor_gets_its_category_best_first(shop):
    assert list(learned(shop, "spade").items()) == [
        ("rake", "category_best_seller"),
        ("hoe", "category_best_seller"),
    ]


def test_a_customers_habit_reorders_their_list_and_no_one_elses(shop):
    first_choices = shop.rows(
        """
        select distinct customer_id, shown.product_id
        from int_recs__predictions as predictions
        join int_recs__runs using (run_key)
        join int_recs__cases using (case_key)
        join int_recs__case_products as context using (case_key)
        join int_recs__products as anchors on context.product_key = anchors.product_key
        join int_recs__products as shown on predictions.product_key = shown.product_key
        where study = 'comparison' and model = 'blend' and position = 1
            and role = 'context' and anchors.product_id = 'cereal'
        """
    )
    assert sorted(first_choices) == [("ann", "soya"), ("bob", "oat")]


def test_a_product_that_nobody_buys_twice_gets_next_to_no_boost(shop):
    boosts = dict(
        shop.rows(
            """
            select product_id, max(boost)
            from int_recs__habits
            join int_recs__windows using (window_key)
            join int_recs__products using (product_key)
            where training_window = 'evaluation'
            group by all
            """
        )
    )
    assert boosts["kettle"] < boosts["soya"] / 5


def test_blend_is_the_best_basket_predictor_of_the_demo(demo):
    best = "select max_by(model, hit_rate) from recs__model_comparison where protocol = 'basket'"
    assert demo.value(best) == "blend"
