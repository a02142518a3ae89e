"""Delimited text as a source, and the verdict on the lines that could not be split."""

from collections.abc import Collection, Mapping
from pathlib import Path

from duckdb import DuckDBPyConnection

from recs.loader.headers import Shape, label_count
from recs.loader.layouts import VOCABULARY
from recs.loader.request import InputError
from recs.loader.sources import Purpose, Source, file_number_of, select_cells
from recs.sql import literals, quoted

HEADER_LINES = 40
HAND_EDITED_BYTES = 20_000_000
NOT_UTF8 = "is not UTF-8 text. Set recs_encoding to its encoding, such as windows-1252 or utf-16"
CAUSES = {
    "INVALID ENCODING": NOT_UTF8,
    "MISSING COLUMNS": "has fewer cells than the header. The file may be cut short",
    "TOO MANY COLUMNS": (
        "has more cells than the header. A cell that holds the separator needs quotes"
    ),
    "UNQUOTED VALUE": (
        "has a quote that is not closed. A quote inside a quoted cell is written twice"
    ),
}
REJECTS = "rejects_table = 'recs_rejects', rejects_scan = 'recs_scans'"


def _lines(path: Path, skip: int = 0) -> str:
    """A file's lines in order, which a parallel read would not keep."""
    return f"""read_csv(
        {file_list([path])}, columns = {{'line': 'varchar'}}, auto_detect = false, header = false,
        skip = {skip}, delim = chr(1), quote = '', escape = '', strict_mode = false,
        parallel = false, {REJECTS}
    )"""


def file_list(paths: Collection[Path]) -> str:
    """DuckDB reads a path as a pattern."""
    escapes = str.maketrans({mark: f"[{mark}]" for mark in "[*?"})
    return f"[{literals(str(path).translate(escapes) for path in paths)}]"


def first_lines(connection: DuckDBPyConnection, path: Path, name: str) -> list[str]:
    query = f"select coalesce(line, '') from {_lines(path)} limit {HEADER_LINES}"
    lines = [line for (line,) in connection.execute(query).fetchall()]
    faults = connection.execute(
        "from recs_rejects where error_type = 'INVALID ENCODING'"
    ).fetchall()
    forget_rejects(connection)
    if faults or "\0" in "".join(lines):
        raise InputError(f"{name} {NOT_UTF8}.")
    return lines


def has_mixed_line_ends(path: Path) -> bool:
    """DuckDB refuses a file that was edited on two systems. Only a small one can have been."""
    if path.suffix.lower() in (".gz", ".zst") or path.stat().st_size > HAND_EDITED_BYTES:
        return False
    content = path.read_bytes()
    return 0 < content.count(b"\r\n") < content.count(b"\n")


def table_source(name: str, shape: Shape, files: Mapping[Path, int]) -> Source:
    """Every cell is read as text."""
    columns = ", ".join(f"f{position}: 'varchar'" for position in range(len(shape.headers)))
    options = f"""{file_list(files)}, auto_detect = false, header = false, columns = {{{columns}}},
        skip = {shape.skip + shape.has_header}, delim = {quoted(shape.separator)},
        quote = '"', escape = '"'"""
    leniency = {
        "sample": "ignore_errors = true, parallel = false",
        "survey": "ignore_errors = true",
        "load": REJECTS,
    }

    def scan(positions: Collection[int], purpose: Purpose) -> str:
        fields = {position: f"f{position}" for position in positions}
        rows = f"read_csv({options}, {leniency[purpose]})"
        return select_cells(fields, file_number_of(list(files.values())), rows, purpose)

    types = ["varchar"] * len(shape.headers)
    return Source(name, list(shape.headers), types, scan, len(files), shape.has_header)


def basket_source(name: str, shape: Shape, path: Path, number: int, today: str) -> Source:
    """A file with one basket in each row, as order lines of one day."""
    labels = label_count(list(shape.headers))
    skip = 0 if labels is None else shape.skip + 1
    cell = quoted(f' *"(?:[^"]|"")*" *|[^{shape.separator}]+')
    rows = f"""(
        select
            '{number + 1}-' || row_number as order_id,
            replace(regexp_replace(trim(cell), '^"(.*)"$', '\\1'), '""', '"') as product
        from (
            select
                row_number,
                unnest(regexp_extract_all(line, {cell})[{(labels or 0) + 1}:]) as cell
            from (select row_number() over () as row_number, line from {_lines(path, skip)})
        )
        where trim(cell) != ''
    )"""
    fields = ["order_id", "product", "product", f"cast({quoted(today)} as date)"]

    def scan(positions: Collection[int], purpose: Purpose) -> str:
        return select_cells({at: fields[at] for at in positions}, str(number), rows, purpose)

    headers = ["order_id", "product_id", "product_name", "ordered_at"]
    note = "Each row is one basket. There are no dates, so nothing can be evaluated by time."
    return Source(name, headers, ["varchar"] * 3 + ["date"], scan, 1, notes=[note])


def forget_rejects(connection: DuckDBPyConnection) -> None:
    connection.execute(
        "drop table if exists temp.recs_rejects; drop table if exists temp.recs_scans"
    )


def count_notes(connection: DuckDBPyConnection, names: Mapping[str, str]) -> int:
    """Judges the lines that the last load could not split. A blank line, note or total is counted,
    and any other stops the run. The line is never shown, as it may hold a name or an address."""
    if not connection.execute("from duckdb_tables() where table_name = 'recs_rejects'").fetchall():
        return 0
    faults = connection.execute(
        r"""
        select scans.file_path, rejects.line, cast(rejects.error_type as varchar)
        from recs_rejects as rejects
        inner join recs_scans as scans using (scan_id, file_id)
        where error_type != 'MISSING COLUMNS' or (
            contains(trim(csv_line, delimiter || ' ' || chr(13) || chr(10)), delimiter)
            and not regexp_matches(csv_line, '(?i)^\W*(' || ? || ')\b')
        )
        order by error_type != 'INVALID ENCODING', 1, 2
        limit 1
        """,
        ["|".join(VOCABULARY["totals"])],
    ).fetchall()
    ((count,),) = connection.execute(
        "select count(distinct (scan_id, file_id, line)) from recs_rejects"
    ).fetchall()
    forget_rejects(connection)
    for path, line, fault in faults:
        cause = CAUSES.get(fault, f"cannot be read: {fault.lower()}")
        raise InputError(f"line {line} of {names.get(path, path)} {cause}.")
    return int(count)
