"""Scenery on the grass, in the room that the road and the signs leave."""

from collections.abc import Sequence
from math import ceil

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from paperrace.chance import Chance
from paperrace.circuits import curves
from paperrace.circuits.survey import Survey
from paperrace.game.driving import Game
from paperrace.pages.parts import trackside
from paperrace.pages.parts.board import TICK, Board
from paperrace.pages.parts.kerbs import draw_kerbs
from paperrace.pages.parts.landscapes import landscape
from paperrace.pages.parts.shapes import area_of, edges, line_of, outlines
from paperrace.pages.parts.sketch import Sketch
from paperrace.render.marks import WHITE, Box, Fill, Mark, Stroke, around
from paperrace.solver.bitboards import Flags

SMALLEST_UNIT = 2.4  # mm; a smaller board is a diagram, and is left plain
# The corners of all the drawings on a board, which bound the size of the file. There are fewer
# where cars land on the grass, since each grid point under a drawing is drawn again.
CORNERS, CORNERS_IN_PLAY = 620, 400
PLANTS, TUFTS = 10, 10
_LARGE, _SMALL = (1.7, 1.45, 1.2, 1, 0.85, 0.7), (1.15, 0.95, 0.75)


def draw_scenery(
    board: Board,
    game: Game,
    lie: Survey,
    lines: BaseGeometry,
    taken: Sequence[Box],
    *,
    lush: bool = True,
) -> None:
    """Last of all, since it gives way to the `lines` and to all that is `taken`.

    Unless it is `lush`, there are just the two drawings by which the track is known.
    """
    if not board.page.setup.scenery or board.unit < SMALLEST_UNIT:
        return
    busy = shapely.STRtree([*shapely.get_parts(lines), *outlines(taken)])
    first = len(board.page.marks)
    kerbs = draw_kerbs(board, lie, busy)
    corners = CORNERS if game.rules.walls_crash else CORNERS_IN_PLAY
    _Lawn(board, [board.road, *kerbs, lines], taken, corners).fill(lush)
    if not game.rules.walls_crash:
        _show_points(board, board.page.marks[first:])


class _Lawn:
    """The board as a mesh of places, each of which is free or not."""

    def __init__(
        self, board: Board, shapes: Sequence[BaseGeometry], boxes: Sequence[Box], corners: int
    ) -> None:
        self.board, frame = board, board.box
        self.chance = Chance("scenery", board.track.name, board.track.outer)
        self.step = max(1.5 * board.pen, frame.width / 150, frame.height / 150)
        self.xs = np.arange(frame.left + 0.8, frame.right - 0.8, self.step)
        self.ys = np.arange(frame.top + 0.8, frame.bottom - 0.8, self.step)
        near = shapely.GeometryCollection(shapes).buffer(1.1 * self.step, quad_segs=2)
        self.free = _outside(near, self.xs, self.ys)
        for box in boxes:
            self._use(box, self.step)
        self.centres: list[complex] = []
        self.corners = corners  # still to spend

    def fill(self, lush: bool) -> None:
        board, chance = self.board, self.chance
        sights, plants = landscape(board.track.name, chance)
        line = sum(board.path(board.track.finish)) / 2
        self._put(sights[0], _LARGE)
        self._put(trackside.GRANDSTAND, _LARGE[1:], line)
        if not lush:
            return
        for sight in sights[1:2]:
            self._put(sight, _LARGE[1:])
        if not self._put(trackside.PITS, _LARGE[2:], line):
            self._put(trackside.RACER, _SMALL, line)
        for sight in (*plants[:2], *sights[2:]):
            self._put(sight, _LARGE[2:-1])
        self._put(trackside.TYRES, _SMALL[1:], line)
        for n in range(PLANTS):
            self._put(plants[n % len(plants)], _SMALL[chance.below(2) :])
        self.corners = TUFTS * trackside.TUFT.corners  # They say that this is grass, so always.
        for _ in range(TUFTS):
            self._put(trackside.TUFT, (1,))

    def _put(self, sketch: Sketch, sizes: Sequence[float], near: complex | None = None) -> bool:
        """As large as it fits: close to `near`, or else far from the other drawings."""
        if sketch.corners > self.corners:
            return False
        pen = max(0.25 * self.board.pen, 0.2)
        for size in sizes:
            scale = size * self.board.pen
            width, height = sketch.box.width * scale + pen, sketch.box.height * scale + pen
            w, h = ceil(width / self.step) + 1, ceil(height / self.step) + 1
            fits = _in_a_row(_in_a_row(self.free, h).T, w).T
            free = fits.ravel().nonzero()[0]
            if len(free):
                tried = free[[self.chance.below(len(free)) for _ in range(12)]]
                rows, columns = np.divmod(tried, fits.shape[1])
                places = self.xs[columns] + 1j * self.ys[rows]
                places += complex(w - 1, h - 1) * self.step / 2
                others = [near] if near else self.centres or [self.board.box.centre]
                apart = np.abs(places[:, None] - np.array(others)).min(axis=1).round(3)
                centre = complex(places[apart.argmin() if near else apart.argmax()])
                sketch.draw(self.board.page, centre, scale, pen)
                self._use(around(centre, width, height), self.step)
                self.centres.append(centre)
                self.corners -= sketch.corners
                return True
        return False

    def _use(self, box: Box, gap: float) -> None:
        left, right = self.xs.searchsorted((box.left - gap, box.right + gap))
        top, bottom = self.ys.searchsorted((box.top - gap, box.bottom + gap))
        self.free[top:bottom, left:right] = False


def _in_a_row(free: Flags, count: int) -> Flags:
    """The places from which this many are free, going down."""
    known = 1
    while step := min(known, count - known):
        free, known = free[:-step] & free[step:], known + step
    return free


def _outside(shape: BaseGeometry, xs: curves.Floats, ys: curves.Floats) -> Flags:
    """For each place of the mesh, whether an even number of edges pass to its left.

    It takes shapely five times as long to test the places one by one.
    """
    rings = shapely.get_rings(shapely.get_parts(shape))
    tails, tips = edges(rings)
    rows, own = np.nonzero((tails.imag < ys[:, None]) != (tips.imag < ys[:, None]))
    tails, spans = tails[own], (tips - tails)[own]
    columns = xs.searchsorted(tails.real + spans.real * (ys[rows] - tails.imag) / spans.imag)
    flips = np.zeros((len(ys), len(xs) + 1), dtype=np.bool_)
    np.logical_xor.at(flips, (rows, columns), True)
    return ~np.logical_xor.accumulate(flips, axis=1)[:, :-1]


def _show_points(board: Board, marks: Sequence[Mark]) -> None:
    """Put back, each in a clearing, the grid points that lie under these marks."""
    shapes, reaches = list[BaseGeometry](), list[float]()
    for mark in marks:
        if isinstance(mark, Stroke) and not mark.closed:  # which only edges a fill
            shapes += map(line_of, mark.paths)
            reaches += [mark.width / 2 + 0.2] * len(mark.paths)
        elif isinstance(mark, Fill):
            shapes += map(area_of, mark.rings)
            reaches += [0.35] * len(mark.rings)
    if not shapes:
        return
    xs = board.box.left + board.unit * np.arange(board.high.x - board.low.x + 1)
    ys = board.box.top + board.unit * np.arange(board.high.y - board.low.y + 1)
    places = (xs + 1j * ys[:, None]).ravel()
    tree = shapely.STRtree(np.asarray(shapely.points(curves.as_pairs(places))))
    under = sorted(set(tree.query(shapes, "dwithin", reaches)[1].tolist()))
    hidden, arm = places[under].tolist(), TICK * board.pen / 2
    board.page.dots(hidden, 3.2 * arm, WHITE)
    crosses = ((p - way, p + way) for p in hidden for way in (arm, 1j * arm))
    board.page.lines(crosses, 0.18, board.style.dot, round_ends=False)
