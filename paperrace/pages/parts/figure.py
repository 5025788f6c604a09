"""An exercise's picture: a piece of track, a plain grid or a graph."""

from itertools import pairwise

from paperrace.game.geometry import Point
from paperrace.game.track import Track
from paperrace.lesson.exercises.exercise import Drawing, Picture
from paperrace.pages.parts import markings
from paperrace.pages.parts.board import Board, Grid
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.render.marks import BLACK, WHITE, Colour
from paperrace.render.rich_text import SMALLEST

LEAST_SQUARE, MOST_SQUARE = 4.0, 5.0
# The room for numbers and names, at the left and below.
_AXES = {"": (0, 0), "plane": (4.5, 3.2), "bars": (6.5, 6.2), "time": (10, 7)}


def extent(setup: PageSetup, picture: Picture, square: float = LEAST_SQUARE) -> complex:
    """Its width and height."""
    size = complex(*picture.low.to(picture.high)) * square + complex(*_AXES[picture.axes])
    return size * setup.scale


def square_within(setup: PageSetup, picture: Picture, room: complex) -> float:
    spare, (across, up) = (
        (room - extent(setup, picture)) / setup.scale,
        picture.low.to(picture.high),
    )
    return min(LEAST_SQUARE + max(min(spare.real / across, spare.imag / up), 0), MOST_SQUARE)


def figure(
    page: Page, track: Track, picture: Picture, corner: complex, square: float, *, solved: bool
) -> None:
    setup, corners = page.setup, (picture.low, picture.high)
    corner, unit = corner + _AXES[picture.axes][0] * setup.scale, square * setup.scale
    if picture.on_track:
        board = Board(page, track, corner, unit, corners)
        board.ground()
        board.dots()
        markings.oil(board)
        board.walls()
        grid: Grid = board
    else:
        grid = Grid(page, corner, unit, *corners)
        _bars(grid, picture.given)
        grid.squares((0.25, 0.37) if setup.style.white_grass else ())
    if picture.axes:
        _axes(grid, picture)
    if solved:
        _draw(grid, picture.solved, setup.style.accent)
    _draw(grid, picture.given, BLACK)


def _axes(grid: Grid, picture: Picture) -> None:
    page, setup, low, high = grid.page, grid.page.setup, grid.low, grid.high
    scale, size, bars = setup.scale, SMALLEST * setup.scale, picture.axes == "bars"
    if not picture.on_track:
        page.lines(map(grid.path, (((low.x, 0), (high.x, 0)), ((0, low.y), (0, high.y)))), 0.35)
    step = 1
    if setup.paper.large_print and not bars:  # Every other number, at the size of the words.
        size, step = setup.smallest, 2
    for x in range(low.x + bars + low.x % step, high.x + 1, step):
        page.label(grid.at((x - bars / 2, low.y)) + 2.1j * scale, (setup.words.value(x),), size)
    for y in range(low.y + low.y % step, high.y + 1, step):
        number = (setup.words.value(y * picture.step),)
        page.label(grid.at((low.x, y)) - 1.1 * scale, number, size, align=1)
    if picture.axes != "plane":
        names = ("table.move", "table.speed") if bars else ("exercises.time", "exercises.velocity")
        below, beside = map(setup.words, names)
        box, size = grid.box, setup.smallest
        low_edge = box.bottom + _AXES[picture.axes][1] * scale
        page.label(complex(box.centre.real, low_edge - 1.2 * scale), below, size, bold=True)
        left = box.left - (_AXES[picture.axes][0] - 1.4) * scale
        page.label(complex(left, box.centre.imag), beside, size, bold=True, upward=True)


def _bars(grid: Grid, drawing: Drawing) -> None:
    tint = WHITE if grid.style.white_grass else grid.style.oil
    grid.page.fill((_bar(grid, top) for top in drawing.bars), tint)


def _bar(grid: Grid, top: Point) -> list[complex]:
    return grid.path(((top.x - 1, 0), (top.x - 1, top.y), top, (top.x, 0)))


def _draw(grid: Grid, drawing: Drawing, colour: Colour) -> None:
    page, pen, scale = grid.page, grid.pen, grid.page.setup.scale
    ends = [(grid.at(tail), grid.at(tip)) for tail, tip in drawing.arrows]
    page.rings(grid.path(drawing.rings), 0.62 * grid.unit, 0.3, colour, WHITE)
    arms = [0.28 * grid.unit * way for way in (1 + 1j, 1 - 1j)]
    page.lines([(p - a, p + a) for p in grid.path(drawing.crosses) for a in arms], 0.4, colour)
    page.arrows(ends, 0.5 * pen, 2.3 * pen, colour)
    page.dots([tail for tail, _ in ends], 1.3 * pen, colour)
    page.dots(grid.path(drawing.spots), 2.2 * pen, colour)
    page.lines((_bar(grid, top) for top in drawing.bars), 0.4 * pen, colour)
    page.lines([grid.path(drawing.line)] * bool(drawing.line), 0.6 * pen, colour)
    dashed = [grid.path(drawing.dashed)] * bool(drawing.dashed)
    page.lines(dashed, 0.55, colour, dash=(1.1, 0.8), round_ends=False)
    tags = [(grid.at(point), chr(ord("A") + n)) for n, point in enumerate(drawing.lettered)]
    for n, (tail, tip) in enumerate(ends if drawing.numbered else (), 1):
        aside = 1j * (tip - tail) / abs(tip - tail) * 2.6 * scale
        # On the outside of the bend, where there is most room.
        bend = sum(((d - c) / (b - a)).imag for (a, b), (c, d) in pairwise(ends))
        tags.append(((tail + tip) / 2 + (-aside if bend > 0 else aside), str(n)))
    for place, text in tags:
        page.rings([place], 3.2 * scale, 0.25, BLACK, WHITE)
        page.label(place, text, SMALLEST * scale, bold=True)
