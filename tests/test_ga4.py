"""GA4's nested export, as JSON Lines and as Parquet."""

import json
from datetime import datetime, timedelta

import duckdb
import pytest
from harness import build, try_build

START = datetime(2025, 3, 1, 23, 30)
MUG = {"item_id": "M1", "item_name": "Mug", "item_category": "Home/Drinkware/Cups/", "price": 8}
CAP = {
    "item_id": "C1",
    "item_name": "Cap",
    "item_category": "Home/Men's / Unisex/Hats/",
    "price": 15,
}
PEN = {"item_id": "P1", "item_name": "Pen", "item_category": "(not set)", "price": 2}
SETTINGS = {"recs_events": "export/"}


def event(visitor, name, items=(), title=None, session=None, minute=0, **fields):
    """A row as BigQuery writes it in JSON: integers are strings, and null fields are absent."""
    parameters = (
        [{"key": "ga_session_id", "value": session or {"int_value": "1"}}] if visitor else []
    )
    if title:
        parameters.append({"key": "page_title", "value": {"string_value": title}})
    since_1970 = START + timedelta(minutes=minute) - datetime(1970, 1, 1)
    row = {
        "event_timestamp": str(since_1970 // timedelta(microseconds=1)),
        "event_name": name,
        "event_params": parameters,
        "user_pseudo_id": visitor,
        "items": list(items),
    }
    return {key: value for key, value in (row | fields).items() if value}


def purchase(visitor, transaction_id, item, **options):
    bought = item | {"quantity": "2", "price": 7.5, "item_category": item["item_name"] + "s"}
    return event(
        visitor, "purchase", [bought], ecommerce={"transaction_id": transaction_id}, **options
    )


EVENTS = [
    event("batch", "view_item", [MUG]),
    event("batch", "view_item", [CAP]),
    event("batch", "view_item", [CAP]),
    event("typed", "view_item", [MUG], session={"int_value": "5"}),
    event("typed", "view_item", [CAP], session={"string_value": "5"}),
    event("typed", "view_item", [PEN], session={"int_value": "6"}, user_id="member"),
    event(None, "view_item", [MUG]),
    event(None, "view_item", [CAP]),
    event("lister", "view_item", [MUG, CAP, PEN], title="Mug"),
    event("reader", "page_view", title="Mug"),
    event("reader", "view_item", title="Cap"),
    event("reader", "page_view", title="Home"),
    event("carter", "add_to_cart", [MUG, CAP | {"quantity": "1"}, PEN]),
    *[event("blank", "view_item", [{"item_id": word}]) for word in ["(not set)", "<Other>", ""]],
    event("scroller", "scroll"),
    purchase("again", "T1", MUG),
    purchase("again", "T1", MUG, session={"int_value": "2"}, minute=60 * 24 * 90),
    purchase("unnumbered", "(not set)", MUG),
    purchase("unnumbered", "(not set)", MUG, minute=5),
    purchase("unnumbered", "(not set)", {"item_id": "B1", "item_name": "Bag"}, minute=6),
    purchase("unnumbered", "(not set)", MUG, minute=60 * 24 * 30),
    purchase("app", "T1", MUG, stream_id="2"),
    event("signer", "view_item", [MUG]),
    event("signer", "view_item", [CAP], user_id="member"),
]


def write_export(folder, events):
    path = folder / "export" / "events_20250301-000000000000"
    path.parent.mkdir()
    path.write_text("".join(json.dumps(row) + "\n" for row in events))
    return path


@pytest.fixture(scope="module", params=["json", "parquet"])
def shop(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("ga4")
    path = write_export(folder, EVENTS)
    if request.param == "parquet":
        duckdb.read_json(str(path), format="newline_delimited").write_parquet(
            str(path.with_suffix(".parquet"))
        )
        path.unlink()
    return build(folder, SETTINGS, "+tag:recs_lists")


def seen_by(shop, visitor):
    sql = """
        select session_id, event_type, product_id
        from int_recs__events join int_recs__products using (product_key)
        where starts_with(session_id, ?) order by all
    """
    return shop.rows(sql, visitor + ".")


def counted(shop, check):
    sql = "select row_count from recs__data_quality where input = 'events' and \"check\" = ?"
    return shop.value(sql, check)


def test_timestamp_is_utc_microseconds(shop):
    assert shop.value("select min(occurred_at) from int_recs__events") == START


def test_batch_keeps_its_events_but_not_a_repeated_row(shop):
    assert seen_by(shop, "batch") == [("batch.1", "view", "C1"), ("batch.1", "view", "M1")]
    assert counted(shop, "repeated row") == 1


def test_session_id_may_be_an_integer_or_a_string(shop):
    assert [row[0] for row in seen_by(shop, "typed")] == ["typed.5", "typed.5", "typed.6"]


def test_user_is_the_signed_in_one_else_the_browser(shop):
    sql = "select distinct session_id, user_id from int_recs__events where session_id like 'typed%'"
    assert dict(shop.rows(sql)) == {"typed.5": "typed", "typed.6": "member"}


def test_a_visitor_who_signs_in_halfway_is_the_member_throughout(shop):
    assert (
        shop.column("select user_id from int_recs__events where session_id = 'signer.1'")
        == ["member"] * 2
    )


def test_no_visitor_is_named_in_the_audit(shop):
    assert not shop.rows("from recs__data_quality where regexp_matches(example, 'session \\w+\\.')")


def test_events_without_consent_are_counted_and_form_no_session(shop):
    assert counted(shop, "no session_id") == 2
    assert shop.value("select count(distinct session_id) from int_recs__events") == 9


def test_list_of_items_is_no_product_view(shop):
    assert seen_by(shop, "lister") == []
    assert counted(shop, "view of a product list") == 1


def test_page_titled_like_a_product_is_a_view_of_it(shop):
    assert seen_by(shop, "reader") == [("reader.1", "view", "C1"), ("reader.1", "view", "M1")]
    assert counted(shop, "view of another page") == 1


def test_added_item_is_the_one_with_a_quantity(shop):
    assert seen_by(shop, "carter") == [("carter.1", "cart", "C1")]


def test_placeholders_are_no_products(shop):
    assert seen_by(shop, "blank") == []
    assert shop.column("select product_id from int_recs__products order by 1") == [
        "B1",
        "C1",
        "M1",
        "P1",
    ]


def test_unknown_event_type_is_counted(shop):
    assert counted(shop, "unknown event type") == 1


def test_purchase_sent_again_counts_once(shop):
    assert seen_by(shop, "again") == [("again.1", "purchase", "M1")]
    assert len(seen_by(shop, "app")) == 1  # another stream's T1
    assert counted(shop, "purchase sent again") == 2


def test_without_an_id_only_the_same_items_soon_after_are_sent_again(shop):
    assert [product for *_, product in seen_by(shop, "unnumbered")] == ["B1", "M1", "M1"]


def test_purchases_become_order_lines_with_their_price(shop):
    sql = "select order_id, quantity, unit_price from int_recs__order_lines where customer_id = ?"
    assert shop.rows(sql, "again") == [("again.1", 2, 7.5)]


def test_category_is_the_purchase_label_else_the_top_of_the_path(shop):
    sql = "select product_id, category from int_recs__products"
    assert dict(shop.rows(sql)) == {"M1": "Mugs", "C1": "Men's / Unisex", "P1": None, "B1": "Bags"}


def test_product_never_bought_has_the_price_it_was_shown_at(shop):
    price = "select unit_price from int_recs__prices join int_recs__products using (product_key)"
    assert shop.value(f"{price} where window_key = 1 and product_id = 'C1'") == 15


def test_ids_that_fail_to_join_need_the_name_as_key(tmp_path):
    renumbered = MUG | {"item_id": "9180818", "quantity": "1"}
    journey = [("view_item", MUG), ("add_to_cart", renumbered), ("purchase", renumbered)]
    write_export(tmp_path, [event("a", name, [item]) for name, item in journey])
    refused = try_build(tmp_path, SETTINGS, "+stg_recs__checks")
    assert not refused.succeeded
    assert '"Mug" does not. Set recs_ga4_product_key: item_name' in refused.log
    shop = build(tmp_path, SETTINGS | {"recs_ga4_product_key": "item_name"}, "+stg_recs__events")
    assert shop.column("select product_id from stg_recs__events") == ["Mug"] * 3


@pytest.mark.parametrize("dollars", [8, None])
def test_two_currencies_are_read_in_dollars_or_stop_the_run(tmp_path, dollars):
    events = []
    for currency, price, in_dollars in [("USD", 8, 8), ("JPY", 1200, dollars)]:
        row = event(currency, "purchase", [MUG | {"price": price, "price_in_usd": in_dollars}])
        row["event_params"].append({"key": "currency", "value": {"string_value": currency}})
        events.append(row)
    write_export(tmp_path, events)
    result = try_build(tmp_path, SETTINGS, "+stg_recs__checks")
    if dollars:
        assert result.succeeded and result.column("select unit_price from stg_recs__events") == [
            8,
            8,
        ]
    else:
        assert "prices are in JPY, USD" in result.log
