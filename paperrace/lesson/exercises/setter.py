"""Chance numbers, moves and drives that suit an age and keep to the rules."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from math import ceil

from paperrace.chance import Chance
from paperrace.game.driving import moves_after
from paperrace.game.geometry import REST, Line, Move, Point
from paperrace.game.rules import Rules
from paperrace.language import band_of
from paperrace.lesson.exercises.exercise import TALLEST, WIDEST, Drawing, Picture
from paperrace.options import GRADES

Ends = tuple[int, int]
ORIGIN = Point(0, 0)
SUPPORT, CORE, EXTENSION = GRADES
_GROWTH = {SUPPORT: 0.6, CORE: 1, EXTENSION: 1.6}  # of the numbers that make a question hard


@dataclass(frozen=True)
class Setter:
    """Picks the numbers of one version of an exercise.

    `shared` gives every version the same stream, so what it picks is the same for all. It must
    therefore be asked the same things in the same order, whatever `chance` has picked.
    """

    rules: Rules
    age: int
    chance: Chance
    shared: Chance
    level: str = CORE

    @property
    def young(self) -> bool:
        return band_of(self.age) == band_of(7)

    @property
    def older(self) -> bool:
        return band_of(self.age) == band_of(15)

    @property
    def most_change(self) -> int:
        """The most by which a straight move can grow or shrink."""
        return self.rules.most_change

    @property
    def plane(self) -> tuple[Point, Point]:
        """The corners of a grid of coordinates, with none negative for the young or for support."""
        low = ORIGIN if self.young or self.level == SUPPORT else Point(-6, -TALLEST // 2)
        return low, low.after(Move(12, TALLEST))

    def number(self, low: int, high: int) -> int:
        """Pick a whole number, ends included."""
        return low + self.chance.below(high - low + 1)

    def scaled(self, number: int) -> int:
        """Return a number that is smaller for support, and larger for extension."""
        return ceil(number * _GROWTH[self.level])

    def size(self, low: int, high: int) -> int:
        """Pick a number that makes a question harder as it grows. The ends are those for core."""
        return self.number(self.scaled(low), self.scaled(high))

    def for_level(self, support: Ends, core: Ends, extension: Ends) -> Ends:
        """Return the ends of a range that cannot simply be scaled."""
        return {SUPPORT: support, CORE: core, EXTENSION: extension}[self.level]

    def shared_number(self, low: int, high: int) -> int:
        """Pick a whole number that every version has."""
        return low + self.shared.below(high - low + 1)

    def point(self) -> Point:
        """Pick a point inside the `plane` and off its axes, in the same quadrant for all."""
        _, high = self.plane
        if self.level == SUPPORT:
            return Point(self.number(1, 5), self.number(1, 4))
        if self.young:
            least = 3 if self.level == EXTENSION else 1
            return Point(self.number(least, 9), self.number(least, high.y - 1))
        across, up = self.signs()
        return Point(across * self.number(1, high.x - 1), up * self.number(1, high.y - 1))

    def signs(self) -> Move:
        """Pick a diagonal step that every version has. Support has no minus; extension does."""
        if self.level == SUPPORT:
            return Move(1, 1)
        if self.level == EXTENSION:
            return self.shared.pick((Move(1, -1), Move(-1, 1), Move(-1, -1)))
        return Move(self.shared.pick((1, -1)), self.shared.pick((1, -1)))

    def slanting_move(self, most: int, least: int = 1) -> Move:
        """Pick a move of so many squares along each axis, with the same signs for all."""
        return self._slanting_move(self.scaled(least), self.scaled(most))

    def drawn_move(self, most: int) -> Move:
        """Pick the first of several moves in one picture, which has no room for longer ones."""
        return self._slanting_move(1, min(self.scaled(most), most))

    def _slanting_move(self, least: int, most: int) -> Move:
        across, up = self.signs()
        most = max(most, 3)  # Fewer would give too few versions.
        return Move(across * self.number(least, most), up * self.number(least, most))

    def change(self) -> Move:
        """Pick a legal change that is not nought, and that every version has."""
        changes = [change for change in self.rules.changes if change != REST]
        if self.level == SUPPORT:
            changes = [change for change in changes if min(change) >= 0]
        return self.shared.pick(changes)

    def drive(self, count: int, most: int = 4) -> list[Move]:
        """Pick legal moves in a row, each unlike the last and long enough to carry a number."""
        moves = [self.drawn_move(most)]
        while len(moves) < count:
            offered = moves_after(moves[-1], self.rules.changes)
            suitable = [move for move in offered if move.length >= 2 and move != moves[-1]]
            moves.append(self.chance.pick(suitable))
        return moves

    def speeds(self, count: int, top: int) -> list[int]:
        """Pick the lengths of legal moves in a row along a straight, from rest."""
        speeds = [1]
        while len(speeds) < count:
            step = self.chance.pick((1, 1, 1, 0, -1, -1)) * self.number(1, self.most_change)
            speeds.append(min(max(speeds[-1] + step, 1), top))
        return speeds


def trail(start: Point, moves: Iterable[Move]) -> list[Point]:
    """Return the start, and the point after each move."""
    return list(accumulate(moves, Point.after, initial=start))


def arrows_along(points: Sequence[Point]) -> list[Line]:
    return [Line(*pair) for pair in pairwise(points)]


def times(factor: int, move: Move) -> Move:
    return Move(factor * move.across, factor * move.up)


def total(moves: Iterable[Move]) -> Move:
    """Return the sum of the moves."""
    return Move(*trail(ORIGIN, moves)[-1])


def window(points: Sequence[Point]) -> tuple[Point, Point] | None:
    """Return the corners of a picture with a margin round the points, if one can hold them."""
    xs, ys = zip(*points, strict=True)
    width = max(max(xs) - min(xs) + 2, 10)
    height = max(max(ys) - min(ys) + 2, 6)
    if width > WIDEST or height > TALLEST:
        return None
    low = Point((min(xs) + max(xs) - width + 1) // 2, (min(ys) + max(ys) - height + 1) // 2)
    return low, low.after(Move(width, height))


def pictured(moves: Sequence[Move], room_for: Sequence[Point] = ()) -> Picture | None:
    """Return numbered arrows, unless they are too short, too long or too tangled to read."""
    points = trail(ORIGIN, moves)
    turns_sharply = any(
        last.across * move.across + last.up * move.up <= 0 for last, move in pairwise(moves)
    )
    if turns_sharply or min(move.length for move in moves) < 2:
        return None
    corners = window([*points, *room_for])
    if not corners:
        return None
    return Picture(*corners, Drawing(arrows_along(points), numbered=len(moves) > 1))
