"""What an exercise is, and what it may be made from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from paperrace.chance import Chance
from paperrace.game.driving import Car
from paperrace.game.geometry import REST, Line, Move, Point
from paperrace.game.race import Lap, Result, moves_of
from paperrace.lesson.phrase import Phrase, Value
from paperrace.solver.search import Solver


class Drawing(NamedTuple):
    """What is drawn on a picture of the track. A tag is a number at or beside an arrow."""

    arrows: Sequence[Line] = ()
    spots: Sequence[Point] = ()
    rings: Sequence[Point] = ()
    crosses: Sequence[Point] = ()
    dashed: Sequence[Point] = ()
    tails_tagged: Sequence[Line] = ()
    sides_tagged: Sequence[Line] = ()


@dataclass(frozen=True)
class Exercise:
    """The picture takes in all of `shown`. Of a table's rows, pupils get the first two cells."""

    question: Phrase
    shown: Sequence[Point]
    given: Drawing
    solved: Drawing = field(default_factory=Drawing)
    answer: Sequence[Value | Phrase] = ()
    table: Mapping[str, Sequence[Value]] = field(default_factory=dict)
    axes: bool = False
    margin: int = 1
    for_young: bool = True  # whether it does without negative numbers and square roots


class Material:
    """The parts of a lap that are worth asking about."""

    def __init__(self, solver: Solver, lap: Result) -> None:
        self.solver, self.game, self.chance = solver, solver.game, Chance(lap.points)
        game = self.game
        self.cars = [c for c in lap.trail[1:-1] if game.surface(c) == "road" and c.last != REST]
        self.fastest = sorted(map(arrow_of, self.cars), key=lambda arrow: -arrow.span.length)
        stretches = [
            points
            for n in range(lap.turns - 4)
            if all(map(game.track.on_road, points := lap.points[n : n + 5]))
            and len(set(points)) == 5
        ]
        stretches = sorted(self.chance.shuffled(stretches), key=_dullness)
        others = [points for points in stretches if not set(points) & set(stretches[0])]
        # Two stretches of four moves, apart if that can be.
        self.first, self.second = (
            (stretches[0], (others or stretches)[0]) if stretches else ((), ())
        )


def _dullness(points: Lap) -> tuple[int, int]:
    """Moves are worth reading if they differ, and are long enough to carry a number."""
    moves = moves_of(points)
    return -len(set(moves)), sum(move.length < 2 for move in moves)


def arrow_of(car: Car) -> Line:
    across, up = car.last or REST
    return Line(car.point.after(Move(-across, -up)), car.point)


def arrows_along(points: Sequence[Point]) -> list[Line]:
    return [Line(*pair) for pair in pairwise(points)]
