"""Someone else's lists, trained on the exported window and scored on our cases."""

import numpy as np
import pytest
from harness import build, write_csv
from random_shop import random_shop, write_shop

SETTINGS = {"recs_order_lines": "order_lines.csv", "recs_events": "events.csv"}

# As a vendor would: count pairs in the exported window. With one anchor, that ranks as confidence.
VENDOR = """
    select 'vendor' as model, a.protocol, a.product_id as anchor_id, b.product_id, count(*) as score
    from recs__training_data as a join recs__training_data as b using (protocol, group_id)
    where a.product_id != b.product_id
    group by all having count(*) >= 3
"""


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    folder = write_shop(tmp_path_factory.mktemp("challengers"), random_shop(9, 30, 600))
    write_csv(
        folder / "vendor.csv", build(folder, SETTINGS, "+recs__training_data").records(VENDOR)
    )
    published = {"recs_placement_models": {"product_page": "vendor"}}
    return build(folder, SETTINGS | {"recs_challengers": "vendor.csv"} | published)


def test_a_copy_of_our_model_scores_the_same(shop):
    metrics = """select case_count, hit_rate, round(precision_at_k, 9), products_shown
        from recs__model_comparison where protocol = 'session' and model = ?"""
    assert shop.rows(metrics, "vendor") == shop.rows(metrics, "confidence") != []
    assert shop.rows("select distinct model from recs__model_comparison where is_challenger") == [
        ("vendor",)
    ]


def test_the_difference_from_our_best_model_is_paired(shop):
    (row,) = shop.records("""from recs__model_differences
        where protocol = 'basket' and model = 'vendor' and is_against_best""")
    rates = dict(
        shop.rows("""select model, hit_rate from recs__model_comparison
            where protocol = 'basket' and not is_challenger""")
    )
    assert rates[row["other_model"]] == max(rates.values())

    hits = """select sum(is_hit::int)
        from int_recs__case_results join int_recs__runs using (run_key)
        join int_recs__cases as cases using (case_key)
        where study = 'comparison' and cases.protocol = 'basket' and model = ?
        group by customer_key order by customer_key"""
    gaps = np.subtract(shop.column(hits, "vendor"), shop.column(hits, row["other_model"]))
    margin = 1.959964 * np.linalg.norm(gaps) + (gaps**2).sum() / abs(gaps).sum()
    assert (row["difference_low"], row["difference_high"]) == pytest.approx(
        (gaps.sum() + np.array([-margin, margin])) / row["case_count"], abs=1e-6
    )


def test_a_challenger_can_be_published_and_meets_the_other_lists(shop):
    reasons = "select distinct reason from recs__recommendations where placement = ?"
    assert "challenger" in shop.column(reasons, "product_page")
    assert "challenger" not in shop.column(reasons, "bought_together")
    assert shop.rows(
        """select distinct placement from recs__list_differences
        where rival_kind = 'challenger' and rival = 'vendor' order by 1"""
    ) == [("basket",), ("bought_together",)]
    assert (
        shop.column("select model from recs__list_scores where placement = 'product_page'")
        == ["vendor"] * 2
    )
