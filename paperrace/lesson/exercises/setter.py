"""Chance numbers, moves and drives that suit an age and keep to the rules."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from paperrace.chance import Chance
from paperrace.game.driving import Game, moves_after
from paperrace.game.geometry import REST, Line, Move, Point
from paperrace.lesson.exercises.exercise import TALLEST, WIDEST, Drawing, Picture

ORIGIN = Point(0, 0)


@dataclass(frozen=True)
class Setter:
    game: Game
    chance: Chance
    young: bool

    @property
    def most(self) -> int:
        """The most by which a straight move can grow or shrink."""
        return self.game.rules.most_change

    @property
    def plane(self) -> tuple[Point, Point]:
        """The corners of a grid of coordinates, with none negative for the young."""
        low = ORIGIN if self.young else Point(-6, -TALLEST // 2)
        return low, low.after(Move(12, TALLEST))

    def number(self, low: int, high: int) -> int:
        return low + self.chance.below(high - low + 1)

    def point(self) -> Point:
        low, high = self.plane
        return Point(self.number(low.x + 1, high.x - 1), self.number(low.y + 1, high.y - 1))

    def move(self, most: int) -> Move:
        """A slanting one."""
        return Move(*(self.number(1, most) * self.chance.pick((1, -1)) for _ in "xy"))

    def change(self) -> Move:
        return self.chance.pick([change for change in self.game.rules.changes if change != REST])

    def drive(self, count: int, most: int = 4) -> list[Move]:
        """Legal moves in a row, each unlike the last and long enough to carry a number."""
        moves = [self.move(most)]
        while len(moves) < count:
            offered = moves_after(moves[-1], self.game.rules.changes)
            moves.append(self.chance.pick([m for m in offered if m.length >= 2 and m != moves[-1]]))
        return moves

    def speeds(self, count: int, top: int) -> list[int]:
        """Legal moves in a row along a straight, from rest."""
        speeds = [1]
        while len(speeds) < count:
            step = self.chance.pick((1, 1, 1, 0, -1, -1)) * self.number(1, self.most)
            speeds.append(min(max(speeds[-1] + step, 1), top))
        return speeds


def trail(start: Point, moves: Iterable[Move]) -> list[Point]:
    return list(accumulate(moves, Point.after, initial=start))


def arrows_along(points: Sequence[Point]) -> list[Line]:
    return [Line(*pair) for pair in pairwise(points)]


def times(factor: int, move: Move) -> Move:
    return Move(factor * move.across, factor * move.up)


def total(moves: Iterable[Move]) -> Move:
    return Move(*trail(ORIGIN, moves)[-1])


def window(points: Sequence[Point]) -> tuple[Point, Point] | None:
    """The corners of a picture with a margin round the points, if one can hold them."""
    xs, ys = zip(*points, strict=True)
    width, height = max(max(xs) - min(xs) + 2, 10), max(max(ys) - min(ys) + 2, 6)
    low = Point((min(xs) + max(xs) - width + 1) // 2, (min(ys) + max(ys) - height + 1) // 2)
    return (low, low.after(Move(width, height))) if width <= WIDEST and height <= TALLEST else None


def pictured(moves: Sequence[Move]) -> Picture | None:
    """Numbered arrows, unless they are too short, too long or too tangled to read."""
    points = trail(ORIGIN, moves)
    ahead = all(a.across * b.across + a.up * b.up > 0 for a, b in pairwise(moves))
    if not ahead or min(move.length for move in moves) < 2 or not (corners := window(points)):
        return None
    return Picture(*corners, Drawing(arrows_along(points), numbered=len(moves) > 1))
