"""What a pupil reads under the board: the rules and their pictures, the questions, the table."""

from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from paperrace.formats.cards import Card, Section
from paperrace.game.rules import Rules
from paperrace.pages.parts import diagrams, flow
from paperrace.pages.parts.flow import Block
from paperrace.pages.parts.frame import Frame
from paperrace.pages.parts.page import Page, PageSetup, drawn_once
from paperrace.pages.parts.tables import Classification
from paperrace.paper import GAP
from paperrace.render.marks import Box
from paperrace.render.rich_text import BODY, marked, rich

SIZES = (11.0, 10.0, 9.5, BODY)
SHORTEST_COLUMN = 30  # mm; with less room than this, all the words go to the next page
MOST_STRETCH, MOST_SQUEEZE = 3.0, 1.5  # mm for each row of the table


class Instructions(NamedTuple):
    card: Card
    rules: Rules
    others: tuple[tuple[str, Card], ...] = ()  # the same rules, by language
    first_game: bool = False
    advice: Section = Section()  # which goes before the rules


def columns_of(setup: PageSetup) -> tuple[int, float]:
    count = 2 if setup.paper.large_print else 3
    return count, flow.column_width(setup.paper.inside, count)


@lru_cache(maxsize=32)
def blocks_of(setup: PageSetup, told: Instructions, size: float, across: int) -> list[Block]:
    count, width = columns_of(setup)

    def part(section: Section, numbered: bool) -> list[Block]:
        items = (
            flow.listed(setup, [*map(marked, section.items)], size, width, numbered=numbered)
            if section.items
            else []
        )
        return flow.section(setup, section.heading, size, width, items) if items else []

    blocks = part(told.advice, False) + part(told.card.rules, True)
    if across:
        blocks.append(diagrams.cases(setup, told.rules, size, width, across))
    if not told.first_game:
        blocks += diagrams.choices(setup, told.rules, size, width)
    elif count < 3:  # With three columns they have a row of their own.
        panels = [
            block
            for panel in diagrams.worked_moves(setup, told.rules, size, width)
            for block in panel
        ]
        blocks += flow.section(setup, setup.words.text("first.heading"), size, width, panels)
    return blocks + part(told.card.questions, False)


def below_board(
    page: Page, frame: Frame, box: Box, told: Instructions, table: Classification
) -> list[Page]:
    """Fill the box, and return any further pages. Other languages share a page where they can."""
    setup = page.setup
    count, gap = columns_of(setup)[0], GAP * setup.scale
    if told.first_game and count == 3:
        box = box.below(_worked_moves(page, box, told.rules))
    others = [_translation(setup, told, *other) for other in told.others]
    needed = sum(
        flow.height_of(flow.balanced(blocks, count, 10**4) or ()) + 2 * gap for _, blocks in others
    )
    if others and _fits(page, box._replace(height=box.height - needed), told, table, bare=False):
        pages, free = [page], box.below(box.bottom - needed)
    elif _fits(page, box, told, table, bare=True):
        pages, free = [page], box.below(box.bottom)
    else:
        pages = [page, *_overflow(page, frame, box, told, table)]
        free = _unused(pages[-1], frame.page(setup)[1])
    for own, blocks in others:
        if columns := flow.balanced(blocks, count, free.height - 2 * gap):
            (shared := Page(own)).marks = pages[-1].marks
            flow.draw_columns(shared, free.below(free.top + 2 * gap), count, columns)
        else:
            title = dict(told.others)[own.words.lang].title
            heading = replace(frame, title=title, facts=(), blank="", note="", true_size=False)
            pages += flow.further_pages(own, heading, count, blocks)
            free = heading.page(own)[1]
        free = _unused(pages[-1], free)
    return pages[1:]


def _unused(page: Page, box: Box) -> Box:
    """The part of the box that is below all its marks."""
    return box.below(max(m.box.bottom for m in page.marks if m.box.bottom <= box.bottom + 1))


def _translation(
    setup: PageSetup, told: Instructions, lang: str, card: Card
) -> tuple[PageSetup, list[Block]]:
    own = replace(setup, words=replace(setup.words, lang=lang))
    return own, blocks_of(own, Instructions(card, told.rules), BODY * setup.scale, 2)


@drawn_once
def _worked_moves(page: Page, box: Box, rules: Rules) -> float:
    """Draw them across the top of the box, and return where they end."""
    setup, top = page.setup, box.top + 0.8 * page.setup.scale
    size = BODY * setup.scale
    heading = flow.paragraph(
        setup, rich(setup.words("first.heading"), bold=True), 1.15 * size, box.width
    )
    panels = diagrams.worked_moves(setup, rules, size, columns_of(setup)[1])
    for columns in ([heading], panels):
        flow.draw_columns(page, box.below(top), len(columns), list(columns))
        top += flow.height_of(columns) + 0.7 * setup.scale
    return top


@drawn_once
def _fits(page: Page, box: Box, told: Instructions, table: Classification, *, bare: bool) -> bool:
    """Draw the words at the largest size that fits, with the table under them, if any does.

    The pictures stand beside the table, or else among the words. If `bare`, they may be left out.
    """
    setup = page.setup
    (count, width), gap = columns_of(setup), GAP * setup.scale
    narrow = replace(table, beside=width - gap)
    layouts = [(narrow, 0)] * narrow.is_roomy + [(table, 2)]
    layouts += [(table, 4), *[(table, 0)] * bare] * (not setup.paper.large_print)
    sizes = (*((size, 0) for size in SIZES), (BODY, MOST_SQUEEZE * setup.scale))
    for (own, across), (size, squeeze) in product(layouts, sizes):
        room, rows = box.height - gap - own.height(), len(own.rows)
        blocks = blocks_of(setup, told, size * setup.scale, across)
        given = own.height() - own.height(-squeeze)
        if columns := flow.balanced(blocks, count, room + given):
            spare = room - flow.height_of(columns)
            stretch = (
                max(spare / rows, -squeeze)
                if spare < 0
                else min(0.4 * spare / rows, MOST_STRETCH * setup.scale)
            )
            air = min((spare + own.height() - own.height(stretch)) / 2, 3)
            flow.draw_columns(page, box.below(box.top + air + 0.3 * gap), count, columns)
            own.draw(page, top := box.top + flow.height_of(columns) + gap + 2 * air, stretch)
            if own.beside:
                left = box.left if setup.words.backward else box.right - own.beside + gap
                pictures = diagrams.cases(
                    setup, told.rules, BODY * setup.scale, own.beside - gap, 2, own.height(stretch)
                )
                pictures.draw(page, complex(left, top))
            return True
    return False


def _overflow(
    page: Page, frame: Frame, box: Box, told: Instructions, table: Classification
) -> list[Page]:
    setup = page.setup
    usual = blocks_of(setup, told, BODY * setup.scale, 2)
    count, gap, large = columns_of(setup)[0], GAP * setup.scale, setup.paper.large_print
    room = box.height - gap - table.height()
    if room >= SHORTEST_COLUMN * setup.scale and not large:
        table.draw(page, box.bottom - table.height())
        rest = flow.pour(page, box._replace(height=room), count, usual)
        return flow.further_pages(setup, frame, count, rest)
    back = frame.page(setup)[1].height - 2
    larger = (blocks_of(setup, told, size * setup.scale, 2) for size in SIZES)
    blocks = next((own for own in larger if flow.balanced(own, count, back)), usual)
    flow.say_continued(page, box)
    if room >= flow.NOTICE * setup.scale:
        stretch = min((room - flow.NOTICE * setup.scale) / len(table.rows), MOST_STRETCH)
        table.draw(page, box.top + gap, stretch)
        return flow.further_pages(setup, frame, count, blocks)
    # The board has left no room for the table either, so that heads the next page.
    second, box = replace(frame, blank="", true_size=False).page(setup)
    table.draw(second, box.top + gap)
    rest = flow.pour(second, box.below(box.top + table.height() + 3 * gap), count, blocks)
    return [second, *flow.further_pages(setup, frame, count, rest)]
