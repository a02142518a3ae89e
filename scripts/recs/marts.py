"""What the report and the exports share: their arguments, the public tables, and safe writing."""

import argparse
import glob
import os
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb

from recs.sql import quoted

Row = dict[str, Any]

# What the nightly run builds. recs__build is built after the others and vouches for them, as
# recs__decision does for every other public table.
LIST_TABLES = (
    "recs__recommendations",
    "recs__customer_recommendations",
    "recs__cart_recommendations",
    "recs__cart_rules",
    "recs__cart_products",
    "recs__customer_history",
    "recs__products",
    "recs__trending",
    "recs__blend_weights",
    "recs__data_quality",
    "recs__inputs",
    "recs__build",
)


class UnusableError(Exception):
    """The database cannot be read. The message is one line for the user."""


class UnfinishedError(UnusableError):
    """The last build stopped before it had made the lists."""


@dataclass
class Marts:
    """The public tables of one build, each readable by its bare name."""

    connection: duckdb.DuckDBPyConnection
    build: Row
    evaluation_tables: list[str]
    """Empty when the last build made only the lists."""

    def rows(self, sql: str, *parameters: object) -> list[Row]:
        result = self.connection.execute(sql, parameters)
        names = [column[0] for column in result.description]
        return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def _parquet_tables(folder: Path) -> dict[str, str]:
    """Finds our exports, which are a file a table, or Spark's warehouse, a folder a table."""
    files = defaultdict(list)
    for file in [*folder.glob("*.parquet"), *folder.glob("*/*.parquet")]:
        table = file.stem if "recs__" in file.stem else file.parent.name
        # DuckDB reads a path as a pattern.
        files[table].append(quoted(glob.escape(str(file))))
    return {table: f"read_parquet([{', '.join(paths)}])" for table, paths in files.items()}


def _database_tables(
    connection: duckdb.DuckDBPyConnection, database: Path, schema: str
) -> dict[str, str]:
    try:
        connection.execute(f"attach {quoted(database.resolve())} as shop (type duckdb, read_only)")
    except duckdb.Error as error:
        if "lock" in str(error).replace(str(database.resolve()), ""):
            raise UnusableError(
                f"{database} is locked, probably by a running build. Try again when it ends, "
                "or pass the folder of the last exports as --database."
            ) from error
        raise
    found = connection.execute(
        "select table_schema, table_name from information_schema.tables "
        "where table_catalog = 'shop' and regexp_matches(table_name, '^(stg_)?recs__')"
    ).fetchall()
    schemas = sorted({home for home, name in found if name == "recs__build"})
    if schemas and schema not in schemas:
        raise UnusableError(
            f"{database} has no recs tables in {schema}. Pass --schema {' or '.join(schemas)}."
        )
    return {
        name: ".".join(quoted(part, '"') for part in ("shop", home, name))
        for home, name in found
        if home == schema
    }


def open_marts(database: Path, schema: str) -> Marts:
    """Opens a DuckDB file or a folder of exports, and refuses one that a build left half done."""
    if not database.exists():
        raise UnusableError(f"{database} does not exist. Run scripts/build first.")
    connection = duckdb.connect(config={"memory_limit": os.environ.get("RECS_MEMORY_LIMIT", "3GB")})
    connection.execute("set enable_progress_bar = false")
    if database.is_dir():
        tables = _parquet_tables(database)
    else:
        tables = _database_tables(connection, database, schema)

    def build_id(table: str) -> list[tuple[Any, ...]]:
        return connection.execute(f"select build_id from {tables[table]}").fetchall()

    if missing := [name for name in LIST_TABLES if name not in tables]:
        raise UnfinishedError(
            f"{database} holds no finished build ({missing[0]} is missing). Run scripts/build."
        )
    # The settings are the first thing that a build replaces. Exports do not hold them.
    if "stg_recs__settings" in tables and build_id("stg_recs__settings") != build_id("recs__build"):
        raise UnfinishedError(
            f"{database} is half-built: the last build did not get as far as the lists. "
            "Run scripts/build."
        )
    is_full = "recs__decision" in tables and build_id("recs__decision") == build_id("recs__build")
    others = [name for name in tables if name.startswith("recs__") and name not in LIST_TABLES]
    marts = Marts(connection, {}, sorted(others) if is_full else [])
    for name in (*LIST_TABLES, *marts.evaluation_tables):
        view = quoted(name, '"')
        connection.execute(f"create view {view} as select * from {tables[name]}")
    (marts.build,) = marts.rows("select * from recs__build")
    return marts


@contextmanager
def replacing_files() -> Iterator[Callable[[Path], Path]]:
    """Yields a function that gives a draft path for a file. Drafts replace their files, each in
    one step, only once all have been written."""
    drafts: dict[Path, Path] = {}

    def draft_of(path: Path) -> Path:
        path.parent.mkdir(parents=True, exist_ok=True)
        return drafts.setdefault(path, path.with_name(f".{path.name}.part"))

    try:
        yield draft_of
        for path, draft in drafts.items():
            draft.replace(path)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


def run(
    write: Callable[[Marts, Path], str],
    purpose: str,
    argv: Sequence[str] | None,
    *,
    may_be_unfinished: bool = False,
) -> int:
    """Runs `write` as a command, printing the summary it returns or one line on what went wrong.

    With `may_be_unfinished`, a build that was not meant to reach the lists is no error.
    """
    parser = argparse.ArgumentParser(description=purpose)
    parser.add_argument(
        "--database",
        type=Path,
        default=os.environ.get("RECS_DATABASE") or "recs.duckdb",
        help="a DuckDB file or a folder of Parquet (default: RECS_DATABASE or recs.duckdb)",
    )
    parser.add_argument(
        "--schema", default="main", help="where the recs__ tables are (default: main)"
    )
    parser.add_argument(
        "--output",
        type=Path,
        default=os.environ.get("RECS_OUTPUT") or "output",
        help="the folder to write to (default: RECS_OUTPUT or output)",
    )
    arguments = parser.parse_args(argv)
    try:
        marts = open_marts(arguments.database, arguments.schema)
        with marts.connection:
            print(write(marts, arguments.output))
        return 0
    except UnusableError as error:
        if may_be_unfinished and isinstance(error, UnfinishedError):
            print("The selection stopped short of recs__build: no report or exports were written.")
            return 0
        message = str(error)
    except (duckdb.Error, OSError) as error:
        cause = str(error).splitlines()[0]
        message = f"Could not read {arguments.database} into {arguments.output}: {cause}"
    print(message, file=sys.stderr)
    return 1
