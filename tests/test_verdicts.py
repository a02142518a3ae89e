"""Verdicts and the decision follow the data: each one flips when the data does."""

import pytest
from harness import build
from replay import Replay

STEPS = ["int_recs__model_values", "int_recs__value_differences", "int_recs__choice"]
NO_KEY = "update int_recs__case_results set complement_value = null;"


def results_of(model):
    return f"""run_key in (
        select run_key from int_recs__runs
        where study = 'comparison' and case_set = 'basket' and model = '{model}'
    )"""


def all_hits(model, value):
    """Makes a model hit every case, each worth `value` by the answer key."""
    return f"""
        update int_recs__case_results set is_hit = true, complement_value = {value}
        where {results_of(model)};
    """


@pytest.fixture
def replay(demo, tmp_path):
    return Replay(demo, tmp_path)


def verdicts_after(replay, change):
    replay.execute(change)
    return replay.rerun(*STEPS, "recs__model_differences", "recs__verdicts").set_index("belief")


def test_the_top_rules_are_good_in_the_demo_and_bad_in_a_shop_without_links(demo, tmp_path):
    settings = {"recs_demo_link_strength": 0, "recs_demo_orders": 3000, "recs_demo_sessions": 0}
    unlinked = build(tmp_path, settings, "+recs__verdicts")
    query = "select verdict from recs__verdicts where belief = 'top_rules'"
    assert (demo.value(query), unlinked.value(query)) == ("supported", "contradicted")


@pytest.mark.parametrize(
    ("value", "expected"), [(0, "contradicted"), (1000, "supported")], ids=["worthless", "valuable"]
)
def test_a_perfect_guesser_is_judged_by_what_it_earns(replay, value, expected):
    verdicts = verdicts_after(replay, all_hits("reorder", value))
    assert verdicts.verdict["most_accurate_model"] == expected
    assert verdicts.verdict["holdout_price"] == expected
    assert verdicts.evidence["most_accurate_model"].startswith(
        "The best guesser, reorder, is right in 100.0%"
    )
    assert verdicts.figure["most_accurate_model"] == 1000 * value


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (all_hits("cosine", 10), "supported"),
        (all_hits("confidence", 10), "contradicted"),
        (all_hits("cosine", 0), "undecided"),
        (all_hits("cosine", 10) + all_hits("confidence", 10), "undecided"),
    ],
    ids=["wins both", "loses both", "wins hits and loses value", "ties"],
)
def test_cosine_must_win_one_measure_and_lose_none(replay, change, expected):
    assert verdicts_after(replay, change).verdict["cosine_neighbours"] == expected


def test_without_a_key_expected_value_cannot_sway_a_verdict(replay):
    before = verdicts_after(replay, NO_KEY)
    after = verdicts_after(replay, all_hits("expected_value", "null"))
    assert "by the estimate" in after.evidence["most_accurate_model"]
    assert after.sort_index().equals(before.sort_index())


def test_without_a_key_a_holdout_never_earns_support(replay):
    change = """
        update int_recs__case_values set estimated_value = full_value;
        update recs__model_comparison set estimated_value_high = 1e9
    """
    assert verdicts_after(replay, NO_KEY + change).verdict["holdout_price"] == "undecided"


def test_with_nothing_evaluated_all_four_are_undecided(replay):
    change = "delete from int_recs__case_results; delete from recs__rule_quality"
    assert list(verdicts_after(replay, change).verdict) == ["undecided"] * 4


@pytest.mark.parametrize(
    ("change", "placement", "reason"),
    [
        ("select 1", "basket", "complements_found"),
        (all_hits("blend", 10), "bought_together", "predictor_earns_more"),
        (
            "update recs__model_comparison set estimated_value_low = 0",
            "bought_together",
            "no_value_found",
        ),
        ("delete from recs__model_comparison", None, "not_evaluated"),
    ],
    ids=["demo", "blend earns more", "no value", "no comparison"],
)
def test_the_list_to_ship_follows_the_evidence(replay, change, placement, reason):
    replay.execute(change)
    (decision,) = replay.rerun(*STEPS, "recs__decision").to_dict("records")
    assert (decision["placement"], decision["reason"]) == (placement, reason)
