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
from paperrace.pages.parts.shapes import edges
from paperrace.pages.parts.signs import Signs
from paperrace.render.marks import WHITE, Box, around
from paperrace.render.rich_text import SMALLEST

_AROUND = np.exp(1j * np.linspace(0, 2 * np.pi, 16, endpoint=False))
_GAPS = (0, 0.5, 1.2, 2.2, 3.5, 5)  # between a point and its number, in heights of the number


def draw_lap(board: Board, course: Course, debrief: Debrief, number: int) -> None:
    """One lap of the model drive, with the trap and the grass trick where they fall in it."""
    page, lap, game = board.page, debrief.lap, course.game
    moves = laps_of(game, lap)[number]
    board.ground()
    points = _on_board(board, lap, moves)
    colour, pen = board.style.car(1), board.pen
    strokes = [points]
    if trap := debrief.trap if debrief.trap and debrief.trap.turn - 1 in moves else None:
        origin = lap.points[trap.turn - 1]
        strokes.append(board.path((origin, origin.after(trap.move))))
    if trick := debrief.trick:
        own = laps_of(game, trick)[number]
        strokes.append(_on_board(board, trick, own))
    signs = lay_out(board, game, course.lie, dots=False, trails=strokes)
    if trick:
        page.lines(strokes[-1:], 0.55 * pen, board.style.accent, dash=(0.01, 1.1 * pen))
        stops = board.path(
            t.car.point for t in trick.log[own.start : own.stop] if game.surface(t.car) == "grass"
        )
        arms = [(p - arm, p + arm) for p in stops for arm in (pen * (1 + 1j), pen * (1 - 1j))]
        page.lines(arms, 0.5 * pen, board.style.accent)
        signs.taken += [around(stop, 2 * pen, 2 * pen) for stop in stops]
    marked = {b.turn - 1 for b in debrief.brakings if b.turn and not number}
    for n, point in enumerate(points):
        side = (2.2 if n in marked else 1.5) * pen
        signs.taken.append(around(point, side, side))
    if trap:
        signs.taken.append(around(strokes[1][1], 2.6 * pen, 2.6 * pen))
    size = max(SMALLEST, min(1.6 * board.unit, 8 * page.setup.scale))
    texts = [str(n + 1) for n in moves]
    spots = _number_spots(signs, points[1:], texts, size)
    draw_scenery(board, game, course.lie, signs.lines, signs.taken, lush=False)
    if board.style.white_grass:
        patches = (signs.box_of(spot, text, size) for text, spot in spots.items())
        page.fill((patch.corners for patch in patches), WHITE)
        board.walls()
    page.lines([points[:-1]], (0.65 if board.style.white_grass else 0.5) * pen, colour)
    page.arrows([(points[-2], points[-1])], 0.45 * pen, 2.2 * pen, colour)
    page.dots(points[1:-1], 1.6 * pen, colour)
    if trap:
        tail, tip = strokes[1]
        accent, short = board.style.accent, (tip - tail) / max(abs(tip - tail), 1) * 1.2 * pen
        page.rings([tip], 2.6 * pen, 0.5 * pen, accent, WHITE)
        page.arrows(
            [(tail, tip - short)], 0.5 * pen, 2.8 * pen, accent, dash=(1.1 * pen, 0.7 * pen)
        )
    page.fill(around(points[n], 2.2 * pen, 2.2 * pen).corners for n in sorted(marked))
    for text, spot in spots.items():
        page.label(spot, text, size, colour, bold=True)


def _on_board(board: Board, drive: Result, moves: range) -> list[complex]:
    points = board.path(drive.points[moves.start : moves.stop + 1])
    # The finishing move may end off the board (G6).
    return [*points[:-1], _cut_short(points[-2], points[-1], board.box)]


def _cut_short(tail: complex, tip: complex, box: Box) -> complex:
    share = 1.0
    for start, end, low, high in (
        (tail.real, tip.real, box.left, box.right),
        (tail.imag, tip.imag, box.top, box.bottom),
    ):
        if not low <= end <= high:
            share = min(share, (min(max(end, low), high) - start) / (end - start))
    return tail + (tip - tail) * share


def _number_spots(
    signs: Signs, points: list[complex], texts: list[str], size: float
) -> dict[str, complex]:
    """A free place beside the end of each move: close to it, and if it can be, off every line.

    A number with no free place near is left out, and its neighbours tell what it is.
    """
    boxes, ends = [signs.box_of(0j, text, size) for text in texts], np.array(points)
    widths, heights = np.array(boxes).T[2:, :, None, None]
    gaps = np.array(_GAPS)[:, None] * heights / 2 + 1.2 * signs.board.pen
    reach = (gaps + widths / 2) * _AROUND.real + 1j * (gaps + heights / 2) * _AROUND.imag
    reach = reach.reshape(len(ends), -1)  # a row for each point
    own, clear = np.abs(reach), np.hypot(widths, heights)[:, 0] / 2 + 0.3
    tails, tips = edges([*shapely.get_parts(signs.lines), *shapely.get_rings(signs.board.road)])
    # A number that is nearer to another point would be read as that one's.
    astray = own - _nearest(ends, reach, ends, ends, own)
    costs = own + 2 * astray - 3 * _nearest(ends, reach, tails, tips, clear)
    best = costs.round(6).argsort(kind="stable")
    spots, places = {}, np.take_along_axis(ends[:, None] + reach, best, axis=1)
    for text, box, row in zip(texts, boxes, places, strict=True):
        middle = box.centre
        for place in map(complex, row):
            if signs.is_free(padded := around(place + middle, box.width + 0.5, box.height)):
                signs.taken.append(padded)
                spots[text] = place
                break
    return spots


def _nearest(ends: Curve, reach: Curve, tails: Curve, tips: Curve, most: Floats) -> Floats:
    """From each place round each end to the nearest of the lines, but no more than `most`."""
    within = (np.abs(reach) + most).max(axis=1, keepdims=True)
    rows, near = np.nonzero(_distance(ends[:, None] - tails, tips - tails) <= within)
    apart = _distance((ends[rows] - tails[near])[:, None] + reach[rows], (tips - tails)[near, None])
    # Each end is on a line of its own, so that no row is left out.
    return np.minimum(most, np.minimum.reduceat(apart, rows.searchsorted(range(len(ends)))))


def _distance(places: Curve, spans: Curve) -> Floats:
    """To lines that start at 0."""
    lengths = np.abs(spans)
    turned = places * np.exp(-1j * np.angle(spans))
    beyond = turned.real - turned.real.clip(0, lengths)
    apart: Floats = np.sqrt(beyond * beyond + turned.imag * turned.imag)
    return apart
