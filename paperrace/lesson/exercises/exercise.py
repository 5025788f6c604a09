"""What an exercise is: plain values, which a page puts into words and ink."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import copysign
from typing import NamedTuple

from paperrace.game.geometry import Line, Move, Point
from paperrace.game.track import Track
from paperrace.lesson.phrase import Phrase, Value

PART_A, PART_B = 0, 1
WIDEST, TALLEST = 14, 8  # the squares of a picture, so that six fit a page at 4 mm


class Formula(NamedTuple):
    """Mathematics, which reads from left to right in every language. Each `{}` takes a value."""

    text: str
    values: Sequence[Value] = ()
    carries: bool = False  # whether its sum needs a carry, or its difference a borrowing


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


class QuestionPart(NamedTuple):
    """One answer, with the marks that go with it. Each of these earns one.

    The answer. The `method`, which a right answer implies. The `reason`, which must be written.
    """

    answer: Value | Formula
    method: str = ""  # the name of its words, as is the reason
    reason: str = ""
    follows: int | None = None  # the earlier part from whose wrong answer it may follow through

    @property
    def marks(self) -> int:
        return 1 + len([extra for extra in (self.method, self.reason) if extra])

    def unanswered(self) -> "QuestionPart":
        """Return a part that only tells what sort of marks it has."""
        return QuestionPart("", "method" if self.method else "", "reason" if self.reason else "")


@dataclass(frozen=True)
class Exercise:
    """A question with its numbers. The likely `mistake` leads to `wrong`.

    Several parts have words of their own, under the question's key with _a, _b or _c.
    """

    question: Phrase
    parts: Sequence[QuestionPart]
    working: Sequence[Formula | Phrase]
    mistake: str
    wrong: Value | None = None
    picture: Picture | None = None
    kind: str = ""
    topic: str = ""
    calculator: bool = False
    first_step: Sequence[Formula | Phrase] = ()  # which a paper for support has worked

    @property
    def answers(self) -> list[Value | Formula]:
        return [part.answer for part in self.parts]

    @property
    def marks(self) -> int:
        return sum(part.marks for part in self.parts)

    @property
    def has_method_marks(self) -> bool:
        return any(part.method for part in self.parts)

    def unanswered(self) -> "Exercise":
        """Return only what the pupil's page shows."""
        return replace(
            self,
            parts=tuple(part.unanswered() for part in self.parts),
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


def beginning(numbers: Sequence[int]) -> str:
    """Return the first numbers of a row, as in 6, 5, …"""
    return unbreakable(", ".join([*map(str, numbers), "…"]))


def counted_across(move: Move) -> Phrase:
    """Return the first step in reading a drawn move."""
    way = "right" if move.across > 0 else "left"
    return say("step_across", far=Phrase(f"direction.{way}", {"n": abs(move.across)}))


def added(numbers: Sequence[int], label: str = "") -> Formula:
    """Return a sum with its result, as in 2 + 3 − 1 = 4."""
    terms = " + ".join(map(str, numbers)).replace("+ -", "− ").replace("-", "−")
    carries = False
    if len(numbers) == 2:
        units = sum(copysign(abs(number) % 10, number) for number in numbers)
        carries = abs(units) >= 10 or units * sum(numbers) < 0
    return Formula(f"{label}{terms} = {{}}", (sum(numbers),), carries)


def by_parts(*pairs: tuple[int, int]) -> list[Formula]:
    """Return a sum of points and moves, worked across and then up."""
    return [added([x for x, _ in pairs], "x: "), added([y for _, y in pairs], "y: ")]
