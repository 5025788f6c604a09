"""What the jobs give back. The fields of `Sheet` and `Printed` are keys of the JSON output."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any, NamedTuple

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
    exercises: list[dict[str, Any]] = field(default_factory=list)
    group: str | None = None


@dataclass(frozen=True)
class Printed:
    """The files written, their sheets, and anything that the user should hear about."""

    files: list[str]
    sheets: list[Sheet]
    notices: list[str]
    pages: int = 0  # of the pupils' file
    pieces: int = 0  # of paper, that those take
    key_pages: int = 0
    budget: list[str] = field(default_factory=list)  # the same in words, with how to print
    puzzles: list[dict[str, Any]] = field(default_factory=list)


@dataclass(frozen=True)
class Output:
    """What a job gives back: its files by role, the values of its JSON, and notes for the user.

    The roles are `output`, `key`, `save_track`, `seating` and `preview`. A name is a suggestion.
    """

    files: Files
    report: dict[str, Any] = field(default_factory=dict)
    notices: Sequence[Message] = ()


class Progress(NamedTuple):
    done: int
    total: int


Steps = Generator[Progress | Output, None, None]  # A long job's progress, and then its output.


def outcome(steps: Steps, progress: Callable[[int, int], None] | None = None) -> Output:
    with closing(steps):
        while not isinstance(step := next(steps), Output):
            if progress:
                progress(*step)
    return step


def named(stem: str, suffix: str, data: bytes) -> File:
    """The name is one that is safe on any disk and in any header."""
    words = "-".join(word for word in folded(stem).split() if word.isascii())[:50].strip("-")
    return File((words or "racetrack") + suffix, data)
