"""Each known export is read with no setting, however it has been saved again."""

import csv
import hashlib
import io
from datetime import datetime

import pandas as pd
import pytest
from loading import Loaded, load, write

from recs.loader.request import InputError

DAY = datetime(2025, 3, 4)
LINE = (
    "order_id, customer_id, product_id, ordered_at, quantity * unit_price - coalesce(discount, "
    "0), line_total, status"
)
PRODUCT = "product_id, parent_id, category, subcategory, unit_price, is_available"

SHOPIFY = """\
Name,Email,Financial Status,Currency,Subtotal,Discount Amount,Created at,Lineitem quantity,\
Lineitem name,Lineitem price,Lineitem sku,Cancelled at
#1,Ann@example.com,paid,EUR,30.00,14.00,2025-03-04 01:00:00 +0100,2,Mug,15.00,'007,
#1,Ann@example.com,,,,,2025-03-04 01:00:00 +0100,1,Spoon,10.00,,
#2,ann@example.com,expired,EUR,10.00,0.00,2025-03-04 01:00:00 +0100,1,Spoon,10.00,,
"""
EXPORTS = {
    "Shopify's orders": (
        "order_lines",
        SHOPIFY,
        [
            ("#1", "#1", "007", DAY, 22.5, None, "paid"),
            ("#1", "#1", "Spoon", DAY, 7.5, None, "paid"),
            ("#2", "#1", "Spoon", DAY, 10, None, "expired"),
        ],
    ),
    "Etsy's": (
        "order_lines",
        """\
Sale Date,Item Name,Buyer,Quantity,Price,Discount Amount,Item Total,Currency,\
Transaction ID,Listing ID,Order ID,SKU
03/04/25,Mug,Ann (ann1),2,15.00,4.00,30.00,USD,901,41,7,
03/04/25,Spoon,Ann (ann1),1,10.00,0.00,10.00,USD,902,42,7,SP
""",
        [("7", "7", "41", DAY, 27, 30, None), ("7", "7", "42", DAY, 9, 10, None)],
    ),
    "Square's": (
        "order_lines",
        """\
Date,Time,Category,Item,Qty,Price Point Name,SKU,Gross Sales,Discounts,Net Sales,\
Transaction ID,Event Type,Location,Customer ID
2025-03-04,00:00:00,Drinks,Latte,2.0,Large,,$9.00,-$1.00,$8.00,aB3,Payment,Main,K9
""",
        [("aB3", "K9", "Latte", DAY, None, 8, None)],
    ),
    "wc_order_product_lookup": (
        "order_lines",
        """\
order_item_id,order_id,product_id,variation_id,customer_id,date_created,product_qty,product_net_revenue
1,7,41,43,5,2025-03-04 00:00:00,2,30
2,7,0,0,5,2025-03-04 00:00:00,1,10
""",
        [("7", "5", "41", DAY, None, 30, None), ("7", "5", None, DAY, None, 10, None)],
    ),
    "a WooCommerce orders": (
        "order_lines",
        """\
Order Number,Order Status,Order Date,Email (Billing),SKU,Item #,Item Name,\
Quantity (- Refund),Item Cost,Discount Amount
7,Completed,2025-03-04 00:00,ann@example.com,MUG,1,Mug,2,15,4
7,Completed,2025-03-04 00:00,ann@example.com,,2,Spoon,1,10,4
""",
        [
            ("7", "ann@example.com", "MUG", DAY, 30, None, "Completed"),
            ("7", "ann@example.com", "Spoon", DAY, 10, None, "Completed"),
        ],
    ),
    "WooCommerce's products": (
        "products",
        """\
ID,Type,SKU,Name,Published,In stock?,Regular price,Categories,Parent
41,variable,,Mug,1,1,,"Home\\, Kitchen > Cups > Mugs, Sale",
43,variation,MUG-L,Mug - Large,1,0,15,,id:41
44,simple,JUG,Jug,-1,1,20,Jugs,
""",
        [
            ("41", None, "Home, Kitchen", "Mugs", None, True),
            ("JUG", None, "Jugs", None, 20, False),
            ("MUG-L", "41", None, None, 15, False),
        ],
    ),
    "Google Merchant": (
        "products",
        """\
id,item_group_id,title,description,availability,price,product_type
RUG-S,RUG,Rug S,Soft,out_of_stock,60.00 GBP,Home > Floor > Rugs
MAT,,Mat,Coir,in stock,9.50 GBP,Home
""",
        [("MAT", None, "Home", None, 9.5, True), ("RUG-S", "RUG", "Home", "Rugs", 60, False)],
    ),
}


def resave(folder, content, how):
    rows = list(csv.reader(io.StringIO(content)))
    if how == "workbook":
        pd.DataFrame(rows).to_excel(folder / "export.xlsx", index=False, header=False)
        return folder / "export.xlsx"
    if how == "by a spreadsheet":
        rows = [
            ["Export"],
            [],
            [header.upper() for header in rows[0]],
            *rows[1:],
            [""] * len(rows[0]),
        ]
        file = io.StringIO()
        csv.writer(file, delimiter=";").writerows(rows)
        content = "\ufeff" + file.getvalue()
    return write(folder / "export.csv", content)


@pytest.mark.parametrize("how", ["as it came", "by a spreadsheet", "workbook"])
@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_is_known_by_its_headers(tmp_path, name, how):
    input, content, expected = EXPORTS[name]
    loaded = Loaded({input: resave(tmp_path, content, how)})
    assert name in loaded.summaries[input].format
    assert loaded.rows(PRODUCT if input == "products" else LINE, input) == expected


def test_a_shopify_lines_own_discount_stays_on_it(tmp_path):
    header = "Name,Created at,Lineitem name,Lineitem price,Lineitem discount,Discount Amount\n"
    loaded = load(
        tmp_path, order_lines=header + "#1,2025-03-04,Mug,60,0,46\n#1,2025-03-04,Gift,40,40,\n"
    )
    assert loaded.rows("product_id, discount") == [("Gift", 40), ("Mug", 6)]


def test_woocommerces_catalogue_goes_by_number_when_the_sales_do(tmp_path):
    lines, products = EXPORTS["wc_order_product_lookup"][1], EXPORTS["WooCommerce's products"][1]
    loaded = load(tmp_path, order_lines=lines, products=products)
    assert loaded.column("product_id", "products") == ["41", "43", "44"]


@pytest.mark.parametrize(
    ("header", "remedy"),
    [
        ("Sale Date,Order ID,Buyer User ID,Number of Items,SKU", "Order Items"),
        ("Date,Gross Sales,Total Collected,Transaction ID,Description", "Items Detail"),
    ],
)
def test_an_export_of_whole_orders_names_the_one_to_take(tmp_path, header, remedy):
    with pytest.raises(InputError, match=remedy):
        load(tmp_path, order_lines=header + "\n")


def test_a_shopify_line_goes_by_its_name_where_its_sku_is_gone_or_shared(tmp_path):
    sold = [
        ("Rug - Large", "RUG-L"),
        ("Rug - Small", "RUG-S"),
        ("Otter", "A4"),
        ("Heron - Matt", "A4"),
        ("Old", "X"),
    ]
    lines = "".join(f"#{n},2025-03-04,{name},{sku}\n" for n, (name, sku) in enumerate(sold))
    loaded = load(
        tmp_path,
        order_lines="Name,Created at,Lineitem name,Lineitem sku\n" + lines,
        products="Handle,Title,Variant SKU\nrug,Rug,RUG-S\notter,Otter,A4\nheron,Heron,A4\n",
    )
    assert [id for _, id in loaded.rows("order_id, product_id")] == [
        "rug",
        "RUG-S",
        "otter",
        "heron",
        "X",
    ]


def test_the_key_hashes_every_inputs_customers_alike_but_not_the_assignments(tmp_path):
    loaded = load(
        tmp_path,
        {"hash_key": "it's a secret"},
        order_lines=SHOPIFY,
        orders="order_id,customer_id\n1, ANN@example.com\n2,Walk-in\n",
        events="session_id,user_id,sku,date\n1,ann@example.com,a,2025-03-04\n",
        carts="cart_id,customer_id,sku\n1,Ann@Example.com,a\n",
        assignments="customer_id,variant,assigned_at\nabc123,control,2025-03-04\n",
    )
    ann = hashlib.sha256(b"it's a secret:ann@example.com").hexdigest()
    assert loaded.column("customer_id") == [ann] * 3
    assert loaded.column("customer_id", "orders") == [ann, None]
    assert loaded.column("user_id", "events") == loaded.column("customer_id", "carts") == [ann]
    assert loaded.column("customer_id", "assignments") == ["abc123"]
