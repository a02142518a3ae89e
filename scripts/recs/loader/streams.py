"""A warehouse's table as a source. Its rows stream into DuckDB as Arrow."""

from collections.abc import Collection
from contextlib import ExitStack
from itertools import count

from duckdb import DuckDBPyConnection

from recs import warehouse
from recs.loader.sources import Purpose, Source, described, limit_for, select_cells


def warehouse_source(connection: DuckDBPyConnection, table: str, stack: ExitStack) -> Source:
    place, numbers = warehouse.from_environment(), count()
    warehouse.check_name(table)

    def stream(query: str) -> str:
        # A connection can send one result at a time.
        cursor = stack.enter_context(stack.enter_context(place.connect()).cursor())
        cursor.execute(query)
        name = f"recs_stream_{next(numbers)}"
        connection.register(name, cursor.fetch_record_batch())
        return name

    source = described(connection, f"warehouse:{table}", stream(f"select * from {table} limit 0"))
    # What Arrow has no type for is best asked for as text. A uuid would come as bytes, and the
    # driver takes as long to spell out a numeric as to fetch all the rest.
    opaque = {position for position, type in enumerate(source.types) if type in ("blob", "varchar")}
    source.types = ["varchar" if type == "blob" else type for type in source.types]

    def scan(positions: Collection[int], purpose: Purpose) -> str:
        fields = {position: place.name(source.headers[position]) for position in positions}
        fields |= {at: f"cast({fields[at]} as {place.text_type})" for at in opaque & fields.keys()}
        cells = [f"{field} as f{position}" for position, field in fields.items()]
        rows = stream(f"select {', '.join(cells)} from {table} {limit_for(purpose)}")
        return select_cells(
            {position: f"f{position}" for position in positions}, "0", rows, purpose
        )

    source.scan, source.has_decimal_point = scan, True
    return source
