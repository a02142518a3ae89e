"""Temporary UTF-8 copies of what DuckDB cannot read itself: workbooks and other encodings."""

import csv
import gzip
import shutil
import tempfile
from pathlib import Path
from typing import IO

from recs.loader.request import InputError


def _new_file(folder: Path) -> IO[str]:
    return tempfile.NamedTemporaryFile(
        "w", encoding="utf-8", newline="", suffix=".csv", dir=folder, delete=False
    )


def copy_sheets(path: Path, folder: Path) -> list[Path]:
    # A host project that reads no workbook need not install this.
    try:
        from python_calamine import CalamineError, CalamineWorkbook
    except ImportError:
        raise InputError(f"to read {path}, run: pip install python-calamine") from None

    copies = []
    try:
        with CalamineWorkbook.from_path(path) as workbook:
            for name in workbook.sheet_names:
                with _new_file(folder) as copy:
                    sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
                    rows = sheet.to_python(skip_empty_area=False)
                    csv.writer(copy).writerows(map(_as_typed, row) for row in rows)
                copies.append(Path(copy.name))
    except CalamineError:
        raise InputError(f"{path} is not a workbook, or is cut short.") from None
    return copies


def _as_typed(cell: object) -> object:
    """A workbook holds every number as a float."""
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell


def copy_text(path: Path, folder: Path, encoding: str) -> Path:
    """The copy also has one kind of line end."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding=encoding) as text, _new_file(folder) as copy:
            shutil.copyfileobj(text, copy)
    except (UnicodeError, LookupError) as error:
        raise InputError(
            f"cannot read {path} as {encoding} ({type(error).__name__}). "
            "Set recs_encoding to its encoding, such as windows-1252 or utf-16."
        ) from None
    return Path(copy.name)
