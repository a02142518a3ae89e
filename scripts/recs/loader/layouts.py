"""Each input's columns, from the vocabulary that the dbt project shares with the loader."""

import re
from dataclasses import dataclass

import yaml

from recs import PROJECT

_MACRO = (PROJECT / "macros" / "inputs" / "vocabulary.sql").read_text(encoding="utf-8")
VOCABULARY = yaml.safe_load(re.split(r"\{% .*? %\}", _MACRO)[1])


@dataclass(frozen=True)
class Column:
    name: str
    kind: str
    headers: tuple[str, ...]
    """What it answers to, best first."""

    @property
    def type(self) -> str:
        return str(VOCABULARY["types"].get(self.kind, "varchar"))


@dataclass(frozen=True)
class Layout:
    name: str
    columns: tuple[Column, ...]
    required: list[str]
    hashed: str = ""
    remarks: str = ""
    visit: list[str] | None = None
    line: list[str] | None = None


def _column(name: str, words: str) -> Column:
    kind, *synonyms = words.split()
    return Column(name, kind, (name, *synonyms))


LAYOUTS = {
    name: Layout(
        name, **entry | {"columns": tuple(_column(*item) for item in entry["columns"].items())}
    )
    for name, entry in VOCABULARY["inputs"].items()
}


def header_key(header: object) -> str:
    """A header without its case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", str(header).lower().replace(" #", "no"))


def header_positions(headers: list[str]) -> dict[str, int]:
    """Where each key first stands. "Price (EUR)" answers to "price", unless one is just that."""
    positions: dict[str, int] = {}
    stems = [
        "" if re.search(r"(?i)\(.*cost", header) else header.split("(")[0] for header in headers
    ]
    for spellings in (headers, stems):
        for position, header in enumerate(spellings):
            positions.setdefault(header_key(header), position)
    positions.pop("", None)
    return positions
