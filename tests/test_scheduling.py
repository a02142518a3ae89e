"""scripts/build as a scheduler runs it: whatever goes wrong, the last good exports stay."""

import json
import os
import signal
import subprocess

import duckdb
import pytest
from harness import PROJECT, Build
from random_shop import random_shop, write_shop


def start(folder, *arguments, **environment):
    settings = json.dumps({"recs_order_lines": "order_lines.csv"})
    command = [PROJECT / "scripts" / "build", "--vars", settings, "--no-use-colors"]
    command += ["--target-path", folder / "target", "--log-path", folder / "logs"]
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("RECS_")}
    return subprocess.Popen(
        [*command, *(arguments or ["--select", "+tag:recs_lists"])],
        cwd=folder,
        env=inherited | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    )


def finish(folder, process):
    log, _ = process.communicate()
    return Build(folder, process.returncode == 0, log, {})


def outputs(folder):
    return {path: path.read_bytes() for path in (folder / "output").rglob("*") if path.is_file()}


def assert_a_run_passes(folder, process=None):
    before = outputs(folder)
    built = finish(folder, process or start(folder))
    assert built.succeeded, built.log
    assert built.log.rstrip().endswith("report.html")
    assert outputs(folder) != before
    return built


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return assert_a_run_passes(write_shop(tmp_path_factory.mktemp("nightly"), random_shop(5)))


def test_a_killed_build_leaves_the_exports(shop):
    before, process = outputs(shop.folder), start(shop.folder)
    assert any("70%" in line for line in process.stdout)
    os.killpg(process.pid, signal.SIGKILL)
    assert not finish(shop.folder, process).succeeded
    assert outputs(shop.folder) == before
    assert_a_run_passes(shop.folder)


def test_a_broken_file_changes_nothing_published(shop):
    path = shop.folder / "order_lines.csv"
    good, before, tables = path.read_text(), outputs(shop.folder), shop.public_tables()
    path.write_text(good.replace("order_id", "colour", 1))
    failed = finish(shop.folder, start(shop.folder))
    path.write_text(good)
    assert not failed.succeeded
    assert "order_id" in failed.log
    assert outputs(shop.folder) == before
    assert shop.public_tables() == tables
    assert_a_run_passes(shop.folder)


def test_a_reader_is_waited_for_and_then_named(shop):
    before = outputs(shop.folder)
    with duckdb.connect(shop.database, read_only=True):
        failed = finish(shop.folder, start(shop.folder, RECS_LOCK_WAIT="1"))
        assert not failed.succeeded
        assert "lock" in failed.log
        assert str(shop.database) in failed.log
        assert "Traceback" not in failed.log
        assert outputs(shop.folder) == before

        waiting = start(shop.folder)
        assert "waiting" in waiting.stdout.readline()
    assert_a_run_passes(shop.folder, waiting)


def test_a_selection_short_of_the_lists_passes_and_writes_nothing(shop):
    before = outputs(shop.folder)
    built = finish(shop.folder, start(shop.folder, "--select", "stg_recs__settings"))
    assert built.succeeded, built.log
    assert outputs(shop.folder) == before


def test_spark_without_java_says_so(tmp_path):
    failed = finish(tmp_path, start(tmp_path, "--target", "spark", JAVA_HOME=str(tmp_path)))
    assert not failed.succeeded
    assert failed.log.startswith("recs: Spark needs Java")
