"""The board: squared paper, grass, walls, dots, and the lines across the road."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import groupby, pairwise

import shapely

from paperrace.game.geometry import Line, Point
from paperrace.game.track import Track
from paperrace.pages.parts.page import Page
from paperrace.pages.parts.shapes import area_of
from paperrace.paper import AXIS
from paperrace.render.marks import BLACK, WHITE, Box, Colour, Path
from paperrace.render.rich_text import SMALLEST

CHEQUER = 0.25  # squares
TICK = 0.7  # mm, across the cross that stands for a grid point where there are no squares


class Grid:
    """Squared paper from grid point `low` to `high`, with its top left corner at `corner`."""

    def __init__(self, page: Page, corner: complex, unit: float, low: Point, high: Point) -> None:
        self.page, self.style = page, page.setup.style
        self.unit, self.low, self.high = unit, low, high
        self.box = Box(corner.real, corner.imag, (high.x - low.x) * unit, (high.y - low.y) * unit)
        # Pens grow with the squares, but less than they do.
        self.pen = (unit / 5) ** 0.7

    def at(self, point: tuple[float, float]) -> complex:
        return self.path((point,))[0]

    def path(self, points: Iterable[tuple[float, float]]) -> list[complex]:
        left, top, unit, low, high = self.box.left, self.box.top, self.unit, self.low.x, self.high.y
        return [complex(left + (x - low) * unit, top + (high - y) * unit) for x, y in points]

    def squares(self, dash: Sequence[float] = ()) -> None:
        (left, bottom), (right, top) = self.low, self.high
        lines = [((x, bottom), (x, top)) for x in range(left, right + 1)]
        lines += [((left, y), (right, y)) for y in range(bottom, top + 1)]
        style = self.style
        self.page.lines(
            map(self.path, lines), style.hairline, style.grid, dash=dash, round_ends=not dash
        )

    def axes(self, step: int = 5) -> None:
        page, scale = self.page, self.page.setup.paper.scale  # as the room beside the board
        size, colour, taken = SMALLEST * scale, self.style.soft, list[Box]()

        def label(place: complex, n: int, align: float = 0.5, upward: bool = False) -> None:
            """Unless it would run into another, as it can in a corner or on tiny squares."""
            page.label(place, str(n), size, colour, align=align, upward=upward)
            if (box := page.marks[-1].box).overlaps_any(taken):
                page.marks.pop()
            else:
                taken.append(box)

        for x in range(-(-self.low.x // step) * step, self.high.x + 1, step):
            align = 1 if self.at((x, 0)).real > page.setup.paper.right - 2 * scale else 0.5
            label(self.at((x, self.low.y)) + 0.55j * AXIS * scale, x, align)
        for y in range(-(-self.low.y // step) * step, self.high.y + 1, step):
            room = self.box.left - page.setup.paper.left + AXIS * scale
            if page.setup.width(str(y), size) + 0.7 * scale <= room:
                label(self.at((self.low.x, y)) - 0.7 * scale, y, align=1)
            else:
                label(self.at((self.low.x, y)) - 1.7 * scale, y, upward=True)


class Board(Grid):
    """A track on squared paper: all of it, or the part within `window`."""

    def __init__(
        self,
        page: Page,
        track: Track,
        corner: complex,
        unit: float,
        window: tuple[Point, Point] | None = None,
    ) -> None:
        super().__init__(page, corner, unit, *(window or (Point(0, 0), Point(*track.size))))
        self.wall = (0.75 if self.style.white_grass else 0.65) * self.pen
        self.track, self.cropped = track, window is not None
        self.rings: list[Path] = [self.path(ring) for ring in track.rings]

    @cached_property
    def road(self) -> shapely.Polygon:
        road = area_of(*self.rings)
        shapely.prepare(road)
        return road

    def ground(self, *, squares: bool = True) -> None:
        page = self.page
        if not self.style.white_grass:
            page.fill([self.box.corners], self.style.grass)
            with self.within():
                page.fill(self.rings, WHITE)
            if squares:
                self.squares()
            return
        if squares:
            with page.clipped(self.rings):
                # Finely dashed, black looks grey, and stands back from walls and pencil.
                period = self.unit / max(round(self.unit / 0.62), 1)
                self.squares((0.4 * period, 0.6 * period))
            with self.within(), page.clipped([self.box.corners, *self.rings]):
                self._ticks()
        page.lines([self.box.corners], self.style.hairline, closed=True)

    def lines(self, gates: Sequence[Line], *, dots: bool) -> None:
        """All that lies on the ground of a whole board, but for its signs.

        A board without dots is one to draw laps on, so its walls stand back.
        """
        self._finish()
        self.walls(BLACK if dots else self.style.faint)
        if dots:
            places = self.path(p for p in self.track.finish.points() if self.track.on_road(p))
            self.page.rings(places, 1.6 * self.pen, 0.35 * self.pen, WHITE, self.style.dot)
        start = self.path(self.track.start)
        self.page.lines(
            [start], (0.5 if self.style.white_grass else 0.32) * self.pen, self.style.accent
        )
        self._gates(gates)
        self.axes(5 if self.unit > 1.2 else 10)

    def walls(self, colour: Colour = BLACK) -> None:
        with self.within():
            self.page.lines(self.rings, max(self.wall, 0.25), colour, closed=True)

    def dots(self) -> None:
        """A dot on each road point. A row of them is one dashed line, which keeps files small."""
        rows = []
        for y in range(self.low.y, self.high.y + 1):
            bits = self.track.road[y]
            for road, run in groupby(range(self.low.x, self.high.x + 1), lambda x: bits >> x & 1):  # noqa: B023
                if road:
                    xs = list(run)
                    rows.append((self.at((xs[0], y)), self.at((xs[-1], y)) + 0.1))
        diameter = (1 if self.style.white_grass else 0.85) * self.pen
        self.page.lines(rows, diameter, self.style.dot, dash=(0.01, self.unit - 0.01))

    def _finish(self) -> None:
        """The deciding edge is a solid line on the grid; the chequers lie wholly beyond it."""
        line = self.track.finish
        a, b = self.path(line)
        count = (
            max(round(line.span.length / CHEQUER), 1) if self.unit > 2 else round(line.span.length)
        )
        along = (b - a) / count
        ahead = -1j * along
        self.page.fill([(a, b, b + 2 * ahead, a + 2 * ahead)], WHITE)
        rows = [(a + 0.5 * ahead, b + 0.5 * ahead), (a + along + 1.5 * ahead, b + 1.5 * ahead)]
        self.page.lines(rows, abs(along), dash=(abs(along),), round_ends=False)
        self.page.lines([(a, b)], 0.62 * self.pen)

    def start_rings(self) -> None:
        places = self.path(self.track.starts)
        self.page.rings(places, 2.3 * self.pen, 0.32 * self.pen, self.style.accent, WHITE)
        self.page.dots(places, 0.85 * self.pen, self.style.dot)

    def _gates(self, gates: Sequence[Line]) -> None:
        """Each checkpoint as a dashed line between two posts, with points that show its way."""
        for line in gates:
            a, b = self.path(line)
            dash = (0.2 * self.unit, 0.14 * self.unit)
            if self.style.white_grass:
                self._clear_grid(line)
            self.page.lines(
                [(a, b)], 0.36 * self.pen, self.style.accent, dash=dash, round_ends=False
            )
            self.page.fill(self._pointers(line), self.style.accent)
            self.page.dots((a, b), 1.9 * self.pen, self.style.accent)

    def _clear_grid(self, line: Line) -> None:
        """Rub out the black grid under a line, between its dots, so that its dashes show."""
        stretches = (self.path(pair) for pair in pairwise(line.points()))
        gaps = ((a + (b - a) * 0.15, b + (a - b) * 0.15) for a, b in stretches)
        self.page.lines(gaps, 2 * self.style.hairline, WHITE, round_ends=False)

    def _pointers(self, line: Line) -> Iterator[Path]:
        """Up to three, in the places where they are farthest from any dot."""
        a, span = complex(*line.a), complex(*line.span)
        along = span / abs(span)

        def clearance(share: float) -> float:
            body = a + span * share + 0.15j * along
            return abs(body - complex(round(body.real), round(body.imag)))

        count = 3 if abs(span) > 4.5 else 2 if abs(span) > 2.5 else 1
        for n in range(count):
            aim = (n + 0.5) / count
            shares = [aim + step / 10 / abs(span) for step in range(-5, 6)]
            base = a + span * max(shares, key=lambda s: clearance(s) - 0.1 * abs(s - 0.5))
            corners = (base - 0.24 * along, base + 0.24 * along, base + 0.5j * along)
            yield self.path((corner.real, corner.imag) for corner in corners)

    def _ticks(self) -> None:
        """A small cross on each grid point: the squares, with all but their corners left out."""
        (left, bottom), (right, top) = self.low, self.high
        arm = TICK * self.pen / 2
        lines = [
            (self.at((left + 1, y)) - arm, self.at((right, y))) for y in range(bottom + 1, top)
        ]
        lines += [
            (self.at((x, top - 1)) - 1j * arm, self.at((x, bottom))) for x in range(left + 1, right)
        ]
        dash = (2 * arm, self.unit - 2 * arm)
        self.page.lines(lines, self.style.hairline, dash=dash, round_ends=False)

    @contextmanager
    def within(self) -> Iterator[None]:
        if self.cropped:
            with self.page.clipped([self.box.corners]):
                yield
        else:
            yield


def centred_board(page: Page, track: Track, box: Box, unit: float) -> Board:
    """At the top of the box, and a hair to the left if a wall or a post would reach the margin."""
    reach = max(
        *(x + 0.085 for x, _ in track.outer),
        *(x + 0.2 for line in track.checkpoints for x, _ in line),
    )
    left = min(box.left + (box.width - track.size[0] * unit) / 2, box.right + 0.2 - reach * unit)
    return Board(page, track, complex(left, box.top), unit)
