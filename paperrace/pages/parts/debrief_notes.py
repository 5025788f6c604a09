"""The key's words: the speed plot, the debrief's answers and those on a teacher's card.

A `zoom` enlarges the words on a page that has room to spare.
"""

from dataclasses import replace
from functools import partial

from paperrace.formats.cards import Card
from paperrace.lesson.debrief import Debrief
from paperrace.pages.parts import flow
from paperrace.pages.parts.flow import Block
from paperrace.pages.parts.heat import Heat
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.pages.parts.plot import SpeedPlot
from paperrace.pages.parts.signs import bend_letter
from paperrace.pages.parts.words import Words
from paperrace.render.marks import Box, around
from paperrace.render.rich_text import BODY, Rich, joined, marked, rich

COLUMNS = 3
GOOD_HEIGHT, MOST_HEIGHT = 62, 1000  # of those columns
MOST_CARD_ANSWERS = 60  # mm of one column; more would shrink the board, and go overleaf
OVERLEAF_COLUMNS, OVERLEAF_ZOOM = 2, 1.15
GAP_ABOVE = 3
MOST_BEND_LINES = 9  # more bends run on in one paragraph


def note_width(setup: PageSetup) -> float:
    return flow.column_width(setup.paper.inside, COLUMNS)


def notes_block(setup: PageSetup, heat: Heat, zoom: float, plot_height: float | None) -> Block:
    """Return the answers in columns, after a plot if that has a height."""
    size = BODY * setup.scale * zoom
    blocks = []
    if plot_height:
        blocks += speed_plot(setup, heat.debrief, zoom, note_width(setup), plot_height)
    for heading, paragraphs in _debrief_answers(setup.words, heat).items():
        blocks += _note(setup, size, heading, paragraphs)
    card = heat.told.card
    if _has_few_answers(setup, card):
        blocks += _card_answers(setup, card, zoom, COLUMNS)
    else:
        blocks += _note(setup, size, "key.other_answers", [setup.words("key.overleaf")])
    columns = flow.balanced(blocks, COLUMNS, GOOD_HEIGHT * setup.scale)
    if columns is None:
        columns = flow.balanced(blocks, COLUMNS, MOST_HEIGHT)
    assert columns
    return Block(flow.tallest(columns), partial(_draw_notes, columns), GAP_ABOVE * setup.scale)


def answers_overleaf(setup: PageSetup, card: Card) -> list[Block]:
    """Return the card's answers if they are too many to go among the notes."""
    if _has_few_answers(setup, card):
        return []
    return _card_answers(setup, card, OVERLEAF_ZOOM, OVERLEAF_COLUMNS)


def _draw_notes(columns: flow.Columns, page: Page, corner: complex) -> None:
    box = Box(corner.real, corner.imag, page.setup.paper.inside, 0)
    flow.draw_columns(page, box, COLUMNS, columns)


def speed_plot(
    setup: PageSetup, debrief: Debrief, zoom: float, width: float, height: float
) -> list[Block]:
    """Return the section with the lap's plot and its figures."""
    words = setup.words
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
    page.fill(around(path[turn - 1], side, side).corners for turn in debrief.braking_turns)


def _note(setup: PageSetup, size: float, heading_key: str, paragraphs: list[Rich]) -> list[Block]:
    width = note_width(setup)
    body = [block for text in paragraphs for block in flow.paragraph(setup, text, size, width)]
    return flow.section(setup, setup.words.text(heading_key), size, width, body)


def _debrief_answers(words: Words, heat: Heat) -> dict[str, list[Rich]]:
    """Return the paragraphs of each answer, by the key of its heading."""
    debrief = heat.debrief
    answers = {
        "key.braking": _where_to_brake(words, debrief),
        "key.trap": [_trap_story(words, debrief, heat.course.game.rules.mishap)],
        "key.closer": [_where_fastest_and_slowest(words, debrief)],
    }
    if debrief.trick:
        story = words("key.trick_story", par=debrief.trick.turns, clean=debrief.lap.turns)
        answers["key.trick"] = [story]
    elif heat.course.clean_pars == heat.course.pars:
        answers["key.trick"] = [words("key.no_trick")]
    return answers


def _where_to_brake(words: Words, debrief: Debrief) -> list[Rich]:
    bends = [
        words(f"key.{way}", bend=bend_letter(n), turn=turn, speed=speed_before)
        for n, (way, turn, speed_before, _) in enumerate(debrief.brakings)
    ]
    if not bends:
        return [words("key.no_bends")]
    if len(bends) > MOST_BEND_LINES:
        bends = [joined(bends, " ")]
    return [words("key.braking_lead"), *bends]


def _trap_story(words: Words, debrief: Debrief, mishap: str) -> Rich:
    trap = debrief.trap
    if not trap:
        return words("key.no_trap")
    return words(f"key.trap_{mishap}", move=trap.move, turn=trap.turn, n=trap.moves_later)


def _where_fastest_and_slowest(words: Words, debrief: Debrief) -> Rich:
    fastest_turn = debrief.lap.speeds.index(debrief.lap.max_speed) + 1
    braked = [(braking.slowest, n) for n, braking in enumerate(debrief.brakings) if braking.turn]
    if not braked:
        return words("key.closer_plain", turn=fastest_turn)
    _, slowest_bend = min(braked)
    return words("key.closer_bends", turn=fastest_turn, bend=bend_letter(slowest_bend))


def _has_few_answers(setup: PageSetup, card: Card) -> bool:
    return flow.column_height(_card_answers(setup, card, 1, COLUMNS)) <= MOST_CARD_ANSWERS


def _card_answers(setup: PageSetup, card: Card, zoom: float, columns: int) -> list[Block]:
    """Return the card's questions that have answers, each above those, and then other answers."""
    size = BODY * setup.scale * zoom
    width = flow.column_width(setup.paper.inside, columns)
    questions = card.questions.items
    indent = setup.width(str(len(questions)), size, bold=True) + 0.16 * size
    paired: list[Block] = []
    others: list[Block] = []
    last_number = 0
    for answer in card.answers:
        number = answer.question
        if not 1 <= number <= len(questions):
            text = f"{number}. {answer.text}" if number > 0 else answer.text
            others += flow.paragraph(setup, marked(text), size, width)
            continue
        lines = flow.paragraph(setup, marked(answer.text), size, width, indent=indent)
        if number != last_number:
            question = rich(questions[number - 1].replace("**", ""), bold=True)
            asked = flow.paragraph(setup, question, size, width, bullet=str(number), indent=indent)
            paired += flow.set_apart(asked)
            lines[0] = replace(lines[0], break_cost=flow.NEVER, space_above=0)
        paired += lines
        last_number = number
    blocks = []
    if paired:
        blocks += flow.section(setup, card.questions.heading, size, width, paired)
    if others:
        blocks += flow.section(setup, setup.words.text("key.other_answers"), size, width, others)
    return blocks
