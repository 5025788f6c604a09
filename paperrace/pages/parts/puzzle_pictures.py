"""The drawings on a page of puzzles: each puzzle's board, and the picture of one turn."""

from collections.abc import Sequence
from itertools import pairwise

import shapely
from shapely.geometry.base import BaseGeometry

from paperrace.chance import Chance
from paperrace.game.driving import moves_after
from paperrace.game.geometry import NINE, REST, Move, Point
from paperrace.language import band_of
from paperrace.lesson.puzzles import Puzzle
from paperrace.pages.parts import diagrams, plants, props, site_plan, trackside
from paperrace.pages.parts.board import Board
from paperrace.pages.parts.cars import draw_car
from paperrace.pages.parts.diagrams import EXAMPLE_CAR, EXAMPLE_MOVE
from paperrace.pages.parts.grid import Grid
from paperrace.pages.parts.page import LEFT, RIGHT, Page, PageSetup
from paperrace.pages.parts.shapes import direction, outline
from paperrace.render.marks import BLACK, POINT, WHITE, Box, Colour, Path, around
from paperrace.render.rich_text import BODY

CAR_SCALE = 0.72  # so that the arrow shows behind it
TURN_COLUMNS, TURN_ROWS = 8, 4  # the squares of the picture of one turn
# In squares, from the goal.
_HOUSE = (-0.5 + 0.45j, 0.5 + 0.45j, 0.5 - 0.3j, -0.75j, -0.5 - 0.3j)
_ROOF = (-0.68 - 0.14j, -0.75j, 0.68 - 0.14j)
_POLE = (0, -0.92j)
_PENNANT = (-0.92j, 0.66 - 0.67j, -0.42j)
# A board gets one from each group. None could be taken for a garage or a flag.
_SCENERY = (
    (props.POND, props.BALLOON, props.MOUNTAINS, props.BUTTERFLY),
    (plants.TREE, plants.FIR),
    (plants.FLOWER, plants.TOADSTOOL, plants.ROCKS),
)
_OLDER_SCENERY = ((site_plan.LAKE, site_plan.CAR_PARK), (site_plan.TREE,), (site_plan.HEDGE,))


class TurnPicture:
    """The choices of a car, drawn as the puzzles draw theirs."""

    def __init__(self, setup: PageSetup) -> None:
        self.unit = 4.2 * setup.scale**0.85
        self.size = diagrams.label_size(setup, BODY * setup.scale)
        self.pick = setup.words("diagram.pick")
        self.pick_is_above = setup.paper.large_print  # which has no room for it at the side
        self.width = TURN_COLUMNS * self.unit
        if not self.pick_is_above:
            self.width += setup.width(self.pick, self.size, bold=True) + 1

    def draw(self, page: Page, corner: complex) -> float:
        """Draw the picture from its top left corner, and return its bottom."""
        setup = page.setup
        size = self.size
        top = corner.imag + (1.5 * size * POINT if self.pick_is_above else 0.5)
        box = Box(corner.real, top, TURN_COLUMNS * self.unit, TURN_ROWS * self.unit)
        dash = (0.25, 0.35) if setup.style.white_grass else ()
        grid = diagrams.draw_scrap(page, box, self.unit, Point(-1, -1), dash)
        diagrams.ring_choices(grid, EXAMPLE_CAR, moves_after(EXAMPLE_MOVE, NINE))
        repeated = (EXAMPLE_CAR, EXAMPLE_CAR.after(EXAMPLE_MOVE))
        _draw_moves(grid, repeated, BLACK, dash=diagrams.REPEAT_DASH)
        _draw_moving_car(grid, EXAMPLE_CAR, EXAMPLE_MOVE)

        under = complex(box.left, box.bottom + 0.6 * size * POINT)
        page.label(under, setup.words("diagram.last"), size, align=LEFT)
        again = setup.words("diagram.again")
        diagrams.label_on_white(page, grid.at((4.4, 2.5)), again, size, RIGHT)
        if self.pick_is_above:
            above = complex(box.right, top - 0.9 * size * POINT)
            page.label(above, self.pick, size, bold=True, align=RIGHT)
        else:
            page.label(grid.at((7.7, 2)), self.pick, size, bold=True, align=LEFT)
        return under.imag + 0.5 * size * POINT


def draw_puzzle(board: Board, puzzle: Puzzle, *, solved: bool) -> None:
    """Draw the road, the goals and the car, and if it is `solved` the moves between them."""
    board.ground()
    if board.page.setup.scenery:
        _draw_scenery(board)
    board.draw_dots()
    board.draw_walls()
    for goal in puzzle.goals:
        _draw_goal(board, puzzle, goal)
    if solved:
        _draw_moves(board, puzzle.trail[: len(puzzle.missing) + 1], board.style.accent)
    _draw_moving_car(board, puzzle.point, puzzle.last)


def _draw_moves(
    grid: Grid, trail: Sequence[Point], colour: Colour, dash: Sequence[float] = ()
) -> None:
    """Draw a dot on each point of the trail, and arrows that stop just short of them."""
    pen = grid.pen
    places = grid.path(trail)
    arrows = [
        (tail, end + direction(end, tail) * 0.6 * pen)
        for tail, end in pairwise(places)
        if tail != end
    ]
    grid.page.arrows(arrows, (0.35 if dash else 0.55) * pen, 2.1 * pen, colour, dash=dash)
    grid.page.dots(places, 1.4 * pen, colour)


def _draw_moving_car(grid: Grid, point: Point, last: Move) -> None:
    """Draw a car at the end of its last move, with a dot on its point."""
    tail = grid.at((point.x - last.across, point.y - last.up))
    place = grid.at(point)
    ahead = direction(tail, place) * CAR_SCALE * grid.unit
    grid.page.arrows([(tail, place - 0.8 * ahead)], 0.55 * grid.pen, 2.1 * grid.pen)
    draw_car(grid.page, 0, place, ahead)
    grid.page.dots((tail, place), 1.3 * grid.pen)


def _draw_goal(board: Board, puzzle: Puzzle, goal: Point) -> None:
    """Draw a garage, a ring with the move that follows, a flag or a target."""
    page = board.page
    place = board.at(goal)
    unit = board.unit
    pen = board.pen
    colour = board.style.accent

    def at_goal(shape: Path) -> list[Path]:
        return [[place + unit * corner for corner in shape]]

    if puzzle.onward == REST:
        page.fill(at_goal(_HOUSE), WHITE)
        page.lines(at_goal(_HOUSE), 0.35 * pen, colour, closed=True)
        page.lines(at_goal(_ROOF), 0.7 * pen, colour)
    elif puzzle.onward:
        page.rings([place], 0.6 * unit, 0.35 * pen, colour, WHITE)
        _draw_moves(board, (goal, goal.after(puzzle.onward)), BLACK)
    elif puzzle.kind == "flags":
        page.rings([place], 0.5 * unit, 0.3 * pen, colour, WHITE)
        page.lines(at_goal(_POLE), 0.4 * pen, colour)
        page.fill(at_goal(_PENNANT), colour)
    else:
        page.rings([place], 1.05 * unit, 0.45 * pen, colour, WHITE)
        page.rings([place], 0.62 * unit, 0.4 * pen, colour, WHITE)
    page.dots([place], 1.1 * pen, colour)


def _draw_scenery(board: Board) -> None:
    """Draw a few doodles, each in the first of the shuffled places where the grass has room."""
    chance = Chance("puzzle scenery", board.track.outer)
    groups = _OLDER_SCENERY if board.page.setup.words.band == band_of(18) else _SCENERY
    doodles = [*map(chance.pick, groups), trackside.TUFT, trackside.TUFT]
    scale = 0.8 * board.pen
    lawn: BaseGeometry = outline(board.box).difference(board.road).buffer(-1.1 * board.pen)
    columns, rows = board.track.size
    mesh = board.path((x / 2, y / 2) for x in range(2 * columns) for y in range(2 * rows))
    places = [
        place
        for place in chance.shuffled(mesh)
        if shapely.contains_xy(lawn, place.real, place.imag)
    ]
    for doodle in doodles:
        for place in places:
            box = around(place, scale * doodle.box.width, scale * doodle.box.height)
            if lawn.covers(outline(box)):
                doodle.draw(board.page, box.centre, scale, max(0.22 * board.pen, 0.2))
                lawn = lawn.difference(outline(box).buffer(board.pen))
                break
