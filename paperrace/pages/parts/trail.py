"""The model lap on the key's board, with a number at the end of each move."""

import numpy as np
import shapely

from paperrace.circuits.curves import Curve, Floats
from paperrace.game.race import Result, laps_of
from paperrace.lesson.course import Course
from paperrace.lesson.debrief import Debrief
from paperrace.pages.parts.board import Board
from paperrace.pages.parts.layers import lay_out
from paperrace.pages.parts.scenery import draw_scenery
from paperrace.pages.parts.shapes import crosses, edges
from paperrace.pages.parts.signs import Signs
from paperrace.render.marks import WHITE, Box, around
from paperrace.render.rich_text import SMALLEST

_AROUND = np.exp(1j * np.linspace(0, 2 * np.pi, 16, endpoint=False))
_GAPS = (0, 0.5, 1.2, 2.2, 3.5, 5)  # between a point and its number, in half heights of the number
# In pens.
BRAKING_SQUARE, TRAP_RING = 2.2, 2.6
# A number's place costs 1 for each mm from its point.
ASTRAY_COST = 2  # for each mm by which another point is nearer
CLEARANCE_GAIN = 3  # for each mm from the nearest line


def draw_lap(board: Board, course: Course, debrief: Debrief, lap: int) -> None:
    """Draw a board with one lap of the model drive, and the trap and the grass trick in that lap.

    Laps count from 0.
    """
    page = board.page
    game = course.game
    moves = laps_of(game, debrief.lap)[lap]
    trail = _trail_of(board, debrief.lap, moves)
    trap = _trap_arrow(board, debrief, moves)
    trick = []
    grass_stops = []
    if debrief.trick:
        trick_moves = laps_of(game, debrief.trick)[lap]
        trick = _trail_of(board, debrief.trick, trick_moves)
        cars = (debrief.trick.log[n].car for n in trick_moves)
        grass_stops = board.path(car.point for car in cars if game.surface(car) == "grass")
    brakes_after = debrief.brakes_after if lap == 0 else []
    brakings = [trail[move] for move in brakes_after]

    board.ground()
    trails = [path for path in (trail, trap, trick) if path]
    signs = lay_out(board, game, course.lie, dots=False, trails=trails)
    signs.taken += board.chequer_boxes()
    if trick:
        _draw_trick(signs, trick, grass_stops)

    # The numbers and the scenery keep off what is drawn last, on top of all else.
    for place in trail:
        signs.take_square(place, 1.5 * board.pen)
    for place in brakings:
        signs.take_square(place, BRAKING_SQUARE * board.pen)
    if trap:
        signs.take_square(trap[-1], TRAP_RING * board.pen)
    size = max(SMALLEST, min(1.6 * board.unit, 8 * page.setup.scale))
    ends = {n + 1: end for n, end in zip(moves, trail[1:], strict=True)}
    # The numbers that the text names get the first pick of the room.
    order = sorted(ends, key=lambda move: move not in brakes_after)
    numbers = _place_numbers(signs, [ends[move] for move in order], list(map(str, order)), size)
    draw_scenery(board, game, course.lie, signs.lines, signs.taken, lush=False)
    if board.style.white_grass:  # A black grid would run through the numbers.
        clearings = (signs.box_of(place, text, size) for text, place in numbers.items())
        page.fill((clearing.corners for clearing in clearings), WHITE)
        board.draw_walls()

    _draw_trail(board, trail)
    if trap:
        _draw_trap(board, *trap)
    side = BRAKING_SQUARE * board.pen
    page.fill(around(place, side, side).corners for place in brakings)
    for text, place in numbers.items():
        page.label(place, text, size, board.style.model_car, bold=True)


def _trail_of(board: Board, drive: Result, moves: range) -> list[complex]:
    """Return the places before and after these moves of a drive."""
    *places, last = board.path(drive.points[moves.start : moves.stop + 1])
    # The finishing move may end off the board (G6).
    return [*places, _cut_short(places[-1], last, board.box)]


def _cut_short(tail: complex, tip: complex, box: Box) -> complex:
    """Return where a line from inside the box leaves it, or its tip if it does not."""
    share = 1.0
    for start, end, low, high in (
        (tail.real, tip.real, box.left, box.right),
        (tail.imag, tip.imag, box.top, box.bottom),
    ):
        if not low <= end <= high:
            edge = low if end < low else high
            share = min(share, (edge - start) / (end - start))
    return tail + (tip - tail) * share


def _trap_arrow(board: Board, debrief: Debrief, moves: range) -> list[complex]:
    """Return the two ends of the trap's move, or none if it is not among these moves."""
    trap = debrief.trap
    if not trap or trap.turn - 1 not in moves:
        return []
    origin = debrief.lap.points[trap.turn - 1]
    return board.path((origin, origin.after(trap.move)))


def _draw_trail(board: Board, trail: list[complex]) -> None:
    colour = board.style.model_car
    width = (0.65 if board.style.white_grass else 0.5) * board.pen
    board.page.lines([trail[:-1]], width, colour)
    board.page.arrows([(trail[-2], trail[-1])], 0.45 * board.pen, 2.2 * board.pen, colour)
    board.page.dots(trail[1:-1], 1.6 * board.pen, colour)


def _draw_trap(board: Board, tail: complex, end: complex) -> None:
    """Draw a dashed arrow up to a ring."""
    pen = board.pen
    accent = board.style.accent
    tip = end - (end - tail) / max(abs(end - tail), 1) * 1.2 * pen
    board.page.rings([end], TRAP_RING * pen, 0.5 * pen, accent, WHITE)
    board.page.arrows([(tail, tip)], 0.5 * pen, 2.8 * pen, accent, dash=(1.1 * pen, 0.7 * pen))


def _draw_trick(signs: Signs, trail: list[complex], grass_stops: list[complex]) -> None:
    """Draw a dotted trail, with a cross wherever it stops on the grass."""
    pen = signs.board.pen
    accent = signs.board.style.accent
    signs.page.lines([trail], 0.55 * pen, accent, dash=(0.01, 1.1 * pen))
    signs.page.lines(crosses(grass_stops, pen), 0.5 * pen, accent)
    for stop in grass_stops:
        signs.take_square(stop, 2 * pen)


def _place_numbers(
    signs: Signs, ends: list[complex], texts: list[str], size: float
) -> dict[str, complex]:
    """Return the best free place for the number beside the end of each move.

    A number with no free place near is left out, and its neighbours tell what it is.
    """
    boxes = [signs.box_of(0j, text, size) for text in texts]
    candidates = _places_best_first(signs, np.array(ends), boxes)
    chosen = {}
    for text, box, places in zip(texts, boxes, candidates, strict=True):
        offset = box.centre
        for place in map(complex, places):
            padded = around(place + offset, box.width + 0.5, box.height)
            if signs.is_free(padded):
                signs.taken.append(padded)
                chosen[text] = place
                break
    return chosen


def _places_best_first(signs: Signs, ends: Curve, boxes: list[Box]) -> Curve:
    """Return a row of places round each end. The best are close to it, and off every line."""
    # These arrays go by the end, then the gap, and then the way round.
    widths = np.array([box.width for box in boxes])[:, None, None]
    heights = np.array([box.height for box in boxes])[:, None, None]
    gaps = np.array(_GAPS)[:, None] * heights / 2 + 1.2 * signs.board.pen
    offsets = (gaps + widths / 2) * _AROUND.real + 1j * (gaps + heights / 2) * _AROUND.imag
    offsets = offsets.reshape(len(ends), -1)

    distances = np.abs(offsets)
    # A number that is nearer to another point would be read as that one's.
    astray = distances - _nearest_line(ends, offsets, ends, ends, distances)
    tails, tips = edges([*shapely.get_parts(signs.lines), *shapely.get_rings(signs.board.road)])
    clear_enough = np.hypot(widths, heights)[:, 0] / 2 + 0.3
    clearances = _nearest_line(ends, offsets, tails, tips, clear_enough)
    costs = distances + ASTRAY_COST * astray - CLEARANCE_GAIN * clearances
    best_first = costs.round(6).argsort(kind="stable")
    return np.take_along_axis(ends[:, None] + offsets, best_first, axis=1)


def _nearest_line(ends: Curve, offsets: Curve, tails: Curve, tips: Curve, most: Floats) -> Floats:
    """Return how far each offset from each end is from the nearest line, but at most `most`."""
    spans = tips - tails
    # Only the lines near an end can matter to the places round it.
    reach = (np.abs(offsets) + most).max(axis=1, keepdims=True)
    rows, lines = np.nonzero(_distance(ends[:, None] - tails, spans) <= reach)
    apart = _distance((ends[rows] - tails[lines])[:, None] + offsets[rows], spans[lines, None])
    # Each end lies on one of the lines, so that no row is left out.
    first_of_each_row = rows.searchsorted(range(len(ends)))
    return np.minimum(most, np.minimum.reduceat(apart, first_of_each_row))


def _distance(places: Curve, spans: Curve) -> Floats:
    """Return how far each place is from the line that runs from 0 to its span."""
    turned = places * np.exp(-1j * np.angle(spans))  # so that the line runs along the real axis
    past_end = turned.real - turned.real.clip(0, np.abs(spans))
    apart: Floats = np.sqrt(past_end * past_end + turned.imag * turned.imag)
    return apart
