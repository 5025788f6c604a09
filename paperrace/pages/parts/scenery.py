"""Scenery on the grass, in the room that the road and the signs leave."""

from collections.abc import Sequence
from math import ceil

import numpy as np
import shapely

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
MOST_CORNERS = 620  # of all the drawings on a board, which bounds the size of the file
PLANTS, TUFTS = 18, 12
_LARGE, _SMALL = (1.7, 1.45, 1.2, 1, 0.85, 0.7), (1.15, 0.95, 0.75)


def draw_scenery(
    board: Board, game: Game, lie: Survey, lines: shapely.Geometry, taken: Sequence[Box]
) -> None:
    """Last of all, since it gives way to the `lines` and to all that is `taken`."""
    if not board.page.setup.scenery or board.unit < SMALLEST_UNIT:
        return
    busy = shapely.GeometryCollection([lines, *map(outline, taken)])
    shapely.prepare(busy)
    kerbs = draw_kerbs(board, lie, busy)
    lawn = _Lawn(board, [board.road, kerbs, lines], taken)
    first = len(board.page.marks)
    lawn.fill()
    if not game.rules.walls_crash:
        board.show_points(board.page.marks[first:], kerbs)


class _Lawn:
    """The board as a mesh of places, each of which is free or not."""

    def __init__(
        self, board: Board, shapes: Sequence[shapely.Geometry], boxes: Sequence[Box]
    ) -> None:
        self.board, frame = board, board.box
        self.chance = Chance("scenery", board.track.name, board.track.outer)
        self.step = max(1.1 * board.pen, frame.width / 200, frame.height / 200)
        self.xs = np.arange(frame.left + 0.8, frame.right - 0.8, self.step)
        self.ys = np.arange(frame.top + 0.8, frame.bottom - 0.8, self.step)
        self.used = np.zeros((len(self.ys), len(self.xs)), dtype=bool)
        for shape, gap in zip(shapes, (1.3, 0.7, 1.3), strict=True):
            near = shapely.buffer(shape, gap * self.step, quad_segs=2)
            shapely.prepare(near)
            self.used |= shapely.contains_xy(near, self.xs, self.ys[:, None])
        for box in boxes:
            self._use(box, 1.2 * self.step)
        self.centres: list[complex] = []
        self.corners = 0

    def fill(self) -> None:
        board, chance = self.board, self.chance
        sights, plants = landscape(board.track.name, chance)
        line = sum(board.path(board.track.finish)) / 2
        self._put(sights[0], _LARGE)
        self._put(props.GRANDSTAND, _LARGE[1:], line)
        for sight in sights[1:2]:
            self._put(sight, _LARGE[1:])
        if not self._put(props.PITS, _LARGE[2:], line):
            self._put(props.RACER, _SMALL, line)
        for sight in (*plants[:2], *sights[2:]):
            self._put(sight, _LARGE[2:-1])
        self._put(props.TYRES, _SMALL[1:], line)
        for n in range(PLANTS):
            self._put(plants[n % len(plants)], _SMALL[chance.below(2) :])
        self.corners = 0  # Tufts cost next to nothing, and they say that this is grass.
        for _ in range(TUFTS):
            self._put(props.TUFT, (1,))

    def _put(self, sketch: Sketch, sizes: Sequence[float], near: complex | None = None) -> bool:
        """As large as it fits: close to `near`, or else far from the other drawings."""
        if self.corners + sketch.corners > MOST_CORNERS:
            return False
        pen = max(0.28 * self.board.pen, 0.2)
        sums = np.zeros(np.add(self.used.shape, 1), dtype=np.int32)
        sums[1:, 1:] = self.used.cumsum(axis=0, dtype=np.int32).cumsum(axis=1, dtype=np.int32)
        for size in sizes:
            scale = size * self.board.pen
            width, height = sketch.box.width * scale + pen, sketch.box.height * scale + pen
            w, h = ceil(width / self.step) + 1, ceil(height / self.step) + 1
            free = np.argwhere(sums[h:, w:] - sums[:-h, w:] == sums[h:, :-w] - sums[:-h, :-w])
            if len(free):
                rows, columns = free[[self.chance.below(len(free)) for _ in range(12)]].T
                places = self.xs[columns] + 1j * self.ys[rows]
                places += complex(w - 1, h - 1) * self.step / 2
                others = [near] if near else self.centres or [self.board.box.centre]
                apart = np.abs(places[:, None] - np.array(others)).min(axis=1).round(3)
                centre = complex(places[apart.argmin() if near else apart.argmax()])
                sketch.draw(self.board.page, centre, scale, pen)
                self._use(around(centre, width, height), 1.2 * self.step)
                self.centres.append(centre)
                self.corners += sketch.corners
                return True
        return False

    def _use(self, box: Box, gap: float) -> None:
        left, right = np.searchsorted(self.xs, (box.left - gap, box.right + gap))
        top, bottom = np.searchsorted(self.ys, (box.top - gap, box.bottom + gap))
        self.used[top:bottom, left:right] = True
