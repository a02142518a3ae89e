"""GA4's nested BigQuery export. It is cut down here, and stg_recs__ga4_events reads it."""

from collections.abc import Collection

from recs.loader import cells
from recs.loader.layouts import VOCABULARY
from recs.loader.request import InputError, Request
from recs.loader.sources import Source

COLUMNS: dict[str, str] = VOCABULARY["ga4_columns"]
REQUIRED = list(COLUMNS)[:-3]
# Other parameters, such as a page's address, can hold personal details.
PARAMETERS = "'ga_session_id', 'page_title', 'transaction_id', 'currency'"


def is_export(request: Request, input: str, headers: Collection[str]) -> bool:
    is_known = {"event_name", "event_params", "user_pseudo_id"} <= set(headers)
    return input == "events" and (is_known or request.event_format == "ga4")


def select(source: Source, is_hashed: bool) -> str:
    for name in (name for name in REQUIRED if name not in source.headers):
        raise InputError(f"{source.name} has no column {name}, so it is not a whole GA4 export.")
    positions = {name: source.headers.index(name) for name in COLUMNS if name in source.headers}
    if source.types[positions["event_params"]] == "varchar":
        raise InputError(
            f"{source.name} holds GA4's nested columns as text. Export it as Parquet or JSON Lines."
        )

    typed = {
        name: f"cast({f'c{positions[name]}' if name in positions else 'null'} as {type})"
        for name, type in COLUMNS.items()
    }
    typed["event_params"] = (
        f"list_filter({typed['event_params']}, lambda p: p.key in ({PARAMETERS}))"
    )
    for name in ("user_pseudo_id", "user_id"):
        is_person = name == "user_id"
        person = cells.tidy_id(typed[name], is_person) if is_person or is_hashed else typed[name]
        typed[name] = cells.hashed(person) if is_hashed else person
    return f"select {', '.join(typed.values())} from {source.scan(positions.values(), 'load')}"
