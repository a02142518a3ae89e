"""The simulated shop: its shape, the truth of its answer key, and its settings."""

import pytest
from harness import build

SIMULATOR = "+path:models/demo"


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return build(tmp_path_factory.mktemp("simulator"), select=SIMULATOR)


@pytest.fixture(scope="module")
def other_shop(tmp_path_factory):
    settings = {
        "recs_demo_orders": 5000,
        "recs_demo_products": 100_000,
        "recs_demo_sessions": 0,
        "recs_demo_seed": 2,
        "recs_demo_basket_spread": 0,
        "recs_demo_link_strength": 0,
    }
    return build(tmp_path_factory.mktemp("other"), settings, SIMULATOR)


def basket_sizes(shop):
    return shop.column("select count(*) from demo_recs__order_lines group by order_id")


def test_baskets_are_small_and_a_few_products_are_in_many(shop):
    sizes = basket_sizes(shop)
    assert len(sizes) == 30_000
    assert sum(sizes) / len(sizes) == pytest.approx(2.6, abs=0.3)
    assert 0.1 < sizes.count(1) / len(sizes) < 0.25
    shares = shop.column(
        "select count(*) / 30000 from demo_recs__order_lines group by product_id order by 1 desc"
    )
    assert shares[1] > 0.25 > shares[2] > 0.15 > shares[3]


def test_complements_are_the_rarest_reason_to_buy(shop):
    origins = shop.column(
        "select origin from demo_recs__answer_key group by origin order by count(*) desc"
    )
    assert origins == ["base", "seed", "repeat", "complement"]


def test_every_complement_in_the_key_has_its_anchor_in_the_order(shop):
    explained = shop.column(
        """
        select exists (
            from demo_recs__true_complements as links
            join demo_recs__order_lines as anchors on links.anchor_id = anchors.product_id
            where links.product_id = key.product_id and anchors.order_id = key.order_id
        )
        from demo_recs__answer_key as key
        where origin = 'complement'
        """
    )
    assert set(explained) == {True}


def test_nothing_is_bought_or_viewed_while_not_on_sale(shop):
    spans = shop.records(
        """
        select any_value(launched_at) as launched_at, any_value(is_available) as is_available,
            min(seen_at) as first_at, max(seen_at) as last_at
        from demo_recs__products
        left join (
            select product_id, ordered_at as seen_at from demo_recs__order_lines
            union all select product_id, occurred_at from demo_recs__events
        ) using (product_id)
        group by product_id
        """
    )
    seen = [span for span in spans if span["first_at"]]
    last_at = max(span["last_at"] for span in seen)
    assert len(spans) - len(seen) == 2
    assert all(span["first_at"] >= span["launched_at"] for span in seen)
    idle_days = [(last_at - span["last_at"]).days for span in seen if not span["is_available"]]
    assert len(idle_days) == 2 and min(idle_days) > 30


def test_sessions_hold_a_funnel_flagged_bots_and_unflagged_crawlers(shop):
    steps = shop.column(
        "select event_type from demo_recs__events group by event_type order by count(*) desc"
    )
    assert steps == ["view", "cart", "purchase"]
    visitors = shop.rows(
        """
        select distinct bool_or(is_bot), count(distinct product_id) > 30
        from demo_recs__events group by session_id
        """
    )
    assert set(visitors) == {(False, False), (True, False), (False, True)}


def test_settings_scale_and_reshape_the_shop(shop, other_shop):
    assert other_shop.rows(
        "select count(distinct product_id), count(distinct product_name) from demo_recs__products"
    ) == [(100_000, 100_000)]
    assert len(basket_sizes(other_shop)) == 5000
    assert max(basket_sizes(other_shop)) <= 3 < max(basket_sizes(shop))
    assert other_shop.value("select count(*) from demo_recs__events") == 0
    assert other_shop.value("select count(*) from demo_recs__true_complements") == 0
    assert "complement" not in other_shop.column("select origin from demo_recs__answer_key")


def test_a_shop_with_an_input_of_its_own_gets_no_demo(tmp_path):
    real = build(tmp_path, {"recs_order_lines": "orders.csv"}, f"stg_recs__settings {SIMULATOR}")
    assert not real.rows("from (show tables) where name ^@ 'demo'")


def test_hit_rate_and_value_pick_different_models(demo):
    rows = demo.records("from recs__model_comparison where protocol = 'basket'")
    plain = [row for row in rows if row["model"] not in ("blend", "expected_value")]

    def best_two(metric):
        return {row["model"] for row in sorted(plain, key=lambda row: row[metric])[-2:]}

    assert best_two("hit_rate") == {"confidence", "cosine"}
    assert best_two("discovery_slot_share") == {"lift", "complement_rules"}
    value = {row["model"]: row["value_per_1000"] for row in rows}
    assert min(value["lift"], value["complement_rules"]) > 5 * value["top_sellers"]


def test_a_higher_floor_buys_hit_rate_with_value(demo):
    sweep = demo.records("from recs__floor_sweep order by support_floor")
    hit_rates = [row["hit_rate"] for row in sweep]
    assert hit_rates == sorted(hit_rates)
    assert sweep[-1]["value_per_1000"] < sweep[0]["value_per_1000"] / 2
