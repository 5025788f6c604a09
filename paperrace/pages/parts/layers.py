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
from paperrace.render.marks import (
    Path,
)


def mark_up(board: Board, game: Game, lie: Survey | None, *, dots: bool, cars: bool = True) -> None:
    """All that lies on the ground. A board without dots is not raced on, and has no cars."""
    signs = lay_out(board, game, lie, dots=dots, cars=cars and dots)
    if lie:
        draw_scenery(board, game, lie, signs.lines, signs.taken)


def lay_out(
    board: Board,
    game: Game,
    lie: Survey | None,
    *,
    dots: bool,
    cars: bool = False,
    trails: Sequence[Path] = (),
) -> Signs:
    """Lines, walls, signs and axes. The signs keep off the `trails` that are still to be drawn."""
    track = game.track
    paths = [*map(board.path, (track.start, track.finish, *game.gates)), *trails]
    lines = shapely.MultiLineString([*map(line_of, paths)])
    arrows = []
    if lie and track.gated:
        markings.crossing_arrows(board, lie)
    if lie and dots and board.page.setup.scenery:
        arrows = markings.direction_arrows(board, lie, lines)
    if dots:
        board.dots()
    markings.oil(board)
    board.lines(game.gates, dots=dots)
    signs = Signs(board, game.gates, lines, arrows)
    signs.grid(cars=cars)
    signs.gate_numbers()
    signs.line_names()
    if lie:
        signs.bend_letters(lie)
    return signs
