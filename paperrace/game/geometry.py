"""Points, moves and lines on the grid. Labels such as G5 refer to docs/rules.md."""

from fractions import Fraction
from math import gcd, hypot
from typing import NamedTuple


class Move(NamedTuple):
    """A vector from one grid point to another."""

    across: int
    up: int

    @property
    def length(self) -> float:
        return hypot(self.across, self.up)

    def change_from(self, last: "Move") -> "Move":
        """What must be added to the last move to give this one."""
        return Move(self.across - last.across, self.up - last.up)


REST = Move(0, 0)
# The steps to a point itself and to its eight neighbours, row by row from the lower left.
NINE = tuple(Move(across, up) for up in (-1, 0, 1) for across in (-1, 0, 1))


class Point(NamedTuple):
    """A grid point: x runs across and y up."""

    x: int
    y: int

    def after(self, move: Move) -> "Point":
        """Where a move from this point ends."""
        return Point(self.x + move.across, self.y + move.up)

    def to(self, other: "Point") -> Move:
        """The move from this point to another."""
        return Move(other.x - self.x, other.y - self.y)


class Line(NamedTuple):
    """A segment. On a line to be crossed, `a` is on the driver's left and `b` on the right."""

    a: Point
    b: Point

    @property
    def span(self) -> Move:
        """The vector from `a` to `b`."""
        return self.a.to(self.b)

    @property
    def forward(self) -> Move:
        """The shortest grid step that crosses the line forward at a right angle."""
        across, up = self.span
        steps = gcd(across, up)
        return Move(-up // steps, across // steps)

    def points(self) -> list[Point]:
        """Every grid point on the line, from `a` to `b`."""
        across, up = self.span
        steps = gcd(across, up)
        return [
            Point(self.a.x + across // steps * n, self.a.y + up // steps * n)
            for n in range(steps + 1)
        ]

    def lead(self, point: Point) -> int:
        """How far `point` is beyond the line, times the line's length (G5)."""
        (ax, ay), (bx, by) = self
        return (bx - ax) * (point.y - ay) - (by - ay) * (point.x - ax)

    def crossing(self, origin: Point, end: Point) -> "Crossing | None":
        """How the move from `origin` to `end` crosses the line, if it does (G5)."""
        before, after = self.lead(origin), self.lead(end)
        if (before > 0) == (after > 0):
            return None
        path = Line(origin, end)
        if path.lead(self.a) * path.lead(self.b) >= 0:  # It does not pass between the ends.
            return None
        return Crossing(forward=after > 0, at=Fraction(before, before - after))

    def touch(self, origin: Point, end: Point) -> Fraction | None:
        """The share of a move that is done when it first touches this segment, ends included."""
        before, after = self.lead(origin), self.lead(end)
        if before * after > 0:  # The move stays on one side.
            return None
        if before != after:
            path = Line(origin, end)
            if path.lead(self.a) * path.lead(self.b) > 0:  # It passes outside the ends.
                return None
            return Fraction(before, before - after)
        # Both ends are in line with the segment, so compare places along it.
        across, up = self.span
        low, high, first, last = (x * across + y * up for x, y in (self.a, self.b, origin, end))
        nearest = min(max(first, low), high)
        if nearest == first:
            return Fraction(0)
        if min(first, last) <= nearest <= max(first, last):
            return Fraction(nearest - first, last - first)
        return None


class Crossing(NamedTuple):
    """Which way a move crosses a line, and the share of the move that is done by then."""

    forward: bool
    at: Fraction
