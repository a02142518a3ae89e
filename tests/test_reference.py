"""The SQL against the plain Python of reference.py, on the demo and on random shops."""

from harness import build
from hypothesis import Phase, given, settings, strategies
from pytest import approx
from random_shop import INPUTS, SETTINGS, random_shop, write_shop
from reference import BASKET_MODELS, SESSION_MODELS, Reference


def assert_row(built, table, expected, **key):
    where = " and ".join(f"{column} = ?" for column in key)
    rows = built.records(f"select {', '.join(expected)} from {table} where {where}", *key.values())
    assert rows == [approx(expected, abs=1e-9)], (table, key)


def assert_same_counts(built, reference):
    for protocol, signal in [("basket", "purchase"), ("session", "view")]:
        rules = built.records("from recs__rules where signal = ?", signal)
        found = {(rule["anchor_id"], rule["product_id"]): rule for rule in rules}
        expected = reference.rules(protocol)
        assert found.keys() == expected.keys()
        for pair, rule in expected.items():
            assert {name: found[pair][name] for name in rule} == approx(rule), pair

        cases = built.rows(
            "select case_id, product_id, role from recs__evaluation_cases where protocol = ?",
            protocol,
        )
        assert sorted(cases) == sorted(
            (group.id, product, "target" if product in targets else "context")
            for group, context, targets in reference.cases(protocol)
            for product in context | targets
        )
        summary = {
            "training_count": reference.training[protocol].total,
            "supported_product_count": len({anchor for anchor, _ in expected}),
        }
        assert_row(
            built,
            "recs__run_summary",
            summary,
            protocol=protocol,
            cutoff_date=reference.cutoffs[protocol],
        )


def assert_same_basket_metrics(built, reference):
    for model in BASKET_MODELS:
        metrics = reference.basket_metrics(model)
        assert_row(built, "recs__model_comparison", metrics, protocol="basket", model=model)
        split = {
            "time_hit_rate": metrics["hit_rate"],
            "random_hit_rate": reference.random_hit_rate(model),
        }
        assert_row(built, "recs__split_comparison", split, model=model)
    for floor in reference.settings["recs_sweep_floors"]:
        metrics = reference.basket_metrics("complement_rules", floor)
        swept = {
            name: metrics[name] for name in ("hit_rate", "discovery_slot_share", "value_per_1000")
        }
        assert_row(built, "recs__floor_sweep", swept, support_floor=floor)
    for ranking, measure, floor in [
        ("confidence", "confidence", 0),
        ("lift", "lift", 0),
        ("floored_lift", "lift", reference.settings["recs_support_floor"]),
    ]:
        assert_row(
            built, "recs__rule_quality", reference.top_twenty(measure, floor), ranking=ranking
        )


def assert_same_session_metrics(built, reference):
    for model in SESSION_MODELS:
        assert_row(
            built,
            "recs__model_comparison",
            reference.session_metrics(model),
            protocol="session",
            model=model,
        )
    assert dict(
        built.rows("select product_id, lender_id from recs__product_readiness")
    ) == reference.lenders(reference.published["session"], reference.last_event_date)
    rates = reference.cold_start()
    floor, ceiling = rates["category_top_sellers"], rates["own_history"]
    for strategy, rate in rates.items():
        gap_closed = None if floor == ceiling else (rate - floor) / (ceiling - floor)
        assert_row(
            built,
            "recs__cold_start",
            {"hit_rate": rate, "gap_closed": gap_closed},
            strategy=strategy,
        )


def assert_agreement(built, reference):
    assert_same_counts(built, reference)
    assert_same_basket_metrics(built, reference)
    assert_same_session_metrics(built, reference)


def test_the_demo_agrees(demo):
    inputs = [demo.records(f"from demo_recs__{name}") for name in INPUTS]
    assert_agreement(demo, Reference(*inputs, {}))


# Each example is a build, so there are few, and a failing one is not shrunk.
@settings(max_examples=4, deadline=None, derandomize=True, database=None, phases=[Phase.generate])
@given(
    seed=strategies.integers(0, 10**6),
    product_count=strategies.integers(12, 30),
    group_count=strategies.integers(150, 400),
)
def test_random_shops_agree(tmp_path_factory, seed, product_count, group_count):
    shop = random_shop(seed, product_count, group_count)
    built = build(write_shop(tmp_path_factory.mktemp("random"), shop), SETTINGS)
    assert_agreement(built, Reference(*shop.values(), SETTINGS))
