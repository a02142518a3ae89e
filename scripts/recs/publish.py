"""Publishes a finished build: the warehouse's tables, the database, and the output folder."""

from pathlib import Path

from recs import output as folder
from recs import warehouse
from recs.database import Draft
from recs.export import write_exports
from recs.marts import LIST_TABLES, Marts, UnusableError
from recs.report import write_report


def publish(marts: Marts, output: Path, database: Draft | None = None) -> str:
    """All that can fail for want of space or of a network comes before anything is replaced."""
    schema = marts.build["warehouse_schema"]
    if schema and marts.build["is_simulated"]:
        raise UnusableError(
            "recs_warehouse_schema: no input is set, and the demo is never written there."
        )
    with folder.drafted(marts, output) as draft:
        lines = [write_exports(marts, output, draft), write_report(marts, output, draft)]
        if schema:
            try:
                warehouse.write_tables(marts.connection, LIST_TABLES, schema)
            except warehouse.WarehouseError as error:
                raise UnusableError(
                    f"recs_warehouse_schema: nothing was written, as {error}"
                ) from None
            lines.insert(0, f"Warehouse: {len(LIST_TABLES)} tables in {schema}")
        marts.connection.close()
        if database:
            database.commit()
    return "\n".join(lines)
