"""A track: walls, lines and start points on a board."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from paperrace.engine.geometry import Line, Point

Ring = tuple[Point, ...]
MOST_CHECKPOINTS = 50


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
        for a, b in self.walls:
            (x, low), (end, high) = (a, b) if (a.y, a.x) < (b.y, b.x) else (b, a)
            on_wall[high] |= 1 << end if low < high else (2 << end) - (1 << x)
            for y in range(low, high):
                steps, remainder = divmod((end - x) * (y - low), high - low)
                # Even-odd rule: each wall swaps road and grass for the rest of the row.
                rows[y] ^= -2 << (x + steps)
                if not remainder:
                    on_wall[y] |= 1 << (x + steps)
        return tuple(row & ~wall for row, wall in zip(rows, on_wall, strict=True))

    @cached_property
    def road_points(self) -> tuple[Point, ...]:
        return tuple(
            Point(x, y)
            for y, row in enumerate(self.road)
            for x in range(row.bit_length())
            if row >> x & 1
        )

    @cached_property
    def _boxed_walls(self) -> tuple[tuple[int, int, int, int, Line], ...]:
        return tuple(
            (min(a.x, b.x), max(a.x, b.x), min(a.y, b.y), max(a.y, b.y), Line(a, b))
            for a, b in self.walls
        )

    def on_board(self, point: Point) -> bool:
        return 0 <= point.x <= self.size[0] and 0 <= point.y <= self.size[1]

    def on_road(self, point: Point) -> bool:
        return self.on_board(point) and bool(self.road[point.y] >> point.x & 1)

    def first_touch(self, origin: Point, end: Point) -> Fraction | None:
        """The share of a move that is done when it first touches a wall, if it does."""
        left, right = sorted((origin.x, end.x))
        bottom, top = sorted((origin.y, end.y))
        touches = [
            share
            for x0, x1, y0, y1, wall in self._boxed_walls
            if x0 <= right and x1 >= left and y0 <= top and y1 >= bottom
            if (share := wall.touch(origin, end)) is not None
        ]
        return min(touches, default=None)
