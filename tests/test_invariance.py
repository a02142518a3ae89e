"""What must not change when the inputs do."""

import random

import pytest
from harness import build
from random_shop import SETTINGS, random_shop, write_shop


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
        "blend",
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


def test_the_nightly_run_gives_the_same_lists_and_evaluates_nothing(original, tmp_path):
    nightly = build(
        write_shop(tmp_path, random_shop(1, group_count=1200)), SETTINGS, "+tag:recs_lists"
    )
    for table in ("recs__recommendations", "recs__customer_recommendations"):
        assert nightly.rounded(f"from {table}") == original.rounded(f"from {table}")
    assert nightly.column("select distinct training_window from int_recs__windows") == ["published"]
    tables = set(nightly.column("show tables"))
    assert not tables & {"int_recs__cases", "int_recs__predictions", "recs__model_comparison"}
