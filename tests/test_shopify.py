"""Shopify's orders and products exports, as they come."""

import hashlib
from datetime import datetime

import pytest
from harness import build, try_build

ORDERS = """\
Name,Email,Financial Status,Currency,Total,Created at,Lineitem quantity,Lineitem name,\
Lineitem price,Lineitem sku,Billing Name,Billing Street,Notes,Cancelled at,Id
#1001,Zelda@Example.com ,paid,EUR,34.00,2025-10-07 09:50:26 +0200,2,Tee - S,12.00,'007,\
Zelda Quimby,9 Mulberry Lane,"Ring twice,
ask for Zelda",,501
#1001,Zelda@Example.com ,,,,2025-10-07 09:50:26 +0200,1,Candle - Rose / Large,10.00,,,,,,
#1002,zelda@example.com,partially_refunded,EUR,12.00,2025-10-08 09:00:00 -0500,1,Tee - M,12.00,\
TEE-M,Zelda Quimby,9 Mulberry Lane,,,502
#1002,zelda@example.com,,,,2025-10-08 09:00:00 -0500,1,Treat someone,25.00,GC,,,,,
#1003,,paid,EUR,3.00,2025-10-08 10:00:00 +0200,1,Engraving,3.00,,,,,,503
"""
for number, status, cancelled_at in [
    (4, "refunded", ""),
    (5, "voided", ""),
    (6, "paid", "2025-10-09 08:00:00 +0200"),
]:
    order = f"#100{number},zelda@example.com"
    line = "2025-10-08 11:00:00 +0200,1,Tee - M,12.00,TEE-M"
    ORDERS += f"{order},{status},EUR,24.00,{line},,,,{cancelled_at},50{number}\n"
    ORDERS += f"{order},,,,{line},,,,,\n"

OLD_HEADER = """\
Handle,Title,Body (HTML),Type,Published,Option1 Value,Option2 Value,Variant SKU,Variant Price,\
Variant Inventory Tracker,Variant Inventory Qty,Variant Inventory Policy,Image Src,Gift Card,Status
"""
NEW_HEADER = """\
URL handle,Title,Description,Type,Published on online store,Option1 value,Option2 value,SKU,Price,\
Inventory tracker,Inventory quantity,Continue selling when out of stock,Product image URL,\
Gift card,Status
"""
PRODUCTS = """\
tee,Tee,"<p>Soft,
""thick"" cotton</p>",Shirts,true,S,,'007,12.00,shopify,0,deny,a.jpg,false,active
tee,,,,,M,,TEE-M,14.00,shopify,3,deny,,,
tee,,,,,,,,,,,,b.jpg,,
candle,Candle,,Home,true,Rose,Large,,10.00,shopify,0,deny,,false,active
poster,Poster,,Home,true,Default Title,,,5.00,,0,deny,,false,draft
copy-of-tee,Copy of Tee,,Shirts,true,M,,TEE-M,14.00,shopify,3,deny,,false,archived
treat,Treat someone,,,true,25,,GC,25.00,,0,deny,,true,active
"""
PERSONAL_DETAILS = ["zelda", "example.com", "quimby", "mulberry"]
SETTINGS = {
    "recs_order_lines": "orders_export.csv",
    "recs_products": "products_export.csv",
}
KEY = "it's a secret"


def write_exports(folder, orders=ORDERS, header=OLD_HEADER):
    content = orders if isinstance(orders, bytes) else orders.encode()
    (folder / "orders_export.csv").write_bytes(content)
    (folder / "products_export.csv").write_text(header + PRODUCTS)
    return folder


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return build(write_exports(tmp_path_factory.mktemp("shopify")), SETTINGS, "+tag:recs_lists")


@pytest.fixture(scope="module")
def keyed_shop(tmp_path_factory):
    folder = write_exports(tmp_path_factory.mktemp("keyed"), header=NEW_HEADER)
    return build(
        folder,
        SETTINGS | {"recs_customer_hash_key": KEY, "recs_order_format": "shopify"},
        "+int_recs__order_lines",
    )


def test_lines_of_completed_orders_count_under_their_handles(shop):
    sql = """
        select order_id, product_id, ordered_at, quantity, unit_price
        from int_recs__order_lines join int_recs__products using (product_key) order by all
    """
    assert shop.rows(sql) == [
        ("#1001", "candle", datetime(2025, 10, 7, 7, 50, 26), 1, 10),
        ("#1001", "tee", datetime(2025, 10, 7, 7, 50, 26), 2, 12),
        ("#1002", "tee", datetime(2025, 10, 8, 14), 1, 12),
        ("#1003", "Engraving", datetime(2025, 10, 8, 8), 1, 3),
    ]


def test_every_line_of_an_undone_order_is_counted(shop):
    sql = """select row_count from recs__data_quality where "check" like 'cancelled%'"""
    assert shop.value(sql) == 6


def test_products_export_is_read_under_either_header(shop, keyed_shop):
    sql = """
        select product_id, product_name, category, catalogue_price, is_available
        from int_recs__products where shopify_handle = product_id order by 1
    """
    expected = [
        ("candle", "Candle", "Home", 10, False),
        ("copy-of-tee", "Copy of Tee", "Shirts", 14, False),
        ("poster", "Poster", "Home", 5, False),
        ("tee", "Tee", "Shirts", 13, True),
    ]
    assert shop.rows(sql) == keyed_shop.rows(sql) == expected


def customers(shop):
    return dict(shop.rows("select order_id, customer_id from int_recs__order_lines"))


def test_without_a_key_a_customer_goes_by_their_first_order(shop):
    assert customers(shop) == {"#1001": "#1001", "#1002": "#1001", "#1003": None}


def test_with_a_key_a_customer_goes_by_the_documented_hash(keyed_shop):
    hashed = hashlib.sha256(f"{KEY}:zelda@example.com".encode()).hexdigest()
    assert customers(keyed_shop) == {"#1001": hashed, "#1002": hashed, "#1003": None}


@pytest.mark.parametrize("fixture", ["shop", "keyed_shop"])
def test_no_personal_detail_or_key_is_stored(request, fixture):
    built = request.getfixturevalue(fixture)
    stored = str(built.rows("select sql from duckdb_views() where not internal"))
    for table in built.column("select table_name from duckdb_tables()"):
        stored += str(built.rows(f"from {table}"))
    assert "Candle" in stored
    for detail in [*PERSONAL_DETAILS, "a secret"]:
        assert detail not in stored.lower()


@pytest.mark.parametrize(
    "orders",
    [
        ORDERS + "#1007,zelda@example.com,paid",
        ORDERS.replace("Quimby", "Quimbé").encode("windows-1252"),
        ORDERS.split("\n", 1)[1],
    ],
    ids=["cut short", "not UTF-8", "no header"],
)
def test_error_shows_no_personal_detail(tmp_path, orders):
    result = try_build(write_exports(tmp_path, orders), SETTINGS, "+stg_recs__order_lines")
    assert not result.succeeded
    assert "recs_order_lines: " in result.log
    for detail in PERSONAL_DETAILS:
        assert detail not in result.log.lower()


def test_what_the_products_export_lacks_is_not_recommended(shop):
    assert not shop.value(
        "select is_recommendable from recs__products where product_id = 'Engraving'"
    )


def test_a_checkout_add_on_is_a_fee_and_a_download_is_not(tmp_path):
    orders = [[f"Jar{n % 6}", "Peace Of Mind", *["Recipe Book"] * (n % 2)] for n in range(24)]
    orders += [["Recipe Book"], ["Jar0", "Acme Package Protection - 1.50"]]
    lines = "".join(f"#{n},2025-03-04,{name}\n" for n, order in enumerate(orders) for name in order)
    (tmp_path / "orders_export.csv").write_text("Name,Created at,Lineitem name\n" + lines)
    shipped = {f"Jar{n}": True for n in range(6)} | {"Peace Of Mind": False, "Recipe Book": False}
    products = "".join(
        f"{title.lower()[:5]},{title},,{ships}\n" for title, ships in shipped.items()
    )
    (tmp_path / "products_export.csv").write_text(
        "Handle,Title,Variant SKU,Variant Requires Shipping\n" + products
    )
    built = build(tmp_path, SETTINGS, "+int_recs__products")
    assert built.column(
        "select product_name from int_recs__products where product_id not like 'jar%'"
    ) == ["Recipe Book"]
