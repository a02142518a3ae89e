"""One row per sheet or file that DuckDB cannot read itself, with the path of its copy in UTF-8.

The copies are temporary files and not tables, so a column that we do not use is never stored.
"""

import atexit
import gzip
import shutil
import tempfile
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import pandas as pd


def copy_sheets(path: Path, folder: Path) -> list[Path]:
    try:
        sheets = pd.read_excel(
            path, sheet_name=None, dtype=str, header=None, keep_default_na=False, engine="openpyxl"
        )
    except BadZipFile:
        raise ValueError(f"{path} is not an xlsx workbook, or is cut short.") from None
    copies = [folder / f"{number}.csv" for number in range(len(sheets))]
    for sheet, copy in zip(sheets.values(), copies, strict=True):
        sheet.to_csv(copy, index=False, header=False)
    return copies


def copy_text(path: Path, folder: Path, encoding: str) -> list[Path]:
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    copy = folder / "text.csv"
    try:
        with opener(path, "rt", encoding=encoding) as text, copy.open("w", encoding="utf-8") as out:
            shutil.copyfileobj(text, out)
    except (UnicodeError, LookupError) as error:
        raise ValueError(f"recs_encoding: cannot read {path} as {encoding}: {error}") from None
    return [copy]


def glob_patterns(location: str) -> set[str]:
    """The location as a path, a folder and a glob, as recs_find_files tries them."""
    literal = location.replace("[", "[[]")
    return {literal, literal.rstrip("/") + "/**", location}


def model(dbt: Any, session: Any) -> Any:
    dbt.ref("stg_recs__settings")
    encoding = dbt.config.meta_get("encoding")
    locations = dbt.config.meta_get("locations")
    names = {
        name
        for location in filter(None, locations)
        for pattern in glob_patterns(location.strip())
        for (name,) in session.execute("select file from glob(?)", [pattern]).fetchall()
        if not Path(name).name.startswith(("~$", "."))
    }

    root = tempfile.mkdtemp(prefix="recs_")
    atexit.register(shutil.rmtree, root, ignore_errors=True)
    rows: list[tuple[str, str]] = []
    for name in sorted(names):
        folder = Path(tempfile.mkdtemp(dir=root))
        extension = Path(name.lower().removesuffix(".gz")).suffix
        if extension in (".xlsx", ".xlsm"):
            rows += [(name, str(copy)) for copy in copy_sheets(Path(name), folder)]
        elif encoding and extension in (".csv", ".tsv", ".txt"):
            rows += [(name, str(copy)) for copy in copy_text(Path(name), folder, encoding)]
    return pd.DataFrame(rows, columns=["path", "copy_path"])
