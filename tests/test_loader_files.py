"""Files as people save them are read like the clean file, or refused with the cause."""

import csv
import gzip
import io
import json
import re
from datetime import datetime

import duckdb
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from loading import Loaded, load, write

from recs.loader.request import InputError

HEADER = ["order_id", "product_id", "product_name", "ordered_at", "quantity", "unit_price"]
ROWS = [
    ["1", "007", 'Pan, 12" wide', "2025-03-25 09:50:26", "2", "1234.5"],
    ["1", "A1", "Café mug €", "2025-03-25 09:50:26", "1200", "4.5"],
]
EXPECTED = [
    ("1", "007", 'Pan, 12" wide', datetime(2025, 3, 25, 9, 50, 26), 2, 1234.5),
    ("1", "A1", "Café mug €", datetime(2025, 3, 25, 9, 50, 26), 1200, 4.5),
]
COLUMNS = ", ".join(HEADER)
FRAME = pd.DataFrame(ROWS, columns=HEADER)
ORDERS = "order_id,product_id,ordered_at\n"


def text(**options):
    return FRAME.to_csv(index=False, **options)


def json_lines():
    records = FRAME.astype({"quantity": int, "unit_price": float}).to_dict("records")
    return "".join(json.dumps(record) + "\n" for record in records)


FILES = {
    "plain.csv": text(),
    "CAPITALS.CSV": text(),
    "tabs.tsv": text(sep="\t"),
    "semicolons.csv": text(sep=";"),
    "bom.csv": "\ufeff" + text(),
    "crlf.csv": text(lineterminator="\r\n"),
    "mixed_ends.csv": text().replace("\n", "\r\n", 2),
    "blank_rows.csv": text().replace("\n", "\n\n  \n,,,,,\n"),
    "title.csv": "Orders by date,,,,,\n,,,,,\n" + text(),
    "excel_hint.csv": "sep=;\n" + text(sep=";"),
    "footer.csv": text() + "Total,1239\nExported on Monday\n",
    "reversed.csv": text(columns=HEADER[::-1]),
    "worded.csv": text(
        header=[
            "Order # ",
            "PRODUCT_ID",
            "ProductName",
            "Ordered At",
            "Quantity",
            "Unit price (EUR)",
        ]
    ),
    "synonyms.csv": text(
        header=["order_number", "sku", "title", "order_date", "qty", "Product Price"]
    ),
    "entities.csv": text().replace('""', "&amp;quot;").replace("é", "&eacute;"),
    "lines.jsonl": json_lines(),
    "packed.csv.gz": gzip.compress(text().encode()),
    "text.parquet": FRAME.to_parquet(),
    "shard-000": FRAME.to_parquet(),
    "shard.001": gzip.compress(json_lines().encode()),
    "[2025] *.csv": text(),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_in_a_folder_is_read_like_the_clean_one(tmp_path, name):
    folder = tmp_path / "o'neil [shop] orders"
    for litter in ("_SUCCESS", "README", ".ipynb_checkpoints/plain.csv", "~$orders.xlsx"):
        write(folder / litter, "litter")
    write(folder / name, FILES[name])
    assert Loaded({"order_lines": folder}).rows(COLUMNS) == EXPECTED


WORDS = st.text("abcé€ ,;|\"'", min_size=1, max_size=8).map(lambda text: f"x{text}x")
LINES = st.tuples(
    st.from_regex("0?[1-9][0-9]{0,4}", fullmatch=True),
    WORDS,
    WORDS,
    st.datetimes(datetime(2001, 1, 1), datetime(2040, 1, 1)).map(
        lambda at: at.replace(microsecond=0)
    ),
    st.integers(1, 5000),
    st.integers(1, 10**7).map(lambda cents: cents / 100),
)


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(
    lines=st.lists(LINES, max_size=8),
    separator=st.sampled_from(",;\t|"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    line_end=st.sampled_from(["\n", "\r\n"]),
    dates=st.sampled_from(
        ["%Y-%m-%dT%H:%M:%SZ", "%d.%m.%Y %H:%M:%S", "%m/%d/%y %I:%M:%S %p", "%d %b %Y %H:%M:%S"]
    ),
    marks=st.sampled_from([",.", ".,", " ,", "'."]),
    encoding=st.sampled_from(["", "utf-16", "windows-1252"]),
    title=st.sampled_from([[], [["Sales report"], []]]),
    order=st.permutations(range(len(HEADER))),
)
def test_a_table_written_in_any_dialect_reads_back_the_same(
    tmp_path_factory, lines, separator, quoting, line_end, dates, marks, encoding, title, order
):
    lines = [EXPECTED[0], *lines]
    spelling = str.maketrans(",.", marks)
    rows = [
        [
            *ids,
            at.strftime(dates),
            f"{quantity:,}".translate(spelling),
            f"{price:,.2f} €".translate(spelling),
        ]
        for *ids, at, quantity, price in lines
    ]
    file = io.StringIO()
    writer = csv.writer(file, delimiter=separator, quoting=quoting, lineterminator=line_end)
    writer.writerows(title + [[row[place] for place in order] for row in [HEADER, *rows]])
    content = file.getvalue().encode(encoding or "utf-8")
    loaded = load(tmp_path_factory.mktemp("dialect"), {"encoding": encoding}, order_lines=content)
    assert sorted(loaded.rows(COLUMNS)) == sorted(lines)


def test_notes_and_blank_rows_are_counted(tmp_path):
    loaded = load(tmp_path, order_lines=text() + ",,,,,\nTotal,1239\nExported on Monday\n")
    assert loaded.column("set_aside_reason", where="true") == ["note or total"] * 3 + [None] * 2


def test_typed_columns_keep_their_meaning(tmp_path):
    duckdb.sql("""select 17850e6 as order_id, 7e0 as product_id, 17850e0 as customer_id,
        timestamptz '2025-03-25 09:50:26+02' as ordered_at""").write_parquet(
        str(tmp_path / "a.parquet")
    )
    assert Loaded({"order_lines": tmp_path}).rows(
        "order_id, product_id, customer_id, ordered_at"
    ) == [("17850000000", "7", "17850", datetime(2025, 3, 25, 7, 50, 26))]


def test_a_workbook_gives_every_sheet_that_holds_orders_and_stores_no_other_column(tmp_path):
    with pd.ExcelWriter(tmp_path / "orders.xlsx") as workbook:
        pd.DataFrame({"Read me": ["Orders by month"]}).to_excel(workbook, sheet_name="Cover")
        for month in ["March", "April"]:
            sheet = FRAME.astype(
                {"ordered_at": "datetime64[s]", "unit_price": float, "order_id": int}
            )
            sheet["street"] = "Mulberry Lane"
            sheet.to_excel(workbook, sheet_name=month, index=False, startrow=2, startcol=1)
    loaded = Loaded({"order_lines": tmp_path})
    assert loaded.rows(COLUMNS) == sorted(EXPECTED * 2)
    assert "Mulberry" not in str(loaded.rows("*"))


def test_ids_stay_text_late_in_a_large_file(tmp_path):
    rows = ["1,7,2025-03-25"] * 60_000 + [f"2,{id},2025-03-25" for id in ["007", "1E5", "100000"]]
    loaded = load(tmp_path, order_lines=ORDERS + "\n".join(rows))
    assert loaded.column("distinct product_id") == ["007", "100000", "1E5", "7"]


def test_a_mapping_beats_synonyms_and_may_give_a_constant(tmp_path):
    mapping = {
        "order_id": "Beleg",
        "quantity": "Stück",
        "unit_price": None,
        "category": {"value": "O'Neil"},
    }
    content = "beleg;order_id;sku;datum;Stück;Preis\nB1;other;a;2025-01-01;3;9\n"
    loaded = load(tmp_path, {"columns": {"order_lines": mapping}}, order_lines=content)
    assert loaded.rows("order_id, quantity, unit_price, category") == [("B1", 3, None, "O'Neil")]


def test_a_file_with_no_header_is_read_by_the_positions_that_its_error_gives(tmp_path):
    content = "2025-01-06,10:00:00,1,Kettle\n2025-01-06,10:00:00,1,Broom\n"
    with pytest.raises(InputError, match="has no header row") as refusal:
        load(tmp_path, order_lines=content)
    assert "Kettle" not in str(refusal.value)
    columns = json.loads(str(refusal.value).split("recs_columns: ")[1])
    loaded = load(tmp_path, {"columns": columns}, order_lines=content)
    assert loaded.rows("order_id, product_id") == [("1", "Broom"), ("1", "Kettle")]


@pytest.mark.parametrize("header", ["", "Item 1,Item 2,Item 3\n", "Item(s),Item 1,Item 2,Item 3\n"])
def test_a_basket_in_each_row_is_known_by_its_look(tmp_path, header):
    rows = ['tea,"jam, plum",bun\n', "bun\n", '"jam, plum",tea,\n']
    loaded = load(
        tmp_path, order_lines=header + "".join("3," * ("(s)" in header) + row for row in rows)
    )
    assert loaded.connection.execute(
        "select list(product_id order by product_id) from order_lines group by order_id "
        "order by order_id"
    ).fetchall() == [(["bun", "jam, plum", "tea"],), (["bun"],), (["jam, plum", "tea"],)]
    assert "no dates" in loaded.summaries["order_lines"].notes[0]


def test_a_first_row_of_ids_that_count_up_is_no_header_of_baskets(tmp_path):
    with pytest.raises(InputError, match="has no header row"):
        load(tmp_path, order_lines="2025-01-06,1,2\n2025-01-06,1,7\n")
    loaded = load(tmp_path, order_lines="tea,P1,P2\nP2,tea,P1\n")
    assert loaded.column("product_id") == ["P1", "P1", "P2", "P2", "tea", "tea"]


def test_a_log_with_no_event_type_is_of_views(tmp_path):
    loaded = load(tmp_path, events="session_id;item_id;eventdate\n0;a;2025-01-06\n")
    assert loaded.rows("session_id, product_id, event_type", "events") == [("0", "a", "view")]


def lines_of(*orders):
    return ORDERS + "".join(
        f"{id},{product},2025-01-06\n" for id, products in orders for product in products
    )


@pytest.mark.parametrize(
    ("first", "second", "line_count", "store_count"),
    [
        pytest.param([(1, "ab"), (2, "cc")], [(2, "cc"), (3, "d")], 5, 0, id="overlapping exports"),
        pytest.param([(1, "ab"), (2, "c")], [(2, "d"), (3, "e")], 5, 0, id="cut inside an order"),
        pytest.param([(1, "ab"), (2, "c")], [(1, "d"), (2, "ef")], 6, 2, id="a file for each till"),
    ],
)
def test_an_order_number_in_two_files(tmp_path, first, second, line_count, store_count):
    write(tmp_path / "1.csv", lines_of(*first))
    write(tmp_path / "2.csv", lines_of(*second))
    loaded = Loaded({"order_lines": tmp_path / "*.csv"})
    assert loaded.rows("count(*), count(distinct store_id)") == [(line_count, store_count)]


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        ("discount", "5"),
        ("Discount (%)", "25"),
        ("discount", "25%"),
        ("discount", "0.25"),
        ("discount_percent", "25"),
    ],
)
def test_a_discount_may_be_a_rate(tmp_path, header, cell):
    content = f"order_id,sku,date,qty,price,{header}\n1,a,2025-01-06,2,10,{cell}\n"
    assert load(tmp_path, order_lines=content).column("discount") == [5]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "order_lines.csv is empty"),
        (
            "Thing,order_id,date\na,1,2025-01-06\n",
            "no column for product_id. Columns found: Thing, order_id, date.\nIf one of them",
        ),
        ("order_id,sku\n1,a\n", "Columns found: order_id, sku.\nIf the dates are in another file"),
        (ORDERS + "1,a,2025-01-06\n2,b", "line 3 of .*order_lines.csv has fewer cells"),
        (ORDERS + "1,a,b,2025-01-06\n", "line 2 of .*order_lines.csv has more cells"),
        (ORDERS + '1,"a,2025-01-06\n2,b,2025-01-06\n', "quote that is not closed"),
        ("order_id,sku,sku,date\n", "two columns called 'sku'"),
        (
            ORDERS + "1,a,01/02/2025\n2,a,03/04/2025\n",
            "'01/02/2025', could have the day or the month first",
        ),
        (
            ORDERS + "1,a,25/03/2025\n2,a,03/26/2025\n",
            "'25/03/2025' has the day first and '03/26/2025' the month",
        ),
        (
            ORDERS + "1,a,25/03/2025\n" * 60_000 + "2,a,03/26/2025\n",
            "03/26/2025 is not written like those above",
        ),
        (
            "order_id,sku,date,price\n1,a,2025-01-06,1.234\n",
            "1.234 may have a decimal mark or a thousands",
        ),
        (text().encode("windows-1252"), "Set recs_encoding"),
        (text().encode("utf-16"), "Set recs_encoding"),
    ],
    ids=lambda value: re.sub(r"\W+", " ", str(value))[:30],
)
def test_a_broken_or_ambiguous_file_is_refused_with_its_cause(tmp_path, content, message):
    with pytest.raises(InputError, match=f"(?s)^recs_order_lines: .*{message}"):
        load(tmp_path, order_lines=content)


@pytest.mark.parametrize(("header", "cell"), [("discount", "£0.50"), ("Discount Amount", "0.50")])
def test_a_small_discount_in_money_is_no_rate(tmp_path, header, cell):
    content = f"order_id,sku,date,qty,price,{header}\n1,a,2025-01-06,2,10,{cell}\n"
    assert load(tmp_path, order_lines=content).column("discount") == [0.5]


def test_an_orders_discount_on_each_of_its_lines_counts_once(tmp_path):
    lines = "".join(
        f"{n},{sku},2025-01-06,{price},8\n"
        for n in range(5)
        for sku, price in [("a", 30), ("b", 10)]
    )
    loaded = load(tmp_path, order_lines="order_id,sku,date,price,discount\n" + lines)
    assert loaded.rows("distinct product_id, discount") == [("a", 6), ("b", 2)]


def test_a_price_that_grows_with_the_quantity_is_the_lines_total(tmp_path):
    lines = "".join(f"{n},a,2025-01-06,{n},{10 * n}\n" for n in range(1, 8))
    loaded = load(
        tmp_path, order_lines="order-id,sku,purchase-date,quantity-purchased,item-price\n" + lines
    )
    assert loaded.column("distinct unit_price") == [10]


def test_a_time_column_joins_its_date_and_a_blank_sku_goes_by_its_name(tmp_path):
    lines = "2025-01-06,9:05,1,L1,Latte\n2025-01-06,1:30 PM,1,,Latte\n2025-01-06,,2,,Scone\n"
    loaded = load(tmp_path, order_lines="Date,Time,Receipt No,SKU,Item\n" + lines)
    assert loaded.rows("cast(ordered_at as time)::text, product_id") == [
        ("00:00:00", "Scone"),
        ("09:05:00", "L1"),
        ("13:30:00", "L1"),
    ]


def test_dates_with_the_year_first_need_their_format(tmp_path):
    content = ORDERS + "".join(f"1,a,25/01/0{day}\n" for day in range(1, 8))
    with pytest.raises(InputError, match="year first"):
        load(tmp_path, order_lines=content)
    loaded = load(tmp_path, {"date_format": "%y/%m/%d"}, order_lines=content)
    assert loaded.column("max(ordered_at)") == [datetime(2025, 1, 7)]


def test_every_inputs_fault_is_named_at_once(tmp_path):
    with pytest.raises(
        InputError, match=r"recs_events: no file found.*\nrecs_products: .* not a workbook"
    ):
        Loaded({"events": tmp_path / "absent.csv", "products": write(tmp_path / "a.xls", "text")})
