"""A track: walls, lines and start points on a board."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from operator import or_

from paperrace.game.geometry import Line, Point

Ring = tuple[Point, ...]  # the corners of a closed wall
# Outlines of ink, of which one within another is a hole. In tenths of a mm, across and down.
Handwriting = tuple[tuple[tuple[int, int], ...], ...]
_ALL_TO_THE_RIGHT = ~1  # in a row of bits, every point after the first
MOST_CHECKPOINTS = 50
CIRCUIT_GAP = 12  # the most squares between the start and the finish of a circuit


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
        for (x0, y0), (x1, y1) in self.walls:
            if y0 == y1:
                on_wall[y0] |= (2 << max(x0, x1)) - (1 << min(x0, x1))  # all from end to end
                continue
            if y0 > y1:
                x0, y0, x1, y1 = x1, y1, x0, y0
            on_wall[y1] |= 1 << x1
            for y in range(y0, y1):
                across, remainder = divmod((x1 - x0) * (y - y0), y1 - y0)
                # Even-odd rule: each wall swaps road and grass for the rest of the row.
                rows[y] ^= _ALL_TO_THE_RIGHT << (x0 + across)
                if remainder == 0:
                    on_wall[y] |= 1 << (x0 + across)
        return tuple(row & ~wall for row, wall in zip(rows, on_wall, strict=True))

    @cached_property
    def _walls_by_place(self) -> list[tuple[list[int], list[int]]]:
        """For each axis and coordinate, as bits: the walls that have begun, and those now past."""
        tables = []
        for axis, side in enumerate(self.size):
            begun = [0] * (side + 2)
            past = [0] * (side + 2)
            for n, wall in enumerate(self.walls):
                low, high = sorted((wall.a[axis], wall.b[axis]))
                begun[low] |= 1 << n
                past[high + 1] |= 1 << n
            tables.append((list(accumulate(begun, or_)), list(accumulate(past, or_))))
        return tables

    def walls_near(self, one: Point, other: Point) -> Iterator[Line]:
        """The walls whose boxes meet the box between two points."""
        near = ~0  # one bit for each wall, and all are set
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
        gap = min(self.start.a.to(end).length for end in self.finish)
        return bool(self.holes) and gap <= CIRCUIT_GAP

    def turned(self) -> "Track":
        """The track after a quarter turn to the left, which changes no par."""
        columns, rows = self.size

        def turn(points: Iterable[Point]) -> Ring:
            return tuple(Point(rows - y, x) for x, y in points)

        return replace(
            self,
            size=(rows, columns),
            outer=turn(self.outer),
            holes=tuple(turn(hole) for hole in self.holes),
            start=Line(*turn(self.start)),
            finish=Line(*turn(self.finish)),
            starts=turn(self.starts),
            checkpoints=tuple(Line(*turn(line)) for line in self.checkpoints),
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
