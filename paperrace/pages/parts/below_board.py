"""All that stands under a board, with any other languages, and the further pages that it needs."""

from dataclasses import replace
from typing import NamedTuple

from paperrace.formats.cards import Card
from paperrace.game.rules import Rules
from paperrace.pages.parts import diagrams, flow
from paperrace.pages.parts.arrangement import FITS, MOST_STRETCH, arranged
from paperrace.pages.parts.classification import Classification
from paperrace.pages.parts.flow import Block
from paperrace.pages.parts.frame import Frame
from paperrace.pages.parts.instructions import (
    ROOMY,
    Instructions,
    Pictures,
    column_count,
    column_width,
    instruction_blocks,
    worked_moves_get_a_row,
)
from paperrace.pages.parts.page import Page, PageSetup, drawn_once
from paperrace.paper import GAP
from paperrace.render.marks import Box
from paperrace.render.rich_text import rich

SHORTEST_COLUMN = 30  # with less room than this, all the words go to the next page
ENDLESS = 10**4  # room for a column of any length


class _Translation(NamedTuple):
    setup: PageSetup
    title: str
    blocks: list[Block]


def draw_below_board(
    page: Page, frame: Frame, box: Box, instructions: Instructions, table: Classification
) -> list[Page]:
    """Fill the box with the words and the table, and return any further pages that they need."""
    setup = page.setup
    if instructions.first_game and worked_moves_get_a_row(setup):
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
    blocks = instruction_blocks(setup, Instructions(card, rules), ROOMY, Pictures())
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
    size = ROOMY.size * setup.scale
    top = box.top + 1.5 * setup.scale
    title = rich(setup.words("first.heading"), bold=True)
    heading = flow.paragraph(setup, title, flow.HEADING * size, box.width)
    panels = diagrams.worked_moves(setup, rules, size, 1.25, column_width(setup))
    for columns in ([heading], [[panel] for panel in panels]):
        flow.draw_columns(page, box.below(top), len(columns), columns)
        top += flow.tallest(columns) + 1.2 * setup.scale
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
    arrangement = arranged(page.setup, box, instructions, table, may_drop_cases=may_drop_cases)
    if arrangement:
        arrangement.draw(page, box)
    return arrangement is not None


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
        blocks = instruction_blocks(setup, instructions, ROOMY, Pictures())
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
    for fit in FITS:
        blocks = instruction_blocks(setup, instructions, fit.type_, Pictures())
        if flow.balanced(blocks, column_count(setup), room):
            break
    return blocks
