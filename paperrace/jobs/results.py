"""What the jobs give back. The fields of `Sheet` and `Printed` are keys of the JSON output."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from paperrace.file import File, Files
from paperrace.formats.text import folded
from paperrace.messages import Message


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
    crash: str = "out"
    choices: int = 9
    laps: int = 1
    clean_par: list[int | None] | None = None


@dataclass(frozen=True)
class Printed:
    """The files written, their sheets, and anything that the user should hear about."""

    files: list[str]
    sheets: list[Sheet]
    notices: list[str]
    pages: int = 0  # of the pupils' file


@dataclass(frozen=True)
class Output:
    """What a job gives back: its files by role, the values of its JSON, and notes for the user.

    The roles are `output`, `key`, `save_track` and `preview`. A file's name is a suggestion.
    """

    files: Files
    report: dict[str, Any] = field(default_factory=dict)
    notices: Sequence[Message] = ()


def named(stem: str, suffix: str, data: bytes) -> File:
    """The name is one that is safe on any disk and in any header."""
    words = "-".join(word for word in folded(stem).split() if word.isascii())[:50].strip("-")
    return File((words or "racetrack") + suffix, data)
