"""Runs `dbt build` on a draft of the database, and publishes it with the exports and the report."""

import argparse
import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from recs import IS_INSTALLED, PROJECT, database, spark
from recs.arguments import locations, run
from recs.marts import UnfinishedError, UnusableError, last_build, open_marts
from recs.output import was_cut_short
from recs.progress import show_progress
from recs.publish import publish
from recs.summary import describe_changes, describe_inputs

DBT = [sys.executable, "-P", "-c", "from dbt.cli.main import cli; cli(prog_name='recs')", "build"]


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    """Those of dbt's options that bear on what is done around it."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--target", "-t", default=os.environ.get("DBT_TARGET", "duckdb"))
    parser.add_argument("--profiles-dir", default=os.environ.get("DBT_PROFILES_DIR", PROJECT))
    parser.add_argument("--log-level", "--log-format", dest="own_log")
    parser.add_argument("--debug", "-d", "--quiet", "-q", dest="own_log", action="store_true")
    parser.add_argument("--warn-error", "--warn-error-options", nargs="?", const=True)
    parser.add_argument("--empty", action="store_true")
    parser.add_argument("--help", "-h", action="store_true")
    return parser.parse_known_args(arguments)[0]


def run_dbt(arguments: Sequence[str], options: argparse.Namespace, path: Path) -> bool:
    # Unit tests check the project, not a shop.
    defaults = {"DBT_EXCLUDE_RESOURCE_TYPES": "unit_test", "DBT_PROFILES_DIR": str(PROJECT)}
    if not options.warn_error and "DBT_WARN_ERROR" not in os.environ:
        defaults["DBT_WARN_ERROR_OPTIONS"] = "{error: [NothingToDo]}"
    if IS_INSTALLED:
        defaults |= {
            "DBT_TARGET_PATH": str(Path.cwd() / "target"),
            "DBT_LOG_PATH": str(Path.cwd() / "logs"),
        }
    command = [*DBT, "--project-dir", str(PROJECT), *arguments]
    environment = defaults | dict(os.environ) | {"RECS_DATABASE": str(path)}
    if options.own_log:
        return not subprocess.run(command, env=environment, check=False).returncode
    command += ["--log-format", "json", "--log-format-file", "debug", "--no-use-colors"]
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, encoding="utf-8", errors="replace"
    ) as dbt:
        show_progress(dbt.stdout or [])
    return not dbt.returncode


def build(arguments: Sequence[str], options: argparse.Namespace, path: Path, output: Path) -> str:
    with ExitStack() as stack:
        draft = None
        if options.target == "spark":
            path = spark.prepare()
        # A profile of the user's own may name the file itself.
        elif "RECS_DATABASE" in (Path(options.profiles_dir) / "profiles.yml").read_text():
            draft = stack.enter_context(database.drafted(path))
            path = draft.path
        before = last_build(path)
        if before and was_cut_short(output):
            with suppress(UnfinishedError):
                publish(open_marts(path), output)
                print("recs: the last run was cut short, and the files now match the tables again.")

        if not run_dbt(arguments, options, path):
            kept = "published tables and files" if draft else "files"
            raise UnusableError(
                f"the build failed, and the {kept} are as they were. The whole log is in dbt.log."
            )
        if options.empty:
            return "The dry run passed, and published nothing."
        after = last_build(path)
        if before and not after and draft:
            raise UnusableError(
                "this selection would replace some of the nightly tables and not the others, so "
                "nothing was published. Add +tag:recs_lists to it."
            )
        if not after or after in (before, before | {"is_full": False}):
            if draft:
                draft.commit()
            return "The selection stopped short of recs__build: no report or exports were written."
        marts = open_marts(path, is_writable=bool(draft))
        lines = ["", *describe_inputs(marts), "", *describe_changes(marts)]
        return "\n".join([*lines, publish(marts, output, draft)])


def main(arguments: Sequence[str]) -> int:
    options, places = parse(arguments), locations(__doc__, [])
    if options.help:
        return subprocess.run([*DBT, "--help"], check=False).returncode
    return run(lambda: build(arguments, options, places.database, places.output), places)
