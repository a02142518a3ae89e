"""Finds which of a source's columns holds each of ours."""

import json
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from recs.loader.headers import DATE
from recs.loader.layouts import Column, Layout, header_key, header_positions
from recs.loader.request import InputError
from recs.loader.sources import Source


@dataclass(frozen=True)
class Constant:
    value: str


Matches = dict[str, int | Constant]


def _mapped(source: Source, name: str, header: Any) -> int | Constant | None:
    if isinstance(header, Mapping):
        if set(header) != {"value"}:
            raise InputError(f"recs_columns: a constant is written {{{name}: {{value: TEXT}}}}.")
        return Constant(str(header["value"]))
    if type(header) is int and not (source.has_header and str(header) in source.headers):
        return header - 1 if 1 <= header <= len(source.headers) else None
    if str(header) in source.headers:
        return source.headers.index(str(header))
    return header_positions(source.headers).get(header_key(header))


def match(source: Source, columns: Sequence[Column], mapping: Mapping[str, Any]) -> Matches:
    """By the user's mapping, and then by name. Columns that are not found are left out."""
    names = [column.name for column in columns]
    for name in mapping.keys() - set(names):
        raise InputError(
            f"recs_columns maps '{name}', which is not one of its columns: {', '.join(names)}."
        )
    found = {name: _mapped(source, name, header) for name, header in mapping.items() if header}
    matches: Matches = {name: place for name, place in found.items() if place is not None}

    positions = header_positions(source.headers) if source.has_header else {}
    for column in (column for column in columns if column.name not in mapping):
        for header in column.headers:
            position = positions.get(header_key(header))
            # Where a product has only a name, that is its id as well.
            may_share = header == column.headers[0] or column.name == "product_name"
            if position is not None and (may_share or position not in matches.values()):
                matches[column.name] = position
                break

    for name, place in matches.items():
        if isinstance(place, int) and source.has_header:
            header = source.headers[place]
            if source.headers.count(header) > 1 and type(mapping.get(name)) is not int:
                raise InputError(
                    f"{source.name} has two columns called '{header}'. "
                    f"Rename the one that is not {name}."
                )
    return matches


def require(
    input: str,
    source: Source,
    matches: Matches,
    required: Collection[str],
    mapping: Mapping[str, Any],
) -> None:
    """Stops unless every required or mapped column was found."""
    wanted = dict.fromkeys([*required, *(name for name in mapping if mapping[name])])
    missing = [name for name in wanted if name not in matches]
    if not missing:
        return
    labels = [
        f"{name} (mapped to '{mapping[name]}')" if mapping.get(name) else name for name in missing
    ]
    if not source.has_header:
        # The first row is somebody's data, and stays out of the log.
        example = json.dumps({input: _likely_positions(source.headers, missing)})
        raise InputError(
            f"{source.name} has no header row. Give the position of {', '.join(missing)} among its "
            f"{len(source.headers)} columns, from 1, such as: recs_columns: {example}"
        )
    hints = []
    if len(source.headers) > len(set(matches.values())):
        example = json.dumps({input: {missing[0]: "YourHeader"}})
        hints.append(f"If one of them holds it, name it like this: recs_columns: {example}")
    if input == "order_lines" and missing == ["ordered_at"]:
        hints.append("If the dates are in another file, give that as recs_orders.")
        hints.append(
            "If there are none, map ordered_at to a constant, such as {value: '2025-01-31'}."
        )
    fault = (
        f"{source.name} has no column for {', '.join(labels)}. "
        f"Columns found: {', '.join(source.headers)}."
    )
    raise InputError("\n".join([fault, *hints]))


def refuse_other_columns(source: Source, matches: Matches, layout: Layout) -> None:
    """In a file of rules, a column that is ignored would widen every rule that uses it."""
    for place, header in enumerate(source.headers if layout.remarks and source.has_header else []):
        if place not in matches.values() and not re.match(layout.remarks, header):
            raise InputError(
                f"{source.name} has a column '{header}' that no rule can use. If it is only a "
                f"remark, call it 'note {header}'. The columns are "
                f"{', '.join(column.name for column in layout.columns)}."
            )


def _likely_positions(cells: list[str], names: list[str]) -> dict[str, int]:
    """For an example: the first date for a date, words for a product, and digits for the rest."""

    def suits(name: str, cell: str) -> bool:
        if DATE.fullmatch(cell) or name.endswith("_at"):
            return bool(DATE.fullmatch(cell)) and name.endswith("_at")
        is_name = any(map(str.isalpha, cell)) and "@" not in cell
        return is_name if name == "product_id" else cell.isdigit()

    positions: dict[str, int] = {}
    for name in sorted(names, key=lambda name: not name.endswith("_at")):
        free = [at for at in range(1, len(cells) + 1) if at not in positions.values()] or [1]
        positions[name] = next((at for at in free if suits(name, cells[at - 1])), free[0])
    return positions
