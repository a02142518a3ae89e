"""The database of RECS_WAREHOUSE, reached through ADBC: connecting, and writing the lists back."""

import importlib
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote

from duckdb import DuckDBPyConnection

from recs.sql import quoted

DRIVERS = {
    "postgres": "postgresql",
    "postgresql": "postgresql",
    "snowflake": "snowflake",
    "bigquery": "bigquery",
}
PART = r'[\w$]+(?:-\w+)*|"[^"]+"|`[^`]+`'


class WarehouseError(Exception):
    """The message is for the user, and holds no password."""


@dataclass(frozen=True)
class Warehouse:
    driver: str
    uri: str = field(repr=False)

    @property
    def text_type(self) -> str:
        return "string" if self.driver == "bigquery" else "varchar"

    def name(self, text: str) -> str:
        return quoted(text, "`" if self.driver == "bigquery" else '"')

    @contextmanager
    def connect(self) -> Iterator[Any]:
        """A connection whose work is undone unless it is committed."""
        try:
            api = importlib.import_module(f"adbc_driver_{self.driver}.dbapi")
            importlib.import_module("pyarrow")
        except ImportError:
            raise WarehouseError(
                f"RECS_WAREHOUSE needs a driver. Run: pip install adbc-driver-{self.driver} pyarrow"
            ) from None
        address = self.uri.partition("://")[2]
        arguments = {
            "postgresql": {"uri": self.uri},
            "snowflake": {"uri": address},
            "bigquery": {"db_kwargs": {"adbc.bigquery.sql.project_id": address.strip("/")}},
        }
        try:
            with api.connect(**arguments[self.driver]) as connection:
                yield connection
        except api.Error as error:
            raise WarehouseError(
                f"the warehouse says: {self._without_secrets(str(error))}"
            ) from None

    def _without_secrets(self, message: str) -> str:
        cause = message.splitlines()[0].replace(self.uri, "RECS_WAREHOUSE")
        for secrets in re.findall(r"://[^:/]*:(.+)@|password=([^&]+)", self.uri):
            # A password with a bare @ in it is taken apart, and quoted back in pieces.
            for secret in filter(None, re.split("[@/]", "".join(secrets))):
                cause = cause.replace(secret, "***").replace(unquote(secret), "***")
        return cause


def from_environment() -> Warehouse:
    uri = os.environ.get("RECS_WAREHOUSE", "")
    if driver := DRIVERS.get(uri.partition("://")[0]):
        return Warehouse(driver, uri)
    raise WarehouseError(
        "set RECS_WAREHOUSE to a URI that starts with postgresql://, snowflake:// or bigquery://."
    )


def check_name(table: str) -> None:
    if not re.fullmatch(rf"(?:{PART})(?:\.(?:{PART})){{0,2}}", table):
        raise WarehouseError(
            f"'{table}' is not a table's name, such as warehouse:shop.order_lines."
        )


def write_tables(source: DuckDBPyConnection, tables: Sequence[str], schema: str) -> None:
    """Replaces the rows of all the tables in one transaction. They are first copied in under other
    names, since only some warehouses can undo the making of a table. Views and grants stay."""
    place = from_environment()
    with place.connect() as connection, connection.cursor() as cursor:

        def columns(table: str) -> list[str]:
            cursor.execute(f"select * from {table} limit 0")
            return [place.name(name) for name in cursor.fetch_arrow_table().column_names]

        cursor.execute(f"create schema if not exists {place.name(schema)}")
        swaps, drafts = [], []
        for table in tables:
            target, draft = (
                f"{place.name(schema)}.{place.name(name)}" for name in (table, f"{table}__next")
            )
            rows = source.table(table).to_arrow_reader()
            cursor.adbc_ingest(f"{table}__next", rows, mode="replace", db_schema_name=schema)
            cursor.execute(f"create table if not exists {target} as select * from {draft} limit 0")
            wanted = columns(draft)
            if not set(wanted) <= set(columns(target)):
                swaps += [
                    f"drop table {target}",
                    f"create table {target} as select * from {draft} limit 0",
                ]
            names = ", ".join(wanted)
            swaps += [
                f"delete from {target} where true",
                f"insert into {target} ({names}) select {names} from {draft}",
            ]
            drafts.append(draft)
        for statement in (*swaps, *(f"drop table {draft}" for draft in drafts)):
            cursor.execute(statement)
        connection.commit()
