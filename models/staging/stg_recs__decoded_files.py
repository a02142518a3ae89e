"""One row per file that DuckDB cannot read itself, with the path of its copy as UTF-8 text.

The copies are temporary files and not tables, so a column that we do not use is never stored.
"""

import atexit
import gzip
import shutil
import tempfile
from pathlib import Path
from typing import Any

import pandas as pd


def copy_workbook(path: Path, copy: Path) -> None:
    sheet = pd.read_excel(path, dtype=str, header=None, keep_default_na=False)
    sheet.to_csv(copy, index=False, header=False)


def copy_text(path: Path, copy: Path, encoding: str) -> None:
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding=encoding) as text, copy.open("w", encoding="utf-8") as out:
            shutil.copyfileobj(text, out)
    except (UnicodeError, LookupError) as error:
        raise ValueError(f"recs_encoding: cannot read {path} as {encoding}: {error}") from None


def model(dbt: Any, session: Any) -> Any:
    dbt.ref("stg_recs__settings")
    encoding = dbt.config.meta_get("encoding")
    folder = Path(tempfile.mkdtemp(prefix="recs_"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    copies: dict[str, str] = {}
    for location in filter(None, dbt.config.meta_get("locations")):
        patterns = [location.strip(), location.strip().rstrip("/") + "/**"]
        for (name,) in session.execute("select file from glob(?)", [patterns]).fetchall():
            path, copy = Path(name), folder / f"{len(copies)}.csv"
            extension = Path(name.lower().removesuffix(".gz")).suffix
            if extension in (".xlsx", ".xlsm") and not path.name.startswith(("~$", ".")):
                copy_workbook(path, copy)
            elif encoding and extension in (".csv", ".tsv", ".txt"):
                copy_text(path, copy, encoding)
            else:
                continue
            copies[name] = str(copy)
    return pd.DataFrame({"path": list(copies), "copy_path": list(copies.values())}, dtype=object)
