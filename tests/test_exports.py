"""The exports, and how the database is opened for them and for the report."""

import csv
import json
import re
import subprocess
import sys

import duckdb
import pytest

from recs import export, marts, report
from recs.marts import LIST_TABLES

NIGHTLY = """
    update stg_recs__settings set build_id = 'night'; update recs__build set build_id = 'night';
"""


@pytest.fixture
def shop(demo, tmp_path):
    return demo.copy(tmp_path / "it's [a] shop")


@pytest.fixture
def output(tmp_path):
    return tmp_path / "o'ut [put]"


def run(script, database, output, *more):
    return script.main(["--database", str(database), "--output", str(output), *more])


def read(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def publish(shop, products, slots):
    """Replaces the lists with basket `slots` (anchor, product, reason) of a real shop."""
    shop.execute("""
        delete from recs__products; delete from recs__recommendations;
        update recs__build set is_simulated = false
    """)
    for product in products:
        shop.execute(
            "insert into recs__products (product_id, product_name, is_in_catalogue, is_available) "
            "values (?, ?, ?, ?)",
            *product,
        )
    for position, slot in enumerate(slots, 1):
        shop.execute(
            "insert into recs__recommendations "
            "(placement, position, anchor_id, product_id, reason) "
            "values ('basket', ?, ?, ?, ?)",
            position,
            *slot,
        )


def test_every_public_table_is_exported_whole(demo, tmp_path):
    assert run(export, demo.database, tmp_path) == 0
    public = demo.column(
        "select table_name from information_schema.tables where table_name ^@ 'recs__'"
    )
    files = {path.stem: str(path) for path in tmp_path.rglob("*.parquet")}
    assert files.keys() == set(public)
    for table, path in files.items():
        count = demo.value("select count(*) from read_parquet(?)", path)
        assert count == demo.value(f"select count(*) from {table}")
    rows = read(tmp_path / "lists" / "recommendations.csv")
    assert len(rows) - 1 == demo.value("select count(*) from recs__recommendations")
    assert len(read(tmp_path / "lists" / "shopify_complementary_products.csv")) > 20
    assert "simulated" in (tmp_path / "lists" / "about.txt").read_text()


def test_the_two_stamps_wait_for_every_table_that_they_vouch_for(demo):
    nodes = json.loads((demo.folder / "target" / "manifest.json").read_text())["nodes"]
    public = {
        node["name"]: node
        for node in nodes.values()
        if node["unique_id"].startswith("model.recs.recs__")
    }

    def waits_for(name):
        return {ref["name"] for ref in public[name]["refs"]} | {name}

    assert waits_for("recs__build") >= set(LIST_TABLES)
    assert waits_for("recs__decision") >= public.keys() - set(LIST_TABLES)
    assert {name for name, node in public.items() if "recs_lists" in node["tags"]} <= set(
        LIST_TABLES
    )


def test_text_stays_text_in_a_spreadsheet(shop, output):
    formulas = ["=1+1", "+1", "-2", "@SUM(A1)", "\t=1", " =1", "\r=1"]
    harmless = ["O'Neil", 'a "b", c;\nd', "007", "Größe 杯", "a=b"]
    publish(shop, [], [("a", text, "complement") for text in formulas + harmless])
    shop.execute("update recs__recommendations set product_name = product_id, score = -1.5")
    assert run(export, shop.database, output) == 0
    header, *rows = read(output / "lists" / "recommendations.csv")
    columns = dict(zip(header, map(list, zip(*rows, strict=True)), strict=True))
    assert (
        columns["product_id"]
        == columns["product_name"]
        == ["'" + text for text in formulas] + harmless
    )
    assert set(columns["score"]) == {"-1.5"}


def test_shopify_gets_only_complements_of_products_that_it_is_safe_to_overwrite(shop, output):
    many = [f"lid-{number}" for number in range(12)]
    products = [(handle, handle.title(), True, True) for handle in ["pot", "pan", "mug", *many]]
    products += [
        ("draft", "Draft", True, False),
        ("unlisted", "Unlisted", False, None),
        ("untitled", "untitled", True, True),
        ("SKU-1", "Not a handle", True, True),
        ("plus", "+1 mug", True, True),
    ]
    slots = [
        ("pot", "mug", "pinned"),
        ("pot", "unlisted", "complement"),
        ("pot", "pan", "complement"),
    ]
    slots += [("pot", "lid-0", "exploration"), ("mug", "pot", "shop_best_seller")]
    slots += [("lid-0", "unlisted", "complement"), *(("pan", lid, "complement") for lid in many)]
    slots += [(product[0], "pot", "complement") for product in products[-5:]]
    publish(shop, products, slots)
    assert run(export, shop.database, output) == 0
    metafield = (
        "product.metafields.shopify--discovery--product_recommendation.complementary_products"
    )
    assert read(output / "lists" / "shopify_complementary_products.csv") == [
        ["Handle", "Title", f"Complementary products ({metafield})"],
        ["pan", "Pan", "; ".join(many[:10])],
        ["pot", "Pot", "mug; pan"],
    ]


def test_woocommerce_gets_only_complements_by_sku_and_by_id(shop, output):
    slots = [("POT", "LID,2", "complement"), ("POT", "MUG", "pinned"), ("POT", "TEA", "inherited")]
    slots += [("MUG", "POT", "shop_best_seller"), ("12", "31", "complement"), ("12", "7", "pinned")]
    slots += [("MUG", "TEA", "bought_together"), ("MUG", "JAM", "thin_history")]
    publish(shop, [], slots)
    assert run(export, shop.database, output) == 0
    assert read(output / "lists" / "woocommerce_cross_sells.csv") == [
        ["SKU", "Cross-sells"],
        ["12", "31, 7"],
        ["POT", r"LID\,2, MUG"],
    ]
    assert read(output / "lists" / "woocommerce_cross_sells_by_id.csv") == [
        ["ID", "Cross-sells"],
        ["12", "id:31, id:7"],
    ]


def test_an_export_that_fails_late_changes_nothing(shop, output, capsys):
    assert run(export, shop.database, output) == 0
    before = contents(output)
    shop.execute("""
        delete from recs__recommendations;
        create view recs__z as select error('the last table is unreadable') from recs__build
    """)
    assert run(export, shop.database, output) == 1
    assert "the last table is unreadable" in capsys.readouterr().err
    assert contents(output) == before


def test_a_nightly_run_renews_the_lists_and_leaves_the_evaluation(shop, output, capsys):
    assert run(export, shop.database, output) == 0
    before = contents(output / "evaluation")
    shop.execute(NIGHTLY + "delete from recs__recommendations; delete from recs__verdicts")
    assert run(export, shop.database, output) == 0
    assert "from an earlier build" in capsys.readouterr().out
    assert len(read(output / "lists" / "recommendations.csv")) == 1
    assert contents(output / "evaluation") == before


def test_the_report_is_the_same_from_exports_and_from_a_folder_a_table(shop, output, tmp_path):
    assert run(export, shop.database, output) == 0
    for file in output.glob("*/*.parquet"):
        table = tmp_path / "warehouse" / file.stem
        table.mkdir(parents=True)
        (table / "part-0.snappy.parquet").write_bytes(file.read_bytes())
    pages = set()
    for source in (shop.database, output, tmp_path / "warehouse"):
        assert run(report, source, tmp_path / "page") == 0
        # Vega numbers its clipping paths from the start of the process.
        pages.add(re.sub(r"clip\d+", "", (tmp_path / "page" / "report.html").read_text()))
    assert len(pages) == 1


def test_a_host_names_its_schema(demo, tmp_path, capsys):
    with duckdb.connect(tmp_path / "host.duckdb") as host:
        host.execute(f"attach '{demo.database}' as built (read_only); create schema analytics")
        for table in LIST_TABLES:
            host.execute(f"create table analytics.{table} as from built.{table}")
    assert run(export, tmp_path / "host.duckdb", tmp_path) == 1
    assert "--schema analytics" in capsys.readouterr().err
    assert run(export, tmp_path / "host.duckdb", tmp_path, "--schema", "analytics") == 0


def test_a_selection_that_stops_short_of_the_lists_writes_nothing_and_is_no_error(shop, output):
    shop.execute("drop table recs__build")
    arguments = ["--database", str(shop.database), "--output", str(output)]
    assert marts.run(export.write_exports, "", arguments, may_be_unfinished=True) == 0
    assert not output.exists()


@pytest.mark.parametrize("script", [export, report])
class TestAnUnusableDatabaseGetsOneLine:
    @pytest.fixture
    def refusal(self, script, output, capsys):
        def refusal(database):
            assert run(script, database, output) == 1
            assert not output.exists()
            (line,) = capsys.readouterr().err.splitlines()
            assert str(database) in line
            return line

        return refusal

    def test_missing(self, refusal, tmp_path):
        assert "does not exist" in refusal(tmp_path / "none.duckdb")

    def test_of_another_kind(self, refusal, tmp_path):
        (tmp_path / "notes.duckdb").write_text("not a database\n" * 1000)
        assert "Could not read" in refusal(tmp_path / "notes.duckdb")

    def test_never_finished(self, refusal, shop):
        shop.execute("drop table recs__build")
        assert "no finished build" in refusal(shop.database)

    def test_half_rebuilt(self, refusal, shop):
        shop.execute("update stg_recs__settings set build_id = 'killed'")
        assert "half-built" in refusal(shop.database)

    def test_locked(self, refusal, shop):
        hold = "import duckdb, sys; held = duckdb.connect(sys.argv[1]); input('held\\n')"
        command = [sys.executable, "-c", hold, shop.database]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
            writer.stdout.readline()
            assert "is locked" in refusal(shop.database)
            writer.communicate(b"\n")
