"""Exports the public tables as Parquet, the lists as CSV and JSON, and import files for shops."""

from collections.abc import Sequence
from pathlib import Path

from recs.imports import write_import_files
from recs.marts import LIST_TABLES, Marts
from recs.output import write_from_last_build
from recs.sql import quoted
from recs.storefront import write_storefront_files
from recs.summary import describe_build
from recs.writing import copy, copy_as_csv

LISTS = {
    "recommendations.csv": "from recs__recommendations order by placement, anchor_id, position",
    "customer_recommendations.csv": (
        "from recs__customer_recommendations order by placement, customer_id, position"
    ),
    "cart_recommendations.csv": (
        "from recs__cart_recommendations order by placement, cart_id, position"
    ),
}


def write_exports(marts: Marts, output: Path, draft: Path) -> str:
    folders = {"lists": list(LIST_TABLES)}
    if marts.evaluation_tables:
        folders["evaluation"] = marts.evaluation_tables
    about = f"Written by recs from build {marts.build['build_id']}.\n{describe_build(marts)}\n"
    if marts.build["is_simulated"]:
        about += "This is the simulated demo shop. No row describes a real sale.\n"

    for folder, tables in folders.items():
        for table in tables:
            source = "from " + quoted(table, '"') + " order by all"
            copy(marts, source, draft / folder / f"{table}.parquet", "format parquet")
        (draft / folder / "about.txt").write_text(about, encoding="utf-8")
    for name, query in LISTS.items():
        copy_as_csv(marts, query, draft / "lists" / name)
    write_storefront_files(marts, draft / "lists")

    summary = [
        f"Exports: {' and '.join(str(output / folder) for folder in folders)}",
        write_import_files(marts, output / "lists", draft / "lists"),
    ]
    if not marts.evaluation_tables and (output / "evaluation").exists():
        summary.append(f"  {output / 'evaluation'} is from an earlier build.")
    return "\n".join(filter(None, summary))


def main(argv: Sequence[str] | None = None) -> int:
    return write_from_last_build(write_exports, __doc__, argv)
