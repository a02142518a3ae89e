"""Writes a query's rows to a file that is safe to open."""

from pathlib import Path

from recs import privacy
from recs.marts import Marts
from recs.sql import quoted

# A spreadsheet runs a cell that starts like this as a formula.
FORMULA = r"'^(\s*[=+@-]|[\t\r\n])'"
CSV = "format csv, header, force_quote *"


def copy(marts: Marts, query: str, path: Path, options: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if privacy.holds_contacts(marts.connection, query):
        path.touch(privacy.OWNER_ONLY)
    target = quoted(path.resolve())
    marts.connection.execute(f"copy ({query}) to {target} ({options}, use_tmp_file false)")


def copy_as_csv(marts: Marts, query: str, path: Path) -> None:
    """Like `copy`, with an apostrophe before any text that a spreadsheet would run."""
    cells = []
    for column in marts.rows(f"describe {query}"):
        name = quoted(column["column_name"], '"')
        guarded = f"if(regexp_matches({name}, {FORMULA}), '''' || {name}, {name}) as {name}"
        cells.append(guarded if column["column_type"] == "VARCHAR" else name)
    copy(marts, f"select {', '.join(cells)} from ({query})", path, CSV)
