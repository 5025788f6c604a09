"""The small pictures that explain the rules. Each is a block for a column of text."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate, pairwise
from math import inf
from typing import NamedTuple

from paperrace.game.driving import moves_after
from paperrace.game.geometry import NINE, REST, Move, Point
from paperrace.game.rules import Rules
from paperrace.pages.parts import flow
from paperrace.pages.parts.flow import Block
from paperrace.pages.parts.grid import Grid
from paperrace.pages.parts.page import LEFT, RIGHT, Page, PageSetup
from paperrace.pages.parts.shapes import direction
from paperrace.render.marks import POINT, WHITE, Box, around
from paperrace.render.rich_text import Rich

# In the picture of the choices, a car has come by this move from (0, 0).
EXAMPLE_MOVE = Move(3, 1)
EXAMPLE_CAR = Point(3, 1)
REPEAT_DASH = (0.9, 0.6)  # of the arrow that repeats the last move
CHOICE_RING = 0.46  # its diameter, in squares
WORKED_MOVES = (Move(1, 0), Move(1, 1), Move(2, 1))  # legal with any number of choices
CASE_COLUMNS, CASE_ROWS = 5, 3  # the squares of a case's picture


class _Case(NamedTuple):
    """A move past the edge of some grass. With no grass, it meets a finish line."""

    tail: Point
    tip: Point
    grass: tuple[tuple[float, float], ...] = ()


_CORNER = ((-0.5, 3.5), (2, 1), (3.25, 3.5))
_FIELD = ((-1.5, 3.5), (2, 0), (5.5, 3.5))
_ISLAND = ((1, 3.5), (1, 1), (3, 1), (3, 3.5))
# By the keys of their captions.
_CASES = {
    "crash": _Case(Point(0, 0), Point(4, 2), _CORNER),
    "miss": _Case(Point(0, 0), Point(4, 1), _CORNER),
    "grass": _Case(Point(0, 0), Point(2, 2), _FIELD),
    "jump": _Case(Point(0, 1), Point(4, 2), _ISLAND),
    "on_line": _Case(Point(0, 0), Point(2, 1)),
    "finish": _Case(Point(0, 0), Point(4, 1)),
}


def label_size(setup: PageSetup, size: float) -> float:
    """Return the size of the words in a picture that stands among text of this size."""
    return max(0.85 * size, setup.smallest)


def draw_scrap(page: Page, box: Box, unit: float, low: Point, dash: Sequence[float] = ()) -> Grid:
    """Fill a box with a scrap of squared paper, and return its grid."""
    grid = _scrap(page, box, unit, low)
    with page.clipped([box.corners]):
        grid.draw_squares(dash)
    return grid


def _scrap(page: Page, box: Box, unit: float, low: Point) -> Grid:
    """Return a grid that reaches half a square past the box, with `low` at its bottom left."""
    high = Point(low.x + round(box.width / unit) + 1, low.y + round(box.height / unit) + 1)
    corner = complex(box.left - unit / 2, box.bottom + unit / 2 - (high.y - low.y) * unit)
    return Grid(page, corner, unit, low, high)


def ring_choices(grid: Grid, car: Point, moves: Sequence[Move]) -> None:
    """Draw a ring on the end of each move that the car may make."""
    ends = grid.path(car.after(move) for move in moves)
    grid.page.rings(ends, CHOICE_RING * grid.unit, 0.3, grid.style.accent, WHITE)


def label_on_white(
    page: Page, place: complex, text: Rich, size: float, align: float, *, bold: bool = False
) -> None:
    """Write a label in a clearing among the squares."""
    width = page.setup.width(text, size)
    centre = place + width * (0.5 - align)
    page.fill([around(centre, width + 0.8, 1.15 * size * POINT).corners], WHITE)
    page.label(centre, text, size, bold=bold)


def _draw_trail(grid: Grid, trail: Sequence[Point]) -> None:
    """Draw the moves so far, and the last of them again in dashes."""
    page = grid.page
    unit = grid.unit
    places = grid.path(trail)
    for tail, tip in pairwise(places):
        page.arrows([(tail, tip + direction(tip, tail) * 0.1 * unit)], 0.45, 0.45 * unit)
    if len(places) > 1:
        before, car = places[-2:]
        principal_point = car + (car - before)
        tip = principal_point - direction(before, car) * 0.16 * unit
        page.arrows([(car, tip)], 0.3, 0.4 * unit, dash=REPEAT_DASH)
        places.append(principal_point)
    page.dots(places, 0.22 * unit)


def _at_start_of_column(page: Page, corner: complex, column_width: float, width: float) -> float:
    """Return the left edge of a picture that stands where a column's lines begin."""
    column = Box(corner.real, corner.imag, column_width, 0)
    return page.as_read_in(column).box(column._replace(width=width)).left


def choices(setup: PageSetup, rules: Rules, size: float, width: float) -> list[Block]:
    """Return the section that shows a last move, the same again, and the points to pick from."""
    words = setup.words
    wider = rules.most_change - 1  # the squares that more choices add on each side
    unit = min(width / (12 + 2 * wider), (1.5 - 0.25 * wider) * size * POINT)
    small = label_size(setup, size)
    height = (4 + 2 * wider) * unit
    with_labels = (8.2 + wider) * unit + setup.width(words("diagram.pick"), small, bold=True)
    last_at = (0.3, -0.8) if wider else (1.6, 0)
    again_at = (3.55, 2.2) if wider else (4.35, 2.3)
    pick_at = (7.7 + wider, 2)

    def draw(page: Page, corner: complex) -> None:
        left = _at_start_of_column(page, corner, width, with_labels)
        box = Box(left, corner.imag, (8 + wider) * unit, height)
        grid = draw_scrap(page, box, unit, Point(-1, -1 - wider))
        label_on_white(page, grid.at(last_at), words("diagram.last"), small, LEFT)
        label_on_white(page, grid.at(again_at), words("diagram.again"), small, RIGHT)
        label_on_white(page, grid.at(pick_at), words("diagram.pick"), small, LEFT, bold=True)
        ring_choices(grid, EXAMPLE_CAR, moves_after(EXAMPLE_MOVE, rules.changes))
        _draw_trail(grid, (Point(0, 0), EXAMPLE_CAR))

    heading = words.text("diagram.heading", count=words.text(f"diagram.count_{rules.choices}"))
    caption = words("diagram.caption", move=EXAMPLE_MOVE, back=Move(-2, -1))
    body = [
        Block(height + 0.4, draw, space_above=0.6),
        *flow.kept_with_previous(flow.paragraph(setup, caption, size, width)),
    ]
    return flow.section(setup, heading, size, width, body)


def cases(
    setup: PageSetup, rules: Rules, size: float, width: float, per_row: int, height: float = inf
) -> Block:
    """Return four pictures: a mishap, a near miss, and what is not and what is a finish."""
    mishaps = ("crash", "miss") if rules.walls_crash else ("grass", "jump")
    names = (*mishaps, "on_line", "finish")
    rows = len(names) // per_row
    step = width / per_row
    small = label_size(setup, size)
    widest = max(setup.width(setup.words(f"picture.{name}"), small) for name in names)
    small = max(min(small, small * (step - 0.5) / widest), setup.smallest)
    caption_height = 1.35 * small * POINT + 0.7 * rows
    unit = min(
        (step - 1.5) / CASE_COLUMNS,
        0.45 * size,
        ((height + 1) / rows - caption_height) / CASE_ROWS,
    )
    row_height = CASE_ROWS * unit + caption_height

    def draw(page: Page, corner: complex) -> None:
        slots = page.as_read.slots(per_row)
        for n, name in enumerate(names):
            row, column = divmod(n, per_row)
            left = corner.real + step * (slots[column] + 0.5) - CASE_COLUMNS / 2 * unit
            box = Box(left, corner.imag + row * row_height, CASE_COLUMNS * unit, CASE_ROWS * unit)
            _draw_case(page, box, name)
            under = complex(box.centre.real, box.bottom + 0.62 * small * POINT)
            page.label(under, setup.words(f"picture.{name}"), small)

    return Block(rows * row_height, draw, space_above=1.2)


def _draw_case(page: Page, box: Box, name: str) -> None:
    case = _CASES[name]
    unit = box.width / CASE_COLUMNS
    grid = _scrap(page, box, unit, Point(-1, -1))
    accent = grid.style.accent
    with page.clipped([box.corners]):
        if case.grass:
            _draw_grass(grid, case.grass)
        else:
            _draw_finish(grid)
    tail = grid.at(case.tail)
    tip = grid.at(case.tip)
    page.lines([(tail, tip)], 0.34 * unit, WHITE)
    page.arrows([(tail, tip)], 0.14 * unit, 0.7 * unit, accent)
    page.dots([tail], 0.36 * unit, accent)
    if name == "crash":
        radii = [0.28 if n % 2 else 0.62 for n in range(17)]
        impact = grid.at((2, 1))
        star = [impact + unit * radius * 1j ** (n / 4) for n, radius in enumerate(radii)]
        page.fill([star], WHITE)
        page.lines([star], 0.09 * unit, accent)


def _draw_grass(grid: Grid, corners: Sequence[tuple[float, float]]) -> None:
    edge = [grid.path(corners)]
    grid.page.fill(edge, grid.style.grass)
    grid.draw_squares()
    if grid.style.white_grass:  # As on the board, only the road has squares.
        grid.page.fill(edge, WHITE)
    grid.page.lines(edge, 0.2 * grid.unit)


def _draw_finish(grid: Grid) -> None:
    grid.draw_squares()
    side = grid.unit / 2.5
    black = ((2.2 + x / 2.5, y / 2.5) for x in range(2) for y in range(-2, 8) if (x + y) % 2)
    grid.page.fill(around(centre, side, side).corners for centre in grid.path(black))
    grid.page.lines([grid.path(((2, -1), (2, 3)))], 0.14 * grid.unit)


def worked_moves(setup: PageSetup, rules: Rules, size: float, width: float) -> list[list[Block]]:
    """Return a picture with its caption for each of the first three moves of a race."""
    reach = rules.most_change
    columns = 6 + 2 * reach
    rows = 3 + 2 * reach
    unit = min(width / columns, 7.5 * size * POINT / rows)

    def draw(turn: int, page: Page, corner: complex) -> None:
        left = _at_start_of_column(page, corner, width, columns * unit)
        box = Box(left, corner.imag, columns * unit, rows * unit)
        _draw_worked_move(draw_scrap(page, box, unit, Point(-1 - reach, -1 - reach)), rules, turn)

    panels = []
    for turn, key in enumerate(("one", "two", "three")):
        picture = Block(rows * unit + 0.5, partial(draw, turn), space_above=1.5)
        words = setup.words(f"first.{key}", move=WORKED_MOVES[turn])
        caption = flow.paragraph(setup, words, size, width)
        panels.append([picture, *flow.kept_with_previous(caption)])
    return panels


def _draw_worked_move(grid: Grid, rules: Rules, turn: int) -> None:
    """Draw the moves before this turn, counted from 0, its choices, and the one that is taken."""
    trail = list(accumulate(WORKED_MOVES[:turn], Point.after, initial=Point(0, 0)))
    car = trail[-1]
    offered: Sequence[Move]
    if turn > 0:
        offered = moves_after(WORKED_MOVES[turn - 1], rules.changes)
    elif rules.starts_forward:
        offered = [move for move in NINE if move.across > 0]
    else:
        offered = moves_after(REST, rules.changes)
    ring_choices(grid, car, offered)
    _draw_trail(grid, trail)
    tail = grid.at(car)
    end = grid.at(car.after(WORKED_MOVES[turn]))
    tip = end + direction(end, tail) * 0.2 * grid.unit
    grid.page.dots([end], CHOICE_RING * grid.unit, grid.style.accent)
    grid.page.arrows([(tail, tip)], 0.8, 0.5 * grid.unit, grid.style.accent)
