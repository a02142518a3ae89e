"""Where an input's rows are kept."""

from collections.abc import Collection
from dataclasses import dataclass, field

from duckdb import DuckDBPyConnection

from recs.loader.layouts import Layout

TRAILING = {
    "file_number": "int",
    "unreadable_column": "varchar",
    "unreadable_value": "varchar",
    "set_aside_reason": "varchar",
}


@dataclass
class Table:
    """A view with all of a layout's columns, over a table with those that the input has. Writing
    columns of nulls would take a fifth of the load's time."""

    connection: DuckDBPyConnection
    layout: Layout
    view: str
    columns: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return f"{self.view}_rows"

    def create(self) -> None:
        trailing = ", ".join(f"{name} {type}" for name, type in TRAILING.items())
        self.connection.execute(f"create or replace table {self.name} ({trailing})")
        self.add(())

    def add(self, names: Collection[str]) -> None:
        selected = []
        for column in self.layout.columns:
            if column.name in names and column.name not in self.columns:
                self.connection.execute(
                    f"alter table {self.name} add column {column.name} {column.type}"
                )
                self.columns.append(column.name)
            is_stored = column.name in self.columns
            selected.append(
                column.name if is_stored else f"cast(null as {column.type}) as {column.name}"
            )
        self.connection.execute(
            f"create or replace view {self.view} as select "
            f"{', '.join([*selected, *TRAILING])} from {self.name}"
        )
