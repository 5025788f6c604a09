"""What the Python API returns. The fields of each class are keys of the JSON output."""

from dataclasses import dataclass, field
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
    crash: str = "out"
    choices: int = 9
    laps: int = 1
    clean_par: list[int | None] | None = None
    exercises: list[dict[str, Any]] = field(default_factory=list)
    group: str | None = None
    code: str = ""  # on its paper, and beside its answers in the teacher's file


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
    exercises: list[dict[str, Any]] = field(default_factory=list)  # of a unit, with its test


@dataclass(frozen=True)
class LeagueRound(Printed):
    """A league's round, whose `sheets` are its heats. After the last, `round` is None."""

    round: int | None = None
    rounds: int = 0  # in all
    standings: list[dict[str, Any]] = field(default_factory=list)  # the best first


@dataclass(frozen=True)
class Marks:
    """The files written for a class's marks, with its pupils and its questions."""

    files: list[str]
    notices: list[str]
    pupils: list[dict[str, Any]]
    questions: list[dict[str, Any]]


@dataclass(frozen=True)
class Imported:
    """One drawing's `track` and its facts, or a pack's `sheets` and the drawings that `failed`."""

    files: list[str]
    notices: list[str]
    track: dict[str, Any] | None = None
    rules: str | None = None
    difficulty: str | None = None
    par: list[int] = field(default_factory=list)
    clean_par: list[int | None] | None = None
    minutes: int | None = None
    flaws: list[dict[str, Any]] = field(default_factory=list)
    sheets: list[Sheet] = field(default_factory=list)
    failed: list[dict[str, Any]] = field(default_factory=list)


@dataclass(frozen=True)
class Solution:
    """A fastest lap from each start point of a track, and a race that all cars finish."""

    notices: list[str]
    name: str
    rules: str
    laps: list[dict[str, Any]]
    clean_par: list[int | None] | None
    race: list[list[list[int]]] | None


@dataclass(frozen=True)
class Verdict:
    """What each car did, in the order of the moves file. `order` ranks them by their indices."""

    files: list[str]
    notices: list[str]
    rules: str
    classification: list[dict[str, Any]]
    order: list[int]
    restart: bool
    outcome: list[str]
