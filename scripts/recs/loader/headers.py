"""Finds the header and the separator of a delimited file. DuckDB's own sniffer would take a padded
title for the header."""

import csv
import re
from collections import defaultdict
from dataclasses import dataclass

from recs.loader.layouts import header_positions

SEPARATORS = (",", ";", "\t", "|")
DATE = re.compile(r"[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{2,4}([ T,].*)?")


@dataclass(frozen=True)
class Shape:
    separator: str
    headers: tuple[str, ...]
    skip: int
    """The lines before the header, or before the first row where there is none."""
    has_header: bool
    known_count: int


def split(line: str, separator: str) -> list[str]:
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]


def is_data(cells: list[str]) -> bool:
    return any(DATE.fullmatch(cell) or re.fullmatch(r"\S+@\S+\.\w+", cell) for cell in cells)


def find_shape(lines: list[str], known: set[str], is_by_position: bool = False) -> Shape | None:
    """The line and separator that name most known columns, and else the first of several cells."""
    best, best_score = None, (0, 0)
    for skip, line in enumerate(lines):
        for separator in SEPARATORS:
            cells = split(line, separator)
            found = {at for key, at in header_positions(cells).items() if key in known}
            # A product may be called "Item", so one known word in a row of data is no header.
            known_count = 0 if is_data(cells) else len(found)
            score = (known_count, min(sum(map(bool, cells)), 3))
            if score > best_score:
                has_header = bool(known_count) or not (is_by_position or is_data(cells))
                best = Shape(separator, tuple(cells), skip, has_header, known_count)
                best_score = score
    return best


def holds_baskets(lines: list[str], separator: str) -> bool:
    """Whether each row is a basket: all words, and the same ones in different columns."""
    rows = [split(line, separator) for line in lines]
    columns = defaultdict(set)
    for row in rows:
        for position, cell in enumerate(row):
            if cell:
                columns[cell].add(position)
    are_words = all(any(map(str.isalpha, cell)) and not is_data([cell]) for cell in columns)
    return are_words and sum(len(positions) > 1 for positions in columns.values()) >= 2


def label_count(header: list[str]) -> int | None:
    """In a header of numbered items, the columns before them: none, or one such as a count."""
    return next((count for count in (0, 1) if is_numbered(header[count:])), None)


def is_numbered(cells: list[str]) -> bool:
    """Whether a row is a header such as "Item 1, Item 2, Item 3"."""
    # Ids count up too: a first row of 1,2 or P1,P2 is data.
    is_labelled = all(
        re.fullmatch(r"(?i)(item|product|artikel)[\W_]*[0-9]+", cell) for cell in cells
    )
    numbers = [int(digits) for cell in cells for digits in re.findall(r"[0-9]+$", cell)]
    counting = (list(range(first, first + len(cells))) for first in (0, 1))
    return len(cells) > 1 and is_labelled and numbers in counting
