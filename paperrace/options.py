"""One value that describes a sheet, checked in one place for every front end."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import isfinite

from paperrace.errors import OptionError
from paperrace.paper import PAPERS

FilePath = str | os.PathLike[str]

RULES = ("classic", "vector")
GRADES = ("easy", "medium", "hard")
RISING = "rising"
USUAL_RULES = RULES[0]
STYLES = ("grey", "photocopy", "colour")
NOTATIONS = ("pair", "column")
PLAYERS, WIDTHS, SQUARES = (1, 8), (3, 9), (4, 10)
USUAL_PLAYERS, USUAL_WIDTH, USUAL_SQUARE, USUAL_GRADE = 4, 5, 5.0, "medium"
MOST_SHEETS = 10_000
LONGEST_TITLE = 200

_SPELLINGS = {"gray": "grey", "color": "colour"}
_UNITS = {"": "1", "mm": "1", "cm": "10", "in": "25.4", "inch": "25.4", '"': "25.4"}


@dataclass(frozen=True, kw_only=True)
class Options:
    """The options of `paperrace make`, under the same names. None leaves a choice open."""

    players: int | None = None
    width: int | None = None
    rules: str | None = None
    difficulty: str | None = None
    minutes: float | None = None
    seed: str | None = None
    track: FilePath | None = None
    sheet: int | None = None
    paper: str | None = None
    square: float | str | None = None
    style: str = "grey"
    lang: str = "en"
    notation: str = "pair"
    template: FilePath | None = None
    title: str | None = None
    font: FilePath | None = None
    key: bool | None = None
    log: bool = False
    exercises: bool = False

    def __post_init__(self) -> None:
        from paperrace.language import languages  # here, to keep --help quick

        for name, limits in (("players", PLAYERS), ("width", WIDTHS), ("sheet", (1, MOST_SHEETS))):
            if (number := getattr(self, name)) is not None:
                check_range(name, number, *limits)
        for name in ("style", "lang", "notation"):
            if getattr(self, name) is None:
                object.__setattr__(self, name, getattr(Options, name))
        for name, choices in (
            ("rules", RULES),
            ("difficulty", (*GRADES, RISING)),
            ("paper", PAPERS),
            ("style", STYLES),
            ("lang", languages()),
            ("notation", NOTATIONS),
        ):
            if (word := getattr(self, name)) is not None:
                object.__setattr__(self, name, _chosen(name, word, choices))
        if self.square is not None:
            object.__setattr__(self, "square", millimetres(self.square))
        for name in ("seed", "title"):
            if (text := getattr(self, name)) is not None:
                object.__setattr__(self, name, str(text))
        if self.minutes is not None and not (
            isinstance(self.minutes, int | float) and isfinite(self.minutes) and self.minutes > 0
        ):
            raise OptionError(f"--minutes must be a number above 0, not {self.minutes}.")
        if self.title is not None and len(self.title) > LONGEST_TITLE:
            raise OptionError(f"--title may have at most {LONGEST_TITLE} characters. Shorten it.")
        if self.sheet is not None and self.track is None:
            raise OptionError("--sheet picks a sheet of a PDF. Name that PDF with --track.")


def check_range(name: str, number: object, low: int, high: int) -> None:
    if type(number) is not int or not low <= number <= high:
        raise OptionError(f"--{name} must be a whole number from {low} to {high:,}, not {number}.")


def _chosen(name: str, word: object, choices: Iterable[str]) -> str:
    plain = str(word).strip().lower()
    if (plain := _SPELLINGS.get(plain, plain)) not in choices:
        raise OptionError(f"--{name} must be one of {', '.join(choices)}; not {word!r}.")
    return plain


def millimetres(square: float | str) -> float:
    """The side of a square, from 5, "5mm", "0.5cm", "0,5cm" or "1/4in"."""
    text = str(square).strip().lower().replace(",", ".")
    found = re.fullmatch(r"(\d{1,9}/[1-9]\d{0,8}|\d{0,9}\.?\d{1,20})\s*(\D*)", text, re.ASCII)
    if not found or found[2] not in _UNITS:
        raise OptionError(
            f"--square must be a length such as 5, 5mm, 0.5cm or 1/4in, not {square!r}."
        )
    length = float(Fraction(found[1]) * Fraction(_UNITS[found[2]]))
    if not SQUARES[0] <= length <= SQUARES[1]:
        raise OptionError(
            f"--square must be from {SQUARES[0]} to {SQUARES[1]} mm, not {length:g} mm."
        )
    return round(length, 3)
