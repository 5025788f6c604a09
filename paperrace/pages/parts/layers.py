"""All that lies on a board's ground, in the order in which it is drawn."""

from collections.abc import Sequence

import shapely

from paperrace.circuits.survey import Survey
from paperrace.game.driving import Game
from paperrace.pages.parts import markings
from paperrace.pages.parts.board import Board
from paperrace.pages.parts.scenery import draw_scenery
from paperrace.pages.parts.shapes import line_of
from paperrace.pages.parts.signs import Signs
from paperrace.pages.parts.starting_grid import draw_starting_grid
from paperrace.render.marks import BLACK, Path


def mark_up(board: Board, game: Game, lie: Survey | None, *, dots: bool) -> None:
    """Draw all that lies on the ground, scenery included."""
    signs = lay_out(board, game, lie, dots=dots)
    if lie:
        draw_scenery(board, game, lie, signs.lines, signs.taken)


def lay_out(
    board: Board,
    game: Game,
    lie: Survey | None,
    *,
    dots: bool,
    trails: Sequence[Path] = (),
) -> Signs:
    """Draw the lines, walls, signs and axes, and return the signs, which know what room is taken.

    A board with `dots` is raced on. One without is for the `trails` that are still to be drawn,
    so its walls stand back, and its signs keep off the trails.
    """
    track = game.track
    across_road = [board.path(line) for line in (track.start, track.finish, *game.gates)]
    lines = shapely.MultiLineString([line_of(path) for path in (*across_road, *trails)])

    arrows = []
    if lie and track.gated:
        markings.draw_crossing_arrows(board, lie)
    if lie and dots and board.page.setup.scenery:
        arrows = markings.draw_direction_arrows(board, lie, lines)
    if dots:
        board.draw_dots()
    markings.draw_oil(board)

    board.draw_finish()
    board.draw_walls(BLACK if dots else board.style.faint)
    if dots:
        board.draw_finish_dots()
    board.draw_start_line()
    for gate in game.gates:
        board.draw_gate(gate)
    board.label_axes()

    signs = Signs(board, lines, arrows)
    draw_starting_grid(signs)
    signs.number_gates(game.gates)
    signs.name_start_and_finish()
    if lie:
        signs.letter_bends(lie)
    return signs
