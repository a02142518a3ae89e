"""One row per input that is set: how the loader understood it.

The loader also leaves each input's rows, typed, in a view stg_recs__given_INPUT beside this one.
"""

import os
import sys
from pathlib import Path
from typing import Any

import yaml

MISSING = """The loader is in the folder scripts/ of the recs package, and was not found there.
Run `dbt deps`, or install it into dbt's own environment: pip install git+URL_OF_RECS"""


def run_loader(session: Any, settings: dict[str, Any], this: Any) -> Any:
    # The loader that came with these models is the one that fits them.
    project = Path(settings.pop("project_dir"))
    for found in (
        *project.glob("scripts/recs/loader"),
        *project.glob("*/recs/scripts/recs/loader"),
    ):
        sys.path.insert(0, str(found.parent.parent))
    try:
        from recs.loader.load import Loader
        from recs.loader.request import InputError, Request
        from recs.sql import quoted
    except ImportError:
        raise ImportError(MISSING) from None

    home = ".".join(quoted(part, '"') for part in (this.database, this.schema))
    try:
        summaries = Loader(session, Request(**settings), f"{home}.stg_recs__given_").load()
    except InputError as error:
        sys.tracebacklimit = 0  # dbt would bury the message under the loader's own lines.
        raise ValueError(error) from None
    session.execute(
        "create or replace temp table recs_summaries (input text, file_count int, "
        "format text, notes text)"
    )
    for summary in summaries:
        row = [
            summary.input,
            summary.file_count,
            summary.format or None,
            " ".join(summary.notes) or None,
        ]
        session.execute("insert into recs_summaries values (?, ?, ?, ?)", row)
    return session.table("recs_summaries")


def model(dbt: Any, session: Any) -> Any:
    ((request,),) = dbt.ref("stg_recs__request").fetchall()
    key = os.environ.get("RECS_CUSTOMER_HASH_KEY") or str(dbt.config.meta_get("hash_key"))
    return run_loader(session, yaml.safe_load(request) | {"hash_key": key}, dbt.this)
