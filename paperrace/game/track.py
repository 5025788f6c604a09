"""A track: walls, lines and start points on a board."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from operator import or_

from paperrace.game.geometry import Line, Point

Ring = tuple[Point, ...]
# Outlines of ink, of which one within another is a hole. In tenths of a mm, across and down.
Handwriting = tuple[tuple[tuple[int, int], ...], ...]
MOST_CHECKPOINTS = 50
NEAR = 12  # squares


@dataclass(frozen=True)
class Track:
    """The content of a track file."""

    size: tuple[int, int]
    outer: Ring
    holes: tuple[Ring, ...]
    start: Line
    finish: Line
    starts: tuple[Point, ...]
    checkpoints: tuple[Line, ...] = ()
    name: str = ""
    oil: frozenset[Point] = frozenset()  # H4
    gated: bool = False  # H5
    handwriting: Handwriting = ()  # its designer's title

    @property
    def rings(self) -> tuple[Ring, ...]:
        return (self.outer, *self.holes)

    @cached_property
    def walls(self) -> tuple[Line, ...]:
        return tuple(Line(ring[n - 1], ring[n]) for ring in self.rings for n in range(len(ring)))

    @cached_property
    def road(self) -> tuple[int, ...]:
        """One number for each row, whose bit x is set where (x, row) is road (G2)."""
        rows = [0] * (self.size[1] + 1)
        on_wall = rows.copy()
        for (x, low), (end, high) in self.walls:
            if low > high or (low == high and x > end):
                x, low, end, high = end, high, x, low
            on_wall[high] |= 1 << end if low < high else (2 << end) - (1 << x)
            for y in range(low, high):
                steps, remainder = divmod((end - x) * (y - low), high - low)
                # Even-odd rule: each wall swaps road and grass for the rest of the row.
                rows[y] ^= -2 << (x + steps)
                if not remainder:
                    on_wall[y] |= 1 << (x + steps)
        return tuple(row & ~wall for row, wall in zip(rows, on_wall, strict=True))

    @cached_property
    def _walls_by_place(self) -> list[tuple[list[int], list[int]]]:
        """For each axis and coordinate, as bits: the walls that have begun, and those now past."""
        tables = []
        for axis, side in enumerate(self.size):
            begun, past = [0] * (side + 2), [0] * (side + 2)
            for n, (a, b) in enumerate(self.walls):
                low, high = sorted((a[axis], b[axis]))
                begun[low] |= 1 << n
                past[high + 1] |= 1 << n
            tables.append((list(accumulate(begun, or_)), list(accumulate(past, or_))))
        return tables

    def walls_near(self, one: Point, other: Point) -> Iterator[Line]:
        """The walls whose boxes meet the box between two points."""
        near = -1
        for (begun, past), low, high in zip(self._walls_by_place, one, other, strict=True):
            if low > high:
                low, high = high, low
            last = len(begun) - 1
            near &= begun[min(max(high, 0), last)] & ~past[min(max(low, 0), last)]
        while near:
            n = near.bit_length() - 1
            near ^= 1 << n
            yield self.walls[n]

    @property
    def is_circuit(self) -> bool:
        """Whether it ends about where it began, and does not run from A to B."""
        return bool(self.holes) and min(self.start.a.to(end).length for end in self.finish) <= NEAR

    def turned(self) -> "Track":
        """A quarter turn to the left, which changes no par."""
        columns, rows = self.size

        def turn(points: Iterable[Point]) -> Ring:
            return tuple(Point(rows - y, x) for x, y in points)

        start, finish, *gates = (
            Line(*turn(own)) for own in (self.start, self.finish, *self.checkpoints)
        )
        outer, *holes = map(turn, self.rings)
        return replace(
            self,
            size=(rows, columns),
            outer=outer,
            holes=tuple(holes),
            start=start,
            finish=finish,
            starts=turn(self.starts),
            checkpoints=tuple(gates),
            oil=frozenset(turn(self.oil)),
        )

    def on_board(self, point: Point) -> bool:
        return 0 <= point.x <= self.size[0] and 0 <= point.y <= self.size[1]

    def on_road(self, point: Point) -> bool:
        return self.on_board(point) and bool(self.road[point.y] >> point.x & 1)

    def first_touch(self, origin: Point, end: Point) -> Fraction | None:
        """The share of a move that is done when it first touches a wall, if it does."""
        touches = [wall.touch(origin, end) for wall in self.walls_near(origin, end)]
        return min([share for share in touches if share is not None], default=None)
