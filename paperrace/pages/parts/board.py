"""The board: grass, walls and dots on squared paper, and the lines across the road."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property
from itertools import groupby, pairwise
from math import ceil

import shapely

from paperrace.game.geometry import Line, Point
from paperrace.game.track import Track
from paperrace.pages.parts.grid import Grid
from paperrace.pages.parts.page import Page
from paperrace.pages.parts.shapes import area_of
from paperrace.render.marks import BLACK, WHITE, Box, Colour, Path, bounds

CHEQUER = 0.25  # squares
FINE_DASH = 0.62  # from one dash of a black grid line to the next
# In pens.
TICK = 0.7  # across the cross that stands for a grid point where there are no squares
START_RING, GATE_POST = 2.8, 1.9  # their diameters
# How far a wall and a gate's post reach past their points, in squares.
WALL_REACH, POST_REACH = 0.085, 0.2


class Board(Grid):
    """A track on squared paper: all of it, or the part between the corners of `window`."""

    def __init__(
        self,
        page: Page,
        track: Track,
        corner: complex,
        unit: float,
        window: tuple[Point, Point] | None = None,
    ) -> None:
        low, high = window or (Point(0, 0), Point(*track.size))
        super().__init__(page, corner, unit, low, high)
        self.track = track
        self.wall = self.style.wall * self.pen  # its thickness
        self._has_window = window is not None
        self._wall_paths: list[Path] = [self.path(ring) for ring in track.rings]

    @cached_property
    def road(self) -> shapely.Polygon:
        """The road's shape on the page."""
        road = area_of(*self._wall_paths)
        shapely.prepare(road)
        return road

    def cropped(self) -> AbstractContextManager[None]:
        """Keep what is drawn meanwhile inside the window, if there is one."""
        return self.page.clipped([self.box.corners]) if self._has_window else nullcontext()

    def ground(self, *, squares: bool = True) -> None:
        """Draw the grass and the road, with their squares."""
        if self.style.white_grass:
            if squares:
                self._rule_road_alone()
            self.page.lines([self.box.corners], self.style.hairline, closed=True)
        else:
            self.page.fill([self.box.corners], self.style.grass)
            with self.cropped():
                self.page.fill(self._wall_paths, WHITE)
            if squares:
                self.draw_squares()

    def _rule_road_alone(self) -> None:
        """Tell the road from white grass: it has squares, and the grass only their corners."""
        with self.page.clipped(self._wall_paths):
            # Finely dashed, black looks grey, and stands back from walls and pencil.
            period = self.unit / max(round(self.unit / FINE_DASH), 1)
            self.draw_squares((0.4 * period, 0.6 * period))
        with self.cropped(), self.page.clipped([self.box.corners, *self._wall_paths]):
            self._draw_ticks()

    def _draw_ticks(self) -> None:
        """Draw a small cross on each grid point, as lines with one dash for each."""
        left, bottom = self.low
        right, top = self.high
        arm = TICK * self.pen / 2
        across = [
            (self.at((left + 1, y)) - arm, self.at((right, y))) for y in range(bottom + 1, top)
        ]
        down = [
            (self.at((x, top - 1)) - 1j * arm, self.at((x, bottom))) for x in range(left + 1, right)
        ]
        dash = (2 * arm, self.unit - 2 * arm)
        self.page.lines(across + down, self.style.hairline, dash=dash, round_ends=False)

    def draw_walls(self, colour: Colour = BLACK) -> None:
        with self.cropped():
            self.page.lines(self._wall_paths, max(self.wall, 0.25), colour, closed=True)

    def draw_dots(self) -> None:
        """Draw a dot on each road point. A row is one dashed line, which keeps files small."""
        rows = []
        for y in range(self.low.y, self.high.y + 1):
            for first, last in self._stretches_of_road(y):
                rows.append((self.at((first, y)), self.at((last, y)) + 0.1))
        diameter = self.style.dot_size * self.pen
        self.page.lines(rows, diameter, self.style.dot, dash=(0.01, self.unit - 0.01))

    def _stretches_of_road(self, y: int) -> Iterator[tuple[int, int]]:
        """Yield the first and the last x of each unbroken stretch of road points in a row."""
        road_bits = self.track.road[y]
        row = range(self.low.x, self.high.x + 1)
        for is_road, stretch in groupby(row, key=lambda x: road_bits >> x & 1):
            if is_road:
                xs = list(stretch)
                yield xs[0], xs[-1]

    def draw_finish(self) -> None:
        """Draw the deciding edge as a solid line, and two rows of chequers wholly beyond it."""
        line = self.track.finish
        left, right = self.path(line)
        if self.unit > 2:
            count = max(round(line.span.length / CHEQUER), 1)
        else:  # Finer ones would blur.
            count = round(line.span.length)
        along = (right - left) / count
        ahead = -1j * along
        self.page.fill([(left, right, right + 2 * ahead, left + 2 * ahead)], WHITE)
        near_row = (left + 0.5 * ahead, right + 0.5 * ahead)
        far_row = (left + along + 1.5 * ahead, right + 1.5 * ahead)
        self.page.lines([near_row, far_row], abs(along), dash=(abs(along),), round_ends=False)
        self.page.lines([(left, right)], 0.62 * self.pen)

    def chequer_boxes(self) -> list[Box]:
        """Return boxes that together cover the finish line and its chequers."""
        line = self.track.finish
        left, right = self.path(line)
        count = ceil(line.span.length)
        along = (right - left) / count
        ahead = -2j * CHEQUER * along
        return [
            bounds(left + n * along + corner for corner in (0, along, ahead, along + ahead))
            for n in range(count)
        ]

    def draw_finish_dots(self) -> None:
        """Draw again the dots that the finish line hides, each in a white ring."""
        points = filter(self.track.on_road, self.track.finish.points())
        self.page.rings(self.path(points), 1.6 * self.pen, 0.35 * self.pen, WHITE, self.style.dot)

    def draw_start_line(self) -> None:
        self.page.lines([self.path(self.track.start)], 0.6 * self.wall, self.style.accent)

    def draw_start_rings(self) -> None:
        places = self.path(self.track.starts)
        self.page.rings(places, START_RING * self.pen, 0.4 * self.pen, self.style.accent, WHITE)
        self.page.dots(places, self.style.dot_size * self.pen, self.style.dot)

    def draw_gate(self, gate: Line) -> None:
        """Draw a checkpoint as a dashed line between two posts, with pointers that show its way."""
        posts = self.path(gate)
        self._rub_out_grid(gate)
        dash = (0.2 * self.unit, 0.14 * self.unit)
        self.page.lines([posts], 0.55 * self.wall, self.style.accent, dash=dash, round_ends=False)
        self.page.fill(self._pointers(gate), self.style.accent)
        self.page.dots(posts, GATE_POST * self.pen, self.style.accent)

    def _rub_out_grid(self, gate: Line) -> None:
        """Whiten the grid under a gate, between its dots, so that its dashes show."""
        gaps = [
            (dot + (next_dot - dot) * 0.15, next_dot + (dot - next_dot) * 0.15)
            for dot, next_dot in pairwise(self.path(gate.points()))
        ]
        self.page.lines(gaps, 2 * self.style.hairline, WHITE, round_ends=False)

    def _pointers(self, gate: Line) -> Iterator[Path]:
        """Yield up to three triangles along a gate, each where it is farthest from any dot."""
        start = complex(*gate.a)  # These are in squares, with y up.
        span = complex(*gate.span)
        length = abs(span)
        along = span / length

        def merit(share: float) -> float:
            """Of places that are as far from a dot, the one nearer the gate's middle is better."""
            body = start + span * share + 0.15j * along
            nearest_dot = complex(round(body.real), round(body.imag))
            return abs(body - nearest_dot) - 0.1 * abs(share - 0.5)

        if length > 4.5:
            count = 3
        elif length > 2.5:
            count = 2
        else:
            count = 1
        for n in range(count):
            aim = (n + 0.5) / count
            shares = [aim + tenths / 10 / length for tenths in range(-5, 6)]
            base = start + span * max(shares, key=merit)
            corners = (base - 0.24 * along, base + 0.24 * along, base + 0.5j * along)
            yield self.path((corner.real, corner.imag) for corner in corners)


def centred_board(page: Page, track: Track, box: Box, unit: float) -> Board:
    """Return a board in the middle of the box's top.

    It moves a hair to the left if a wall or a post would reach the margin.
    """
    reach = max(
        *(x + WALL_REACH for x, _ in track.outer),
        *(x + POST_REACH for gate in track.checkpoints for x, _ in gate),
    )
    centred = box.left + (box.width - track.size[0] * unit) / 2
    left = min(centred, box.right + 0.2 - reach * unit)
    return Board(page, track, complex(left, box.top), unit)
