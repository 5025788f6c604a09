"""What `make` and `pack` give back. The fields are the keys of their JSON output."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Sheet:
    """One group's sheet. `page` counts from 1, and `track` is the content of a track file."""

    page: int
    seed: str | None
    remake: str
    rules: str
    difficulty: str
    par: list[int]
    minutes: int
    names: list[str]
    track: dict[str, Any]


@dataclass(frozen=True)
class Printed:
    """The files written, their sheets, and anything that the user should hear about."""

    files: list[str]
    sheets: list[Sheet]
    notices: list[str]
