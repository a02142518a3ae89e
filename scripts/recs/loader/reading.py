"""Writes the query that gives some sources' rows under our names and types."""

from collections.abc import Callable
from dataclasses import dataclass, field

from duckdb import DuckDBPyConnection

from recs.loader import cells, dates, numbers
from recs.loader.layouts import Column
from recs.loader.matching import Constant, Matches
from recs.loader.request import Request
from recs.loader.sources import Source
from recs.sql import quoted

CAST_KINDS = ("number", "timestamp", "boolean")


@dataclass
class Reading:
    """One input's sources in one format. They share a date order and a decimal mark."""

    connection: DuckDBPyConnection
    request: Request
    columns: list[Column]
    sources: list[tuple[Source, Matches]]
    usual_order: dates.Order = None
    notes: list[str] = field(default_factory=list)
    filled: set[str] = field(default_factory=set)
    """The columns that the query may give a value."""
    order: dates.Order = None
    likely_format: str = ""
    mark: str = ""

    def query(self) -> str:
        """Beside the columns: the first cell that would not cast, and a reason for a blank row."""
        for number, (source, matches) in enumerate(self.sources):
            rows = source.scan(_positions(matches), "sample")
            self.connection.execute(f"create or replace temp table recs_sample_{number} as {rows}")
        self._study_dates()
        self._study_numbers()
        typed = " union all ".join(self._typed(*pair) for pair in self.sources)

        def unreadable(template: str) -> str:
            cases = [
                f"when if({name} is null, not {cells.is_blank(f'{name}_text')}, false) "
                f"then {template.format(name)}"
                for name in (column.name for column in self.columns if column.kind in CAST_KINDS)
            ]
            return f"case {' '.join(cases)} end" if cases else "null"

        return f"""
            select
                {", ".join(column.name for column in self.columns)},
                file_number,
                cast({unreadable("'{}'")} as varchar) as unreadable_column,
                cast({unreadable("{}_text")} as varchar) as unreadable_value,
                case when is_blank then 'note or total' end as set_aside_reason
            from ({typed})"""

    def sample_holds(self, name: str, pattern: str) -> bool:
        sample, _ = self._text_cells(lambda column: column.name == name)
        query = f"from ({sample}) where regexp_matches(cell, ?) limit 1"
        return bool(sample and self.connection.execute(query, [pattern]).fetchall())

    def _text_cells(self, is_wanted: Callable[[Column], bool]) -> tuple[str, Callable[[], str]]:
        """Some columns' text, as `cell`: a query for a sample, and a way to get one for all."""
        places = [
            (number, source, place)
            for number, (source, matches) in enumerate(self.sources)
            for column in filter(is_wanted, self.columns)
            if isinstance(place := matches.get(column.name), int)
            and source.types[place] == "varchar"
        ]
        sample = [
            f"select c{place} as cell from recs_sample_{number}" for number, _, place in places
        ]
        return " union all ".join(sample), lambda: " union all ".join(
            f"select c{place} as cell from {source.scan([place], 'survey')}"
            for _, source, place in places
        )

    def _study_dates(self) -> None:
        sample, survey = self._text_cells(lambda column: column.kind == "timestamp")
        if sample:
            self.order = dates.find_order(
                self.connection, sample, survey, self.request.date_format, self.usual_order
            )
            self.likely_format = dates.commonest_format(self.connection, sample, self.order)
            self.notes += [f"Dates have the {self.order} first."] if self.order else []

    def _study_numbers(self) -> None:
        sample, survey = self._text_cells(lambda column: column.kind == "number")
        self.mark = self.request.decimal_mark
        if sample and not self.mark:
            usual = "." if self.sources[0][0].has_decimal_point else ""
            self.mark = numbers.find_mark(self.connection, sample, survey, usual)
            self.notes += ["Numbers have a decimal comma."] if self.mark == "," else []

    def _typed(self, source: Source, matches: Matches) -> str:
        selected = []
        for column in self.columns:
            place = matches.get(column.name)
            if place is None:
                value, text = self._absent(column, source, matches), "null"
            else:
                cell, type = _cell(source, place)
                value = self._convert(column, cell, type)
                text = cell if type == "varchar" else "null"
            self.filled |= set() if value == "null" else {column.name}
            selected.append(f"cast({value} as {column.type}) as {column.name}")
            if column.kind in CAST_KINDS:
                selected.append(f"cast({text} as varchar) as {column.name}_text")
        positions = _positions(matches)
        is_blank = " and ".join(f"c{position} is null" for position in positions) or "false"
        selected += [f"{is_blank} as is_blank", "file_number"]
        return f"select {', '.join(selected)} from {source.scan(positions, 'load')}"

    def _absent(self, column: Column, source: Source, matches: Matches) -> str:
        """A currency with no column of its own may stand in the prices."""
        if column.name != "currency" or any(
            "currency" in mapping for mapping in self.request.columns.values()
        ):
            return "null"
        for name in matches.keys() & {"unit_price", "line_total"}:
            cell, type = _cell(source, matches[name])
            if type == "varchar" and self.sample_holds(name, "[^-0-9., ]"):
                return numbers.currency_in(cell)
        return "null"

    def _convert(self, column: Column, cell: str, type: str) -> str:
        if column.kind == "number":
            return numbers.to_number(cell, type, self.mark)
        if column.kind == "timestamp":
            return dates.to_timestamp(
                cell, type, self.order, self.request.date_format, self.likely_format
            )
        if column.kind == "boolean":
            return cell if type == "boolean" else cells.to_boolean(cell)
        if column.kind == "text":
            return cell
        text = cells.id_text(cell, type)
        is_whole_number = column.kind == "id" and type.endswith(("int", "integer"))
        if column.kind == "product" or is_whole_number:
            return text
        return cells.tidy_id(text, column.kind == "person")


def _positions(matches: Matches) -> list[int]:
    return sorted({place for place in matches.values() if isinstance(place, int)})


def _cell(source: Source, place: int | Constant) -> tuple[str, str]:
    """A cell's SQL and its type."""
    if isinstance(place, Constant):
        return quoted(place.value), "varchar"
    return f"c{place}", source.types[place]
