"""The board alone, for a race on screen."""

from paperrace.circuits.proof import Circuit
from paperrace.pages.parts.board import Board
from paperrace.pages.parts.layers import mark_up
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.render.marks import Box

UNIT = 5.0
MARGIN = 1  # squares round the board, for the numbers of the axes


def screen_board(setup: PageSetup, circuit: Circuit) -> bytes:
    """Return the board as SVG, without cars, which the browser draws."""
    left = setup.paper.left + 1
    board = Board(Page(setup), circuit.track, complex(left, MARGIN * UNIT), UNIT)
    board.ground()
    mark_up(board, circuit.game, circuit.lie, dots=True, cars=False)
    width, height = ((side + 2 * MARGIN) * UNIT for side in circuit.track.size)
    return board.page.as_svg(circuit.track.name, Box(left - MARGIN * UNIT, 0, width, height))
