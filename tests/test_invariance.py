"""What must not change when the inputs do."""

import random
from datetime import timedelta

import pytest
from harness import build, try_build
from random_shop import SETTINGS, START, random_shop, write_shop


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return build(
        write_shop(tmp_path_factory.mktemp("original"), random_shop(1, group_count=1200)), SETTINGS
    )


def test_shuffled_rows_change_no_output(original, tmp_path):
    shop = random_shop(1, group_count=1200)
    for rows in shop.values():
        random.Random(2).shuffle(rows)
    shuffled = build(write_shop(tmp_path, shop), SETTINGS)
    assert shuffled.public_tables() == original.public_tables()


def test_held_out_groups_teach_evaluation_nothing(original, tmp_path):
    shop, rng = random_shop(1, group_count=1200), random.Random(3)
    cutoffs = dict(original.rows("select protocol, cutoff_date from recs__run_summary"))
    for name, group, time, protocol in [
        ("order_lines", "order_id", "ordered_at", "basket"),
        ("events", "session_id", "occurred_at", "session"),
    ]:
        early = {row[group] for row in shop[name] if row[time].date() <= cutoffs[protocol]}
        for row in shop[name]:
            if row[group] not in early:
                row["product_id"] = rng.choice(shop["products"][:5])["product_id"]
                row |= {"unit_price": 999.0} if name == "order_lines" else {}
    changed = build(write_shop(tmp_path, shop), SETTINGS)

    def learned(built, model, window):
        return built.rounded(
            f"""from int_recs__{model}
            semi join (from int_recs__windows where training_window = '{window}')
            using (window_key)"""
        )

    models = [
        "product_counts",
        "pair_counts",
        "customer_products",
        "lenders",
        "top_sellers",
        "confidence",
        "lift",
        "cosine",
        "complement_rules",
        "weights",
        "seasons",
        "blend",
        "habits",
        "due_again",
        "product_status",
        "expected_value",
        "category_top_sellers",
        "most_purchased",
        "weighted_signals",
        "similar_names",
    ]
    for model in models:
        assert learned(original, model, "evaluation"), model
        assert learned(changed, model, "evaluation") == learned(original, model, "evaluation"), (
            model
        )
    assert learned(changed, "pair_counts", "published") != learned(
        original, "pair_counts", "published"
    )


def test_views_inside_the_orders_holdout_teach_their_evaluation_nothing(tmp_path):
    def learned(folder, views):
        shop = random_shop(1, group_count=1200)
        # With no subcategory or price, a product's views are all that can say more about it.
        shop["products"] = [{"product_id": row["product_id"]} for row in shop["products"]]
        shop["order_lines"] = [row | {"unit_price": None} for row in shop["order_lines"]]
        views = [view | {"event_type": "view"} for view in views]
        shop["events"] = [view | {"user_id": None} for view in browsing(1, ["P8", "P9"]) + views]
        built = build(write_shop(folder, shop), SETTINGS, "+recs__list_scores +recs__rules")
        cutoff = built.value("select cutoff_date from int_recs__periods where signal = 'purchase'")
        assert cutoff < (START + timedelta(days=95)).date()
        return (
            built.rounded("from int_recs__links where window_key in (3, 6)"),
            built.rounded("from int_recs__prices where window_key in (3, 6)"),
            built.rounded("from recs__list_scores where protocol != 'session'"),
            built.value("select count(*) from recs__rules where is_complement"),
        )

    def browsing(day, products):
        return [
            {
                "session_id": f"{day} {products} {number}",
                "product_id": product,
                "event_type": "view",
                "occurred_at": START + timedelta(days=day),
                "unit_price": day,
            }
            for number in range(400)
            for product in products
        ]

    last_views = browsing(119, ["P10", "P11"])
    *before, published_before = learned(tmp_path / "before", last_views)
    compared = [view for n in range(4) for view in browsing(95, [f"P{n}", f"P{n + 4}"])]
    *after, published_after = learned(tmp_path / "after", last_views + compared)
    assert all(before)
    assert after == before
    assert published_after < published_before


@pytest.fixture(scope="module")
def nightly(tmp_path_factory):
    folder = write_shop(tmp_path_factory.mktemp("nightly"), random_shop(1, group_count=1200))
    return build(folder, SETTINGS, "+tag:recs_lists")


def test_the_nightly_run_gives_the_same_lists_by_the_same_sql_and_evaluates_nothing(
    original, nightly
):
    for table in ("recs__recommendations", "recs__customer_recommendations"):
        assert nightly.rounded(f"from {table}") == original.rounded(f"from {table}")
    tables = set(nightly.column("show tables"))
    assert not tables & {"int_recs__cases", "int_recs__cosine", "recs__model_comparison"}
    compiled = list((nightly.folder / "target" / "compiled").rglob("int_recs__*.sql"))
    assert len(compiled) > 50
    for path in compiled:
        assert path.read_text() == (original.folder / path.relative_to(nightly.folder)).read_text()


def test_a_partial_rebuild_is_right_or_refuses(original, tmp_path):
    shop = original.copy(tmp_path)
    write_shop(tmp_path, random_shop(2, product_count=25))
    assert build(tmp_path, SETTINGS, "recs__evaluation_cases").public_tables() == (
        original.public_tables()
    )

    unsettled = try_build(tmp_path, SETTINGS | {"recs_list_length": 3}, "int_recs__lists")
    assert not unsettled.succeeded
    assert "from other settings" in unsettled.log

    cases = shop.rounded("from recs__evaluation_cases")
    build(tmp_path, SETTINGS | {"recs_accept_changes": True}, "+tag:recs_lists")
    refused = try_build(tmp_path, SETTINGS, "recs__evaluation_cases")
    assert not refused.succeeded
    assert "--select +recs__evaluation_cases" in refused.log
    assert shop.rounded("from recs__evaluation_cases") == cases

    build(tmp_path, SETTINGS, "int_recs__cases int_recs__case_products recs__evaluation_cases")
    assert not shop.rows(
        """
        from recs__evaluation_cases
        anti join 'FOLDER/order_lines.csv' as lines
            on case_id = order_id and recs__evaluation_cases.product_id = lines.product_id
        where protocol = 'basket'
    """.replace("FOLDER", str(tmp_path))
    )
    assert shop.rounded("from recs__evaluation_cases").keys() - cases.keys()
