"""Orders are checked for sense: one id is one customer's one visit, in one currency, and sold."""

from datetime import datetime, timedelta

import pytest
from harness import build, try_build, write_csv

START = datetime(2025, 1, 6, 9)
SETTINGS = {"recs_order_lines": "lines.csv"}
SELECT = "+recs__inputs +recs__products"


def line(order, product, hours=0, **facts):
    blanks = dict.fromkeys(
        ["customer_id", "store", "status", "discount", "category", "product_name"]
    )
    moment = START + timedelta(hours=hours)
    plain = {
        "order_id": order,
        "product_id": product,
        "ordered_at": moment,
        "quantity": 2,
        "unit_price": 10,
    }
    return plain | blanks | facts


def lines():
    yield from (line("daily", product, 24 * day) for day in range(3) for product in "ab")
    yield from (line("slow", product, hours) for product, hours in [("a", 14.5), ("b", 15.2)])
    yield from (line("tills", "a", store=store) for store in ("north", "south"))
    yield from (line("market", "a", store=store, customer_id="ann") for store in ("north", "south"))
    yield from (line("people", "a", customer_id=person) for person in ("ann", "bob"))
    yield from (
        line("half named", product, customer_id=person)
        for product, person in [("a", "ann"), ("b", "")]
    )
    for status in (
        "wc-failed",
        "Cancelled",
        "REFUNDED",
        "trash",
        "Pending payment",
        "completed",
        "on hold",
        "packed",
    ):
        yield line(status, "status", status=status)
    yield line("discounted", "a", discount=5)
    yield from (
        line(f"counter{n}", "abcde"[n % 5], 24 * (n % 4), customer_id="9999") for n in range(24)
    )
    yield from (line(f"regular{n}", "abcde"[n % 5], 24 * n, customer_id="7") for n in range(24))
    yield from (line(f"walk{n}", "a", customer_id="Walk-In") for n in range(2))
    yield from (line("placeholders", product) for product in ("NONE", "0", "unknown"))
    yield line("unfiled", "loose", category="Uncategorized")
    for n in range(6):
        yield line(f"rug{n}", "RUG", product_name="Wool Rug")
        yield line(f"rug{n}", f"V{n % 2}", product_name=f"Wool Rug-{['Red', 'Blue'][n % 2]}")
        yield from (line(f"set{n}", product) for product in ("salt", "pepper"))
    yield line("stray", "a", 24 * 140)


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sense")
    write_csv(folder / "lines.csv", list(lines()))
    return build(folder, SETTINGS | {"recs_excluded_products": [65]}, SELECT)


def finding(shop, check):
    (row,) = shop.rows('select row_count, example from recs__data_quality where "check" = ?', check)
    return row


@pytest.mark.parametrize(
    ("order", "count"),
    [("daily", 3), ("tills", 2), ("people", 2), ("slow", 1), ("market", 1), ("half named", 1)],
)
def test_an_id_is_one_customers_one_visit(shop, order, count):
    sql = "select count(distinct order_id) from int_recs__order_lines where order_id ^@ ?"
    assert shop.value(sql, order) == count


def test_what_did_not_sell_is_left_out_and_an_unknown_status_is_kept(shop):
    kept = (
        "select order_id from int_recs__judged_lines where product_id = 'status' and "
        "set_aside_reason is null order by 1"
    )
    assert shop.column(kept) == ["completed", "on hold", "packed"]
    assert finding(shop, "unknown status") == (1, "packed")
    assert finding(shop, "order id used again")[0] == 10


def test_a_discount_comes_off_its_line(shop):
    assert (
        shop.value("select unit_price from int_recs__order_lines where order_id = 'discounted'")
        == 7.5
    )


def test_an_id_that_many_share_is_no_person(shop):
    assert shop.column("select distinct customer_id from int_recs__order_lines order by 1") == [
        "7",
        "ann",
        "bob",
        None,
    ]


def test_no_placeholder_is_a_product_or_a_category_and_an_echo_is_its_parent(shop):
    assert shop.rows("select product_id, category from recs__products order by 1") == [
        (product, None) for product in ["RUG", *"abcde", "loose", "pepper", "salt", "status"]
    ]


def test_one_late_date_does_not_retire_the_shop(shop):
    assert finding(shop, "stray date")[0] == 1
    assert shop.value("select bool_and(is_recommendable) from recs__products")


def test_a_setting_that_matches_nothing_says_so(shop):
    assert finding(shop, "setting matches nothing") == (1, "recs_excluded_products: 65")
    assert "WARN=1" in shop.log


def test_the_summary_gives_the_share_of_lines_and_of_sales_left_out(shop):
    (summary,) = shop.records("from recs__inputs")
    count, left_out = len(list(lines())), 5 + 3 + 1
    assert summary["left_out_share"] == pytest.approx(left_out / count)
    assert summary["sales"] == 20 * (count - left_out) - 5
    assert summary["left_out_sales_share"] == pytest.approx(
        20 * left_out / (20 * count - 5), abs=1e-6
    )


def test_orders_in_a_table_of_their_own_are_joined_to_their_lines(tmp_path):
    (tmp_path / "lines.csv").write_text("order_id,sku,price\n1,a,30\n1,b,10\n2,a,30\n")
    (tmp_path / "orders.csv").write_text(
        "id,date,customer_id,status,discount\n1,2025-01-06,ann,paid,10\n2,2025-01-07,bob,failed,\n"
    )
    shop = build(tmp_path, SETTINGS | {"recs_orders": "orders.csv"}, "+int_recs__order_lines")
    assert shop.rows(
        "select order_id, customer_id, ordered_at, "
        "unit_price from int_recs__order_lines order by all"
    ) == [
        ("1", "ann", datetime(2025, 1, 6), 7.5),
        ("1", "ann", datetime(2025, 1, 6), 22.5),
    ]


def test_what_the_data_cannot_settle_stops_the_run_with_every_cause(tmp_path):
    faults = {
        "order_lines": (
            "order_id,sku,date,price\n1,a,2025-01-06,£4\n2,a,2025-01-06,5 EUR\n",
            "prices are in EUR, GBP",
        ),
        "orders": ("order_id,date\n1,2025-01-06\n1,2025-01-07\n", "order 1 stands twice"),
        "events": (
            "session_id,sku,date\n4.50012E+12,a,2025-03-04\n",
            "session_id 4.50012E+12 has been rounded",
        ),
        "products": ("sku,price\n", "products.csv has no rows"),
        "answer_key": (
            "order_id,sku,origin\n1,,seed\n",
            'answer_key.csv has no usable rows: 1 of 1 are set aside as "no product_id"',
        ),
        "overrides": (
            "action,sku,ends_on\n" + "block,a,\n" * 99 + "block,b,soon\n",
            'ends_on cannot be read in 1 of 100 rows, such as "soon"',
        ),
    }
    for name, (content, _) in faults.items():
        (tmp_path / f"{name}.csv").write_text(content)
    result = try_build(
        tmp_path, {f"recs_{name}": f"{name}.csv" for name in faults}, "+stg_recs__checks"
    )
    assert not result.succeeded
    for name, (_, message) in faults.items():
        assert f"recs_{name}: {message}" in result.log


def test_email_addresses_are_never_taken_for_products(tmp_path):
    write_csv(tmp_path / "lines.csv", [line(1, "ann@example.com")])
    result = try_build(tmp_path, SETTINGS, "+stg_recs__checks")
    assert "product_id holds email addresses" in result.log
    assert "ann@" not in result.log


def test_losing_most_sales_stops_the_run(tmp_path):
    write_csv(tmp_path / "lines.csv", [line(n, "" if n % 3 else "a") for n in range(9)])
    result = try_build(tmp_path, SETTINGS, "+recs__products")
    assert '6 of 9 purchase rows would be left out, most as "no product_id"' in result.log
    assert "recs__products" not in result.column("show tables")
