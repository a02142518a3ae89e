"""Opens the public tables of one build, from a database or a folder of Parquet."""

import glob
import os
import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import duckdb

from recs import PROJECT
from recs.sql import quoted

Row = dict[str, Any]

# What the nightly run builds. recs__build is built after the others and vouches for them, as
# recs__decision does for every other public table.
LIST_TABLES = (
    *re.findall(r'^ +"(recs__\w+)",$', (PROJECT / "macros/publishing.sql").read_text(), re.M),
    "recs__build",
)
FORMAT_VERSION = 2


class UnusableError(Exception):
    """The work cannot be done. The message is one line for the user."""


class UnfinishedError(UnusableError):
    """The last build stopped before it had made the lists."""


@dataclass
class Marts:
    """The public tables of one build, each readable by its bare name."""

    connection: duckdb.DuckDBPyConnection
    tables: dict[str, str]
    """The SQL for each table of ours, by its name."""
    home: str = ""
    """The schema, where it may be written to."""
    build: Row = field(default_factory=dict)
    evaluation_tables: list[str] = field(default_factory=list)
    """Empty when the last build made only the lists."""

    def rows(self, sql: str, *parameters: object) -> list[Row]:
        result = self.connection.execute(sql, parameters)
        names = [column[0] for column in result.description]
        return [dict(zip(names, row, strict=True)) for row in result.fetchall()]

    def only_row(self, table: str) -> Row:
        """Empty if the table is, or is missing."""
        rows = self.rows(f"from {self.tables[table]}") if table in self.tables else []
        return rows[0] if rows else {}


def _parquet_tables(folder: Path) -> dict[str, str]:
    """Finds our exports, which are a file a table, or Spark's warehouse, a folder a table."""
    files = defaultdict(list)
    for file in [*folder.glob("*.parquet"), *folder.glob("*/*.parquet")]:
        table = file.stem if "recs__" in file.stem else file.parent.name
        # DuckDB reads a path as a pattern.
        files[table].append(quoted(glob.escape(str(file))))
    return {table: f"read_parquet([{', '.join(paths)}])" for table, paths in files.items()}


def _database_tables(
    connection: duckdb.DuckDBPyConnection, database: Path, schema: str, is_writable: bool
) -> dict[str, str]:
    options = "type duckdb" if is_writable else "type duckdb, read_only"
    try:
        connection.execute(f"attach {quoted(database.resolve())} as shop ({options})")
    except duckdb.Error as error:
        if "lock" in str(error).replace(str(database.resolve()), ""):
            raise UnusableError(
                f"{database} is locked, probably by a running build. Try again when it ends, "
                "or pass the folder of the last exports as --database."
            ) from error
        raise
    found = connection.execute(
        "select table_schema, table_name from information_schema.tables "
        "where table_catalog = 'shop' and contains(table_name, 'recs__')"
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


def find_tables(database: Path, schema: str = "main", is_writable: bool = False) -> Marts:
    """Whatever is there, finished or not."""
    connection = duckdb.connect(config={"memory_limit": os.environ.get("RECS_MEMORY_LIMIT", "3GB")})
    connection.execute("set enable_progress_bar = false")
    if not database.is_file():
        marts = Marts(connection, _parquet_tables(database))
    else:
        home = "shop." + quoted(schema, '"') if is_writable else ""
        marts = Marts(connection, _database_tables(connection, database, schema, is_writable), home)
    marts.build = marts.only_row("recs__build")
    if marts.build.get("format_version", 1) > FORMAT_VERSION:
        raise UnusableError(f"{database} is from a later version of recs. Upgrade recs.")
    # Once the guards have let another build through, its tables may be among evaluation's.
    vouchers = ["recs__decision", *(marts.tables.keys() & {"int_recs__guards"})]
    ids = {marts.only_row(name).get("build_id") for name in vouchers}
    if marts.build and ids == {marts.build["build_id"]}:
        public = {name for name in marts.tables if name.startswith("recs__")}
        marts.evaluation_tables = sorted(public - set(LIST_TABLES))
    return marts


def last_build(database: Path) -> Row:
    """The row of recs__build in a database or a folder, of any format, or an empty one."""
    marts = find_tables(database)
    with marts.connection:
        return marts.build | {"is_full": bool(marts.evaluation_tables)} if marts.build else {}


def open_marts(database: Path, schema: str = "main", is_writable: bool = False) -> Marts:
    """Opens a DuckDB file or a folder of exports, and refuses one that a build left half done."""
    if not database.exists():
        raise UnusableError(f"{database} does not exist. Run scripts/build first.")
    marts = find_tables(database, schema, is_writable)
    missing = [name for name in LIST_TABLES if name not in marts.tables]
    if missing or not marts.build:
        marts.connection.close()
        raise UnfinishedError(
            f"{database} holds no finished build ({missing[0]} is missing). Run scripts/build."
            if missing
            else f"{database} is half-built: the last build did not finish the lists. "
            "Run scripts/build."
        )
    for name in (*LIST_TABLES, *marts.evaluation_tables):
        view = quoted(name, '"')
        marts.connection.execute(f"create view {view} as select * from {marts.tables[name]}")
    return marts
