"""scripts/build as a scheduler runs it: whatever goes wrong, good tables and good files stay."""

import os
import random
import shutil
import signal
import sys
import time

import duckdb
import pytest
from harness import PROCESSES, Build, finish, start_script, write_csv
from random_shop import random_shop

from recs import build, marts, output

SETTINGS = {"recs_order_lines": "orders.csv", "recs_today": "2024-05-01"}
LINES = random_shop(5, group_count=600)["order_lines"]


def run(shop, *arguments, settings=SETTINGS, **environment):
    return finish(shop.folder, start_script(shop.folder, settings, *arguments, **environment))


def published(shop):
    return shop.files(), shop.public_tables(), shop.rows("from recs__build")


@pytest.fixture(scope="module")
def good(tmp_path_factory):
    folder = tmp_path_factory.mktemp("good")
    write_csv(folder / "orders.csv", LINES)
    built = finish(folder, start_script(folder, SETTINGS))
    assert built.succeeded, built.log
    return built


def clone(shop, folder):
    shutil.copytree(shop.folder, folder, dirs_exist_ok=True)
    return Build(folder, True, "", SETTINGS)


@pytest.fixture
def shop(good, tmp_path):
    return clone(good, tmp_path)


@pytest.fixture(scope="module")
def next_night(good, tmp_path_factory):
    shop = clone(good, tmp_path_factory.mktemp("next"))
    write_csv(shop.folder / "orders.csv", LINES + [row | {"order_id": "N"} for row in LINES[:5]])
    built = run(shop)
    assert built.succeeded, built.log
    return built


BAD_NIGHTS = {
    "no vars": ({"settings": {}}, [], None, "the demo never replaces a real shop"),
    "cut short": ({}, [], LINES[: len(LINES) // 2], "recs_accept_changes"),
    "broken": ({}, [], [{"colour": "red", "size": "L"}], "order_id"),
    "dry run": ({}, ["--empty"], None, "--empty would empty"),
    "mistyped selector": ({}, ["--select", "+tag:recs_list"], None, "Nothing to do"),
    "half a selection": ({}, ["--select", "+recs__trending"], None, "Add +tag:recs_lists"),
    "failed test": (
        {"settings": SETTINGS | {"recs_excluded_products": ["nothing"]}},
        ["--warn-error", "--select", "+tag:recs_lists"],
        None,
        "the build failed",
    ),
    # A limit on a file's size fails a write as a full disk does.
    "full disk": ({"prefix": ["bash", "-c", 'ulimit -f 2000; exec "$@"', "-"]}, [], None, "large"),
}


@pytest.mark.parametrize("night", BAD_NIGHTS)
def test_a_bad_night_fails_and_changes_nothing(shop, night):
    options, arguments, lines, message = BAD_NIGHTS[night]
    before = published(shop)
    if lines:
        write_csv(shop.folder / "orders.csv", lines)
    failed = run(shop, *arguments, **options)
    assert not failed.succeeded
    assert message in failed.log
    assert "Traceback" not in failed.log
    assert published(shop) == before
    assert not list(shop.folder.glob(".*"))


def test_stray_dates_move_nothing_and_the_data_is_said_not_to_have_advanced(shop):
    days = ["2024-05-20", "2024-06-02", "2024-06-20", "2024-09-01"]
    strays = [LINES[0] | {"order_id": day, "ordered_at": day, "quantity": 1} for day in days]
    write_csv(shop.folder / "orders.csv", LINES + strays)
    before = shop.files()
    built = run(shop)
    assert built.succeeded, built.log
    after = shop.files()
    differing = {name.split("/")[-1] for name in after if after[name] != before[name]}
    assert differing == {
        *("about.txt", "report.html", "recs__build.parquet", "recs__list_changes.parquet"),
        *("recs__data_quality.parquet", "recs__inputs.parquet"),
    }
    words = (
        f"through {shop.value('select data_through from recs__build')}. The data has not advanced"
    )
    for text in (built.log, after["lists/about.txt"].decode(), after["report.html"].decode()):
        assert words in text


def test_a_reader_is_waited_for_and_then_named(shop):
    before = shop.files()
    with duckdb.connect(shop.database, read_only=True):
        failed = run(shop, RECS_LOCK_WAIT="1")
        assert not failed.succeeded
        assert "lock" in failed.log
        assert str(shop.database) in failed.log
        assert "Traceback" not in failed.log

        waiting = start_script(shop.folder, SETTINGS, "--select", "stg_recs__settings")
        assert "waiting" in waiting.stdout.readline()
    built = finish(shop.folder, waiting)
    assert built.succeeded, built.log
    assert "stopped short" in built.log
    assert shop.files() == before


def test_a_kill_during_the_build_leaves_the_last_one(shop):
    before, rng = published(shop), random.Random(1)
    for percent in rng.sample(range(10, 90, 10), 2):
        process = start_script(shop.folder, SETTINGS)
        assert any(f"{percent}%" in line for line in process.stdout)
        time.sleep(rng.random() / 2)
        os.killpg(process.pid, signal.SIGKILL)
        assert not finish(shop.folder, process).succeeded
        assert published(shop) == before
    assert len(list(shop.folder.glob(".*"))) == 1


def publish_until(folder, database, step_count):
    """Runs `recs build`, with a finished database in place of dbt's work, or a failure for none.
    It dies just before one of its changes to a folder."""

    def count(event, _):
        nonlocal step_count
        if event in ("os.rename", "os.link", "shutil.rmtree", "shutil.move"):
            step_count -= 1
            if not step_count:
                os.kill(os.getpid(), signal.SIGKILL)

    os.chdir(folder)
    build.run_dbt = lambda *arguments: database and shutil.copy(database, arguments[-1])
    sys.addaudithook(count)
    sys.exit(build.main([]))


def published_until(shop, database, step_count):
    process = PROCESSES.Process(target=publish_until, args=(shop.folder, database, step_count))
    process.start()
    process.join()
    return process.exitcode


@pytest.mark.parametrize("step", [2, 3, 5, 6, *random.Random(2).sample(range(7, 70), 3)])
def test_a_kill_while_publishing_leaves_one_build_of_each_and_the_next_run_reconciles(
    good, shop, next_night, step
):
    assert published_until(shop, next_night.database, step) == -signal.SIGKILL
    files, *tables = published(shop)
    (source,) = (night for night in (good, next_night) if list(published(night)[1:]) == tables)
    assert files in (good.files(), next_night.files())

    assert published_until(shop, None, -1) == 1
    assert shop.files() == source.files()


def test_a_folder_that_cannot_be_exchanged_gets_the_same_files(shop, next_night, monkeypatch):
    monkeypatch.setattr(output, "_exchange", lambda *_: False)
    build.publish(marts.open_marts(next_night.database), shop.folder / "output")
    lists = [
        {n: f for n, f in night.files().items() if "lists/" in n} for night in (shop, next_night)
    ]
    assert lists[0] == lists[1]


def test_the_users_own_files_and_permissions_stay(shop, next_night):
    lists = shop.folder / "output" / "lists"
    (lists / "notes.txt").write_text("mine")
    lists.chmod(0o750)
    before = lists.stat()
    assert published_until(shop, next_night.database, -1) == 0
    assert (lists / "notes.txt").read_text() == "mine"
    assert (lists.stat().st_ino, lists.stat().st_mode) == (before.st_ino, before.st_mode)


def test_the_demo_of_another_database_never_replaces_a_real_shops_files(shop, demo):
    before = shop.files()
    with pytest.raises(marts.UnusableError, match="the demo never replaces"):
        build.publish(marts.open_marts(demo.database), shop.folder / "output")
    assert shop.files() == before


def test_spark_without_java_says_so(tmp_path):
    process = start_script(tmp_path, SETTINGS, "--target", "spark", JAVA_HOME=str(tmp_path))
    failed = finish(tmp_path, process)
    assert not failed.succeeded
    assert failed.log.startswith("recs: Spark needs Java")
