"""What stops a plain `dbt build` before a public table changes, what does not, and the way back."""

import random

import pytest
from harness import build, run_command, run_project, try_build, write_csv
from random_shop import random_shop

from recs import export, rollback

NIGHTLY = "+tag:recs_lists"
SETTINGS = {"recs_order_lines": "orders.csv", "recs_products": "products.csv"}
SHOP = random_shop(6, product_count=60, group_count=900)
LINES, PRODUCTS = SHOP["order_lines"], [row | {"is_available": True} for row in SHOP["products"]]
IDS = [row["product_id"] for row in PRODUCTS]
SHUFFLED = dict(zip(IDS, random.Random(0).sample(IDS, len(IDS)), strict=True))
MIXED_UP = [row | {"product_id": SHUFFLED[row["product_id"]]} for row in LINES]


def night(folder, lines=LINES, products=PRODUCTS, **settings):
    write_csv(folder / "orders.csv", lines)
    write_csv(folder / "products.csv", products)
    return try_build(folder, SETTINGS | settings, NIGHTLY)


@pytest.fixture(scope="module")
def good(tmp_path_factory, demo):
    """Built over the demo, as a first real shop is."""
    shop = demo.copy(tmp_path_factory.mktemp("good"))
    assert run_command(export, shop) == 0
    built = night(shop.folder)
    assert built.succeeded, built.log
    return built


@pytest.fixture
def shop(good, tmp_path):
    return good.copy(tmp_path)


def test_a_real_shop_leaves_nothing_of_the_demo_in_its_history_or_files(good, capsys):
    assert set(good.column("select anchor_id from recs__list_history")) <= set(IDS)
    assert good.column("select distinct change from recs__list_changes") == ["added"]
    assert run_command(export, good) == 0
    assert "cleared" not in capsys.readouterr().out
    assert not (good.folder / "output" / "evaluation").exists()
    assert run_command(rollback, good) == 1
    assert "was the demo" in capsys.readouterr().err


def test_a_cut_export_and_a_cut_catalogue_stop_it_whatever_else_is_set(shop):
    before = shop.public_tables()
    early = [row for row in LINES if row["ordered_at"].month < 4]
    stopped = night(shop.folder, early, PRODUCTS[:20], recs_list_length=4)
    for words in ("recs_order_lines has", "recs_products has 20 usable", "ends on 2024-03-31"):
        assert words in stopped.log
    assert shop.public_tables() == before


def test_changed_lists_stop_it_until_accepted_and_can_be_rolled_back(shop, capsys):
    assert run_command(export, shop) == 0
    tables, files = shop.public_tables(), shop.files()
    assert "no setting, rule or change of stock explains" in night(shop.folder, MIXED_UP).log
    assert shop.public_tables() == tables

    assert night(shop.folder, MIXED_UP, recs_accept_changes=True).succeeded
    changes = shop.rounded("select * exclude (change) from recs__list_changes")
    # A scheduler's retry must not use up the way back.
    assert night(shop.folder, MIXED_UP).succeeded
    assert run_command(rollback, shop) == 0
    history = ("recs__list_history", "recs__list_changes")
    for name, rows in shop.public_tables().items():
        assert (rows == tables[name]) != (name in history), name
    assert shop.files()["lists/recommendations.csv"] == files["lists/recommendations.csv"]
    slot = "select placement, anchor_id, position, product_id, reason from"
    assert shop.rounded(f"{slot} recs__list_history where valid_to is null") == shop.rounded(
        f"{slot} recs__recommendations"
    )
    assert shop.value("select count(distinct valid_from) from recs__list_history") == 3
    assert changes == shop.rounded(
        "select placement, anchor_id, product_id, previous_position, position "
        "from recs__list_changes"
    )

    assert run_command(rollback, shop) == 1
    assert "no earlier build" in capsys.readouterr().err
    assert "--select +recs__build" in try_build(shop.folder, SETTINGS, "recs__build").log
    assert night(shop.folder).succeeded
    assert not shop.rows("from recs__list_changes")


def test_stock_never_stops_it(shop):
    few = [row | {"is_available": number % 5 == 0} for number, row in enumerate(PRODUCTS)]
    for products in (few, PRODUCTS):
        assert night(shop.folder, products=products).succeeded
        changed = shop.value("select count(*) from recs__list_changes where change != 'moved'")
        assert changed > shop.value("select count(*) from recs__recommendations")


def test_a_setting_never_stops_it_and_the_history_outlasts_a_full_refresh_within_its_bound(shop):
    write_csv(shop.folder / "orders.csv", LINES)
    write_csv(shop.folder / "products.csv", PRODUCTS)
    models = {"recs_placement_models": {"bought_together": "top_sellers"}}
    command = ["run", "--full-refresh", "--select", NIGHTLY]
    assert run_project(shop.folder, SETTINGS | models, command).succeeded
    ends = "select distinct valid_to from recs__list_history where valid_to is not null"
    (first,) = shop.column(ends)
    assert night(shop.folder, recs_max_history_rows=10).succeeded
    (second,) = shop.column(ends)
    assert second > first


def test_another_shop_has_a_history_of_its_own(shop):
    history = shop.rounded("from recs__list_history")
    lines = [row | {k: f"x{row[k]}" for k in ("order_id", "product_id")} for row in LINES[:500]]
    assert night(shop.folder, lines, [{"product_id": "xP1"}]).succeeded
    assert shop.rows("select distinct anchor_id[1], valid_to from recs__list_history") == [
        ("x", None)
    ]
    assert night(shop.folder).succeeded
    assert shop.rounded("from recs__list_history") == history


def test_the_stamp_never_vouches_for_another_builds_rows(shop):
    before = shop.public_tables()
    write_csv(shop.folder / "orders.csv", LINES[50:])
    write_csv(shop.folder / "products.csv", PRODUCTS)
    build(shop.folder, SETTINGS, "+recs__recommendations")
    assert not shop.rows("from recs__build")
    assert run_command(export, shop) == 1
    assert run_command(rollback, shop) == 0
    assert shop.public_tables() == before | {"recs__list_changes": {}}


def test_a_future_order_is_stray_and_cannot_make_old_data_fresh(shop):
    future = [
        row | {"order_id": "X", "ordered_at": "2024-05-20", "quantity": 1} for row in LINES[:40]
    ]
    stale = night(shop.folder, LINES + future, recs_today="2024-05-10", recs_max_staleness_days=2)
    assert "its latest row is of 2024-04-" in stale.log


def test_a_later_format_is_refused(shop):
    shop.execute("update kept_recs__builds set format_version = 99")
    assert "has format 99" in night(shop.folder).log
