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
from paperrace.pages.parts.doodle import Doodle
from paperrace.pages.parts.kerbs import draw_kerbs
from paperrace.pages.parts.landscapes import landscape
from paperrace.pages.parts.shapes import area_of, edges, line_of, outlines
from paperrace.render.marks import WHITE, Box, Fill, Mark, Stroke, around
from paperrace.solver.bitboards import Flags

SMALLEST_UNIT = 2.4  # mm; a smaller board is a diagram, and is left plain
# The weight of all the doodles on a board, which bounds the size of the file. It is less where
# cars land on the grass, since each grid point under a doodle is drawn again.
WEIGHT, WEIGHT_IN_PLAY = 620, 340
PLANTS, TUFTS = 10, 10
PLACES_TRIED = 12  # for each doodle
MOST_MESH = 150  # places along a side of the board
EDGE = 0.8  # of the board, which stays bare
# The scales to try, in pens.
_MAIN_SIGHT = (1.7, 1.45, 1.2, 1, 0.85, 0.7)
_SECOND_SIGHT = (1.45, 1.2, 1, 0.85, 0.7)
_PITS = (1.2, 1, 0.85, 0.7)
_OTHER_SIGHT = (1.2, 1, 0.85)
_SMALL = (1.15, 0.95, 0.75)
_SMALLER = (0.95, 0.75)


def draw_scenery(
    board: Board,
    game: Game,
    lie: Survey,
    lines: BaseGeometry,
    taken: Sequence[Box],
    *,
    lush: bool = True,
) -> None:
    """Draw kerbs and doodles that keep off the `lines` and all that is `taken`.

    Unless it is `lush`, there are just the two doodles by which the track is known.
    """
    if not board.page.setup.scenery or board.unit < SMALLEST_UNIT:
        return
    first_mark = len(board.page.marks)
    kerbs = draw_kerbs(board, lie, shapely.STRtree([*shapely.get_parts(lines), *outlines(taken)]))
    weight = WEIGHT if game.rules.walls_crash else WEIGHT_IN_PLAY
    _Lawn(board, [board.road, *kerbs, lines], taken, weight).fill(lush=lush)
    if not game.rules.walls_crash:
        _redraw_hidden_points(board, board.page.marks[first_mark:])


class _Lawn:
    """The board as a mesh of places, each of which is free for a doodle or not."""

    def __init__(
        self, board: Board, obstacles: Sequence[BaseGeometry], taken: Sequence[Box], weight: int
    ) -> None:
        box = board.box
        self.board = board
        self.chance = Chance("scenery", board.track.name, board.track.outer)
        self.step = max(1.5 * board.pen, box.width / MOST_MESH, box.height / MOST_MESH)
        self.xs = np.arange(box.left + EDGE, box.right - EDGE, self.step)
        self.ys = np.arange(box.top + EDGE, box.bottom - EDGE, self.step)
        too_near = shapely.GeometryCollection(obstacles).buffer(1.1 * self.step, quad_segs=2)
        self.free = _outside(too_near, self.xs, self.ys)
        for taken_box in taken:
            self._take(taken_box)
        self.centres: list[complex] = []  # of the doodles so far
        self.weight_left = weight

    def fill(self, *, lush: bool) -> None:
        """Draw the doodles, the most telling first."""
        scene = landscape(self.board.track.name, self.board.page.setup.words.band, self.chance)
        sights, plants = scene.sights, scene.plants
        finish = sum(self.board.path(self.board.track.finish)) / 2
        self._try_to_draw(sights[0], _MAIN_SIGHT)
        self._try_to_draw(scene.grandstand, _SECOND_SIGHT, near=finish)
        if not lush:
            return
        self._try_to_draw(sights[1], _SECOND_SIGHT)
        if not self._try_to_draw(scene.pits, _PITS, near=finish):
            self._try_to_draw(scene.small_pits, _SMALL, near=finish)
        for doodle in (*plants[:2], *sights[2:]):
            self._try_to_draw(doodle, _OTHER_SIGHT)
        self._try_to_draw(scene.spares, _SMALLER, near=finish)
        for n in range(PLANTS):
            self._try_to_draw(plants[n % len(plants)], self.chance.pick((_SMALL, _SMALLER)))
        self.weight_left = TUFTS * trackside.TUFT.weight  # They say that this is grass, so always.
        for _ in range(TUFTS):
            self._try_to_draw(trackside.TUFT, (1,))

    def _try_to_draw(
        self, doodle: Doodle, scales: Sequence[float], near: complex | None = None
    ) -> bool:
        """Draw a doodle at the first scale at which it fits, and return whether there is one."""
        if doodle.weight > self.weight_left:
            return False
        line_width = max(0.25 * self.board.pen, 0.2)
        for pens in scales:
            scale = pens * self.board.pen
            width = doodle.box.width * scale + line_width
            height = doodle.box.height * scale + line_width
            centre = self._pick_centre(width, height, near)
            if centre is not None:
                doodle.draw(self.board.page, centre, scale, line_width)
                self._take(around(centre, width, height))
                self.centres.append(centre)
                self.weight_left -= doodle.weight
                return True
        return False

    def _pick_centre(self, width: float, height: float, near: complex | None) -> complex | None:
        """Return the centre of a free box: close to `near`, or else far from the other doodles."""
        columns = ceil(width / self.step) + 1
        rows = ceil(height / self.step) + 1
        fits = _free_downward(_free_downward(self.free, rows).T, columns).T
        top_lefts = np.flatnonzero(fits)
        if len(top_lefts) == 0:
            return None
        tried = top_lefts[[self.chance.below(len(top_lefts)) for _ in range(PLACES_TRIED)]]
        tops, lefts = np.divmod(tried, fits.shape[1])
        centres = self.xs[lefts] + 1j * self.ys[tops]
        centres += complex(columns - 1, rows - 1) * self.step / 2
        if near is not None:
            return complex(centres[np.abs(centres - near).round(3).argmin()])
        others = np.array(self.centres or [self.board.box.centre])
        apart = np.abs(centres[:, None] - others).min(axis=1).round(3)
        return complex(centres[apart.argmax()])

    def _take(self, box: Box) -> None:
        """Note that the box, and one step of the mesh all round it, is no longer free."""
        left, right = self.xs.searchsorted((box.left - self.step, box.right + self.step))
        top, bottom = self.ys.searchsorted((box.top - self.step, box.bottom + self.step))
        self.free[top:bottom, left:right] = False


def _free_downward(free: Flags, count: int) -> Flags:
    """Return for each place whether it begins `count` free ones, going down."""
    checked = 1
    while checked < count:  # Each pass can double the length that is known to be free.
        step = min(checked, count - checked)
        free = free[:-step] & free[step:]
        checked += step
    return free


def _outside(shape: BaseGeometry, xs: curves.Floats, ys: curves.Floats) -> Flags:
    """Return for each place of the mesh whether it is outside the shape.

    It is if an even number of edges pass to its left. To test the places one by one takes shapely
    five times as long.
    """
    tails, tips = edges(shapely.get_rings(shapely.get_parts(shape)))
    rows, crossing = np.nonzero((tails.imag < ys[:, None]) != (tips.imag < ys[:, None]))
    spans = (tips - tails)[crossing]
    tails = tails[crossing]
    columns = xs.searchsorted(tails.real + spans.real * (ys[rows] - tails.imag) / spans.imag)
    flips = np.zeros((len(ys), len(xs) + 1), dtype=np.bool_)
    np.logical_xor.at(flips, (rows, columns), True)
    return ~np.logical_xor.accumulate(flips, axis=1)[:, :-1]


def _redraw_hidden_points(board: Board, marks: Sequence[Mark]) -> None:
    """Put back, each in a clearing, the grid points that lie under these marks."""
    hidden = _points_under(board, marks)
    arm = TICK * board.pen / 2
    board.page.dots(hidden, 3.2 * arm, WHITE)
    ticks = ((place - offset, place + offset) for place in hidden for offset in (arm, 1j * arm))
    board.page.lines(ticks, 0.18, board.style.dot, round_ends=False)


def _points_under(board: Board, marks: Sequence[Mark]) -> list[complex]:
    """Return the places of the grid points that these marks cover or nearly touch."""
    shapes: list[BaseGeometry] = []
    reaches: list[float] = []
    for mark in marks:
        if isinstance(mark, Stroke) and not mark.closed:  # A closed one only edges a fill.
            shapes += map(line_of, mark.paths)
            reaches += [mark.width / 2 + 0.2 for _ in mark.paths]
        elif isinstance(mark, Fill):
            shapes += map(area_of, mark.rings)
            reaches += [0.35 for _ in mark.rings]
    if not shapes:
        return []
    xs = board.box.left + board.unit * np.arange(board.high.x - board.low.x + 1)
    ys = board.box.top + board.unit * np.arange(board.high.y - board.low.y + 1)
    places = (xs + 1j * ys[:, None]).ravel()
    tree = shapely.STRtree(np.asarray(shapely.points(curves.as_pairs(places))))
    _, touched = tree.query(shapes, "dwithin", reaches)
    hidden: list[complex] = places[sorted(set(touched.tolist()))].tolist()
    return hidden
