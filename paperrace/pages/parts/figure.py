"""An exercise's picture: a piece of track, a plain grid or a graph."""

from itertools import pairwise
from string import ascii_uppercase

from paperrace.lesson.exercises.exercise import Drawing, Picture
from paperrace.pages.parts.board import Board
from paperrace.pages.parts.grid import Grid, multiples
from paperrace.pages.parts.page import RIGHT, Page, PageSetup
from paperrace.pages.parts.shapes import crosses, direction
from paperrace.render.marks import BLACK, WHITE, Colour
from paperrace.render.rich_text import SMALLEST

LEAST_SQUARE, MOST_SQUARE = 4.0, 5.0
# For each kind of axes: the room for their numbers and names, at the left and below.
_AXES_ROOM = {"": (0, 0), "plane": (4.5, 3.2), "bars": (8, 7), "time": (10, 7)}
# The keys of the names under a graph and beside it.
_AXES_NAMES = {
    "bars": ("table.move", "table.speed"),
    "time": ("exercises.time", "exercises.velocity"),
}


def extent(setup: PageSetup, picture: Picture, square: float = LEAST_SQUARE) -> complex:
    """Return the picture's width plus i times its height."""
    squares = complex(*picture.low.to(picture.high))
    return (squares * square + complex(*_AXES_ROOM[picture.axes])) * setup.scale


def square_within(setup: PageSetup, picture: Picture, room: complex) -> float:
    """Return the largest size of square at which the picture fits an extent."""
    spare = (room - extent(setup, picture)) / setup.scale
    columns, rows = picture.low.to(picture.high)
    growth = max(min(spare.real / columns, spare.imag / rows), 0)
    return min(LEAST_SQUARE + growth, MOST_SQUARE)


def draw_figure(
    page: Page, picture: Picture, corner: complex, square: float, *, solved: bool
) -> None:
    """Draw a picture from its top left corner, and its solution too if it is `solved`."""
    setup = page.setup
    room_at_left, _ = _AXES_ROOM[picture.axes]
    corner += room_at_left * setup.scale
    unit = square * setup.scale
    if picture.road:
        board = Board(page, picture.road, corner, unit, (picture.low, picture.high))
        board.ground()
        board.draw_dots()
        board.draw_walls()
        grid: Grid = board
    else:
        grid = Grid(page, corner, unit, picture.low, picture.high)
        tint = WHITE if setup.style.white_grass else setup.style.oil
        page.fill(_bars(grid, picture.given), tint)
        grid.draw_squares((0.25, 0.37) if setup.style.white_grass else ())
        if picture.axes:
            _draw_axes(grid)
    if picture.axes:
        _number_axes(grid, picture)
    if picture.axes == "plane":
        _letter_axes(grid)
    if picture.axes in _AXES_NAMES:
        _name_axes(grid, picture.axes)
    if solved:
        _draw(grid, picture.solved, setup.style.accent)
    _draw(grid, picture.given, BLACK)


def _draw_axes(grid: Grid) -> None:
    across = grid.path(((grid.low.x, 0), (grid.high.x, 0)))
    upright = grid.path(((0, grid.low.y), (0, grid.high.y)))
    grid.page.lines([across, upright], 0.35)


def _number_axes(grid: Grid, picture: Picture) -> None:
    page = grid.page
    setup = page.setup
    low, high = grid.low, grid.high
    has_bars = picture.axes == "bars"
    size = setup.smallest
    is_cramped = setup.paper.large_print or grid.unit < LEAST_SQUARE * setup.scale
    step = 2 if is_cramped and not has_bars else 1
    if has_bars:  # Each number stands under its bar.
        places = {x: grid.at((x - 0.5, low.y)) for x in range(low.x + 1, high.x + 1)}
    else:
        places = {x: grid.at((x, low.y)) for x in multiples(step, low.x, high.x)}
    for x, place in places.items():
        page.label(place + 2.1j * setup.scale, (setup.words.value(x),), size)
    for y in multiples(step, low.y, high.y):
        number = (setup.words.value(y * picture.step),)
        page.label(grid.at((low.x, y)) - 1.1 * setup.scale, number, size, align=RIGHT)


def _letter_axes(grid: Grid) -> None:
    """Write x and y at the far ends of the axes, or of the edges that stand in for them."""
    page = grid.page
    low, high = grid.low, grid.high
    inset = 0.45  # squares
    places = {
        "x": (high.x - inset, max(low.y, 0) + inset),
        "y": (max(low.x, 0) + inset, high.y - inset),
    }
    size = max(1.15 * SMALLEST * page.setup.scale, page.setup.smallest)
    for letter, place in places.items():
        page.label(grid.at(place), letter, size, bold=True)


def _name_axes(grid: Grid, axes: str) -> None:
    page = grid.page
    setup = page.setup
    below, beside = map(setup.words, _AXES_NAMES[axes])
    room_at_left, room_below = _AXES_ROOM[axes]
    centre = grid.box.centre
    y = grid.box.bottom + (room_below - 1.2) * setup.scale
    page.label(complex(centre.real, y), below, setup.smallest, bold=True)
    x = grid.box.left - (room_at_left - 1.4) * setup.scale
    page.label(complex(x, centre.imag), beside, setup.smallest, bold=True, upward=True)


def _bars(grid: Grid, drawing: Drawing) -> list[list[complex]]:
    """Return the three sides of each bar."""
    return [grid.path(((x - 1, 0), (x - 1, y), (x, y), (x, 0))) for x, y in drawing.bars]


def _draw(grid: Grid, drawing: Drawing, colour: Colour) -> None:
    page = grid.page
    pen = grid.pen
    arrows = [(grid.at(tail), grid.at(tip)) for tail, tip in drawing.arrows]
    page.rings(grid.path(drawing.rings), 0.62 * grid.unit, 0.3, colour, WHITE)
    page.lines(crosses(grid.path(drawing.crosses), 0.28 * grid.unit), 0.4, colour)
    page.arrows(arrows, 0.5 * pen, 2.3 * pen, colour)
    page.dots([tail for tail, _ in arrows], 1.3 * pen, colour)
    page.dots(grid.path(drawing.spots), 2.2 * pen, colour)
    page.lines(_bars(grid, drawing), 0.4 * pen, colour)
    if drawing.line:
        page.lines([grid.path(drawing.line)], 0.6 * pen, colour)
    if drawing.dashed:
        page.lines([grid.path(drawing.dashed)], 0.55, colour, dash=(1.1, 0.8), round_ends=False)
    for letter, place in zip(ascii_uppercase, grid.path(drawing.lettered), strict=False):
        _draw_badge(page, place, letter)
    if drawing.numbered:
        _number_arrows(page, arrows)


def _number_arrows(page: Page, arrows: list[tuple[complex, complex]]) -> None:
    """Put each number beside its arrow, on the outside of the bend, where there is most room."""
    moves = [tip - tail for tail, tip in arrows]
    turns_right = sum((move / last).imag for last, move in pairwise(moves)) > 0
    outward = -1j if turns_right else 1j
    for n, (tail, tip) in enumerate(arrows, 1):
        aside = outward * direction(tail, tip) * 2.6 * page.setup.scale
        _draw_badge(page, (tail + tip) / 2 + aside, str(n))


def _draw_badge(page: Page, place: complex, text: str) -> None:
    page.rings([place], 3.2 * page.setup.scale, 0.25, BLACK, WHITE)
    page.label(place, text, SMALLEST * page.setup.scale, bold=True)
