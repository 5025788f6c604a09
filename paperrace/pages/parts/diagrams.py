"""The small pictures that explain the rules. Each is a block for a column of text."""

import re
from collections.abc import Collection, Sequence
from functools import partial
from itertools import accumulate, pairwise, product
from math import inf
from typing import NamedTuple

from shapely import Polygon, intersects_xy

from paperrace.game.driving import moves_after
from paperrace.game.geometry import NINE, REST, Move, Point
from paperrace.game.rules import Rules
from paperrace.pages.parts import flow
from paperrace.pages.parts.cars import driver_marks
from paperrace.pages.parts.flow import Block
from paperrace.pages.parts.grid import Grid
from paperrace.pages.parts.page import LEFT, RIGHT, Page, PageSetup
from paperrace.pages.parts.shapes import direction
from paperrace.pages.parts.tables import fit_text
from paperrace.pages.parts.words import Words
from paperrace.render.marks import POINT, WHITE, Box, around
from paperrace.render.rich_text import SMALLEST, Rich, joined

# In the picture of the choices, a car has come by this move from (0, 0).
EXAMPLE_MOVE = Move(3, 1)
EXAMPLE_CAR = Point(3, 1)
REPEAT_DASH = (0.9, 0.6)  # of the arrow that repeats the last move
CHOICE_RING = 0.46  # its diameter, in squares
WORKED_MOVES = (Move(1, 0), Move(1, 1), Move(2, 1))  # legal with any number of choices
CASE_COLUMNS, CASE_ROWS = 5, 3  # the squares of a case's picture
SMALLEST_SQUARE = 2.8  # mm, in a picture
UNDER_PICTURE = 0.9  # mm, above its caption


class _Case(NamedTuple):
    """A move past the edge of some grass. With no grass, it meets a finish line."""

    tail: Point
    tip: Point
    grass: tuple[tuple[float, float], ...] = ()
    bend: tuple[float, float] | None = None  # where its letter stands


_CORNER = ((-0.5, 3.5), (2, 1), (3.25, 3.5))
_FIELD = ((-1.5, 3.5), (2, 0), (5.5, 3.5))
_ISLAND = ((1, 3.5), (1, 1), (3, 1), (3, 3.5))
# By the keys of their captions.
_CASES = {
    "crash": _Case(Point(0, 0), Point(4, 2), _CORNER),
    "miss": _Case(Point(0, 0), Point(4, 1), _CORNER, bend=(0.45, 1.5)),
    "grass": _Case(Point(0, 0), Point(2, 2), _FIELD),
    "jump": _Case(Point(0, 1), Point(4, 2), _ISLAND, bend=(3.5, 0.5)),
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
        page.arrows([(tail, tip + direction(tip, tail) * 0.22 * unit)], 0.45, 0.42 * unit)
    if len(places) > 1:
        before, car = places[-2:]
        principal_point = car + (car - before)
        tip = principal_point - direction(before, car) * 0.16 * unit
        page.arrows([(car, tip)], 0.3, 0.4 * unit, dash=REPEAT_DASH)
        page.dots([principal_point], 0.22 * unit)
    page.dots(places[:1], 0.26 * unit)
    driver_marks(page, 0, places[1:], 0.5 * unit)


def _draw_dots(grid: Grid, *, but: Collection[tuple[int, int]] = ()) -> None:
    """Draw the dots of the road on a scrap."""
    xs, ys = (range(low + 1, high) for low, high in zip(grid.low, grid.high, strict=True))
    points = (point for point in product(xs, ys) if point not in but)
    grid.page.dots(grid.path(points), 0.16 * grid.unit, grid.style.dot)


def _numbers_kept_with_words(text: Rich) -> Rich:
    """Return the text so that no line breaks inside "1 up", or inside "move 1" before a stop."""
    by_number = re.compile(r"(?<=\d) | (?=\d\.)")
    return tuple(span._replace(text=by_number.sub("\u00a0", span.text)) for span in text)


def _at_start_of_column(page: Page, corner: complex, column_width: float, width: float) -> float:
    """Return the left edge of a picture that stands where a column's lines begin."""
    column = Box(corner.real, corner.imag, column_width, 0)
    return page.as_read_in(column).box(column._replace(width=width)).left


def choices(
    setup: PageSetup, rules: Rules, size: float, width: float, height: float = inf
) -> list[Block]:
    """Return the section that shows a last move, the same again, and the points to pick from.

    The picture shrinks for the section to fit the `height`, as far as it can be read.
    """
    words = setup.words
    small = label_size(setup, size)
    heading = words.text("diagram.heading", count=words.text(f"diagram.count_{rules.choices}"))
    explained = words("diagram.caption", move=EXAMPLE_MOVE, back=Move(-2, -1))
    caption = flow.kept_with_previous(
        flow.paragraph(setup, _numbers_kept_with_words(explained), small, width)
    )
    above = 0.6
    for_words = flow.column_height(flow.section(setup, heading, size, width, caption)) + above

    wider = rules.most_change - 1  # the squares that more choices add on each side
    columns, rows = 8 + wider, 4 + 2 * wider
    for_label = setup.width(words("diagram.pick"), small, bold=True) + 1
    unit = min((1.3 - 0.25 * wider) * size * POINT, (height - for_words) / rows)
    unit = min(max(unit, SMALLEST_SQUARE * setup.scale), (width - for_label) / columns)
    last = words("diagram.last")
    if not words.young:
        last = joined([last, (words.value(EXAMPLE_MOVE),)], " ")
    last_at = (0.3, -0.9) if wider else (1.7, -0.05)
    again_at = (3.5, 2.2) if wider else (4.35, 2.3)

    def draw(page: Page, corner: complex) -> None:
        left = _at_start_of_column(page, corner, width, columns * unit + for_label)
        box = Box(left, corner.imag, columns * unit, rows * unit)
        grid = draw_scrap(page, box, unit, Point(-1, -1 - wider))
        _draw_dots(grid)
        label_on_white(page, grid.at(last_at), last, small, LEFT)
        label_on_white(page, grid.at(again_at), words("diagram.again"), small, RIGHT)
        pick_at = complex(box.right + 0.6, grid.at((0, 2)).imag)
        page.label(pick_at, words("diagram.pick"), small, bold=True, align=LEFT)
        ring_choices(grid, EXAMPLE_CAR, moves_after(EXAMPLE_MOVE, rules.changes))
        _draw_trail(grid, (Point(0, 0), EXAMPLE_CAR))

    picture = Block(rows * unit, draw, space_above=above)
    return flow.section(setup, heading, size, width, [picture, *caption])


def cases(
    setup: PageSetup, rules: Rules, size: float, width: float, per_row: int, height: float = inf
) -> Block:
    """Return four pictures: a mishap, a near miss, and what is not and what is a finish."""
    mishaps = ("crash", "miss") if rules.walls_crash else ("grass", "jump")
    names = (*mishaps, "on_line", "finish")
    rows = len(names) // per_row
    step = width / per_row
    captions = [setup.words(f"picture.{name}") for name in names]
    small = min(fit_text(setup, text, label_size(setup, size), step - 1).size for text in captions)
    lines = [setup.wrap(caption, small, step - 0.9) for caption in captions]
    line_height = 1.1 * small * POINT
    caption_heights = [
        UNDER_PICTURE + line_height * max(map(len, lines[first : first + per_row]))
        for first in range(0, len(names), per_row)
    ]
    between_rows = 1.4 * setup.scale
    for_words = sum(caption_heights) + between_rows * (rows - 1)
    unit = min((step - 1.5) / CASE_COLUMNS, 0.45 * size, (height - for_words) / rows / CASE_ROWS)
    row_height = CASE_ROWS * unit + caption_heights[0] + between_rows

    def draw(page: Page, corner: complex) -> None:
        slots = page.as_read.slots(per_row)
        for n, name in enumerate(names):
            row, column = divmod(n, per_row)
            left = corner.real + step * (slots[column] + 0.5) - CASE_COLUMNS / 2 * unit
            box = Box(left, corner.imag + row * row_height, CASE_COLUMNS * unit, CASE_ROWS * unit)
            _draw_case(page, box, name)
            for number, line in enumerate(lines[n]):
                y = box.bottom + UNDER_PICTURE + (number + 0.45) * line_height
                page.label(complex(box.centre.real, y), line, small)

    return Block(rows * CASE_ROWS * unit + for_words, draw, space_above=2 * setup.scale)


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
    _draw_dots(grid, but=_off_the_road(case))
    if case.bend:
        letter_size = max(0.72 * unit / POINT, SMALLEST)
        page.label(grid.at(case.bend), "A", letter_size, grid.style.soft, bold=True)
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


def _off_the_road(case: _Case) -> list[tuple[int, int]]:
    grass = Polygon(case.grass)
    points = product(range(CASE_COLUMNS), range(CASE_ROWS))
    return [point for point in points if intersects_xy(grass, *point)]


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


def worked_moves(
    setup: PageSetup, rules: Rules, size: float, leading: float, width: float
) -> list[Block]:
    """Return a picture with its caption beside it, for each of the first three moves of a race."""
    reach = rules.most_change
    columns, rows = 4 + reach, 3 + reach
    unit = min(0.42 * width / columns, 1.6 * size * POINT)
    indent = columns * unit + 2.5 * setup.scale
    # The corner of each scrap, just outside the trail and the choices.
    lows = (Point(-2 - reach // 2, -1 - reach), Point(-reach, -1 - reach), Point(-1, -1))

    def draw(turn: int, caption: list[Block], page: Page, corner: complex) -> None:
        as_read = page.as_read_in(Box(corner.real, corner.imag, width, 0))
        box = as_read.box(Box(corner.real, corner.imag, columns * unit, rows * unit))
        _draw_worked_move(draw_scrap(page, box, unit, lows[turn]), rules, turn)
        beside = as_read.box(Box(corner.real + indent, corner.imag, width - indent, 0))
        flow.draw_column(page, complex(beside.left, beside.top), caption)

    panels = []
    for turn, key in enumerate(("one", "two", "three")):
        text = _worked_caption(setup.words, key, WORKED_MOVES[turn])
        caption = flow.paragraph(
            setup, _numbers_kept_with_words(text), size, width - indent, leading=leading
        )
        height = max(rows * unit, flow.column_height(caption))
        panels.append(Block(height, partial(draw, turn, caption), space_above=2 * setup.scale))
    return panels


def _worked_caption(words: Words, key: str, move: Move) -> Rich:
    """Return what to do in a worked move. One that is written as a vector is also spelt out."""
    caption = words(f"first.{key}", move=move)
    if words.young:
        return caption
    return joined([caption, words("first.meaning", legs=words.move_in_words(move))], " ")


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
    _draw_dots(grid)
    ring_choices(grid, car, offered)
    _draw_trail(grid, trail)
    tail = grid.at(car)
    end = grid.at(car.after(WORKED_MOVES[turn]))
    tip = end + direction(end, tail) * 0.2 * grid.unit
    grid.page.dots([end], CHOICE_RING * grid.unit, grid.style.accent)
    grid.page.arrows([(tail, tip)], 0.8, 0.5 * grid.unit, grid.style.accent)
