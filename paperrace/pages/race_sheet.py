"""The race sheet."""

from dataclasses import replace

from paperrace.pages.parts import classification
from paperrace.pages.parts.below_board import draw_below_board
from paperrace.pages.parts.board import centred_board
from paperrace.pages.parts.heat import Heat
from paperrace.pages.parts.layers import mark_up
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.paper import AXIS


def race_sheet(setup: PageSetup, heat: Heat) -> list[Page]:
    """Return the sheet: one page, unless the board or the card is too large for that."""
    course = heat.course
    rules = course.game.rules
    frame = replace(
        heat.frame(setup, heat.told.card.title),
        blank=setup.words.text("sheet.date"),
        note=heat.pace_note(setup.words),
        true_size=True,
    )
    page, box = frame.page(setup)
    board = centred_board(page, course.track, box, setup.paper.square)
    board.ground()
    mark_up(board, course.game, course.lie, dots=True)
    columns = classification.FULL if rules.margin_ranks else classification.SHORT
    table = classification.to_fill_in(setup, rules, columns, len(course.pars), heat.names)
    below = box.below(board.box.bottom + AXIS * setup.scale)
    return [page, *draw_below_board(page, frame, below, heat.told, table)]
