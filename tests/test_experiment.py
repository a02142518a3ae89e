"""The live test's design and readout, against tea-tasting and against simulated splits."""

import hashlib
from datetime import date, datetime, timedelta

import numpy as np
import pandas as pd
import pytest
import tea_tasting as tt
from harness import build, try_build
from scipy import stats

START = datetime(2025, 3, 3)
END = date(2025, 4, 27)
EFFECT = 0.22
SETTINGS = {
    "recs_order_lines": "lines.parquet",
    "recs_assignments": "assignments.csv",
    "recs_test_ends_on": str(END),
    "recs_test_effect": EFFECT,
    "recs_test_products": ["p0", "P1"],
}
SELECT = "+recs__test_results +recs__test_design +recs__test_assignments"
METRICS = {
    "revenue_per_customer": tt.Mean("revenue", "prior_revenue"),
    "revenue_per_order": tt.RatioOfMeans("revenue", "orders", "prior_revenue", "prior_orders"),
    "orders_per_customer": tt.Mean("orders", "prior_orders"),
    "attach_rate": tt.RatioOfMeans("attached", "orders", "prior_attached", "prior_orders"),
}


def simulate_lines():
    """Customers differ lastingly in how often they come and what they spend. Some are guests."""
    random = np.random.default_rng(5)
    customers = 2500
    buyer = np.repeat(np.arange(customers), random.poisson(random.gamma(1.5, 6, customers)))
    minutes = random.integers(-38 * 7 * 1440, 9 * 7 * 1440, len(buyer))
    order = np.repeat(np.arange(len(buyer)), random.integers(1, 4, len(buyer)))
    return pd.DataFrame(
        {
            "order_id": [f"o{number}" for number in order],
            "customer_id": [f"c{number}" if number >= 200 else None for number in buyer[order]],
            "product_id": [f"P{number}" for number in random.integers(0, 12, len(order))],
            "ordered_at": START + pd.to_timedelta(minutes[order], unit="m"),
            "quantity": random.integers(1, 3, len(order)),
            "unit_price": (random.lognormal(2.5, 0.5, customers)[buyer[order]]).round(2),
        }
    ).drop_duplicates(["order_id", "product_id"])


LINES = simulate_lines()
# Some of them never order, and they enter the test over its first ten days.
ASSIGNMENTS = pd.DataFrame(
    {
        "customer_id": f"c{number}",
        "variant": "treatment" if number % 49 < 25 else "control",
        "assigned_at": START + timedelta(hours=number % 240),
    }
    for number in range(200, 2600)
)


def totals(entered_at, prior_from, ends_before):
    """Each customer's totals after and before the moment they entered."""
    orders = (
        LINES.assign(
            revenue=LINES.quantity * LINES.unit_price, attached=LINES.product_id.isin(["P0", "P1"])
        )
        .groupby(["order_id", "customer_id", "ordered_at"], as_index=False)
        .agg(revenue=("revenue", "sum"), attached=("attached", "max"))
        .assign(orders=1)
    )
    orders = orders[(orders.ordered_at >= prior_from) & (orders.ordered_at < ends_before)]
    is_after = orders.ordered_at >= entered_at(orders.customer_id)
    after, before = (
        orders[rows].groupby("customer_id")[["revenue", "orders", "attached"]].sum()
        for rows in (is_after, ~is_after)
    )
    return after.join(before.add_prefix("prior_"), how="outer").fillna(0)


def write_inputs(folder, lines=LINES):
    folder.mkdir(exist_ok=True)
    lines.to_parquet(folder / "lines.parquet")
    ASSIGNMENTS.to_csv(folder / "assignments.csv", index=False)
    return folder


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return build(write_inputs(tmp_path_factory.mktemp("live")), SETTINGS, SELECT)


def by_metric(shop, table):
    return {row["metric"]: row for row in shop.records(f"from {table}")}


def test_the_readout_agrees_with_tea_tasting(shop):
    assigned = ASSIGNMENTS.set_index("customer_id")
    customers = assigned.join(
        totals(
            lambda ids: ids.map(assigned.assigned_at),
            START - timedelta(days=182),
            pd.Timestamp(END + timedelta(days=1)),
        )
    ).fillna(0)
    expected = tt.Experiment(METRICS, ratio=tt.SampleRatio()).analyze(customers, "control")
    results = by_metric(shop, "recs__test_results")

    assert (customers.orders == 0).sum() > 500
    assert results.keys() == METRICS.keys()
    for name, metric in METRICS.items():
        row = results[name]
        assert row["effect"] == pytest.approx(expected[name].effect_size, abs=1e-7)
        assert row["effect_low"] == pytest.approx(expected[name].effect_size_ci_lower, abs=1e-6)
        assert row["effect_high"] == pytest.approx(expected[name].effect_size_ci_upper, abs=1e-6)
        assert row["relative_effect"] == pytest.approx(expected[name].rel_effect_size, abs=1e-7)
        assert row["sample_ratio_p"] == pytest.approx(expected["ratio"].pvalue, abs=1e-6)
        for arm, rows in customers.groupby("variant"):
            divisor = rows[metric.denom].sum() if metric.denom else len(rows)
            assert row[f"{arm}_mean"] == pytest.approx(rows[metric.numer].sum() / divisor)
            assert row[f"{arm}_count"] == len(rows)
    assert results["revenue_per_customer"]["variance_reduction"] > 0.2

    during = LINES[(LINES.ordered_at >= START) & (LINES.ordered_at.dt.date <= END)]
    assert results["revenue_per_customer"]["uncovered_revenue"] == pytest.approx(
        (during.quantity * during.unit_price).sum() - customers.revenue.sum()
    )


def rehearsal(weeks):
    start = START - timedelta(weeks=12)
    return totals(lambda _: start, start - timedelta(days=182), start + timedelta(weeks=weeks))


@pytest.mark.parametrize("name", METRICS)
def test_the_design_agrees_with_tea_tasting(shop, name):
    design = by_metric(shop, "recs__test_design")[name]
    columns = [getattr(METRICS[name], part) for part in ("numer", "denom")]
    columns += [getattr(METRICS[name], f"{part}_covariate") for part in ("numer", "denom")]

    def per_arm(weeks):
        metric = tt.RatioOfMeans(*columns, rel_effect_size=EFFECT, use_t=False)
        return metric.solve_power(rehearsal(weeks), "n_obs")[0].n_obs / 2

    weeks = design["weeks"]
    assert design["is_feasible"]
    assert design["customers_per_arm"] == pytest.approx(per_arm(weeks), abs=1)
    assert per_arm(weeks) <= len(rehearsal(weeks)) / 2
    assert all(per_arm(fewer) > len(rehearsal(fewer)) / 2 for fewer in range(1, weeks))
    for weeks in (4, 8, 12):
        metric = tt.RatioOfMeans(*columns, use_t=False)
        (smallest,) = metric.solve_power(rehearsal(weeks), "rel_effect_size")
        assert design[f"detectable_effect_{weeks}_weeks"] == pytest.approx(
            smallest.rel_effect_size, rel=1e-4
        )


def verdicts_of_splits(shop, customers, splits):
    """Runs the readout's own SQL on `customers` once for each value of `split`, in one query."""

    def sql(model):
        (path,) = (shop.folder / "target" / "compiled").rglob(f"{model}.sql")
        # With bare names, a CTE can stand in for a table.
        return path.read_text().replace('"recs"."main".', "")

    return pd.DataFrame(
        shop.records(f"""
        with int_recs__rehearsal_customers as (from main.int_recs__rehearsal_customers limit 0)
        select metric, verdict
        from range({splits}) as splits(split), lateral (
            with
                int_recs__test_customers as ({customers}),
                int_recs__test_moments as ({sql("int_recs__test_moments")})
            from ({sql("recs__test_results")})
        )
        where status <> 'invalid'
    """)
    )


ARM = "if(md5_number(split || '|' || customer_id) % 2 = 0, 'control', 'treatment')"


def test_splits_with_no_effect_find_one_about_one_time_in_twenty(shop):
    customers = f"select * replace ({ARM} as variant) from main.int_recs__test_customers"
    verdicts = verdicts_of_splits(shop, customers, 2000)
    for name in METRICS:
        found = verdicts[verdicts.metric == name].verdict.isin(["better", "worse"])
        print(f"{name}: {found.mean():.1%} false positives in {len(found)} splits")
        assert len(found) > 1980
        assert stats.binomtest(found.sum(), len(found), 0.05).pvalue > 0.01


@pytest.mark.parametrize("name", ["revenue_per_customer", "revenue_per_order"])
def test_an_effect_of_the_designed_size_is_found_four_times_in_five(shop, tmp_path, name):
    design = by_metric(shop, "recs__test_design")[name]
    divisor = "order_count" if name == "revenue_per_order" else "1"
    population = rehearsal(design["weeks"]).reset_index(drop=True).reset_index()
    population.columns = population.columns.str.replace("orders", "order_count")
    population.columns = population.columns.str.replace("attached", "attached_count")
    population.to_parquet(tmp_path / "population.parquet")
    customers = f"""
        select
            if(draw % 2 = 0, 'control', 'treatment') as variant,
            population.* replace (revenue + draw % 2 * {design["effect"]} * {divisor} as revenue)
        from (
            select draw, md5_number(split || '|' || draw) % {len(population)} as index
            from range({2 * design["customers_per_arm"]}) as draws(draw)
        )
        inner join '{tmp_path}/population.parquet' as population using (index)
    """
    verdicts = verdicts_of_splits(shop, customers, 500)
    found = verdicts[verdicts.metric == name].verdict == "better"
    print(f"{name}: found in {found.mean():.1%} of {len(found)} tests")
    assert stats.binomtest(found.sum(), 500, 0.8).pvalue > 0.01


def test_an_arm_is_the_documented_hash_of_salt_and_customer(shop):
    expected = {
        customer: ("control", "treatment")[
            int(hashlib.md5(f"recs|{customer}".encode()).hexdigest()[:8], 16) % 2
        ]
        for customer in LINES.customer_id.dropna()
    }
    assert dict(shop.rows("select customer_id, variant from recs__test_assignments")) == expected


TREATED = ASSIGNMENTS.customer_id[ASSIGNMENTS.variant == "treatment"]
DURING = LINES.customer_id.isin(TREATED) & (LINES.ordered_at >= START)


def test_what_happens_in_the_test_moves_its_result_and_not_its_design(shop, tmp_path):
    changed = build(write_inputs(tmp_path, LINES[~DURING]), SETTINGS, SELECT)
    assert changed.rounded("from recs__test_design") == shop.rounded("from recs__test_design")
    assert by_metric(changed, "recs__test_results")["revenue_per_customer"]["verdict"] == "worse"


def test_a_shop_of_guests_is_told_why_it_has_no_design(tmp_path):
    guests = build(write_inputs(tmp_path, LINES.drop(columns="customer_id")), SETTINGS, SELECT)
    for design in by_metric(guests, "recs__test_design").values():
        assert design["weeks"] is None
        assert "customer id" in design["note"]


def test_without_prices_revenue_counts_units(tmp_path):
    lines = LINES.drop(columns="unit_price")
    unpriced = build(write_inputs(tmp_path, lines), SETTINGS, "+recs__test_results")
    result = by_metric(unpriced, "recs__test_results")["revenue_per_order"]
    assert not result["has_prices"]
    assert result["control_mean"] == pytest.approx(2 * 1.5, rel=0.1)


def test_the_default_products_ignore_the_test_and_no_end_date_means_no_verdict(tmp_path):
    settings = {name: SETTINGS[name] for name in ("recs_order_lines", "recs_assignments")}
    shop = build(write_inputs(tmp_path), settings, "+recs__test_results +recs__test_products")
    assert shop.rows("select distinct status, verdict from recs__test_results") == [
        ("no_end_date", None)
    ]

    chosen = set(shop.column("from recs__test_products"))
    other = min(set(LINES.product_id) - chosen)
    lines = LINES.assign(product_id=LINES.product_id.mask(DURING, other))
    changed = build(write_inputs(tmp_path / "changed", lines), settings, "+recs__test_products")
    assert len(chosen) == 3
    assert set(changed.column("from recs__test_products")) == chosen


def test_an_unknown_test_product_is_named(tmp_path):
    settings = SETTINGS | {"recs_test_products": ["P0", "O'Neil mug"]}
    result = try_build(write_inputs(tmp_path), settings, "+int_recs__test_products")
    assert not result.succeeded
    assert "recs_test_products: no product has the id or name O'Neil mug" in result.log


def test_the_demo_has_a_plan_from_its_own_estimate_and_no_result(demo):
    primary = by_metric(demo, "recs__test_design")["revenue_per_customer"]
    share = demo.value("""
        select (select annual_gain from recs__decision)
            / sum(quantity * unit_price)
        from int_recs__order_lines
        where ordered_at > (select max(ordered_at) - interval 365 days from int_recs__order_lines)
    """)
    assert primary["effect_source"] == "estimate"
    assert primary["relative_effect"] == pytest.approx(share / 4, rel=0.15)
    assert primary["is_feasible"] == (primary["weeks"] <= 12)
    assert demo.value("select count(weeks) from recs__test_design") == len(METRICS)
    assert demo.rows("from recs__test_results") == []
