"""The key's words: the speed plot, and the answers to the questions that its sheet prints.

A `zoom` enlarges the words on a page that has room to spare.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from paperrace.formats.cards import Card
from paperrace.lesson.debrief import Debrief
from paperrace.pages.parts import flow
from paperrace.pages.parts.answers import built_in_answers, shown_debrief, trick_legend
from paperrace.pages.parts.flow import Block
from paperrace.pages.parts.heat import Heat
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.pages.parts.plot import SpeedPlot
from paperrace.render.marks import Box, around
from paperrace.render.rich_text import BODY, Rich, marked, rich

COLUMNS = 3
GOOD_HEIGHT, MOST_HEIGHT = 62, 1000  # of those columns
MOST_CARD_ANSWERS = 60  # mm of one column; more would shrink the board, and go overleaf
OVERLEAF_COLUMNS, OVERLEAF_ZOOM = 2, 1.15
GAP_ABOVE = 3


def note_width(setup: PageSetup) -> float:
    return flow.column_width(setup.paper.inside, COLUMNS)


def notes_block(setup: PageSetup, heat: Heat, zoom: float, plot_height: float | None) -> Block:
    """Return the answers in columns, after a plot if that has a height."""
    size = BODY * setup.scale * zoom
    width = note_width(setup)
    words = setup.words
    card = heat.told.card
    blocks = speed_plot(setup, heat, zoom, width, plot_height) if plot_height else []
    if heat.told.first_game:
        blocks += _note(setup, size, width, "key.watch", list(map(rich, words.entry("key.checks"))))
    built_in = built_in_answers(words, heat)
    if _has_few_answers(setup, card):
        blocks += _answers(setup, card, built_in, zoom, COLUMNS)
    else:
        blocks += _answers(setup, replace(card, answers=()), built_in, zoom, COLUMNS)
        blocks += _note(setup, size, width, "key.other_answers", [words("key.overleaf")])
    blocks += _note(setup, size, width, "key.trick", trick_legend(words, heat))
    columns = flow.balanced(blocks, COLUMNS, GOOD_HEIGHT * setup.scale)
    if columns is None:
        columns = flow.balanced(blocks, COLUMNS, MOST_HEIGHT)
    assert columns
    return Block(flow.tallest(columns), partial(_draw_notes, columns), GAP_ABOVE * setup.scale)


def answers_overleaf(setup: PageSetup, card: Card) -> list[Block]:
    """Return the card's answers if they are too many to go among the notes."""
    if _has_few_answers(setup, card):
        return []
    return _answers(setup, card, {}, OVERLEAF_ZOOM, OVERLEAF_COLUMNS)


def _draw_notes(columns: flow.Columns, page: Page, corner: complex) -> None:
    box = Box(corner.real, corner.imag, page.setup.paper.inside, 0)
    flow.draw_columns(page, box, COLUMNS, columns)


def speed_plot(
    setup: PageSetup, heat: Heat, zoom: float, width: float, height: float
) -> list[Block]:
    """Return the section with the lap's plot and its figures."""
    words = setup.words
    debrief = shown_debrief(words, heat)
    lap = debrief.lap
    size = BODY * setup.scale * zoom
    figures = words(
        "key.figures", distance=lap.distance, average=lap.average_speed, top=lap.max_speed
    )
    body = [
        Block(height, partial(_draw_plot, debrief, width, height), space_above=0.5),
        *flow.paragraph(setup, figures, size, width),
    ]
    return flow.section(setup, words.text("race.plot"), size, width, flow.kept_with_previous(body))


def _draw_plot(debrief: Debrief, width: float, height: float, page: Page, corner: complex) -> None:
    """Draw the lap's speeds, with the board's black square wherever the car begins to brake."""
    lap = debrief.lap
    colour = page.setup.style.model_car
    plot = SpeedPlot(page, Box(corner.real, corner.imag, width, height), lap.turns, lap.max_speed)
    plot.draw_axes()
    path = plot.path(lap.speeds)
    dot = min(plot.box.width / lap.turns / 3, 1.7 * page.setup.scale)
    page.lines([path], max(0.4, dot / 3), colour)
    if dot > 0.9:
        page.dots(path[1:], dot, colour)
    side = max(1.4 * dot, 1.3)
    page.fill(around(path[move], side, side).corners for move in debrief.brakes_after)


def _note(
    setup: PageSetup, size: float, width: float, heading_key: str, paragraphs: Sequence[Rich]
) -> list[Block]:
    """Return the paragraphs under a heading, or nothing if there are none."""
    body = [block for text in paragraphs for block in flow.paragraph(setup, text, size, width)]
    return flow.section(setup, setup.words.text(heading_key), size, width, body) if body else []


def _has_few_answers(setup: PageSetup, card: Card) -> bool:
    return flow.column_height(_answers(setup, card, {}, 1, COLUMNS)) <= MOST_CARD_ANSWERS


def _answers(
    setup: PageSetup, card: Card, built_in: Mapping[str, list[Rich]], zoom: float, columns: int
) -> list[Block]:
    """Return each question that has answers above those, and then the card's other answers."""
    size = BODY * setup.scale * zoom
    width = flow.column_width(setup.paper.inside, columns)
    questions = card.questions.items
    indent = setup.width(str(len(questions)), size, bold=True) + 0.16 * size
    paired: list[Block] = []
    for number, question in enumerate(questions, 1):
        texts = [marked(answer.text) for answer in card.answers if answer.question == number]
        texts += built_in.get(question, ())
        if not texts:
            continue
        bold = rich(question.replace("**", ""), bold=True)
        asked = flow.paragraph(setup, bold, size, width, bullet=str(number), indent=indent)
        first, *rest = (
            line
            for text in texts
            for line in flow.paragraph(setup, text, size, width, indent=indent)
        )
        paired += [*flow.set_apart(asked), replace(first, break_cost=flow.NEVER, space_above=0)]
        paired += rest
    others = [
        marked(f"{answer.question}. {answer.text}" if answer.question > 0 else answer.text)
        for answer in card.answers
        if not 1 <= answer.question <= len(questions)
    ]
    blocks = flow.section(setup, card.questions.heading, size, width, paired) if paired else []
    return blocks + _note(setup, size, width, "key.other_answers", others)
