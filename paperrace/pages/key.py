"""The answer key: a model lap, its table and plot, and the debrief answered."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from math import ceil

from paperrace.circuits.proof import Circuit
from paperrace.game.driving import Game
from paperrace.game.geometry import Point
from paperrace.game.race import Result
from paperrace.lesson.debrief import Debrief
from paperrace.lesson.phrase import Value
from paperrace.pages.parts import flow
from paperrace.pages.parts.board import Board, centred_board
from paperrace.pages.parts.flow import Block
from paperrace.pages.parts.heat import Heat
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.pages.parts.plot import Plot
from paperrace.pages.parts.signs import bend_letter
from paperrace.pages.parts.tables import rule_off
from paperrace.pages.parts.trail import draw_lap
from paperrace.paper import AXIS
from paperrace.render.marks import Box, around
from paperrace.render.rich_text import BODY, SMALLEST, Rich, joined, marked, rich

COLUMNS = 3
SMALLEST_UNIT = 2.5  # mm; below this the numbers of the moves run into each other
ROOMY_UNIT = 3.7
LARGEST_UNIT = 14
PLOT, TALLEST_PLOT = 31, 95  # mm
OWN_ANSWERS = 60  # mm of one column; more than this would shrink the board, and get their own page
ZOOMS = (1.5, 1.35, 1.2, 1.1, 1)  # of the words, on a page with room to spare


def key_pages(setup: PageSetup, heat: Heat) -> list[Page]:
    """One page, unless the card has many answers or the lap is far longer than usual."""
    circuit, debrief, scale = heat.circuit, heat.study.debrief, setup.scale
    frame = heat.frame(setup, setup.words.text("key.title"))
    page, box = frame.page(setup)
    window = _window(circuit, debrief)
    columns, rows = window[0].to(window[1]) if window else circuit.track.size
    notes = _notes(setup, heat, 1, PLOT * scale)
    # Each lap has a board of its own, or their trails would run together.
    laps, ring = circuit.game.rules.laps, debrief.start + 1
    between, caption = 5 * scale, 5 * scale * (laps > 1)
    kind = "clean_lap" if debrief.trick else "laps" if laps > 1 else "lap"

    def tables(keys: Sequence[str], zoom: float = 1) -> list[Block]:
        title = setup.words.text(f"key.{kind}", ring=ring)
        blocks = _table(setup, title, circuit.game, debrief.lap, keys, zoom)
        if debrief.trick:
            title = setup.words.text("key.trick_lap", par=debrief.trick.turns)
            blocks += _table(setup, title, circuit.game, debrief.trick, ("move",), zoom)
        return blocks

    def unit(room: float, across: int) -> float:
        height = (room / ceil(laps / across) - caption - AXIS * scale) / rows
        return min((box.width - between * (across - 1)) / across / columns, height, LARGEST_UNIT)

    def best(room: float) -> tuple[float, int]:
        return max((unit(room, across), across) for across in range(1, laps + 1))

    largest = min(best(box.height)[0], setup.paper.square)
    # The table gives up its less needed rows before the board gets small.
    for keys in (
        ("change", "move", "position", "speed"),
        ("move", "position", "speed"),
        ("move", "speed"),
        ("move",),
    ):
        blocks = [*tables(keys), notes]
        size, across = best(box.height - scale - flow.height_of([blocks]))
        enough = ROOMY_UNIT if len(keys) > 2 and laps == 1 else SMALLEST_UNIT
        if size >= min(enough * scale, largest):
            break
    if size < 0.7 * min(SMALLEST_UNIT * scale, largest):
        size, across = best(box.height - (flow.NOTICE + 1) * scale)
    width, height = (box.width + between) / across, caption + size * rows + AXIS * scale
    for lap in range(laps):
        row, column = divmod(lap, across)
        left = box.left + width * (column + (across - min(across, laps - row * across)) / 2)
        place = Box(left, box.top + row * height + caption, width - between, height)
        corner = complex(place.centre.real - size * columns / 2, place.top)
        board = (
            Board(page, circuit.track, corner, size, window)
            if window
            else centred_board(page, circuit.track, place, size)
        )
        draw_lap(board, circuit, debrief, lap)
        if caption:
            words = setup.words("key.lap_number", n=lap + 1)
            page.write(
                complex(board.box.left, place.top - 1.2 * scale), words, BODY * scale, bold=True
            )
    below = box.below(board.box.bottom + (AXIS + 0.9) * scale)
    if below.height - flow.height_of([blocks]) > 4 * scale:
        blocks = _spread(setup, heat, partial(tables, keys), below.height - scale) or blocks
    rest = flow.pour(page, below, 1, blocks)
    own = [] if _few_own_answers(setup, heat) else _own_answers(setup, heat, 1.15, 2)
    further = flow.further_pages(setup, frame, 1, rest) + flow.further_pages(setup, frame, 2, own)
    return [page, *further]


def _spread(
    setup: PageSetup, heat: Heat, tables: Callable[[float], list[Block]], room: float
) -> list[Block] | None:
    """Larger words and a larger plot, to fill the room that the board leaves."""
    scale, width = setup.scale, setup.paper.inside
    for zoom in ZOOMS:
        above, notes = tables(zoom), _notes(setup, heat, zoom, None)
        spare = room - flow.height_of([[*above, *_speeds(setup, heat, zoom, width, 0), notes]])
        if spare >= PLOT * scale * zoom**2:
            plot = _speeds(setup, heat, zoom, width, min(spare, TALLEST_PLOT * scale))
            return [*above, *plot, notes]
    # There is too little for a plot across the page, so it stays in its column.
    for zoom in ZOOMS[2:]:
        above = tables(zoom)
        spare = room - flow.height_of([[*above, replace(notes, height=0)]])
        height = spare - flow.height_of([_speeds(setup, heat, zoom, _column(setup), 0)])
        if height >= PLOT * scale and (notes := _notes(setup, heat, zoom, height)).height <= spare:
            return [*above, notes]
    return None


def _column(setup: PageSetup) -> float:
    return flow.column_width(setup.paper.inside, COLUMNS)


def _notes(setup: PageSetup, heat: Heat, zoom: float, plot: float | None) -> Block:
    """The answers in columns, after a plot of this height if there is one."""
    blocks = _speeds(setup, heat, zoom, _column(setup), plot) if plot else []
    blocks += _answers(setup, heat, zoom)
    blocks += _own_answers(setup, heat, zoom, COLUMNS) if _few_own_answers(setup, heat) else []
    columns = flow.balanced(blocks, COLUMNS, 62 * setup.scale)
    columns = columns or flow.balanced(blocks, COLUMNS, 1000)
    assert columns
    return Block(flow.height_of(columns), partial(_draw_answers, columns), lead=3 * setup.scale)


def _window(circuit: Circuit, debrief: Debrief) -> tuple[Point, Point] | None:
    """Where boards must share the page, each shows only the part that is driven on."""
    if circuit.game.rules.laps == 1:
        return None
    track, drives = circuit.track, filter(None, (debrief.lap, debrief.trick))
    points = [
        *track.outer,
        *track.start,
        *track.finish,
        *(p for own in drives for p in own.points[:-1]),
    ]
    xs, ys = zip(*points, *(end for gate in track.checkpoints for end in gate), strict=True)
    high = Point(min(max(xs) + 2, track.size[0]), min(max(ys) + 2, track.size[1]))
    return Point(max(min(xs) - 2, 0), max(min(ys) - 2, 0)), high


def _draw_answers(columns: flow.Columns, page: Page, corner: complex) -> None:
    box = Box(corner.real, corner.imag, page.setup.paper.inside, 0)
    flow.draw_columns(page, box, COLUMNS, columns)


def _table(
    setup: PageSetup, title: str, game: Game, lap: Result, keys: Sequence[str], zoom: float
) -> list[Block]:
    """The lap in strips that run across the page."""
    words, scale = setup.words, setup.scale * zoom
    size = SMALLEST * scale
    rows = {key: _cells(setup, lap, game, key) for key in ("turn", *keys)}
    heads = [words(f"table.{key}") for key in rows]
    head = max(setup.width(text, size, bold=True) for text in heads) + 2.4
    cell = max(setup.width(text, size) for cells in rows.values() for text in cells) + 1.1
    strips = ceil(lap.turns / int((setup.paper.inside - head) / cell))
    each = ceil(lap.turns / strips)
    cell = min((setup.paper.inside - head) / each, 22 * scale)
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
    return flow.section(setup, title, BODY * scale, setup.paper.inside, body)


def _cells(setup: PageSetup, lap: Result, game: Game, key: str) -> list[Rich]:
    columns: dict[str, Iterable[Value]] = {
        "turn": range(1, lap.turns + 1),
        "change": (turn.move.change_from(game.momentum(turn.car)) for turn in lap.log),
        "move": lap.moves,
        "position": lap.points[1:],
        "speed": lap.speeds,
    }
    return [(setup.words.value(value),) for value in columns[key]]


def _speeds(setup: PageSetup, heat: Heat, zoom: float, width: float, height: float) -> list[Block]:
    """The plot, with the same black squares as the board, and the lap's figures."""
    debrief, words, scale = heat.study.debrief, setup.words, setup.scale
    lap, size, style = debrief.lap, BODY * scale * zoom, setup.style

    def draw(page: Page, corner: complex) -> None:
        plot = Plot(page, Box(corner.real, corner.imag, width, height), lap.turns, lap.max_speed)
        path, dot = plot.path(lap.speeds), min(plot.box.width / lap.turns / 3, 1.7 * scale)
        page.lines([path], max(0.4, dot / 3), style.car(1))
        page.dots(path[1:] if dot > 0.9 else (), dot, style.car(1))
        side = max(1.4 * dot, 1.3)
        turns = sorted({braking.turn for braking in debrief.brakings if braking.turn})
        page.fill(around(path[turn - 1], side, side).corners for turn in turns)

    figures = words(
        "key.figures", distance=lap.distance, average=lap.average_speed, top=lap.max_speed
    )
    body = [Block(height, draw, lead=0.5), *flow.paragraph(setup, figures, size, width)]
    body = [replace(block, cost=flow.NEVER) for block in body]
    return flow.section(setup, words.text("race.plot"), size, width, body)


def _answers(setup: PageSetup, heat: Heat, zoom: float) -> list[Block]:
    debrief, width = heat.study.debrief, _column(setup)
    words, lap, size = setup.words, debrief.lap, BODY * setup.scale * zoom

    def part(heading: str, *texts: Rich) -> list[Block]:
        body = [block for text in texts for block in flow.paragraph(setup, text, size, width)]
        return flow.section(setup, words.text(heading), size, width, body)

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
    trick = []
    if debrief.trick:
        trick = part(
            "key.trick", words("key.trick_story", par=debrief.trick.turns, clean=lap.turns)
        )
    elif heat.circuit.clean_pars == heat.circuit.pars:
        trick = part("key.trick", words("key.no_trick"))
    return [*braking, *part("key.trap", seen), *part("key.closer", closer), *trick]


def _few_own_answers(setup: PageSetup, heat: Heat) -> bool:
    return flow.height_of([_own_answers(setup, heat, 1, COLUMNS)]) <= OWN_ANSWERS


def _own_answers(setup: PageSetup, heat: Heat, zoom: float, columns: int) -> list[Block]:
    """The card's questions that have answers, each above its own, and then the other answers."""
    card, size = heat.told.card, BODY * setup.scale * zoom
    width, questions = flow.column_width(setup.paper.inside, columns), card.questions.items
    indent = setup.width(str(len(questions)), size, bold=True) + 0.16 * size
    paired, others, last = list[Block](), list[Block](), 0
    for answer in card.answers:
        if not 0 < (n := answer.question) <= len(questions):
            others += flow.paragraph(setup, marked(f"{n}. " * (n > 0) + answer.text), size, width)
            continue
        lines = flow.paragraph(setup, marked(answer.text), size, width, indent=indent)
        if n != last:
            question = rich(questions[n - 1].replace("**", ""), bold=True)
            asked = flow.paragraph(setup, question, size, width, mark=str(n), indent=indent)
            lines[0] = replace(lines[0], cost=flow.NEVER, lead=0)
            paired += [replace(asked[0], lead=2 * asked[0].lead), *asked[1:]]
        paired, last = paired + lines, n
    parts = ((card.questions.heading, paired), (setup.words.text("key.other_answers"), others))
    return [b for head, body in parts if body for b in flow.section(setup, head, size, width, body)]
