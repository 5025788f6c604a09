"""The words, letters and numbers on a board, each placed where it hides no wall and no dot."""

from collections.abc import Sequence

import numpy as np
import shapely

from paperrace.circuits.curves import Curve
from paperrace.circuits.survey import Survey
from paperrace.game.geometry import Line
from paperrace.pages.parts.board import Board
from paperrace.pages.parts.cars import CAR_BOX, draw_car, driver_mark
from paperrace.pages.parts.shapes import line_of, outline, outlines
from paperrace.render.marks import (
    BLACK,
    CAP_HEIGHT,
    DESCENT,
    POINT,
    WHITE,
    Box,
    around,
    bounds,
)
from paperrace.render.rich_text import SMALLEST

_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"  # I and O would be read as a wall and a ring
_NEARBY = np.array([complex(x, y) for x in range(-4, 5) for y in range(-4, 5)])


def bend_letter(number: int) -> str:
    """A, B, ... Z, A2, B2, ..."""
    lap, letter = divmod(number, len(_LETTERS))
    return _LETTERS[letter] + (str(lap + 1) if lap else "")


class Signs:
    """`taken` holds the box of everything that no label may cover."""

    def __init__(
        self,
        board: Board,
        gates: Sequence[Line],
        lines: shapely.MultiLineString,
        taken: Sequence[Box],
    ) -> None:
        self.board, self.page, self.track = board, board.page, board.track
        self.size = max(SMALLEST, min(7.5 * board.unit / 5, 11))
        self.height = CAP_HEIGHT * self.size * POINT
        self.gates, self.lines = gates, lines
        oil = (around(p, 1.1 * board.unit, 1.1 * board.unit) for p in board.path(self.track.oil))
        self.taken = [*taken, *oil]

    def box_of(self, centre: complex, text: str, size: float) -> Box:
        """The box that a bold label would have."""
        width, em = self.page.setup.width(text, size, bold=True), size * POINT
        return around(centre + 0.5j * DESCENT * em, width, (CAP_HEIGHT + DESCENT) * em)

    def is_free(self, box: Box) -> bool:
        frame = self.board.box
        inside = frame.left <= box.left and box.right <= frame.right
        inside &= frame.top <= box.top and box.bottom <= frame.bottom
        return inside and not box.overlaps_any(reversed(self.taken))

    def grid(self, *, cars: bool) -> None:
        """Each ring with its number, and for a race on paper its driver's mark and car."""
        track, board, page = self.track, self.board, self.page
        ahead = complex(*track.start.forward).conjugate()
        ahead /= abs(ahead)
        behind_is_chequered = track.finish.lead(track.starts[0]) == track.finish.span.length
        step = ahead * (1.15 * board.pen + 0.5 * self.height + 0.4)
        places = board.path(track.starts)
        parked = cars and page.setup.scenery and self._has_room(ahead * board.unit)
        if parked:
            step = ahead * 0.475 * board.unit
            for n, place in enumerate(places):
                draw_car(page, n, place, ahead * board.unit)
        board.start_rings()
        numbers: list[Box] = []
        for n, place in enumerate(places):
            centre = place + (step if behind_is_chequered else -step)
            box = self.box_of(centre, str(n + 1), self.size)
            # On a very small board there is room for only every other number.
            if not box.overlaps_any(numbers):
                numbers.append(box)
                if not parked:
                    page.fill(
                        [around(centre, 0.9 * self.height, 1.25 * self.height).corners], WHITE
                    )
                page.label(centre, str(n + 1), self.size, board.style.accent, bold=True)
            if cars:
                # Beyond the next dot, if the number has its place.
                spot = place + ahead * board.unit * (1.5 if behind_is_chequered else 0.5)
                driver_mark(page, n, spot, 0.43 * board.unit)
                self.taken.append(around(spot, 0.43 * board.unit, 0.43 * board.unit))
            if parked:
                self.taken.append(bounds(place + ahead * board.unit * p for p in CAR_BOX))
        self.taken += numbers + [around(p, 2.3 * board.pen, 2.3 * board.pen) for p in places]

    def _has_room(self, ahead: complex) -> bool:
        """Whether cars would stand between the dots, and clear of walls, chequers and oil."""
        board, track = self.board, self.track
        finish = line_of(board.path(track.finish))
        cars = [bounds(place + ahead * p for p in CAR_BOX) for place in board.path(track.starts)]
        return 0 in track.start.forward and all(
            board.road.contains(shape)
            and finish.distance(shape) > 0.6 * board.unit
            and self.is_free(box)
            for box, shape in zip(cars, outlines(cars), strict=True)
        )

    def gate_numbers(self) -> None:
        board = self.board
        for n, line in enumerate(self.gates, 1):
            diameter = (1.65 + 0.4 * len(str(n))) * self.height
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
            centre = box.centre if box else self._near(behind, around(0j, diameter, diameter))
            self.taken.append(around(centre, diameter, diameter))
            self.page.dots([centre], diameter, board.style.accent)
            self.page.label(centre, str(n), self.size, WHITE, bold=True)
        posts = (post for line in self.gates for post in board.path(line))
        self.taken += [around(post, 1.9 * board.pen, 1.9 * board.pen) for post in posts]

    def line_names(self) -> None:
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
        beyond = box.centre + out * unit
        crowded = bool(shapely.intersects_xy(self.board.road, beyond.real, beyond.imag))
        return shifts[boxes.index(box)][0] + 0.5 * crowded, box

    def bend_letters(self, lie: Survey) -> None:
        """On the road, towards the outside of each bend, where few cars go."""
        size = max(SMALLEST, min(1.85 * self.board.unit, 16))
        for n, bend in enumerate(lie.bends):
            outward = -1j * np.sign(bend.turn) * lie.headings[bend.apex]
            aim = lie.middle[bend.apex] + outward * max(lie.width / 2 - 1.1, 0)
            centre = self._near(complex(aim), self.box_of(0j, bend_letter(n), size))
            self.taken.append(self.box_of(centre, bend_letter(n), size))
            self.page.label(centre, bend_letter(n), size, self.board.style.soft, bold=True)

    def _on_grass(self, boxes: Sequence[Box]) -> Box | None:
        """The first box that lies on the board, on grass, and clear of the other signs.

        One that a trail runs through is the last resort.
        """
        shapes = outlines(boxes, 0.55 * self.board.wall)
        on_road = shapely.intersects(self.board.road, shapes).tolist()
        crossed = shapely.intersects(self.lines, shapes).tolist()
        order = sorted(range(len(boxes)), key=crossed.__getitem__)
        return next((boxes[n] for n in order if not on_road[n] and self.is_free(boxes[n])), None)

    def _near(self, aim: complex, label: Box) -> complex:
        """The middle of the nearest square where a label, boxed about 0, covers nothing else.

        A square of road with no line in it is best, but any is better than one that is taken.
        """
        board, free = self.board, []
        middles: Curve = complex(np.floor(aim.real), np.floor(aim.imag)) + 0.5 + 0.5j + _NEARBY
        for middle in middles[np.abs(middles - aim).argsort(kind="stable")].tolist():
            centre = board.at((middle.real, middle.imag))
            if self.is_free(around(centre + label.centre, label.width, label.height)):
                free.append(centre)
                shape = outline(around(centre, 0.8 * board.unit, 0.8 * board.unit))
                if board.road.contains(shape) and shape.distance(self.lines) > 0.25 * board.unit:
                    return centre
        return free[0] if free else board.at((aim.real, aim.imag))
