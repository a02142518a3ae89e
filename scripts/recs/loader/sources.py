"""A source is some rows of one shape: a relation, a warehouse table, or files that are alike."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Literal

from duckdb import DuckDBPyConnection

from recs.sql import quoted

Purpose = Literal["sample", "survey", "load"]
SAMPLE_SIZE = 50_000


@dataclass
class Source:
    name: str
    headers: list[str]
    types: list[str]
    scan: Callable[[Collection[int], Purpose], str]
    """A query, good for one use, with the cells at those positions as c0, c1... and file_number."""
    file_count: int = 0
    has_header: bool = True
    """If not, `headers` is the first row of data."""
    has_decimal_point: bool = False
    """Whether a program, and not a person, turned its numbers into text."""
    notes: list[str] = field(default_factory=list)


def limit_for(purpose: Purpose) -> str:
    return f"limit {SAMPLE_SIZE}" if purpose == "sample" else ""


def select_cells(fields: dict[int, str], file_number: str, rows: str, purpose: Purpose) -> str:
    cells = "".join(f"{name} as c{position}, " for position, name in fields.items())
    limit = limit_for(purpose)
    return f"(select {cells}cast({file_number} as int) as file_number from {rows} {limit})"


def file_number_of(numbers: list[int]) -> str:
    """In a scan of several files, each row's place among all the files of its input."""
    return str(numbers[0]) if len(numbers) == 1 else f"{numbers}[cast(file_index as int) + 1]"


def described(
    connection: DuckDBPyConnection, name: str, rows: str, file_number: str = "0"
) -> Source:
    """A source that knows its own columns. `rows` is anything that can follow `from`."""
    columns = connection.execute(f"describe select * from {rows}").fetchall()
    headers = [column[0] for column in columns]

    def scan(positions: Collection[int], purpose: Purpose) -> str:
        fields = {position: quoted(headers[position], '"') for position in positions}
        return select_cells(fields, file_number, rows, purpose)

    return Source(name, headers, [column[1].lower() for column in columns], scan)
