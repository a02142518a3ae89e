"""The `recs` command from a wheel, in a folder that has never seen the project."""

import os
import subprocess
import sys
import zipfile

import pytest
from harness import PROJECT, Build, run_project, write_csv
from random_shop import random_shop

from recs import build, marts


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    folder, site = tmp_path_factory.mktemp("installed"), tmp_path_factory.mktemp("site")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", site],
        cwd=PROJECT,
        check=True,
    )
    with zipfile.ZipFile(next(site.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    lines = random_shop(5)["order_lines"]
    emails = [
        row | {"customer_id": row["customer_id"] and f"{row['customer_id']}@example.com"}
        for row in lines
    ]
    write_csv(folder / "orders.csv", emails)
    installed = set(site.rglob("*"))

    environment = {
        name: value for name, value in os.environ.items() if not name.startswith("RECS_")
    }
    environment |= {"PYTHONPATH": str(site), "PYTHONDONTWRITEBYTECODE": "1"}
    command = [sys.executable, "-m", "recs", "build", "--vars", "{recs_order_lines: orders.csv}"]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert set(site.rglob("*")) == installed
    return Build(folder, True, done.stdout, {})


def test_it_makes_the_lists_and_the_report_and_says_briefly_what_it_read(shop):
    assert (shop.folder / "output" / "report.html").exists()
    assert shop.rows("from recs__recommendations")
    assert len(shop.log.splitlines()) < 35
    assert "of sales (return " in shop.log
    assert "OK created" in (shop.folder / "logs" / "dbt.log").read_text()


def test_files_that_hold_email_addresses_are_for_their_owner_alone(shop):
    private = {
        path.name
        for path in shop.folder.rglob("*")
        if path.is_file() and not path.stat().st_mode & 0o077
    }
    assert private >= {
        "recs.duckdb",
        "customer_recommendations.csv",
        "recs__customer_history.parquet",
        "recs__evaluation_cases.parquet",
    }
    assert not private & {"recommendations.csv", "report.html", "basket.json"}
    assert "@example.com" not in shop.log
    for path in shop.folder.rglob("*"):
        assert (
            path.is_dir()
            or path.name in (*private, "orders.csv")
            or b"@example.com" not in path.read_bytes()
        )


def test_retry_reads_a_mended_file_and_compile_gives_the_sql_that_ran(tmp_path):
    settings, select = {"recs_order_lines": "orders.csv"}, ["--select", "+int_recs__order_lines"]
    (tmp_path / "orders.csv").write_text("order_id,sku,date\n1,a\n")
    refused = run_project(
        tmp_path, settings, ["build", *select, "--exclude-resource-type", "unit_test"]
    )
    assert "has fewer cells" in refused.log
    assert "Traceback" not in refused.log

    (tmp_path / "orders.csv").write_text("order_id,sku,date\n1,a,2025-03-04\n")
    retried = run_project(tmp_path, settings, ["retry"])
    assert retried.column("select order_id from int_recs__order_lines") == ["1"]

    compiled = tmp_path / "target" / "compiled" / "recs" / "models" / "staging"
    ran = {path: path.read_text() for path in compiled.glob("*_lines.sql")}
    assert run_project(tmp_path, settings, ["compile", *select]).succeeded
    assert ran and {path: path.read_text() for path in ran} == ran


def test_the_demo_is_never_written_to_a_warehouse(demo, tmp_path):
    copy = demo.copy(tmp_path)
    copy.execute("update recs__build set warehouse_schema = 'lists'")
    with pytest.raises(marts.UnusableError, match="the demo is never written"):
        build.publish(marts.open_marts(copy.database), tmp_path)


def test_an_unsupported_python_is_refused_before_anything_is_installed(tmp_path):
    (tmp_path / "scripts").mkdir()
    for name in ("requirements", "pyproject.toml", "scripts/build", "scripts/environment.sh"):
        (tmp_path / name).symlink_to(PROJECT / name)
    python = tmp_path / "python3.14"
    python.write_text(
        f"""#!/bin/sh\nexec {sys.executable} -c "import sys; sys.version_info = (3, 14, 0); $2"\n"""
    )
    python.chmod(0o755)
    done = subprocess.run(
        [tmp_path / "scripts" / "build"],
        env=os.environ | {"PYTHON": str(python)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert "Python 3.11, 3.12 or 3.13 is needed" in done.stderr
    assert not (tmp_path / ".venv").exists()
