"""The race sheet."""

from dataclasses import replace

from paperrace.pages.parts import tables
from paperrace.pages.parts.board import centred_board
from paperrace.pages.parts.frame import pace_note
from paperrace.pages.parts.heat import Heat
from paperrace.pages.parts.instructions import below_board
from paperrace.pages.parts.layers import mark_up
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.paper import AXIS


def race_sheet(setup: PageSetup, heat: Heat) -> list[Page]:
    """One page, unless the board or the card is too large for that."""
    words, course = setup.words, heat.course
    frame = heat.frame(setup, heat.told.card.title)
    note = pace_note(words, heat.logged)
    frame = replace(frame, blank=words.text("sheet.date"), note=note, true_size=True)
    page, box = frame.page(setup)
    board = centred_board(page, course.track, box, setup.paper.square)
    board.ground()
    mark_up(board, course.game, course.lie, dots=True)
    columns = tables.FULL if course.game.rules.margin_ranks else tables.SHORT
    table = tables.to_fill_in(setup, course.game.rules, columns, len(course.pars), heat.names)
    below = box.below(board.box.bottom + AXIS * setup.scale)
    return [page, *below_board(page, frame, below, heat.told, table)]
