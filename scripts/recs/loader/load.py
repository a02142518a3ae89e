"""Loads every input into a table of its own, and says how each was understood."""

import re
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

import duckdb

from recs import privacy, warehouse
from recs.loader import cells, dates, delimited, formats, mending, money
from recs.loader.files import EXTENSIONS, FileReader, extension, find_files
from recs.loader.formats import Format, ga4, shopify_products
from recs.loader.layouts import LAYOUTS, Column, Layout
from recs.loader.matching import Constant, Matches, match, refuse_other_columns, require
from recs.loader.reading import Reading
from recs.loader.request import InputError, Request
from recs.loader.sources import Source, described
from recs.loader.streams import warehouse_source
from recs.loader.tables import TRAILING, Table

TIME = Column(
    "time_of_day", "text", ("time_of_day", "time", "order_time", "transaction_time", "uhrzeit")
)


@dataclass
class Summary:
    input: str
    file_count: int = 0
    format: str = ""
    notes: list[str] = field(default_factory=list)


@dataclass
class Loader:
    connection: duckdb.DuckDBPyConnection
    request: Request
    prefix: str
    """An input's view is this followed by its name."""

    def load(self) -> list[Summary]:
        """Stops with every input's fault, where it can go on past the first."""
        summaries, faults = [], []
        self.connection.execute("set variable recs_hash_key = ?", [self.request.hash_key or None])
        ga4_columns = ", ".join(f"{name} {type}" for name, type in ga4.COLUMNS.items())
        self.connection.execute(f"create or replace table {self.prefix}ga4_events ({ga4_columns})")
        tables = {
            name: Table(self.connection, layout, self.prefix + name)
            for name, layout in LAYOUTS.items()
        }
        for table in tables.values():
            table.create()
            layout = table.layout
            if not self.request.locations.get(layout.name):
                continue
            try:
                with ExitStack() as stack:
                    summaries.append(self.load_input(table, stack))
            except (InputError, warehouse.WarehouseError, OSError) as error:
                faults.append(f"recs_{layout.name}: {error}")
            except duckdb.Error as error:
                faults.append(f"recs_{layout.name}: {_cause(error)}")
                break  # The transaction is lost.
        if faults:
            raise InputError("\n".join(faults))
        if "product_name" in tables["order_lines"].columns:
            shopify_products.resolve_lines(
                self.connection, tables["order_lines"].name, tables["products"].view
            )
        self.connection.execute("reset variable recs_hash_key")
        self.protect_database()
        return summaries

    def find_sources(self, reader: FileReader, stack: ExitStack) -> list[Source]:
        location = self.request.locations[reader.input]
        if location.startswith("warehouse:"):
            return [warehouse_source(self.connection, location.removeprefix("warehouse:"), stack)]
        if location.startswith("__dbt__cte__"):
            raise InputError("an ephemeral model cannot be inspected. Make it a view or a table.")
        is_sql = re.match(r"[\"'`(]|read_\w+\(", location)
        if not is_sql and (paths := find_files(location)):
            return reader.sources(paths)
        if is_sql or (
            re.fullmatch(r"\w+(\.\w+){1,2}", location) and extension(location) not in EXTENSIONS
        ):
            return [described(self.connection, location, location)]
        raise InputError(
            f"no file found at {location}. A relative path starts from the folder that dbt runs in."
        )

    def load_input(self, table: Table, stack: ExitStack) -> Summary:
        layout = table.layout
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="recs_")))
        reader = FileReader(self.connection, self.request, layout.name, folder)
        sources = self.find_sources(reader, stack)
        summary = Summary(layout.name)
        summary.file_count = sum(source.file_count for source in sources)

        table.add([*(layout.visit or []), *(layout.line or [])] if summary.file_count > 1 else [])

        by_format: dict[Format, list[Source]] = defaultdict(list)
        for source in sources:
            summary.notes += source.notes
            if ga4.is_export(self.request, layout.name, source.headers):
                query = ga4.select(source, bool(self.request.hash_key))
                self.connection.execute(f"insert into {self.prefix}ga4_events {query}")
                summary.format = "GA4's export"
            else:
                by_format[formats.recognise(self.request, layout.name, source)].append(source)
        for format, alike in by_format.items():
            summary.format = format.name or summary.format
            summary.notes += self.insert(table, format, alike)

        if note_count := delimited.count_notes(self.connection, reader.originals):
            self.connection.execute(
                f"insert into {table.name} (set_aside_reason) select 'note or total' from "
                f"range({note_count})"
            )
        summary.notes += mending.mend_overlaps(
            self.connection, table.name, layout, summary.file_count
        )
        if layout.hashed and self.request.hash_key:
            summary.notes.append("Customer ids are hashed.")
        summary.notes = list(dict.fromkeys(summary.notes))
        return summary

    def insert(self, table: Table, format: Format, sources: list[Source]) -> Iterator[str]:
        """Adds the sources' rows to the input's table, and yields notes."""
        layout = table.layout
        columns, mapping = format.columns(layout), self.request.columns.get(layout.name, {})
        columns += [TIME] if layout.visit else []
        required = format.required or layout.required
        if layout.name == "order_lines" and self.request.locations.get("orders"):
            required = [name for name in required if name != "ordered_at"]
        matched = [(source, match(source, columns, mapping)) for source in sources]
        for source, matches in matched:
            if layout.name == "events" and not {"event_type", "quantity"} & (
                matches.keys() | mapping.keys()
            ):
                matches["event_type"] = Constant("view")
                yield "No column gives an event's type, so every row is a view."
            require(layout.name, source, matches, required, mapping)
            refuse_other_columns(source, matches, layout)
        if not format.name:
            yield from _columns_in_words(*matched[0], layout)

        reading = Reading(self.connection, self.request, columns, matched, format.date_order)
        rows = f"({reading.query()})"
        yield from reading.notes
        if layout.visit and TIME.name in reading.filled:
            day = layout.visit[-1]
            rows = f"(select * replace ({dates.with_time(day, TIME.name)} as {day}) from {rows})"
        if format.reshape:
            self.connection.execute(f"create or replace temp table recs_export as from {rows}")
            rows = f"({format.reshape.format(prefix=self.prefix)})"
        table.add([column.name for column in columns] if format.reshape else reading.filled)
        names = [*table.columns, *TRAILING]
        selected = [
            cells.hashed(name) if name == layout.hashed and self.request.hash_key else name
            for name in names
        ]
        self.connection.execute(
            f"insert into {table.name} ({', '.join(names)}) select {', '.join(selected)} "
            f"from {rows}"
        )
        self.connection.execute("drop table if exists temp.recs_export")

        mending.mend_entities(self.connection, table.name, table.columns)
        if layout.name == "order_lines" and not format.reshape:
            yield from self.mend_lines(table, reading)

    def mend_lines(self, table: Table, reading: Reading) -> Iterator[str]:
        """A known export's own query has seen to all this."""
        source, matches = reading.sources[0]
        if "product_name" in matches:
            yield from mending.mend_blank_ids(self.connection, table.name)
        if "unit_price" not in matches:
            return
        if "quantity" in matches:
            yield from money.mend_line_prices(table)
        else:
            yield "No column gives a quantity, so each line is one unit."
        if isinstance(place := matches.get("discount"), int):
            signs = (reading.sample_holds("discount", sign) for sign in ("%", money.AMOUNT))
            yield from money.mend_discounts(table, source.headers[place], *signs)

    def protect_database(self) -> None:
        """A database that will hold email addresses or phone numbers is for its owner alone."""
        if any(
            privacy.holds_contacts(self.connection, f"from {self.prefix}{name}")
            for name in (*LAYOUTS, "ga4_events")
        ):
            query = "select path from duckdb_databases() where database_name = current_database()"
            ((path,),) = self.connection.execute(query).fetchall()
            for file in (Path(f"{path}{ending}") for ending in ("", ".wal")):
                if file.is_file():
                    file.chmod(privacy.OWNER_ONLY)


def _cause(error: duckdb.Error) -> str:
    """DuckDB's later lines quote the row at fault."""
    cause = str(error).splitlines()[0].removeprefix("Invalid Input Error: ")
    if "state machine" in cause:
        return "a file mixes Windows and Unix line ends. Set recs_encoding: utf-8 to even them out."
    return cause


def _columns_in_words(source: Source, matches: Matches, layout: Layout) -> Iterator[str]:
    names = {column.name for column in layout.columns}
    renamed = [
        f"{name} from {source.headers[place] if source.has_header else f'column {place + 1}'}"
        for name, place in matches.items()
        if name in names and isinstance(place, int) and source.headers[place] != name
    ]
    if renamed:
        yield f"Read {', '.join(renamed)}."
