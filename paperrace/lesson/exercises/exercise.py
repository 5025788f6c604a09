"""What an exercise is: plain values, which a page puts into words and ink."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from paperrace.game.geometry import Line, Point
from paperrace.game.track import Track
from paperrace.lesson.phrase import Phrase, Value

WIDEST, TALLEST = 14, 8  # the squares of a picture, so that six fit a page at 4 mm


class Formula(NamedTuple):
    """Mathematics, which reads from left to right in every language. Each `{}` takes a value."""

    text: str
    values: Sequence[Value] = ()


class Drawing(NamedTuple):
    """What is drawn on a picture's grid."""

    arrows: Sequence[Line] = ()
    numbered: bool = False  # whether the arrows have numbers
    spots: Sequence[Point] = ()
    lettered: Sequence[Point] = ()
    rings: Sequence[Point] = ()
    crosses: Sequence[Point] = ()
    dashed: Sequence[Point] = ()
    line: Sequence[Point] = ()
    bars: Sequence[Point] = ()  # their top right corners; each is a square wide


class Picture(NamedTuple):
    """The grid from `low` to `high`, with what the pupil is `given` and what the key adds."""

    low: Point
    high: Point
    given: Drawing = Drawing()
    solved: Drawing = Drawing()
    axes: str = ""  # "plane", "bars" or "time", if it has any
    step: int = 1  # what a square counts for on the upright axis
    road: Track | None = None  # that lies under the grid


@dataclass(frozen=True)
class Exercise:
    """A question, with a short answer for each part. The likely `mistake` leads to `wrong`."""

    question: Phrase
    answers: Sequence[Value | Formula]
    working: Sequence[Formula | Phrase]
    mistake: str
    wrong: Value | None = None
    picture: Picture | None = None
    kind: str = ""
    topic: str = ""
    marks: int = 0

    def unanswered(self) -> "Exercise":
        """Return only what the pupil's page shows."""
        return replace(
            self,
            answers=("",) * len(self.answers),
            working=(),
            mistake="",
            wrong=None,
            picture=self.picture._replace(solved=Drawing()) if self.picture else None,
        )


def say(name: str, **values: Value | Phrase) -> Phrase:
    """Return the phrase of this name in `exercises.toml`."""
    return Phrase(f"exercises.{name}", values)


def formula(text: str, *values: Value) -> Formula:
    return Formula(text, values)


def unbreakable(text: str) -> str:
    """Return the text with spaces at which no line breaks."""
    return text.replace(" ", "\u00a0")


def added(numbers: Sequence[int], label: str = "") -> Formula:
    """Return a sum with its result, as in 2 + 3 − 1 = 4."""
    terms = " + ".join(map(str, numbers)).replace("+ -", "− ").replace("-", "−")
    return formula(f"{label}{terms} = {{}}", sum(numbers))


def by_parts(*pairs: tuple[int, int]) -> list[Formula]:
    """Return a sum of points and moves, worked across and then up."""
    return [added([x for x, _ in pairs], "x: "), added([y for _, y in pairs], "y: ")]
