"""What the commands share: where the database and the output are, and how a fault is shown."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import duckdb

from recs.marts import UnusableError


def locations(purpose: str | None, argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=purpose)
    parser.add_argument(
        "--database",
        type=Path,
        default=os.environ.get("RECS_DATABASE") or "recs.duckdb",
        help="a DuckDB file or a folder of Parquet (default: RECS_DATABASE or recs.duckdb)",
    )
    parser.add_argument(
        "--schema", default="main", help="where the recs__ tables are (default: main)"
    )
    parser.add_argument(
        "--output",
        type=Path,
        default=os.environ.get("RECS_OUTPUT") or "output",
        help="the folder to write to (default: RECS_OUTPUT or output)",
    )
    return parser.parse_args(argv)


def run(work: Callable[[], str], places: argparse.Namespace) -> int:
    """Prints the summary that `work` returns, or one line on what went wrong."""
    try:
        if summary := work():
            print(summary)
        return 0
    except UnusableError as error:
        message = str(error)
    except (duckdb.Error, OSError) as error:
        cause = str(error).splitlines()[0]
        message = f"Could not read {places.database} into {places.output}: {cause}"
    print(f"recs: {message}", file=sys.stderr)
    return 1
