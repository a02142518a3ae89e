"""The files that Shopify and WooCommerce import."""

import shutil
from datetime import datetime, timedelta

import pytest
from harness import build, read_csv, run_command, write_csv

from recs import export, marts
from recs.publish import publish

NIGHTLY = "+tag:recs_lists"
SETTINGS = {"recs_order_lines": "orders.csv", "recs_products": "products.csv"}
SHOPIFY = """\
Handle,Title,Option1 Name,Option1 Value,Option1 Linked To,Option2 Name,Option2 Value,Variant SKU,\
Variant Inventory Tracker,Variant Inventory Policy,Status
pot,"Big  &amp; ""red"" pot ",Size,size-5,product.metafields.shopify.size,Lens,+1.5,A,,deny,active
pot,,,size-3,,,-2.00,A2,,deny,
pot,,,,,,,,,,
lid,Lid,Title,Default Title,,,,B,,deny,active
mug,=Mug,Title,Default Title,,,,C,,deny,active
tea,Tea,Title,Default Title,,,,D,,deny,active
jam,Jam,Title,Default Title,,,,E,,deny,draft
old,Old,Title,Default Title,,,,F,shopify,deny,active
"""
WOOCOMMERCE = """\
ID,Type,SKU,Name,Published,In stock?,Regular price,Parent
10,variable,"POT,1",Pot,1,1,,
11,variation,A,Pot - Big,1,1,9,id:10
20,simple,B,Lid,1,1,3,
30,variable,,Mug,1,1,,
31,variation,C,Mug - Red,1,1,3,id:30
40,simple,-D,Tea,1,1,3,
"""


def built(folder, catalogue, pairs):
    lines = [
        {"order_id": n, "product_id": id, "ordered_at": datetime(2025, 1, 1) + timedelta(hours=n)}
        for n in range(120)
        for id in pairs[n % len(pairs)]
    ]
    write_csv(folder / "orders.csv", lines)
    (folder / "products.csv").write_text(catalogue)
    shop = build(folder, SETTINGS, NIGHTLY)
    shop.execute("delete from recs__recommendations")
    return shop


def export_slots(shop, name, *slots, placement="basket"):
    """Exports these slots (anchor, product and perhaps reason), and gives one file's rows."""
    shop.execute("delete from recs__recommendations")
    for position, (anchor, product, *reason) in enumerate(slots, 1):
        shop.execute(
            "insert into recs__recommendations (placement, anchor_id, position, product_id, reason)"
            " values (?, ?, ?, ?, ?)",
            *(placement, anchor, position, product, *(reason or ["bought_together"])),
        )
    publish(marts.open_marts(shop.database, is_writable=True), shop.folder / "output")
    return [tuple(row.values()) for row in read_csv(shop.folder / "output" / "lists" / name)]


@pytest.fixture(scope="module")
def shopify_build(tmp_path_factory):
    return built(tmp_path_factory.mktemp("shopify"), SHOPIFY, ["AB", "CD", "EA", "GB"])


@pytest.fixture(scope="module")
def woocommerce_build(tmp_path_factory):
    pairs = ["AB", ["C", "-D"], "GB"]
    return built(tmp_path_factory.mktemp("woocommerce"), WOOCOMMERCE, pairs)


@pytest.fixture
def shopify(shopify_build, tmp_path):
    return shopify_build.copy(tmp_path)


@pytest.fixture
def woocommerce(woocommerce_build, tmp_path):
    return woocommerce_build.copy(tmp_path)


def test_shopify_gets_its_own_title_and_options_back_for_every_variant(shopify):
    slots = [("pot", "mug"), ("pot", "G"), ("pot", "lid"), ("pot", "tea", "shop_best_seller")]
    slots += [(unsafe, "pot") for unsafe in ("mug", "jam", "G")]
    title, link = 'Big  &amp; "red" pot ', "product.metafields.shopify.size"
    assert export_slots(shopify, "shopify_complementary_products.csv", *slots) == [
        ("pot", title, "Size", size, link, "Lens", lens, "", "", "", "", "mug; lid")
        for size, lens in (("size-5", "+1.5"), ("size-3", "-2.00"))
    ]


def test_stock_with_no_quantity_is_unknown(shopify):
    assert shopify.rows(
        "select is_available, is_recommendable from recs__products where product_id = 'old'"
    ) == [(None, False)]


def test_an_id_that_only_looks_like_a_handle_gets_no_row(woocommerce):
    assert export_slots(woocommerce, "shopify_complementary_products.csv", ("30", "B")) == []


def test_woocommerce_gets_parents_by_the_sku_or_the_id_that_it_knows(woocommerce):
    slots = [("B", "POT,1"), ("B", "30"), ("B", "-D"), ("B", "G"), ("30", "B"), ("-D", "B")]
    assert export_slots(woocommerce, "woocommerce_cross_sells.csv", *slots) == [("B", r"POT\,1")]
    assert export_slots(
        woocommerce, "woocommerce_upsells_by_id.csv", *slots, placement="alternatives"
    ) == [("20", "id:10, id:30, id:40"), ("30", "id:20"), ("40", "id:20")]


@pytest.mark.parametrize("lost", ["nothing", "the output", "the database"])
def test_a_list_that_has_gone_is_cleared_until_it_is_back(shopify, shopify_build, lost):
    name = "shopify_complementary_products.csv"

    def lists(*slots):
        return {row[0]: row[-1] for row in export_slots(shopify, name, *slots)}

    assert lists(("lid", "tea")) == {"lid": "tea"}
    for _ in range(2):
        if lost == "the output":
            shutil.rmtree(shopify.folder / "output")
        elif lost == "the database":
            shopify_build.copy(shopify.folder)
        assert lists(("tea", "lid")) == {"lid": "", "tea": "lid"}
    assert lists(("lid", "pot"), ("tea", "lid")) == {"lid": "pot", "tea": "lid"}


@pytest.mark.parametrize(("sku", "cleared"), [("B", [("B", ""), ("GONE", "")]), ("ELSE", [])])
def test_the_first_releases_file_is_ours_unless_it_is_another_shops(woocommerce, sku, cleared):
    name = "woocommerce_cross_sells.csv"
    rows = [{"SKU": key, "Cross-sells": "A"} for key in (sku, "GONE")]
    write_csv(woocommerce.folder / "output" / "lists" / name, rows)
    assert export_slots(woocommerce, name) == cleared


def test_the_setting_chooses_the_placement(woocommerce):
    woocommerce.execute("update recs__build set import_placement = 'bought_together'")
    name = "woocommerce_cross_sells_by_id.csv"
    assert export_slots(woocommerce, name, ("B", "30")) == []
    assert export_slots(woocommerce, name, ("B", "30"), placement="bought_together") == [
        ("20", "id:30")
    ]
    assert run_command(export, woocommerce) == 0
    assert woocommerce.files()["lists/products/bought_together.json"] == b'{\n"B":["30"]\n}\n'
