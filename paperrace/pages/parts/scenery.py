"""Scenery on the grass, in the room that the road and the signs leave."""

from collections.abc import Sequence
from math import ceil

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from paperrace.chance import Chance
from paperrace.circuits.survey import Survey
from paperrace.game.driving import Game
from paperrace.pages.parts import props
from paperrace.pages.parts.board import Board, outline
from paperrace.pages.parts.kerbs import draw_kerbs
from paperrace.pages.parts.landscapes import landscape
from paperrace.pages.parts.sketch import Sketch
from paperrace.render.marks import Box, around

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
    busy = shapely.GeometryCollection([lines, shapely.MultiPolygon(list(map(outline, taken)))])
    shapely.prepare(busy)
    first = len(board.page.marks)
    kerbs = draw_kerbs(board, lie, busy)
    corners = CORNERS if game.rules.walls_crash else CORNERS_IN_PLAY
    _Lawn(board, [board.road, *kerbs, lines], taken, corners).fill(lush)
    if not game.rules.walls_crash:
        board.show_points(board.page.marks[first:])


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
        shapely.prepare(near)
        self.used = np.asarray(shapely.contains_xy(near, self.xs, self.ys[:, None]))
        for box in boxes:
            self._use(box, self.step)
        self.centres: list[complex] = []
        self.corners = corners  # still to spend

    def fill(self, lush: bool) -> None:
        board, chance = self.board, self.chance
        sights, plants = landscape(board.track.name, chance)
        line = sum(board.path(board.track.finish)) / 2
        self._put(sights[0], _LARGE)
        self._put(props.GRANDSTAND, _LARGE[1:], line)
        if not lush:
            return
        for sight in sights[1:2]:
            self._put(sight, _LARGE[1:])
        if not self._put(props.PITS, _LARGE[2:], line):
            self._put(props.RACER, _SMALL, line)
        for sight in (*plants[:2], *sights[2:]):
            self._put(sight, _LARGE[2:-1])
        self._put(props.TYRES, _SMALL[1:], line)
        for n in range(PLANTS):
            self._put(plants[n % len(plants)], _SMALL[chance.below(2) :])
        self.corners = TUFTS * props.TUFT.corners  # They say that this is grass, so always.
        for _ in range(TUFTS):
            self._put(props.TUFT, (1,))

    def _put(self, sketch: Sketch, sizes: Sequence[float], near: complex | None = None) -> bool:
        """As large as it fits: close to `near`, or else far from the other drawings."""
        if sketch.corners > self.corners:
            return False
        pen = max(0.25 * self.board.pen, 0.2)
        sums = np.zeros(np.add(self.used.shape, 1), dtype=np.int32)
        sums[1:, 1:] = self.used.cumsum(axis=0, dtype=np.int32).cumsum(axis=1, dtype=np.int32)
        for size in sizes:
            scale = size * self.board.pen
            width, height = sketch.box.width * scale + pen, sketch.box.height * scale + pen
            w, h = ceil(width / self.step) + 1, ceil(height / self.step) + 1
            strips = sums[h:] - sums[:-h]
            fits = strips[:, w:] == strips[:, :-w]
            free = np.flatnonzero(fits)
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
        left, right = np.searchsorted(self.xs, (box.left - gap, box.right + gap))
        top, bottom = np.searchsorted(self.ys, (box.top - gap, box.bottom + gap))
        self.used[top:bottom, left:right] = True
