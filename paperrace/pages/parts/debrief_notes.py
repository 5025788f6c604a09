"""The key's words: the speed plot, the debrief's answers and those on a teacher's card."""

from dataclasses import replace
from functools import partial

from paperrace.pages.parts import flow
from paperrace.pages.parts.flow import Block
from paperrace.pages.parts.heat import Heat
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.pages.parts.plot import Plot
from paperrace.pages.parts.signs import bend_letter
from paperrace.render.marks import Box, around
from paperrace.render.rich_text import BODY, Rich, joined, marked, rich

COLUMNS = 3
OWN_ANSWERS = 60  # mm of one column; more than this would shrink the board, and get their own page


def note_width(setup: PageSetup) -> float:
    return flow.column_width(setup.paper.inside, COLUMNS)


def notes_of(setup: PageSetup, heat: Heat, zoom: float, plot: float | None) -> Block:
    """The answers in columns, after a plot of this height if there is one."""
    blocks = speed_plot(setup, heat, zoom, note_width(setup), plot) if plot else []
    blocks += _answers(setup, heat, zoom)
    if _few_own_answers(setup, heat):
        blocks += _own_answers(setup, heat, zoom, COLUMNS)
    else:
        blocks += _part(setup, zoom, "key.other_answers", setup.words("key.overleaf"))
    columns = flow.balanced(blocks, COLUMNS, 62 * setup.scale)
    columns = columns or flow.balanced(blocks, COLUMNS, 1000)
    assert columns
    return Block(flow.height_of(columns), partial(_draw_answers, columns), lead=3 * setup.scale)


def overleaf(setup: PageSetup, heat: Heat) -> list[Block]:
    """The card's answers for two columns, if they are too many to go among the notes."""
    return [] if _few_own_answers(setup, heat) else _own_answers(setup, heat, 1.15, 2)


def _draw_answers(columns: flow.Columns, page: Page, corner: complex) -> None:
    box = Box(corner.real, corner.imag, page.setup.paper.inside, 0)
    flow.draw_columns(page, box, COLUMNS, columns)


def speed_plot(
    setup: PageSetup, heat: Heat, zoom: float, width: float, height: float
) -> list[Block]:
    """The plot, with the same black squares as the board, and the lap's figures."""
    debrief, words, scale = heat.debrief, setup.words, setup.scale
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


def _part(setup: PageSetup, zoom: float, heading: str, *texts: Rich) -> list[Block]:
    size, width = BODY * setup.scale * zoom, note_width(setup)
    body = [block for text in texts for block in flow.paragraph(setup, text, size, width)]
    return flow.section(setup, setup.words.text(heading), size, width, body)


def _answers(setup: PageSetup, heat: Heat, zoom: float) -> list[Block]:
    debrief, words, part = heat.debrief, setup.words, partial(_part, setup, zoom)
    lap = debrief.lap
    bends = [
        words(f"key.{way}", bend=bend_letter(n), turn=turn, speed=before)
        for n, (way, turn, before, _) in enumerate(debrief.brakings)
    ]
    bends = [joined(bends, " ")] if len(bends) > 9 else bends
    braking = part(
        "key.braking", *([words("key.braking_lead"), *bends] if bends else [words("key.no_bends")])
    )

    if trap := debrief.trap:
        key = f"key.trap_{heat.course.game.rules.mishap}"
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
    elif heat.course.clean_pars == heat.course.pars:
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
