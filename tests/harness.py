"""Runs dbt on a shop in a folder of its own, and reads what it built."""

import csv
import hashlib
import json
import multiprocessing
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

import duckdb

PROJECT = Path(__file__).resolve().parent.parent

STAMP = ("build_id", "built_at", "valid_from", "valid_to")

# Importing dbt takes seconds, so each build is forked from a server that has imported it once.
PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload(["dbt.cli.main", "dbt.adapters.duckdb", "pandas"])

# dbt reuses a parse only under the same vars. Name inputs by relative path to share one.
PARSES = tempfile.TemporaryDirectory()


@dataclass
class Build:
    folder: Path
    succeeded: bool
    log: str
    settings: dict

    @property
    def database(self):
        return self.folder / "recs.duckdb"

    def rows(self, sql, *parameters):
        with duckdb.connect(self.database, read_only=True) as connection:
            return connection.execute(sql, parameters).fetchall()

    def records(self, sql, *parameters):
        with duckdb.connect(self.database, read_only=True) as connection:
            result = connection.execute(sql, parameters)
            names = [column[0] for column in result.description]
            return [dict(zip(names, row, strict=True)) for row in result.fetchall()]

    def column(self, sql, *parameters):
        return [row[0] for row in self.rows(sql, *parameters)]

    def value(self, sql, *parameters):
        (value,) = self.column(sql, *parameters)
        return value

    def rounded(self, sql):
        """A query's rows as a multiset, blind to the last digits of a float sum."""
        return Counter(
            tuple(round(cell, 7) if isinstance(cell, float) else cell for cell in row)
            for row in self.rows(sql)
        )

    def copy(self, folder):
        """The same database in another folder, for a test to change or build over."""
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(self.database, folder)
        return replace(self, folder=folder)

    def execute(self, sql, *parameters):
        with duckdb.connect(self.database) as connection:
            connection.execute(sql, parameters)

    def compile(self, jinja):
        """The SQL that a piece of Jinja gives under this build's settings."""
        result = run_project(self.folder, self.settings, ["compile", "--quiet", "--inline", jinja])
        assert result.succeeded, result.log
        return result.log

    def files(self):
        """The bytes of every published file, by its path."""
        output = self.folder / "output"
        paths = (path for path in output.rglob("*") if path.is_file())
        files = {str(path.relative_to(output)): path.read_bytes() for path in paths}
        return {name: data for name, data in files.items() if not re.search(r"(^|/)\.", name)}

    def public_tables(self):
        """Every public table's rounded rows, less the stamp that differs with each build."""
        return {
            table: self.rounded(f"select columns(lambda c: c not in {STAMP}) from {table}")
            for table in self.column("show tables")
            if table.startswith("recs__")
        }


def _invoke(folder, arguments):
    from dbt.cli.main import dbtRunner

    os.chdir(folder)
    os.environ.pop("RECS_DATABASE", None)
    with Path("dbt.out").open("w") as log:
        os.dup2(log.fileno(), sys.stdout.fileno())
        result = dbtRunner().invoke([*arguments, "--no-use-colors", "--log-level-file", "none"])
        print(result.exception or "", flush=True)
    sys.exit(0 if result.success else 1)


def run_dbt(folder, arguments, settings=None):
    """Runs dbt with `folder` as the working directory, whether or not it passes."""
    process = PROCESSES.Process(target=_invoke, args=(folder, arguments))
    process.start()
    process.join()
    return Build(folder, process.exitcode == 0, (folder / "dbt.out").read_text(), settings)


def run_project(folder, settings, command):
    """Runs a dbt command on this project, keeping all that it writes in `folder`."""
    variables = json.dumps(settings, sort_keys=True)
    parse = folder / "target" / "partial_parse.msgpack"
    shared_parse = Path(PARSES.name) / hashlib.sha256(variables.encode()).hexdigest()
    parse.parent.mkdir(parents=True, exist_ok=True)
    if shared_parse.exists():
        shutil.copy(shared_parse, parse)
    arguments = [*command, "--vars", variables]
    arguments += ["--project-dir", str(PROJECT), "--profiles-dir", str(PROJECT)]
    arguments += ["--target-path", str(parse.parent), "--log-path", str(folder / "logs")]
    result = run_dbt(folder, arguments, settings)
    if parse.exists():
        shutil.copy(parse, shared_parse)
    return result


def try_build(folder, settings=None, select=None):
    """Runs `dbt build` on this project, whether or not it passes."""
    command = ["build", "--exclude-resource-type", "unit_test"]
    return run_project(
        folder, settings or {}, [*command, *(["--select", select] if select else [])]
    )


def build(folder, settings=None, select=None):
    """Like `try_build`, for a build that must pass."""
    result = try_build(folder, settings, select)
    assert result.succeeded, result.log
    return result


def start_script(folder, settings, *arguments, prefix=(), **environment):
    """Starts scripts/build as a scheduler would. With no arguments, it is the nightly run."""
    command = [*prefix, PROJECT / "scripts" / "build", "--vars", json.dumps(settings)]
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


def run_command(command, shop, *arguments):
    """Runs the module of `recs export`, `recs report` or `recs rollback` on a build's folder."""
    places = ["--database", str(shop.database), "--output", str(shop.folder / "output")]
    return command.main([*places, *arguments])


def read_csv(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def write_csv(path, records):
    """Writes dicts as a clean CSV file, with the first one's keys as the header."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, fieldnames=list(records[0]))
        writer.writeheader()
        writer.writerows(records)
