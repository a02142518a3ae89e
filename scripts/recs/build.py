"""Runs `dbt build` in the current folder, then writes the exports and the report."""

import argparse
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from recs import IS_INSTALLED, PROJECT, engines, warehouse
from recs.export import write_exports
from recs.marts import LIST_TABLES, Marts, UnusableError, run
from recs.progress import show_progress
from recs.report import write_report
from recs.summary import describe_inputs

DBT = [sys.executable, "-P", "-c", "from dbt.cli.main import cli; cli(prog_name='recs')", "build"]


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    """Those of dbt's options that bear on what is done around it."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--target", "-t", default=os.environ.get("DBT_TARGET", "duckdb"))
    selections = (
        "--select",
        "-s",
        "--selector",
        "--exclude",
        "--resource-type",
        "--resource-types",
    )
    parser.add_argument(*selections, dest="selection", nargs="*")
    parser.add_argument("--log-level", "--log-format", dest="own_log")
    parser.add_argument("--debug", "-d", "--quiet", "-q", dest="own_log", action="store_true")
    parser.add_argument("--help", "-h", action="store_true")
    return parser.parse_known_args(arguments)[0]


def run_dbt(arguments: Sequence[str], has_own_log: bool) -> int:
    # Unit tests check the project, not a shop.
    defaults = {"DBT_EXCLUDE_RESOURCE_TYPES": "unit_test", "DBT_PROFILES_DIR": str(PROJECT)}
    if IS_INSTALLED:
        defaults |= {
            "DBT_TARGET_PATH": str(Path.cwd() / "target"),
            "DBT_LOG_PATH": str(Path.cwd() / "logs"),
        }
    command, environment = (
        [*DBT, "--project-dir", str(PROJECT), *arguments],
        defaults | dict(os.environ),
    )
    if has_own_log:
        return subprocess.run(command, env=environment, check=False).returncode
    command += ["--log-format", "json", "--log-format-file", "debug", "--no-use-colors"]
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, encoding="utf-8", errors="replace"
    ) as dbt:
        show_progress(dbt.stdout or [])
    return dbt.returncode


def publish(marts: Marts, output: Path) -> str:
    lines = ["", *describe_inputs(marts), ""]
    if schema := marts.build["warehouse_schema"]:
        if marts.build["is_simulated"]:
            raise UnusableError(
                "recs_warehouse_schema: no input is set, and the demo is never written there."
            )
        try:
            warehouse.write_tables(marts.connection, LIST_TABLES, schema)
        except warehouse.WarehouseError as error:
            raise UnusableError(f"recs_warehouse_schema: nothing was written, as {error}") from None
        lines.append(f"Warehouse: {len(LIST_TABLES)} tables in {schema}")
    return "\n".join([*lines, write_exports(marts, output), write_report(marts, output)])


def main(arguments: Sequence[str]) -> int:
    options = parse(arguments)
    if options.help:
        return subprocess.run([*DBT, "--help"], check=False).returncode
    try:
        engines.prepare_spark() if options.target == "spark" else engines.await_duckdb()
    except UnusableError as error:
        print(f"recs: {error}", file=sys.stderr)
        return 1
    # A selection may stop short of the lists, and then there is rightly nothing to write.
    return run_dbt(arguments, bool(options.own_log)) or run(
        publish, __doc__, [], may_be_unfinished=options.selection is not None
    )
