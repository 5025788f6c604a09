"""The answer key: a model lap, its table and plot, and the debrief answered."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import ceil

import numpy as np

from paperrace.circuits import curves
from paperrace.game.driving import Game
from paperrace.game.race import Result
from paperrace.lesson.debrief import Debrief
from paperrace.lesson.exercises.exercise import Value
from paperrace.pages.parts import flow
from paperrace.pages.parts.board import Board, centred_board
from paperrace.pages.parts.flow import Block
from paperrace.pages.parts.heat import Heat
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.pages.parts.plot import Plot
from paperrace.pages.parts.signs import Signs, bend_letter, mark_up
from paperrace.pages.parts.tables import rule_off
from paperrace.paper import AXIS
from paperrace.render.marks import POINT, WHITE, Box, around
from paperrace.render.rich_text import BODY, SMALLEST, Rich, joined

COLUMNS = 3
SMALLEST_UNIT = 2.5  # mm; below this the numbers of the moves run into each other
ROOMY_UNIT = 3.7
_AROUND = np.exp(1j * np.linspace(0, 2 * np.pi, 12, endpoint=False))


def key_pages(setup: PageSetup, heat: Heat) -> list[Page]:
    """One page, unless the lap is far longer than any that the generator makes."""
    circuit, debrief, scale = heat.circuit, heat.study.debrief, setup.scale
    frame = heat.frame(setup, setup.words.text("key.title"))
    page, box = frame.page(setup)
    columns, rows = circuit.track.size
    answers = _answers(setup, heat, debrief)
    answered = flow.balanced(answers, COLUMNS, 62 * scale) or flow.balanced(answers, COLUMNS, 1000)
    assert answered
    notes = Block(flow.height_of(answered), partial(_draw_answers, answered), lead=3 * scale)
    largest = min(box.width / columns, setup.paper.square)
    # The table gives up its less needed rows before the board gets small.
    for keys in (
        ("change", "move", "position", "speed"),
        ("move", "position", "speed"),
        ("move", "speed"),
        ("move",),
    ):
        blocks = [*_table(setup, circuit.game, debrief, keys), notes]
        room = box.height - (AXIS + 1) * scale - flow.height_of([blocks])
        if room / rows >= min(ROOMY_UNIT if len(keys) > 2 else SMALLEST_UNIT, largest):
            break
    if room / rows < 0.7 * min(SMALLEST_UNIT, largest):
        room = box.height - (AXIS + flow.NOTICE + 1) * scale
    board = centred_board(page, circuit.track, box, min(largest, room / rows))
    _draw_lap(board, heat, debrief)
    rest = flow.pour(page, box.below(board.box.bottom + (AXIS + 0.9) * scale), 1, blocks)
    return [page, *flow.further_pages(setup, frame, 1, rest)]


def _draw_answers(columns: flow.Columns, page: Page, corner: complex) -> None:
    box = Box(corner.real, corner.imag, page.setup.paper.inside, 0)
    flow.draw_columns(page, box, COLUMNS, columns)


def _draw_lap(board: Board, heat: Heat, debrief: Debrief) -> None:
    page, lap = board.page, debrief.lap
    board.ground()
    signs = mark_up(board, heat.circuit.game, heat.circuit.lie, dots=False)
    points = board.path(lap.points)
    # The finishing move may end off the board (G6).
    points[-1] = _cut_short(points[-2], points[-1], board.box)
    colour, pen = board.style.car(1), board.pen
    strokes = [points]
    if trap := debrief.trap:
        origin = lap.points[trap.turn - 1]
        strokes.append(board.path((origin, origin.after(trap.move))))
    spots = _number_spots(board, signs, points, strokes)
    size = SMALLEST * max(page.setup.scale * board.unit / page.setup.paper.square, 1)
    if board.style.hatched:
        patches = (
            around(s, (0.3 + 0.55 * len(str(n))) * size * POINT, size * POINT)
            for n, s in enumerate(spots, 1)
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
    marked = {b.turn - (b.way == "brake") for b in debrief.brakings if b.turn}
    page.fill(around(points[n], 2.2 * pen, 2.2 * pen).corners for n in sorted(marked))
    for n, spot in enumerate(spots, 1):
        page.label(spot, str(n), size, colour, bold=True)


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


def _table(setup: PageSetup, game: Game, debrief: Debrief, keys: Sequence[str]) -> list[Block]:
    """The lap in strips that run across the page."""
    words, scale, lap = setup.words, setup.scale, debrief.lap
    size = SMALLEST * scale
    rows = {key: _cells(setup, lap, game, key) for key in ("turn", *keys)}
    heads = [words(f"table.{key}") for key in rows]
    head = max(setup.width(text, size, bold=True) for text in heads) + 2.4
    cell = max(setup.width(text, size) for cells in rows.values() for text in cells) + 1.1
    strips = ceil(lap.turns / int((setup.paper.inside - head) / cell))
    each = ceil(lap.turns / strips)
    cell = min((setup.paper.inside - head) / each, 16 * scale)
    tall = words.notation == "column"
    heights = [(5.3 if tall and key in ("change", "move") else 3.3) * scale for key in rows]

    def draw(first: int, page: Page, corner: complex) -> None:
        count = min(each, lap.turns - first)
        xs = [corner.real, *(corner.real + head + n * cell for n in range(count + 1))]
        ys = [corner.imag + sum(heights[:n]) for n in range(len(heights) + 1)]
        rule_off(page, xs, ys, Box(xs[0], ys[0], xs[-1] - xs[0], heights[0]))
        for n, cells in enumerate(rows.values()):
            y = (ys[n] + ys[n + 1]) / 2
            page.label(complex(xs[0] + 1.2, y), heads[n], size, bold=True, align=0)
            for x, text in zip(xs[1:-1], cells[first:], strict=False):
                page.label(complex(x + cell / 2, y), text, size, bold=n == 0)

    body = [Block(sum(heights), partial(draw, n), 1.2 * scale) for n in range(0, lap.turns, each)]
    title = words.text("key.lap", ring=debrief.start + 1)
    return flow.section(setup, title, BODY * scale, setup.paper.inside, body)


def _cells(setup: PageSetup, lap: Result, game: Game, key: str) -> list[Rich]:
    changes = [turn.move.change_from(game.momentum(turn.car)) for turn in lap.log]
    columns: dict[str, Sequence[Value]] = {
        "turn": range(1, lap.turns + 1),
        "change": changes,
        "move": lap.moves,
        "position": lap.points[1:],
        "speed": lap.speeds,
    }
    return [(setup.words.value(value),) for value in columns[key]]


def _answers(setup: PageSetup, heat: Heat, debrief: Debrief) -> list[Block]:
    words, lap, size = setup.words, debrief.lap, BODY * setup.scale
    width = flow.column_width(setup.paper.inside, COLUMNS)

    def part(heading: str, *texts: Rich, above: Sequence[Block] = ()) -> list[Block]:
        body = [block for text in texts for block in flow.paragraph(setup, text, size, width)]
        return flow.section(setup, words.text(heading), size, width, [*above, *body])

    def draw_plot(page: Page, corner: complex) -> None:
        plot = Plot(
            page, Box(corner.real, corner.imag, width, 31 * setup.scale), lap.turns, lap.max_speed
        )
        page.lines([plot.path(lap.speeds)], 0.4, setup.style.car(1))

    figures = words(
        "key.figures", distance=lap.distance, average=lap.average_speed, top=lap.max_speed
    )
    speed = part("race.plot", figures, above=[Block(31 * setup.scale, draw_plot, lead=0.5)])
    speed[1:] = [replace(block, cost=flow.NEVER) for block in speed[1:]]

    bends = [
        words(f"key.{way}", bend=bend_letter(n), turn=turn, speed=before)
        for n, (way, turn, before, _) in enumerate(debrief.brakings)
    ]
    bends = [joined(bends, " ")] if len(bends) > 9 else bends
    braking = part(
        "key.braking", *([words("key.braking_lead"), *bends] if bends else [words("key.no_bends")])
    )

    if trap := debrief.trap:
        key = f"key.trap_{heat.circuit.game.rules.mishap}"
        seen = words(key, move=trap.move, turn=trap.turn, n=trap.moves_later)
    else:
        seen = words("key.no_trap")

    fastest = lap.speeds.index(lap.max_speed) + 1
    if slowest := min(
        ((b.slowest, n) for n, b in enumerate(debrief.brakings) if b.turn), default=None
    ):
        closer = words("key.closer_bends", turn=fastest, bend=bend_letter(slowest[1]))
    else:
        closer = words("key.closer_plain", turn=fastest)
    return [*speed, *braking, *part("key.trap", seen), *part("key.closer", closer)]
