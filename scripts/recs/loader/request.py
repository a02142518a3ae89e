"""What the loader is asked to read, and how it refuses."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


class InputError(Exception):
    """An input cannot be read. The message names the cause and what to change."""


@dataclass(frozen=True)
class Request:
    """The settings, named as the vars are without their prefix."""

    locations: Mapping[str, str]
    columns: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    order_format: str = "lines"
    event_format: str = "events"
    date_format: str = ""
    decimal_mark: str = ""
    encoding: str = ""
    today: str = "2000-01-01"
    hash_key: str = field(default="", repr=False)
