"""The exports, and how the database is opened for them and for the report."""

import csv
import json
import re
import subprocess
import sys

import duckdb
import pytest
from harness import build, run_command

from recs import export, report
from recs.marts import LIST_TABLES

NIGHTLY = """
    update int_recs__guards set build_id = 'night'; update recs__build set build_id = 'night';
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


def publish(shop, slots):
    """Replaces the lists with basket `slots` (anchor, product, reason)."""
    shop.execute("delete from recs__recommendations")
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
    assert len(read(tmp_path / "lists" / "woocommerce_cross_sells.csv")) > 20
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
    publish(shop, [("a", text, "complement") for text in formulas + harmless])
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


def test_every_public_table_waits_for_the_guards(demo):
    nodes = json.loads((demo.folder / "target" / "manifest.json").read_text())["nodes"]
    for name, node in nodes.items():
        if name.startswith("model.recs.recs__"):
            is_nightly = node["name"] in LIST_TABLES[:-1]
            gate = "int_recs__opening" if is_nightly else "int_recs__guards"
            assert f"model.recs.{gate}" in node["depends_on"]["nodes"]


def test_the_report_alone_leaves_every_export(shop):
    assert run_command(export, shop) == 0
    before = shop.files()
    assert run_command(report, shop) == 0
    assert shop.files().items() > before.items()


def test_a_host_names_its_schema(demo, tmp_path, capsys):
    with duckdb.connect(tmp_path / "host.duckdb") as host:
        host.execute(f"attach '{demo.database}' as built (read_only); create schema analytics")
        for table in LIST_TABLES:
            host.execute(f"create table analytics.{table} as from built.{table}")
    assert run(export, tmp_path / "host.duckdb", tmp_path) == 1
    assert "--schema analytics" in capsys.readouterr().err
    assert run(export, tmp_path / "host.duckdb", tmp_path, "--schema", "analytics") == 0


def test_a_rebuild_gives_the_same_bytes_apart_from_its_stamp(demo, tmp_path):
    first, second = demo.copy(tmp_path / "first"), build(tmp_path / "second")
    assert run_command(export, first) == run_command(export, second) == 0
    one, other = first.files(), second.files()
    assert {name.split("/")[-1] for name in one | other if one.get(name) != other.get(name)} == {
        "about.txt",
        *(f"recs__{name}.parquet" for name in ("build", "decision", "list_history")),
    }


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
        shop.execute("delete from recs__build")
        assert "half-built" in refusal(shop.database)

    def test_locked(self, refusal, shop):
        hold = "import duckdb, sys; held = duckdb.connect(sys.argv[1]); input('held\\n')"
        command = [sys.executable, "-c", hold, shop.database]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
            writer.stdout.readline()
            assert "is locked" in refusal(shop.database)
            writer.communicate(b"\n")
