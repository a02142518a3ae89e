"""The verdicts and the decision on whole shops. Unit tests hold each rule to its edge."""

from harness import build


def verdict(built, belief):
    return built.value("select verdict from recs__verdicts where belief = ?", belief)


def test_the_demo_contradicts_that_a_higher_hit_rate_means_a_better_list(demo):
    assert verdict(demo, "most_accurate_model") == "contradicted"
    assert demo.value("select figure from recs__verdicts where position = 1") < 0.5


def test_the_decision_holds_the_served_lists_figures(demo):
    (decision,) = demo.records("from recs__decision")
    assert (decision["placement"], decision["reason"]) == ("basket", "complements_found")
    served = "where placement = 'basket' and served_as = 'cart'"
    assert [(decision["annual_value"], decision["filler_share"])] == demo.rows(
        f"select annual_value, filler_share from recs__list_scores {served}"
    )
    assert decision["annual_gain_low"] == demo.value(
        f"select annual_gain_low from recs__list_differences {served} and rival = 'top_sellers'"
    )
    assert decision["annual_gain_low"] > 0


def test_a_shop_without_links_gets_no_claim_and_bad_top_rules(demo, tmp_path):
    settings = {"recs_demo_link_strength": 0, "recs_demo_orders": 10_000, "recs_demo_sessions": 0}
    unlinked = build(tmp_path, settings)
    assert (verdict(demo, "top_rules"), verdict(unlinked, "top_rules")) == (
        "supported",
        "contradicted",
    )
    (decision,) = unlinked.records("from recs__decision")
    assert (decision["placement"], decision["reason"]) == ("bought_together", "no_value_found")
    assert decision["annual_value_low"] == 0 < decision["annual_value_high"]
    assert not unlinked.rows("from recs__rules where is_complement")
    assert unlinked.column("select distinct effect_source from recs__test_design") == ["default"]
