"""The words, letters and numbers on a board, each placed where it hides no wall and no dot."""

from collections.abc import Sequence

import numpy as np
import shapely

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve
from paperrace.circuits.survey import Survey
from paperrace.game.driving import Game
from paperrace.game.geometry import Line, Point
from paperrace.pages.parts import markings
from paperrace.pages.parts.board import Board
from paperrace.render.marks import BLACK, CAP_HEIGHT, POINT, WHITE, Box, around
from paperrace.render.rich_text import SMALLEST

_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"  # I and O would be read as a wall and a ring
_NEARBY = np.array([complex(x, y) for x in range(-3, 4) for y in range(-3, 4)])


def bend_letter(number: int) -> str:
    """A, B, ... Z, A2, B2, ..."""
    lap, letter = divmod(number, len(_LETTERS))
    return _LETTERS[letter] + (str(lap + 1) if lap else "")


def mark_up(board: Board, game: Game, lie: Survey | None, *, dots: bool) -> "Signs":
    """All that lies on the ground: lines, walls, signs and axes."""
    if lie and game.track.gated:
        markings.crossing_arrows(board, lie)
    if dots:
        board.dots()
    markings.oil(board)
    board.lines(game.gates, dots=dots)
    return Signs(board, game.gates, lie)


class Signs:
    def __init__(self, board: Board, gates: Sequence[Line], lie: Survey | None) -> None:
        self.board, self.page, self.track = board, board.page, board.track
        self.size = max(SMALLEST, min(7.5 * board.unit / 5, 11))
        self.height = CAP_HEIGHT * self.size * POINT
        outer, *holes = (curves.as_pairs(np.array(ring)) for ring in board.rings)
        self._road = shapely.Polygon(outer, holes)
        shapely.prepare(self._road)
        self.taken = [
            around(p, 1.1 * board.unit, 1.1 * board.unit) for p in board.path(self.track.oil)
        ]
        self.gates = gates
        self._start_numbers()
        self._gate_numbers()
        self._line_names()
        if lie:
            self._bend_letters(lie)

    def _start_numbers(self) -> None:
        track, board = self.track, self.board
        ahead = complex(*track.start.forward).conjugate()
        behind_is_chequered = track.finish.lead(track.starts[0]) == track.finish.span.length
        offset = (
            ahead
            * (1.15 * board.pen + 0.5 * self.height + 0.4)
            * (1 if behind_is_chequered else -1)
        )
        boxes = [
            around(place + offset, 0.9 * self.height, 1.25 * self.height)
            for place in board.path(track.starts)
        ]
        self.page.fill((box.corners for box in boxes), WHITE)
        self.taken += boxes
        for n, place in enumerate(board.path(track.starts), 1):
            self.page.label(place + offset, str(n), self.size, board.style.accent, bold=True)

    def _gate_numbers(self) -> None:
        board = self.board
        diameter = 2.05 * self.height
        for n, line in enumerate(self.gates, 1):
            a, b = board.path(line)
            out = (b - a) / abs(b - a)
            reach = diameter / 2 + 0.9 * board.pen
            turns = [np.exp(1j * angle) for angle in (0, 0.4, -0.4, 0.8, -0.8, 1.1, -1.1)]
            places = [
                post + way * out * turn * reach * far
                for far in (1, 1.25)
                for turn in turns
                for post, way in ((a, -1), (b, 1))
            ]
            # A disc needs less room than the square round it.
            box = self._on_grass([around(p, 0.88 * diameter, 0.88 * diameter) for p in places])
            middle = (complex(*line.a) + complex(*line.b)) / 2
            behind = middle - 0.8j * complex(*line.span) / line.span.length
            centre = box.centre if box else self._road_square(behind)
            centre = board.at((behind.real, behind.imag)) if centre is None else centre
            self.taken.append(around(centre, diameter, diameter))
            self.page.dots([centre], diameter, board.style.accent)
            self.page.label(centre, str(n), self.size, WHITE, bold=True)

    def _line_names(self) -> None:
        """FINISH and START beside the road, on the side where both fit best, and the arrow."""
        track, words = self.track, self.page.setup.words
        signs = (
            (track.finish, words.text("sheet.finish"), -1, 0.0),
            (track.start, words.text("sheet.start"), 1, 3.6 * self.height),
        )
        sides = [[self._beside(*sign, end) for sign in signs] for end in (0, 1)]
        spots = min(sides, key=lambda side: sum(cost for cost, _ in side))
        for (line, text, way, arrow), (_, box) in zip(signs, spots, strict=True):
            ahead = complex(*line.forward).conjugate()
            if box := box and self._on_grass([box]):
                self.taken.append(box)
                self.page.fill([box.corners], self.board.style.grass)
                colour = self.board.style.accent if way > 0 else BLACK
                middle = box.centre - ahead * arrow / 2
                self.page.label(middle, text, self.size, colour, bold=True, upward=not ahead.real)
                tip = box.centre + ahead * (max(box.width, box.height) / 2 - 0.2)
                if arrow:
                    self._arrow(tip - ahead * (arrow - 0.9), tip)
            elif arrow:
                lane = (
                    self.board.at(track.starts[(len(track.starts) - 1) // 2])
                    + 0.5j * ahead * self.board.unit
                )
                self._arrow(
                    lane + 0.5 * ahead * self.board.unit, lane + 2.2 * ahead * self.board.unit
                )

    def _arrow(self, tail: complex, tip: complex) -> None:
        self.page.arrows(
            [(tail, tip)], 0.24 * self.height, 1.35 * self.height, self.board.style.accent
        )

    def _beside(
        self, line: Line, text: str, way: int, arrow: float, end: int
    ) -> tuple[float, Box | None]:
        """The best place for a line's name past one of its ends, with the cost of that place."""
        unit = self.board.unit
        ahead = complex(*line.forward).conjugate()
        out = ahead * (1j if end else -1j)
        length = self.page.setup.width(text, self.size, bold=True) + arrow + 0.8
        thick = 1.4 * self.height
        first = self.board.at(line[end]) + way * ahead * (length / 2 - 0.7 * unit)
        first += out * max(unit / 2, thick / 2 + 0.6 * self.board.wall)
        shifts = sorted((along + 2 * away, along, away) for along in range(4) for away in range(4))
        size = (length, thick) if ahead.real else (thick, length)
        boxes = [
            around(first + (way * ahead * a + out * b) * unit / 2, *size) for _, a, b in shifts
        ]
        box = self._on_grass(boxes)
        if box is None:
            return 50 + arrow, None
        # Of two good places, the one farther from other stretches is the clearer.
        crowded = self._road.intersects(shapely.Point(*_xy(box.centre + out * unit)))
        return shifts[boxes.index(box)][0] + 0.5 * crowded, box

    def _bend_letters(self, lie: Survey) -> None:
        """On the road, towards the outside of each bend, where few cars go."""
        size = max(SMALLEST, min(1.85 * self.board.unit, 16))
        for n, bend in enumerate(lie.bends):
            outward = -1j * np.sign(bend.turn) * lie.headings[bend.apex]
            aim = lie.middle[bend.apex] + outward * max(lie.width / 2 - 1.1, 0)
            centre = self._road_square(complex(aim))
            centre = self.board.at((aim.real, aim.imag)) if centre is None else centre
            self.taken.append(around(centre, 0.7 * self.board.unit, 0.7 * self.board.unit))
            self.page.label(centre, bend_letter(n), size, self.board.style.soft, bold=True)

    def _on_grass(self, boxes: Sequence[Box]) -> Box | None:
        """The first box that lies on the board, on grass, and clear of the other signs."""
        frame, gap = self.board.box, 0.55 * self.board.wall
        left, top, width, height = np.array(boxes).T
        shapes = shapely.box(left - gap, top - gap, left + width + gap, top + height + gap)
        for box, on_road in zip(
            boxes, shapely.intersects(self._road, shapes).tolist(), strict=True
        ):
            inside = frame.left <= box.left and box.right <= frame.right
            inside &= frame.top <= box.top and box.bottom <= frame.bottom
            if inside and not on_road and not any(box.overlaps(other) for other in self.taken):
                return box
        return None

    def _road_square(self, aim: complex) -> complex | None:
        """The middle of the nearest square of road that nothing else is in."""
        board, track = self.board, self.track
        middles: Curve = complex(np.floor(aim.real), np.floor(aim.imag)) + 0.5 + 0.5j + _NEARBY
        lines = shapely.MultiLineString(
            [
                [_xy(p) for p in board.path(line)]
                for line in (track.start, track.finish, *self.gates)
            ]
        )
        for middle in middles[np.abs(middles - aim).argsort(kind="stable")].tolist():
            centre = board.at(_xy(middle))
            box = around(centre, 0.8 * board.unit, 0.8 * board.unit)
            shape = shapely.box(box.left, box.top, box.right, box.bottom)
            if (
                track.on_board(Point(int(middle.real), int(middle.imag)))
                and self._road.contains(shape)
                and lines.distance(shape) > 0.25 * board.unit
                and not any(box.overlaps(other) for other in self.taken)
            ):
                return centre
        return None


def _xy(place: complex) -> tuple[float, float]:
    return place.real, place.imag
