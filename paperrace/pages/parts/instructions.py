"""What a pupil reads under the board: the rules and their pictures, the questions, the table."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from paperrace.formats.cards import Card, Section
from paperrace.game.rules import Rules
from paperrace.pages.parts import diagrams, flow
from paperrace.pages.parts.classification import Classification
from paperrace.pages.parts.flow import Block
from paperrace.pages.parts.frame import Frame
from paperrace.pages.parts.page import Page, PageSetup, drawn_once
from paperrace.paper import GAP
from paperrace.render.marks import Box
from paperrace.render.rich_text import BODY, marked, rich

SIZES = (11.0, 10.0, 9.5, BODY)
SHORTEST_COLUMN = 30  # with less room than this, all the words go to the next page
MOST_STRETCH, MOST_SQUEEZE = 3.0, 1.5  # for each row of the table
MOST_AIR = 3  # above the words, and again above the table
ENDLESS = 10**4  # room for a column of any length
# The ways to put the four pictures of cases among the words, by how many share a row.
NO_CASES, CASES_IN_PAIRS, CASES_IN_A_ROW = 0, 2, 4


class Instructions(NamedTuple):
    """All the words that are printed with a board."""

    card: Card
    rules: Rules
    others: tuple[tuple[str, Card], ...] = ()  # the same rules, by language
    first_game: bool = False
    advice: Section = Section()  # which goes before the rules


class _Translation(NamedTuple):
    setup: PageSetup
    title: str
    blocks: list[Block]


def column_count(setup: PageSetup) -> int:
    return 2 if setup.paper.large_print else 3


def _column_width(setup: PageSetup) -> float:
    return flow.column_width(setup.paper.inside, column_count(setup))


def _worked_moves_get_a_row(setup: PageSetup) -> bool:
    """Whether there is a column for each, so that they can stand side by side."""
    return column_count(setup) == len(diagrams.WORKED_MOVES)


@lru_cache(maxsize=32)
def instruction_blocks(
    setup: PageSetup, instructions: Instructions, size: float, cases_per_row: int
) -> list[Block]:
    """Return the advice, the rules, their pictures and the questions, as they go down columns."""
    width = _column_width(setup)
    rules = instructions.rules

    def listed(section: Section, *, numbered: bool) -> list[Block]:
        if not section.items:
            return []
        items = [marked(item) for item in section.items]
        body = flow.listed(setup, items, size, width, numbered=numbered)
        return flow.section(setup, section.heading, size, width, body)

    blocks = listed(instructions.advice, numbered=False)
    blocks += listed(instructions.card.rules, numbered=True)
    if cases_per_row != NO_CASES:
        blocks.append(diagrams.cases(setup, rules, size, width, cases_per_row))
    if not instructions.first_game:
        blocks += diagrams.choices(setup, rules, size, width)
    elif not _worked_moves_get_a_row(setup):
        panels = list(chain(*diagrams.worked_moves(setup, rules, size, width)))
        blocks += flow.section(setup, setup.words.text("first.heading"), size, width, panels)
    return blocks + listed(instructions.card.questions, numbered=False)


def draw_below_board(
    page: Page, frame: Frame, box: Box, instructions: Instructions, table: Classification
) -> list[Page]:
    """Fill the box with the words and the table, and return any further pages that they need."""
    setup = page.setup
    if instructions.first_game and _worked_moves_get_a_row(setup):
        box = box.below(_draw_worked_moves(page, box, instructions.rules))
    translations = [
        _translate(setup, instructions.rules, lang, card) for lang, card in instructions.others
    ]
    needed = sum(_height_of_translation(translation) for translation in translations)
    above_translations = box._replace(height=box.height - needed)
    pages = [page]
    if translations and _draw_if_all_fits(page, above_translations, instructions, table):
        free = box.below(box.bottom - needed)
    elif _draw_if_all_fits(page, box, instructions, table, may_drop_cases=True):
        free = box.below(box.bottom)
    else:
        pages += _draw_overflowing(page, frame, box, instructions, table)
        free = _unused_part(pages[-1], frame.box(setup))
    for translation in translations:
        free = _add_translation(pages, frame, free, translation)
    return pages[1:]


def _translate(setup: PageSetup, rules: Rules, lang: str, card: Card) -> _Translation:
    setup = replace(setup, words=replace(setup.words, lang=lang))
    size = BODY * setup.scale
    blocks = instruction_blocks(setup, Instructions(card, rules), size, CASES_IN_PAIRS)
    return _Translation(setup, card.title, blocks)


def _height_of_translation(translation: _Translation) -> float:
    """Return the height of its columns, with the gap above them."""
    setup = translation.setup
    columns = flow.balanced(translation.blocks, column_count(setup), ENDLESS)
    return flow.tallest(columns or ()) + 2 * GAP * setup.scale


def _add_translation(pages: list[Page], frame: Frame, free: Box, translation: _Translation) -> Box:
    """Draw it in the `free` part of the last page, or else add pages. Return what is then free."""
    setup, title, blocks = translation
    count = column_count(setup)
    gap = 2 * GAP * setup.scale
    if columns := flow.balanced(blocks, count, free.height - gap):
        same_paper = Page(setup)  # which reads the way of the other language
        same_paper.marks = pages[-1].marks
        flow.draw_columns(same_paper, free.below(free.top + gap), count, columns)
    else:
        frame = replace(frame.for_further_page(), title=title, facts=(), note="")
        pages += flow.further_pages(setup, frame, count, blocks)
        free = frame.box(setup)
    return _unused_part(pages[-1], free)


def _unused_part(page: Page, box: Box) -> Box:
    """Return the part of the box that is below all its marks."""
    bottoms = (mark.box.bottom for mark in page.marks)
    return box.below(max(bottom for bottom in bottoms if bottom <= box.bottom + 1))


@drawn_once
def _draw_worked_moves(page: Page, box: Box, rules: Rules) -> float:
    """Draw them side by side across the top of the box, and return where they end."""
    setup = page.setup
    size = BODY * setup.scale
    top = box.top + 0.8 * setup.scale
    title = rich(setup.words("first.heading"), bold=True)
    heading = flow.paragraph(setup, title, flow.HEADING * size, box.width)
    panels = diagrams.worked_moves(setup, rules, size, _column_width(setup))
    for columns in ([heading], panels):
        flow.draw_columns(page, box.below(top), len(columns), columns)
        top += flow.tallest(columns) + 0.7 * setup.scale
    return top


@drawn_once
def _draw_if_all_fits(
    page: Page,
    box: Box,
    instructions: Instructions,
    table: Classification,
    *,
    may_drop_cases: bool = False,
) -> bool:
    """Draw the words as large as they fit, with the table under them. Return whether they do."""
    setup = page.setup
    # Only when the smallest words do not fit do the table's rows give way.
    attempts = [(size, 0.0) for size in SIZES] + [(SIZES[-1], MOST_SQUEEZE * setup.scale)]
    for candidate, cases_per_row in _arrangements(table, may_drop_cases):
        room = box.height - GAP * setup.scale - candidate.height()
        for size, squeeze in attempts:
            blocks = instruction_blocks(setup, instructions, size * setup.scale, cases_per_row)
            given_up = candidate.height() - candidate.height(-squeeze)
            if columns := flow.balanced(blocks, column_count(setup), room + given_up):
                _draw_words_and_table(page, box, columns, candidate, instructions.rules, squeeze)
                return True
    return False


def _arrangements(
    table: Classification, may_drop_cases: bool
) -> Iterator[tuple[Classification, int]]:
    """Yield tables, the best first, each with how the cases then stand among the words."""
    setup = table.setup
    narrow = replace(table, room_beside=_column_width(setup) - GAP * setup.scale)
    if narrow.is_roomy:
        yield narrow, NO_CASES  # They stand beside it.
    yield table, CASES_IN_PAIRS
    if not setup.paper.large_print:
        yield table, CASES_IN_A_ROW
        if may_drop_cases:
            yield table, NO_CASES


def _draw_words_and_table(
    page: Page,
    box: Box,
    columns: flow.Columns,
    table: Classification,
    rules: Rules,
    most_squeeze: float,
) -> None:
    """Draw both, and share the height that is left between the table's rows and the gaps."""
    setup = page.setup
    gap = GAP * setup.scale
    words_height = flow.tallest(columns)
    spare = box.height - gap - table.height() - words_height
    if spare < 0:
        stretch = max(spare / len(table.rows), -most_squeeze)
    else:
        stretch = min(0.4 * spare / len(table.rows), MOST_STRETCH * setup.scale)
    table_height = table.height(stretch)
    air = min((spare + table.height() - table_height) / 2, MOST_AIR)
    flow.draw_columns(page, box.below(box.top + air + 0.3 * gap), column_count(setup), columns)
    top = box.top + words_height + gap + 2 * air
    table.draw(page, top, stretch)
    if table.room_beside:
        width = table.room_beside - gap
        beside = page.as_read.box(Box(box.right - table.room_beside + gap, top, width, 0))
        size = BODY * setup.scale
        pictures = diagrams.cases(setup, rules, size, width, CASES_IN_PAIRS, table_height)
        pictures.draw(page, complex(beside.left, top))


def _draw_overflowing(
    page: Page, frame: Frame, box: Box, instructions: Instructions, table: Classification
) -> list[Page]:
    """Draw the table and what words there is room for, and return the pages with the rest."""
    setup = page.setup
    count = column_count(setup)
    gap = GAP * setup.scale
    room = box.height - gap - table.height()
    if room >= SHORTEST_COLUMN * setup.scale and not setup.paper.large_print:
        table.draw(page, box.bottom - table.height())
        blocks = instruction_blocks(setup, instructions, BODY * setup.scale, CASES_IN_PAIRS)
        rest = flow.pour(page, box._replace(height=room), count, blocks)
        return flow.further_pages(setup, frame, count, rest)

    blocks = _blocks_for_whole_page(setup, frame, instructions)
    flow.say_continued(page, box)
    notice = flow.NOTICE * setup.scale
    if room >= notice:
        table.draw(page, box.top + gap, min((room - notice) / len(table.rows), MOST_STRETCH))
        return flow.further_pages(setup, frame, count, blocks)

    # The board has left no room for the table either, so that heads the next page.
    second, box = frame.for_further_page().page(setup)
    table.draw(second, box.top + gap)
    rest = flow.pour(second, box.below(box.top + table.height() + 3 * gap), count, blocks)
    return [second, *flow.further_pages(setup, frame, count, rest)]


def _blocks_for_whole_page(
    setup: PageSetup, frame: Frame, instructions: Instructions
) -> list[Block]:
    """Return the words at the largest size at which they fit one page, or else at the smallest."""
    room = frame.box(setup).height - flow.TOP_GAP
    for size in SIZES:
        blocks = instruction_blocks(setup, instructions, size * setup.scale, CASES_IN_PAIRS)
        if flow.balanced(blocks, column_count(setup), room):
            break
    return blocks
