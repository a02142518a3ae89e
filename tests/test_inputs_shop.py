"""One untidy shop: what becomes of its ids, fees, catalogue and small inputs, and their audit."""

import shutil
from datetime import datetime

import pytest
from harness import build, try_build

FEES = [
    "POSTAGE",
    "DOTCOM POSTAGE",
    "CARRIAGE",
    "Next Day Carriage",
    "Manual",
    "Bank Charges",
    "AMAZON FEE",
    "Adjust bad debt",
    "Shop Gift Voucher £10.00",
    "Gift Card - $25",
    "Standard Shipping (2-3 days)",
    "Versandkosten DHL",
    "Geschenkgutschein 20 €",
    "Frais de port",
    "Gastos de envío",
]
GOODS = [
    "Shipping Forecast Mug",
    "FRENCH CARRIAGE LANTERN",
    "Manual Coffee Grinder",
    "Gift Card Holder",
    "Service Manual",
    "Postage Stamp Album",
    "Toffee",
    "<b>x</b> =1+1 O'Neil",
]

ORDERS = """\
order_id,customer_id,product_id,product_name,ordered_at,quantity,unit_price
case,17850.0,85123a,Lantern,2025-03-01,1,2
case,17850,85123A,Lantern,2025-03-01,1,2
case, 17850 , 85123A ,Old lantern,2025-03-01,1,2
apart,c2,xl,Lower,2025-03-01,1,2
apart,c2,XL,Upper,2025-03-01,1,2
guest1,,pan,Pan,2025-03-02,1,30
guest2,NULL,pan,Pan,2025-03-02,,
guest3,0,pan,Pan,2025-03-02,1,ask
twice,c3,pan,Pan,2025-03-03,1,30
twice,c3,pan,Pan,2025-03-03,1,30
sizes,c3,shirt-s,Shirt S,2025-03-03,1,10
sizes,c3,SHIRT-M,Shirt M,2025-03-03,1,12
back,c3,pan,Pan,2025-03-04,-1,30
back,c3,gone,Returned only,2025-03-04,-1,30
back,c3,D,Discount,2025-03-04,-1,5
free,c3,pan,damaged,2025-03-04,1,0
free,c3,sticker,Sticker,2025-03-04,1,0
free,c3,leaflet,Leaflet,2025-03-04,1,0
lists,c3,bag,Carrier bag,2025-03-04,1,1
lists,c3,T1,Tip,2025-03-04,1,1
future,c3,pan,Pan,2099-03-04,1,30
past,c3,pan,Pan,1900-03-04,1,30
undated,c3,pan,Pan,,1,30
,c3,pan,Pan,2025-03-04,1,30
nothing,c3,#N/A,,2025-03-04,1,30
"""
ORDERS += "".join(f"names,c4,{name},{name},2025-03-05,1,3\n" for name in FEES + GOODS)
ORDERS += "".join(f"trade,c5,bulk{number},Bolt,2025-03-05,1,3\n" for number in range(101))

FILES = {
    "order_lines": ORDERS,
    "events": """\
session_id,user_id,product_id,event_type,occurred_at,is_bot
s1,17850.0,PAN,View,2025-03-01 10:00:00,no
s1,17850.0,pan,add_to_cart,2025-03-01 10:01:00,
s2,,pan,view,2025-03-01 10:00:00,TRUE
s2,,pan,wishlist,2025-03-01 10:00:00,TRUE
,,pan,view,2025-03-01 10:00:00,no
,,xl,view,2025-03-01 10:00:00,no
""",
    "products": """\
product_id,parent_id,product_name,category,unit_price,is_available,launched_at
xl,,Lower,,,,
XL,,Upper,,,,
pan,,Frying  pan,Pans,29,yes,25/03/2024
pan,,Frying  pan,Pans,29,no,25/03/2024
shirt,,Shirt,,,,
shirt-s,shirt,Shirt S,Clothes,10,no,
shirt-m,shirt,Shirt M,Clothes,12,yes,
idle,,Never sold,,5,,
Total,,,,85,,
""",
    "overrides": """\
action,product_id,anchor_id,placement,position,weight,starts_on,ends_on
Pin,shirt-s,PAN,basket,,,2025-03-10,2025-03-10
pin,xl,pan,basket,1,,2025-03-11,
boost,XL,,,,2,,
block,XL,pan,,,,,
block,shirt,,,,,,2025-03-09
block,typo,,,,,,
""",
    "challengers": """\
model,protocol,anchor_id,product_id,score
vendor,Basket,pan,shirt-s,0.25
vendor,basket,pan,shirt-m,0.5
vendor,basket,shirt-s,shirt-m,0.5
vendor,basket,pan,typo,0.5
""",
    "assignments": """\
customer_id,variant,assigned_at
17850.0,Control,2025-03-02
17850,control,2025-03-01
""",
}
SETTINGS = {f"recs_{name}": f"{name}.csv" for name in FILES} | {
    "recs_excluded_products": ["carrier BAG"],
    "recs_included_products": ["t1", "Leaflet"],
    "recs_today": "2025-03-10",
    "recs_max_staleness_days": 9,
    "recs_max_products": 120,
}


def write_shop(folder, **changes):
    for name, content in (FILES | changes).items():
        (folder / f"{name}.csv").write_text(content, encoding="utf-8")


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("untidy")
    write_shop(folder)
    return build(folder, SETTINGS, "+tag:recs_lists")


def products_of(shop, order_id):
    sql = """
        select product_id from int_recs__order_lines join int_recs__products using (product_key)
        where order_id = ? order by 1
    """
    return shop.column(sql, order_id)


def product(shop, product_id):
    (record,) = shop.records("from int_recs__products where product_id = ?", product_id)
    return record


def finding(shop, input_name, check):
    sql = 'select row_count, example from recs__data_quality where input = ? and "check" = ?'
    (row,) = shop.rows(sql, input_name, check)
    return row


def test_spellings_of_an_id_are_one_product_with_its_usual_name(shop):
    assert products_of(shop, "case") == ["85123A"] * 3
    assert product(shop, "85123A")["product_name"] == "Lantern"


def test_ids_that_the_catalogue_lists_apart_stay_apart(shop):
    assert products_of(shop, "apart") == ["XL", "xl"]


def test_customer_is_one_however_the_number_is_written(shop):
    sql = """
        select customer_id from int_recs__order_lines where order_id = 'case'
        union select user_id from int_recs__events where session_id = 's1'
        union select customer_id from int_recs__assignments
    """
    assert shop.column(sql) == ["17850"]


def test_placeholders_are_guests(shop):
    sql = "select customer_id from int_recs__order_lines where order_id like 'guest%'"
    assert shop.column(sql) == [None] * 3


def test_fees_go_and_goods_with_fee_words_stay(shop):
    assert products_of(shop, "names") == sorted(GOODS)


def test_audit_lists_every_fee(shop):
    count, listed = finding(shop, "order_lines", "fee line")
    assert count == len(FEES) + 1
    assert listed.split(", ") == sorted([*FEES, "D Discount"])


def test_user_can_change_what_is_a_product(shop):
    assert products_of(shop, "lists") == ["T1"]
    assert products_of(shop, "free") == ["leaflet"]


def test_what_was_never_bought_is_no_product(shop):
    assert not shop.rows("from int_recs__products where product_id in ('gone', 'sticker', 'Total')")


def test_variants_count_as_their_parent(shop):
    assert products_of(shop, "sizes") == ["shirt", "shirt"]
    expected = {
        "product_name": "Shirt",
        "category": "Clothes",
        "catalogue_price": 11,
        "is_available": True,
    }
    assert expected.items() <= product(shop, "shirt").items()


def test_repeated_catalogue_row_doubles_nothing_and_errs_on_unavailable(shop):
    assert products_of(shop, "twice") == ["pan", "pan"]
    expected = {
        "product_name": "Frying pan",
        "is_available": False,
        "launched_at": datetime(2024, 3, 25),
    }
    assert expected.items() <= product(shop, "pan").items()


def test_mistyped_dates_do_not_move_the_period(shop):
    sql = (
        "select first_date::text, last_date::text from int_recs__periods where signal = 'purchase'"
    )
    assert shop.rows(sql) == [("2025-03-01", "2025-03-05")]


def test_events_without_a_session_never_form_one(shop):
    sql = "select session_id, event_type, is_bot from int_recs__events order by 1, 2"
    assert shop.rows(sql) == [("s1", "cart", False), ("s1", "view", False), ("s2", "view", True)]


def test_only_overrides_in_force_apply(shop):
    sql = """
        select action, product.product_id, anchor.product_id, placement, position, weight
        from int_recs__overrides
        join int_recs__products as product using (product_key)
        left join int_recs__products as anchor on anchor_key = anchor.product_key
        order by action
    """
    assert shop.rows(sql) == [
        ("block", "XL", "pan", None, None, None),
        ("boost", "XL", None, None, None, 2),
        ("pin", "shirt", "pan", "basket", 1, None),
    ]


def test_challenger_takes_the_best_score_of_a_products_variants(shop):
    sql = "select model, protocol, score from int_recs__challengers"
    assert shop.rows(sql) == [("vendor", "basket", 0.5)]


def test_customer_is_assigned_when_first_seen(shop):
    sql = "select variant, assigned_at from int_recs__assignments"
    assert shop.rows(sql) == [("control", datetime(2025, 3, 1))]


@pytest.mark.parametrize(
    ("input_name", "check", "count", "example"),
    [
        ("order_lines", "return", 2, "order back"),
        ("order_lines", "zero price", 2, "sticker"),
        ("order_lines", "excluded product", 1, "Carrier bag"),
        ("order_lines", "stray date", 2, "2099-03-04"),
        ("order_lines", "no ordered_at", 1, "order undated"),
        ("order_lines", "no order_id", 1, "product pan"),
        ("order_lines", "no product_id", 1, "order nothing"),
        ("order_lines", "duplicate", 1, "order twice"),
        ("order_lines", "guest", 3, "order guest1"),
        ("order_lines", "missing quantity", 1, "order guest2"),
        ("order_lines", "missing unit_price", 2, "order guest2"),
        ("order_lines", "unreadable value", 1, "unit_price ask"),
        ("order_lines", "product not in catalogue", 3 + 1 + len(GOODS) + 101, "85123A"),
        ("order_lines", "oversized order", 1, "order trade"),
        ("order_lines", "one-line order", 8, "order case"),
        ("order_lines", "sales concentration", 5 + 3 + 2 + 9, "product pan"),
        ("events", "unknown event type", 1, "wishlist"),
        ("events", "no session_id", 2, "view"),
        ("events", "bot", 1, "session s2"),
        ("products", "duplicate", 1, "product pan"),
        ("products", "inactive product", 1, "product idle"),
        ("overrides", "unknown product", 1, "block typo"),
        ("overrides", "not in force", 2, "block shirt to 2025-03-09"),
        ("challengers", "unknown product", 1, "product typo"),
    ],
)
def test_audit_counts(shop, input_name, check, count, example):
    found_count, found_example = finding(shop, input_name, check)
    assert found_count == count
    assert example in found_example


@pytest.mark.parametrize("input_name", ["order_lines", "events"])
def test_every_row_is_used_or_counted(shop, input_name):
    left_out = shop.value(
        "select sum(row_count) from recs__data_quality "
        "where input = ? and unit = 'rows' and is_left_out",
        input_name,
    )
    used = shop.value(f"select count(*) from int_recs__{input_name}")
    assert used + left_out == FILES[input_name].count("\n") - 1


def test_shop_without_prices_keeps_its_lines(tmp_path):
    (tmp_path / "orders.csv").write_text(
        "order_id,sku,date,price\n1,a,2025-03-01,0\n1,b,2025-03-01,0\n"
    )
    shop = build(tmp_path, {"recs_order_lines": "orders.csv"}, "+int_recs__order_lines")
    assert shop.rows("select quantity, unit_price from int_recs__order_lines") == [(1, None)] * 2


def header_of(name):
    return FILES[name].splitlines(keepends=True)[0]


CLASHES = """\
pin,pan,,,1,,,
block,pan,,,,,,
pin,shirt-s,xl,basket,2,,,
pin,XL,xl,,2,,2025-04-01,
move,idle,,,,,,
pin,idle,,basket,6,,,
boost,idle,,,,,,
"""
FAULTS = {
    "overrides": (
        {"overrides": header_of("overrides") + CLASHES},
        [
            'the rows "block pan" and "pin pan at position 1" contradict',
            '"pin XL on xl at position 2 from 2025-04-01" and "pin shirt-s on xl in basket at',
            '"move idle" needs an action',
            "needs a position from 1 to 5",
            '"boost idle" needs a weight',
        ],
    ),
    "challengers and assignments": (
        {
            "challengers": header_of("challengers") + "Blend,basket,pan,xl,1\nblind,basket,1,2,1\n",
            "assignments": FILES["assignments"] + "17850,treatment,2025-03-03\n",
        },
        [
            'recs_challengers: no row of the model "blind" pairs two known products',
            'the model name "Blend" is taken',
            "recs_assignments: customers who are in both control and treatment: 1.",
        ],
    ),
    "unknown words": (
        {
            "challengers": header_of("challengers") + "vendor,cart,pan,xl,1\n",
            "assignments": header_of("assignments") + "c1,B,2025-03-03\n",
        },
        ['protocol is "cart"', 'variant is "b", but must be one of control, treatment'],
    ),
    "empty inputs": (
        {name: header_of(name) for name in ["events", "products", "challengers", "assignments"]},
        [
            f"recs_{name}: {name}.csv has no rows"
            for name in ["events", "products", "challengers", "assignments"]
        ],
    ),
    "stale": (
        {"events": FILES["events"].replace("2025-03-01", "2025-02-28")},
        [
            "recs_events: its latest row is of 2025-02-28, 10 days ago",
            "recs_max_staleness_days is 9",
        ],
    ),
    "too many products": (
        {"order_lines": ORDERS + ORDERS.replace("bulk", "more").split("\n", 1)[1]},
        ["recs_max_products: the limit is 120"],
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_fault_in_any_input_stops_the_run_before_anything_is_published(shop, tmp_path, fault):
    changes, messages = FAULTS[fault]
    shutil.copy(shop.database, tmp_path)
    write_shop(tmp_path, **changes)
    result = try_build(tmp_path, SETTINGS, "+tag:recs_lists")
    assert not result.succeeded
    for message in messages:
        assert message in result.log
    for table in ["recs__products", "recs__recommendations", "recs__data_quality"]:
        assert result.rows(f"from {table} order by all") == shop.rows(f"from {table} order by all")


def test_catalogue_alone_gets_one_message(tmp_path):
    write_shop(tmp_path)
    result = try_build(tmp_path, {"recs_products": "products.csv"})
    assert "Set recs_order_lines or recs_events" in result.log
    assert "ERROR=1 " in result.log
