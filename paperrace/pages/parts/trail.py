"""The model lap on the key's board, with a number at the end of each move."""

import numpy as np

from paperrace.circuits import curves
from paperrace.circuits.proof import Circuit
from paperrace.game.race import Result, laps_of
from paperrace.lesson.debrief import Debrief
from paperrace.pages.parts.board import Board
from paperrace.pages.parts.signs import Signs, mark_up
from paperrace.render.marks import POINT, WHITE, Box, around
from paperrace.render.rich_text import SMALLEST

_AROUND = np.exp(1j * np.linspace(0, 2 * np.pi, 12, endpoint=False))


def draw_lap(board: Board, circuit: Circuit, debrief: Debrief, number: int) -> None:
    """One lap of the model drive, with the trap and the grass trick where they fall in it."""
    page, lap, game = board.page, debrief.lap, circuit.game
    moves = laps_of(game, lap)[number]
    board.ground()
    signs = mark_up(board, game, circuit.lie, dots=False)
    points = _on_board(board, lap, moves)
    colour, pen = board.style.car(1), board.pen
    strokes = [points]
    if trap := debrief.trap if debrief.trap and debrief.trap.turn - 1 in moves else None:
        origin = lap.points[trap.turn - 1]
        strokes.append(board.path((origin, origin.after(trap.move))))
    if trick := debrief.trick:
        own = laps_of(game, trick)[number]
        strokes.append(_on_board(board, trick, own))
        page.lines(strokes[-1:], 0.55 * pen, board.style.accent, dash=(0.01, 1.1 * pen))
        stops = board.path(
            t.car.point for t in trick.log[own.start : own.stop] if game.surface(t.car) == "grass"
        )
        arms = [(p - arm, p + arm) for p in stops for arm in (pen * (1 + 1j), pen * (1 - 1j))]
        page.lines(arms, 0.5 * pen, board.style.accent)
        signs.taken += [around(stop, 2 * pen, 2 * pen) for stop in stops]
    spots = _number_spots(board, signs, points, strokes)
    size = SMALLEST * max(page.setup.scale * board.unit / page.setup.paper.square, 1)
    if board.style.hatched:
        patches = (
            around(s, (0.3 + 0.55 * len(str(n))) * size * POINT, size * POINT)
            for n, s in enumerate(spots, moves.start + 1)
        )
        page.fill((patch.corners for patch in patches), WHITE)
        board.walls()
    page.lines([points[:-1]], (0.65 if board.style.hatched else 0.5) * pen, colour)
    page.arrows([(points[-2], points[-1])], 0.45 * pen, 2.2 * pen, colour)
    page.dots(points[1:-1], 1.6 * pen, colour)
    if trap:
        tail, tip = strokes[1]
        accent, short = board.style.accent, (tip - tail) / max(abs(tip - tail), 1) * 1.2 * pen
        page.rings([tip], 2.6 * pen, 0.5 * pen, accent, WHITE)
        page.arrows(
            [(tail, tip - short)], 0.5 * pen, 2.8 * pen, accent, dash=(1.1 * pen, 0.7 * pen)
        )
    marked = {b.turn - 1 for b in debrief.brakings if b.turn and not number}
    page.fill(around(points[n], 2.2 * pen, 2.2 * pen).corners for n in sorted(marked))
    for n, spot in enumerate(spots, moves.start + 1):
        page.label(spot, str(n), size, colour, bold=True)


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
    board: Board, signs: Signs, points: list[complex], strokes: list[list[complex]]
) -> list[complex]:
    """A place beside the end of each move, as far as can be from lines and other numbers."""
    lines = [curves.resample(np.array(stroke), 1, closed=False) for stroke in strokes]
    lines += [curves.resample(np.array(ring), 1) for ring in board.rings]
    track = board.track
    crossing = (track.start, track.finish, *track.checkpoints)
    lines += [curves.resample(np.array(board.path(line)), 1, closed=False) for line in crossing]
    lines += [curves.resample(np.array(box.corners), 1) for box in signs.taken]
    obstacles = np.concatenate(lines)
    reach = 2.6 * max(board.page.setup.scale * board.unit / board.page.setup.paper.square, 1)
    spots: list[complex] = []
    frame = board.box
    for point in points[1:]:
        places = point + reach * _AROUND
        near = obstacles[np.abs(obstacles - point) < 2.2 * reach]
        room = np.abs(places[:, None] - near).min(axis=1)
        for others, share in (
            (spots, 0.6),
            ([p for p in points if 0 < abs(p - point) < 2.2 * reach], 0.7),
        ):
            if others:
                room = np.minimum(
                    room, share * np.abs(places[:, None] - np.array(others)).min(axis=1)
                )
        inside = (frame.left + 1 < places.real) & (places.real < frame.right - 1)
        inside &= (frame.top + 1 < places.imag) & (places.imag < frame.bottom - 1)
        spots.append(complex(places[(room + 100 * inside).round(6).argmax()]))
    return spots
