"""Files as people save them are read like the clean file."""

import gzip
import json
from datetime import datetime

import duckdb
import pandas as pd
import pytest
from harness import build, try_build

HEADER = ["order_id", "product_id", "product_name", "ordered_at", "quantity", "unit_price"]
ROWS = [
    ["007", 'Pan, 12" wide', "2025-03-25 09:50:26", "2", "1234.5"],
    ["A1", "Café mug €", "2025-03-25 09:50:26", "1200", "4.5"],
]
EXPECTED = [
    ("007", 'Pan, 12" wide', datetime(2025, 3, 25, 9, 50, 26), 2, 1234.5),
    ("A1", "Café mug €", datetime(2025, 3, 25, 9, 50, 26), 1200, 4.5),
]
READ_BACK = """
    select product_id, product_name, ordered_at, quantity, unit_price
    from int_recs__order_lines join int_recs__products using (product_key)
    where order_id = ? order by product_id
"""
IN_FOLDER = {"recs_order_lines": "o'neil [shop] orders"}


def frame(order_id):
    return pd.DataFrame([[order_id, *row] for row in ROWS], columns=HEADER)


def text(order_id, **options):
    return frame(order_id).to_csv(index=False, **options)


def json_lines(order_id):
    records = frame(order_id).astype({"quantity": int, "unit_price": float}).to_dict("records")
    return "".join(json.dumps(record) + "\n" for record in records)


def with_header(order_id, header):
    return text(order_id, header=header.split(","))


# Each file holds the same two lines, as an order named like the file.
FILES = {
    "plain.csv": text,
    "CAPITALS.CSV": text,
    "tabs.tsv": lambda name: text(name, sep="\t"),
    "semicolons.csv": lambda name: text(name, sep=";"),
    "bom.csv": lambda name: "\ufeff" + text(name),
    "crlf.csv": lambda name: text(name, lineterminator="\r\n"),
    "mixed_ends.csv": lambda name: text(name).replace("\n", "\r\n", 2),
    "blank_rows.csv": lambda name: text(name).replace("\n", "\n\n  \n,,,,,\n"),
    "title.csv": lambda name: "Orders by date,,,,,\n,,,,,\n" + text(name),
    "excel_hint.csv": lambda name: "sep=;\n" + text(name, sep=";"),
    "totals.csv": lambda name: text(name) + "Total,,,,1202,1239\n",
    "footer.csv": lambda name: text(name) + "Total,1239\nExported on Monday\n",
    "reversed.csv": lambda name: text(name, columns=HEADER[::-1]),
    "worded.csv": lambda name: with_header(
        name, "Order ID ,PRODUCT_ID,ProductName,Ordered At,Quantity,Unit price (EUR)"
    ),
    "synonyms.csv": lambda name: with_header(name, "order_number,sku,title,order_date,qty,price"),
    "lines.jsonl": json_lines,
    "packed.csv.gz": lambda name: gzip.compress(text(name).encode()),
    "text.parquet": lambda name: frame(name).to_parquet(),
}


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())


def stage(folder, content, name="orders.csv", settings=None):
    write(folder / IN_FOLDER["recs_order_lines"] / name, content)
    return try_build(folder, IN_FOLDER | (settings or {}), "+stg_recs__order_lines")


@pytest.fixture(scope="module")
def many_files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    orders = folder / IN_FOLDER["recs_order_lines"]
    for name, content in FILES.items():
        write(orders / name, content(name))
    write(orders / "_SUCCESS", "")
    write(orders / ".ipynb_checkpoints" / "plain.csv", text("plain.csv"))
    typed = """
        select 17850e6 as order_id, 7e0 as product_id, 17850e0 as customer_id,
            timestamptz '2025-03-25 09:50:26+02' as ordered_at, 4.50 as unit_price
    """
    duckdb.sql(typed).write_parquet(str(orders / "typed.parquet"))
    return build(folder, IN_FOLDER, "+int_recs__order_lines")


@pytest.mark.parametrize("name", FILES)
def test_file_is_read_like_the_clean_one(many_files, name):
    assert many_files.rows(READ_BACK, name) == EXPECTED


def test_notes_and_totals_are_counted(many_files):
    counts = dict(
        many_files.rows("select set_aside_reason, count(*) from stg_recs__order_lines group by 1")
    )
    assert counts == {None: 2 * len(FILES) + 1, "no order_id": 4, "note or total": 5}


def test_typed_columns_keep_their_meaning(many_files):
    sql = "select customer_id, ordered_at from int_recs__order_lines where order_id = '17850000000'"
    assert many_files.rows(sql) == [("17850", datetime(2025, 3, 25, 7, 50, 26))]
    assert many_files.column("select product_id from int_recs__products order by 1") == [
        "007",
        "7",
        "A1",
    ]


def test_workbook_gives_every_sheet_that_holds_orders(tmp_path):
    with pd.ExcelWriter(tmp_path / "orders.xlsx") as workbook:
        pd.DataFrame({"Read me": ["Orders by month"]}).to_excel(workbook, sheet_name="Cover")
        for month in ["March", "April"]:
            sheet = frame(month).astype({"ordered_at": "datetime64[s]", "unit_price": float})
            sheet["street"] = "Mulberry Lane"
            sheet.to_excel(workbook, sheet_name=month, index=False, startrow=2, startcol=1)
    shop = build(tmp_path, {"recs_order_lines": "*.xlsx"}, "+int_recs__order_lines")
    assert shop.rows(READ_BACK, "March") == shop.rows(READ_BACK, "April") == EXPECTED
    assert b"Mulberry" not in shop.database.read_bytes()


@pytest.mark.parametrize("encoding", ["windows-1252", "utf-16"])
def test_other_encoding_needs_its_setting(tmp_path, encoding):
    content = text("1", sep=";").encode(encoding)
    refused = stage(tmp_path, content)
    assert not refused.succeeded
    assert "Set recs_encoding" in refused.log
    read = stage(tmp_path, content, settings={"recs_encoding": encoding})
    assert read.column("select product_name from stg_recs__order_lines order by 1") == [
        "Café mug €",
        'Pan, 12" wide',
    ]


def test_ids_stay_text_late_in_a_large_file(tmp_path):
    rows = [f"{number},7,2025-03-25" for number in range(60_000)]
    rows += [f"late,{product},2025-03-25" for product in ["007", "1E5", "100000"]]
    write(
        tmp_path / IN_FOLDER["recs_order_lines"] / "large.csv",
        "\n".join(["order_id,sku,date", *rows]),
    )
    shop = build(tmp_path, IN_FOLDER, "+int_recs__products")
    assert shop.column("select product_id from int_recs__products order by product_key") == [
        "007",
        "100000",
        "1E5",
        "7",
    ]


def test_mapping_beats_synonyms_and_must_name_a_real_column(tmp_path):
    settings = {"recs_columns": {"order_lines": {"order_id": "Beleg", "quantity": "Stück"}}}
    content = "beleg;order_id;sku;datum;Stück\nB1;other;a;2025-01-01;3\n"
    shop = stage(tmp_path, content, settings=settings)
    assert shop.rows("select order_id, quantity from stg_recs__order_lines") == [("B1", 3)]
    refused = stage(tmp_path, content.replace("Stück", "Zahl"), settings=settings)
    assert "no column for quantity (mapped to 'Stück')" in refused.log


def test_relation_is_read_by_name(tmp_path):
    with duckdb.connect(tmp_path / "recs.duckdb") as connection:
        connection.execute("""
            create schema raw;
            create table raw.sales as select
                1 as "Order ID", 'a' as sku, 20250325 as order_date, 4 as qty, 10 as line_total
        """)
    shop = build(tmp_path, {"recs_order_lines": "raw.sales"}, "+stg_recs__order_lines")
    sql = "select order_id, ordered_at, unit_price from stg_recs__order_lines"
    assert shop.rows(sql) == [("1", datetime(2025, 3, 25), 2.5)]
