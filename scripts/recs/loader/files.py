"""Finds an input's files, and gathers those of one shape into a source that is read in one scan."""

import glob
import gzip
import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from duckdb import DuckDBPyConnection

from recs.loader import delimited
from recs.loader.copies import copy_sheets, copy_text
from recs.loader.formats import ga4, known_headers
from recs.loader.headers import Shape, find_shape, holds_baskets, label_count
from recs.loader.request import InputError, Request
from recs.loader.sources import Source, described, file_number_of
from recs.sql import quoted

EXTENSIONS = {
    **dict.fromkeys((".csv", ".tsv", ".txt"), "text"),
    **dict.fromkeys((".parquet", ".pq"), "parquet"),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "json"),
    **dict.fromkeys((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), "workbook"),
    **dict.fromkeys((".zip", ".xml", ".numbers", ".avro"), "unsupported"),
}
# Hidden copies, Spark's markers and Excel's lock files lie beside the data.
LITTER = re.compile(r"\.|~\$|_SUCCESS|(README|LICEN[CS]E)$")
GZIP = b"\x1f\x8b"


def extension(name: str) -> str:
    return Path(re.sub(r"\.(gz|zst)$", "", name.lower())).suffix


def find_files(location: str) -> list[Path]:
    """The file that a path names, the data files under a folder, or the matches of a glob."""
    path = Path(location).expanduser()
    if path.is_file():
        return [path]
    if path.is_dir():
        return sorted(
            file
            for file in path.rglob("*")
            if file.is_file()
            and not any(map(LITTER.match, file.relative_to(path).parts))
            # BigQuery numbers its shards, after a dot or with no extension at all.
            and (
                extension(file.name) in EXTENSIONS
                or re.fullmatch(r"(\.[0-9]+)?", extension(file.name))
            )
        )
    # Brackets are more often part of a name than a glob's set of characters.
    for pattern in (str(path).replace("[", "[[]"), str(path)):
        matches = map(Path, glob.glob(pattern, recursive=True))  # noqa: PTH207
        if files := sorted(
            file for file in matches if file.is_file() and not LITTER.match(file.name)
        ):
            return files
    return []


def is_packed(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(2) == GZIP


def file_kind(path: Path) -> str:
    if kind := EXTENSIONS.get(extension(path.name)):
        return kind
    with (gzip.open if is_packed(path) else open)(path, "rb") as file:
        start = file.read(4)
    return "parquet" if start == b"PAR1" else "json" if start.startswith((b"{", b"[")) else "text"


@dataclass
class FileReader:
    """Opens one input's files. Copies go to `folder`, which the caller removes."""

    connection: DuckDBPyConnection
    request: Request
    input: str
    folder: Path
    originals: dict[str, str] = field(default_factory=dict)
    """The file that each copy was made from."""

    def sources(self, paths: list[Path]) -> list[Source]:
        sources = []
        groups: dict[tuple[str, object], dict[Path, int]] = defaultdict(dict)
        for number, path in enumerate(paths):
            kind = file_kind(path)
            if kind == "unsupported":
                raise InputError(
                    f"cannot read {path}. Give CSV, TSV, JSON Lines, Parquet or a workbook."
                )
            if kind == "parquet":
                source = described(
                    self.connection, "", f"read_parquet({delimited.file_list([path])})"
                )
                groups[kind, (*source.headers, *source.types)][path] = number
            elif kind == "json":
                groups[kind, is_packed(path)][path] = number
            else:
                for table, shape, lines in self.tables(path, kind):
                    if self.is_baskets(shape, lines):
                        today = self.request.today
                        sources.append(
                            delimited.basket_source(str(path), shape, table, number, today)
                        )
                    else:
                        groups[kind, shape][table] = number
        return sources + [self.source(*key, files) for key, files in groups.items()]

    def tables(self, path: Path, kind: str) -> list[tuple[Path, Shape, list[str]]]:
        """A text file, or the sheets that name most of our columns: not a cover or notes."""
        if kind == "workbook":
            copies = copy_sheets(path, self.folder)
        elif self.request.encoding or delimited.has_mixed_line_ends(path):
            copies = [copy_text(path, self.folder, self.request.encoding or "utf-8")]
        else:
            copies = [path]
        self.originals |= {str(copy): str(path) for copy in copies}

        mapping = self.request.columns.get(self.input, {})
        known = known_headers(self.input, mapping)
        is_by_position = any(type(header) is int for header in mapping.values())
        tables = []
        for copy in copies:
            lines = delimited.first_lines(self.connection, copy, str(path))
            if shape := find_shape(lines, known, is_by_position):
                tables.append((copy, shape, lines))
        if not tables:
            raise InputError(f"{path} is empty.")
        most = max(shape.known_count for _, shape, _ in tables)
        return [table for table in tables if table[1].known_count == most]

    def is_baskets(self, shape: Shape, lines: list[str]) -> bool:
        if self.input != "order_lines":
            return False
        if self.request.order_format == "baskets":
            return True
        if self.request.columns.get(self.input):
            return False
        is_numbered = label_count(list(shape.headers)) is not None
        return is_numbered or (not shape.known_count and holds_baskets(lines, shape.separator))

    def source(self, kind: str, shape: object, files: dict[Path, int]) -> Source:
        first = str(next(iter(files)))
        name, file_number = self.originals.get(first, first), file_number_of(list(files.values()))
        if isinstance(shape, Shape):
            source = delimited.table_source(name, shape, files)
        elif kind == "parquet":
            rows = f"read_parquet({delimited.file_list(files)})"
            source = described(self.connection, name, rows, file_number)
        else:
            source = described(
                self.connection, name, self.json_rows(name, files, bool(shape)), file_number
            )
        source.file_count = len(set(files.values()))
        source.has_decimal_point = kind in ("workbook", "json")
        return source

    def json_rows(self, name: str, files: dict[Path, int], is_gzip: bool) -> str:
        """JSON leaves null fields out, so its columns are never guessed from a sample."""
        options = f"{delimited.file_list(files)}, format = 'auto'"
        options += ", compression = 'gzip'" if is_gzip else ""

        def keys(limit: str) -> list[str]:
            rows = f"from read_json_objects({options}) {limit}"
            query = f"select distinct unnest(json_keys(json)) from ({rows}) order by 1"
            return [key for (key,) in self.connection.execute(query).fetchall()]

        if ga4.is_export(self.request, self.input, keys("limit 1000")):
            columns = ga4.COLUMNS
        elif not (columns := dict.fromkeys(keys(""), "varchar")):
            raise InputError(f"{name} has no rows.")
        types = ", ".join(f"{quoted(key)}: {quoted(type)}" for key, type in columns.items())
        return f"read_json({options}, records = true, columns = {{{types}}})"
