"""Dates and numbers in any common spelling mean the same."""

from datetime import datetime

from harness import write_csv
from loading import Loaded

MOMENT = datetime(2025, 3, 4, 15, 5)
DAY = datetime(2025, 3, 4)


def stage(folder, column, values, **settings):
    plain = {"product_id": "a", "ordered_at": "2025-03-04"}
    lines = [{"order_id": number, **plain, column: value} for number, value in enumerate(values)]
    write_csv(folder / "orders.csv", lines)
    return Loaded({"order_lines": folder / "orders.csv"}, **settings)


def assert_read_as(folder, column, expected, **settings):
    rows = stage(folder, column, expected, **settings).rows(f"order_id::int, {column}")
    assert dict(zip(expected, (value for _, value in rows), strict=True)) == expected


def test_dates_that_need_no_choice(tmp_path):
    moments = [
        "2025-03-04 15:05:00",
        "2025-03-04T15:05",
        "2025-03-04T15:05:00.000Z",
        "2025-03-04 17:05:00 +0200",
        "2025-03-04 10:05:00 -0500",
        "2025-03-04T20:35:00+05:30",
        "2025-03-04 17:05+02",
        "2025-03-04 15:05:00.000000 UTC",
        " 2025/03/04 15:05 ",
        "4 Mar 2025 3:05 pm",
        "March 4, 2025 15:05",
        "1741100700",
        "1741100700000",
        "45720.628472",
    ]
    days = ["2025-03-04", "04-Mar-25", "20250304", "45720", "2025-03-04 12:00 AM"]
    assert_read_as(
        tmp_path, "ordered_at", dict.fromkeys(moments, MOMENT) | dict.fromkeys(days, DAY)
    )


def test_one_date_makes_the_whole_column_day_first(tmp_path):
    expected = dict.fromkeys(["04/03/2025", "4.3.25", "04-03-25", "2025-03-04"], DAY)
    expected |= {"04.03.2025, 15:05": MOMENT, "25/03/2025": datetime(2025, 3, 25)}
    assert_read_as(tmp_path, "ordered_at", expected)


def test_one_date_makes_the_whole_column_month_first(tmp_path):
    expected = {"3/4/2025 3:05:00 PM": MOMENT, "03/04/25": DAY, "3/25/2025": datetime(2025, 3, 25)}
    assert_read_as(tmp_path, "ordered_at", expected)


def test_deciding_date_may_come_last_in_a_large_file(tmp_path):
    shop = stage(tmp_path, "ordered_at", ["04/03/2025"] * 60_000 + ["25/03/2025"])
    assert shop.column("min(ordered_at)") == [DAY]


def test_date_format_settles_ambiguous_dates(tmp_path):
    expected = {"04/03/2025": DAY, "04/03/25 15:05": MOMENT, "2025-03-04": DAY}
    assert_read_as(tmp_path, "ordered_at", expected, date_format="%d/%m/%Y")


def test_numbers_with_a_decimal_point(tmp_path):
    expected = dict.fromkeys(["4.50", "£4.50", "4.50 EUR", "Rs. 4.5", "４.５", "45e-1"], 4.5)
    expected |= dict.fromkeys(["-4.5", "−4.5", "(4.50)", "4.50-", "-$4.50"], -4.5)
    expected |= dict.fromkeys(["", "n/a", "NaN", "#DIV/0!"])
    expected |= {"1,234": 1234, "1.234": 1.234, "1,234.50": 1234.5, "1'234.50": 1234.5}
    assert_read_as(tmp_path, "unit_price", expected)


def test_numbers_with_a_decimal_comma(tmp_path):
    expected = dict.fromkeys(["1.234,50", "1234,5", "1\u00a0234,50 €"], 1234.5)
    expected |= {"1.234": 1234, "1.234 ": 1234, "1,234": 1.234, "4,- €": 4, "-4,5": -4.5}
    assert_read_as(tmp_path, "unit_price", expected)


def test_decimal_mark_settles_ambiguous_numbers(tmp_path):
    assert_read_as(tmp_path, "unit_price", {"1.234": 1234}, decimal_mark=",")
