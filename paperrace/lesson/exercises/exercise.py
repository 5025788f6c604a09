"""What an exercise is: plain values, which a page puts into words and ink."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from paperrace.game.geometry import Line, Point
from paperrace.lesson.phrase import Phrase, Value

WIDEST, TALLEST = 14, 8  # the squares of a picture, so that six fit a page at 4 mm


class Formula(NamedTuple):
    """Mathematics, which reads from left to right in every language. Each `{}` takes a value."""

    text: str
    values: Sequence[Value] = ()


class Drawing(NamedTuple):
    """A bar is the square's width to the left of its point. Numbers go beside `arrows`."""

    arrows: Sequence[Line] = ()
    numbered: bool = False
    spots: Sequence[Point] = ()
    lettered: Sequence[Point] = ()
    rings: Sequence[Point] = ()
    crosses: Sequence[Point] = ()
    dashed: Sequence[Point] = ()
    line: Sequence[Point] = ()
    bars: Sequence[Point] = ()


class Picture(NamedTuple):
    """The grid from `low` to `high`. `axes` is the key of their names; a square is `step` high."""

    low: Point
    high: Point
    given: Drawing = Drawing()
    solved: Drawing = Drawing()
    axes: str = ""
    step: int = 1
    on_track: bool = False


@dataclass(frozen=True)
class Exercise:
    """One short answer for each part. `wrong` is what the likely `mistake` leads to."""

    question: Phrase
    answers: Sequence[Value | Formula]
    working: Sequence[Formula | Phrase]
    mistake: str
    wrong: Value | None = None
    picture: Picture | None = None
    kind: str = ""
    topic: str = ""
    marks: int = 0


def say(name: str, **values: Value | Phrase) -> Phrase:
    return Phrase(f"exercises.{name}", values)


def formula(text: str, *values: Value) -> Formula:
    return Formula(text, values)


def tied(text: str) -> str:
    """So that no line breaks within it."""
    return text.replace(" ", "\u00a0")


def terms(numbers: Sequence[int]) -> str:
    """As in 2 + 3 − 1."""
    return " + ".join(map(str, numbers)).replace("+ -", "− ").replace("-", "−")


def added(numbers: Sequence[int], name: str = "") -> Formula:
    return formula(f"{name}{terms(numbers)} = {{}}", sum(numbers))


def by_parts(*pairs: tuple[int, int]) -> list[Formula]:
    """A sum of points and moves, worked across and then up."""
    return [added([pair[n] for pair in pairs], f"{name}: ") for n, name in enumerate("xy")]
