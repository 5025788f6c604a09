"""The words, letters and numbers on a board, each placed where it hides no wall and no dot."""

from cmath import rect
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from paperrace.circuits.curves import Curve
from paperrace.circuits.survey import Survey
from paperrace.game.geometry import Line
from paperrace.pages.parts.board import GATE_POST, Board
from paperrace.pages.parts.shapes import direction, middle_of_square, outline, outlines
from paperrace.render.marks import BLACK, CAP_HEIGHT, DESCENT, POINT, WHITE, Box, Colour, around
from paperrace.render.rich_text import SMALLEST

_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"  # I and O would be read as a wall and a ring
_NEARBY = np.array([complex(x, y) for x in range(-4, 5) for y in range(-4, 5)])
# The turns away from straight out past a gate's post, the best first.
_SWINGS = [rect(1, angle) for angle in (0, 0.4, -0.4, 0.8, -0.8, 1.1, -1.1)]
# Where a line's name may go: the cost, and the half squares along the road and away from it.
_SHIFTS = sorted((along + 2 * away, along, away) for along in range(4) for away in range(4))
_COST_OF_NO_PLACE = 50
LARGE_PRINT_ZOOM = 1.3  # as much as fits between the dots


def bend_letter(number: int) -> str:
    """Return A, B, ... Z, A2, B2, ... for a bend counted from 0."""
    rounds, index = divmod(number, len(_LETTERS))
    return f"{_LETTERS[index]}{rounds + 1}" if rounds else _LETTERS[index]


def forward_on_page(line: Line) -> complex:
    """Return the step that crosses a line forward, in squares across and down."""
    return complex(*line.forward).conjugate()


class _LineName(NamedTuple):
    """The word START or FINISH."""

    line: Line
    text: str
    colour: Colour
    runs_forward: bool  # from the line; else it runs backward from there
    arrow_length: float = 0


class _Spot(NamedTuple):
    cost: float
    box: Box | None


class Signs:
    """Places labels on a board. They keep off the `lines`, and off every box that is `taken`."""

    def __init__(self, board: Board, lines: shapely.MultiLineString, taken: Sequence[Box]) -> None:
        self.board = board
        self.page = board.page
        self.lines = lines
        self.zoom = LARGE_PRINT_ZOOM if self.page.setup.paper.large_print else 1
        self.size = max(SMALLEST, min(1.5 * board.unit, 11) * self.zoom)
        self.letter_height = CAP_HEIGHT * self.size * POINT
        self.taken = list(taken)
        for place in board.path(board.track.oil):
            self.take_square(place, 1.1 * board.unit)

    def take_square(self, centre: complex, side: float) -> None:
        """Keep later labels out of a square."""
        self.taken.append(around(centre, side, side))

    def box_of(self, centre: complex, text: str, size: float) -> Box:
        """Return the box that a bold label would have."""
        width = self.page.setup.width(text, size, bold=True)
        em = size * POINT
        return around(centre + 0.5j * DESCENT * em, width, (CAP_HEIGHT + DESCENT) * em)

    def is_free(self, box: Box) -> bool:
        """Whether a box lies on the board, and overlaps none that is taken."""
        whole = self.board.box
        return (
            whole.left <= box.left
            and box.right <= whole.right
            and whole.top <= box.top
            and box.bottom <= whole.bottom
            and not box.overlaps_any(reversed(self.taken))  # The latest are likely the nearest.
        )

    def number_gates(self, gates: Sequence[Line]) -> None:
        """Draw each gate's number on a disc."""
        board = self.board
        for n, gate in enumerate(gates, 1):
            diameter = (1.65 + 0.4 * len(str(n))) * self.letter_height
            centre = self._place_for_disc(gate, diameter)
            self.take_square(centre, diameter)
            self.page.dots([centre], diameter, board.style.accent)
            self.page.label(centre, str(n), self.size, WHITE, bold=True)
        for gate in gates:
            for post in board.path(gate):
                self.take_square(post, GATE_POST * board.pen)

    def _place_for_disc(self, gate: Line, diameter: float) -> complex:
        """Return a place on the grass past one of a gate's posts, or else on the road before it."""
        left, right = self.board.path(gate)
        rightward = direction(left, right)
        reach = diameter / 2 + 0.9 * self.board.pen
        centres = [
            post + outward * swing * reach * stretch
            for stretch in (1, 1.25)
            for swing in _SWINGS
            for post, outward in ((left, -rightward), (right, rightward))
        ]
        side = 0.88 * diameter  # A disc needs less room than the square round it.
        if box := self._first_on_grass([around(centre, side, side) for centre in centres]):
            return box.centre
        middle = (complex(*gate.a) + complex(*gate.b)) / 2
        before = middle - 0.8j * complex(*gate.span) / gate.span.length
        return self._free_square_near(before, around(0j, diameter, diameter))

    def name_start_and_finish(self) -> None:
        """Write FINISH, and START with its arrow, on the side of the road where both fit best."""
        track = self.board.track
        words = self.page.setup.words
        finish = _LineName(track.finish, words.text("sheet.finish"), BLACK, runs_forward=False)
        start = _LineName(
            track.start,
            words.text("sheet.start"),
            self.board.style.accent,
            runs_forward=True,
            arrow_length=3.6 * self.letter_height,
        )
        names = (finish, start)
        on_left = [self._spot_for_name(name, on_right=False) for name in names]
        on_right = [self._spot_for_name(name, on_right=True) for name in names]
        spots = min(on_left, on_right, key=lambda side: sum(spot.cost for spot in side))
        for name, (_, box) in zip(names, spots, strict=True):
            # The first name may have taken the second's place.
            if box and self._first_on_grass([box]):
                self._write_name(name, box)
            elif name is start:
                self._draw_arrow_between_lanes()

    def _spot_for_name(self, name: _LineName, *, on_right: bool) -> _Spot:
        """Return the best place for a line's name past one of its ends."""
        board = self.board
        ahead = forward_on_page(name.line)
        onward = ahead if name.runs_forward else -ahead
        outward = ahead * (1j if on_right else -1j)
        end = board.at(name.line.b if on_right else name.line.a)
        length = self.page.setup.width(name.text, self.size, bold=True) + name.arrow_length + 0.8
        thickness = 1.4 * self.letter_height
        width, height = (length, thickness) if ahead.real else (thickness, length)
        closest = end + onward * (length / 2 - 0.7 * board.unit)
        closest += outward * max(board.unit / 2, thickness / 2 + 0.6 * board.wall)
        boxes = [
            around(closest + (onward * along + outward * away) * board.unit / 2, width, height)
            for _, along, away in _SHIFTS
        ]
        box = self._first_on_grass(boxes)
        if box is None:
            return _Spot(_COST_OF_NO_PLACE + name.arrow_length, None)
        cost: float
        cost, _, _ = _SHIFTS[boxes.index(box)]
        # Of two good places, the one farther from other stretches is the clearer.
        beyond = box.centre + outward * board.unit
        if shapely.intersects_xy(board.road, beyond.real, beyond.imag):
            cost += 0.5
        return _Spot(cost, box)

    def _write_name(self, name: _LineName, box: Box) -> None:
        ahead = forward_on_page(name.line)
        self.taken.append(box)
        self.page.fill([box.corners], self.board.style.grass)
        centre = box.centre - ahead * name.arrow_length / 2
        upward = ahead.real == 0
        self.page.label(centre, name.text, self.size, name.colour, bold=True, upward=upward)
        if name.arrow_length:
            tip = box.centre + ahead * (max(box.width, box.height) / 2 - 0.2)
            self._draw_arrow(tip - ahead * (name.arrow_length - 0.9), tip)

    def _draw_arrow_between_lanes(self) -> None:
        """Show the way on the road itself, beside the middle start point."""
        board = self.board
        starts = board.track.starts
        ahead = forward_on_page(board.track.start)
        beside = board.at(starts[(len(starts) - 1) // 2]) + 0.5j * ahead * board.unit
        self._draw_arrow(beside + 0.5 * ahead * board.unit, beside + 2.2 * ahead * board.unit)

    def _draw_arrow(self, tail: complex, tip: complex) -> None:
        height = self.letter_height
        self.page.arrows([(tail, tip)], 0.24 * height, 1.35 * height, self.board.style.accent)

    def letter_bends(self, lie: Survey) -> None:
        """Write each bend's letter on the road, towards its outside, where few cars go."""
        size = max(SMALLEST, min(1.85 * self.board.unit, 16) * self.zoom)
        for n, bend in enumerate(lie.bends):
            letter = bend_letter(n)
            outward = -1j * np.sign(bend.turn) * lie.headings[bend.apex]
            aim = lie.middle[bend.apex] + outward * max(lie.width / 2 - 1.1, 0)
            centre = self._free_square_near(complex(aim), self.box_of(0j, letter, size))
            self.taken.append(self.box_of(centre, letter, size))
            self.page.label(centre, letter, size, self.board.style.soft, bold=True)

    def _first_on_grass(self, boxes: Sequence[Box]) -> Box | None:
        """Return the first box that is free and on grass. One on a line is the last resort."""
        shapes = outlines(boxes, 0.55 * self.board.wall)
        on_road = shapely.intersects(self.board.road, shapes).tolist()
        on_line = shapely.intersects(self.lines, shapes).tolist()
        for n in sorted(range(len(boxes)), key=lambda n: on_line[n]):
            if not on_road[n] and self.is_free(boxes[n]):
                return boxes[n]
        return None

    def _free_square_near(self, aim: complex, label: Box) -> complex:
        """Return the place in the middle of the nearest square where a label covers no other.

        `aim` is in squares, and `label` is the box that the label has at the place 0. A square of
        road with no line in it is best, but any is better than one that is taken.
        """
        board = self.board
        middles: Curve = middle_of_square(aim) + _NEARBY
        free = []
        for middle in middles[np.abs(middles - aim).argsort(kind="stable")].tolist():
            centre = board.at((middle.real, middle.imag))
            if self.is_free(around(centre + label.centre, label.width, label.height)):
                free.append(centre)
                shape = outline(around(centre, 0.8 * board.unit, 0.8 * board.unit))
                if board.road.contains(shape) and shape.distance(self.lines) > 0.25 * board.unit:
                    return centre
        return free[0] if free else board.at((aim.real, aim.imag))
