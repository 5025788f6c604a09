"""The small pictures that explain the rules. Each is a block for a column of text."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from math import inf

from paperrace.game.driving import moves_after
from paperrace.game.geometry import NINE, REST, Move, Point
from paperrace.game.rules import Rules
from paperrace.pages.parts import flow
from paperrace.pages.parts.board import Grid
from paperrace.pages.parts.flow import Block
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.render.marks import POINT, WHITE, Box, around

EXAMPLE = Move(3, 1)
WORKED = (Move(1, 0), Move(1, 1), Move(2, 1))  # legal with any number of choices
_GRASS = ((-0.5, 3.5), (2, 1), (3.25, 3.5))
_FIELD = ((-1.5, 3.5), (2, 0), (5.5, 3.5))
_ISLAND = ((1, 3.5), (1, 1), (3, 1), (3, 3.5))
# For each caption: the ends of the arrow, and the grass. With no grass, there is a finish line.
_CASES = {
    "crash": ((0, 0), (4, 2), _GRASS),
    "miss": ((0, 0), (4, 1), _GRASS),
    "grass": ((0, 0), (2, 2), _FIELD),
    "jump": ((0, 1), (4, 2), _ISLAND),
    "on_line": ((0, 0), (2, 1), ()),
    "finish": ((0, 0), (4, 1), ()),
}


def _paper(page: Page, box: Box, unit: float, low: Point) -> Grid:
    """Squares that run on half a square past their outer lines, from `low` at the bottom left."""
    high = Point(low.x + round(box.width / unit) + 1, low.y + round(box.height / unit) + 1)
    corner = complex(box.left - unit / 2, box.bottom + unit / 2 - (high.y - low.y) * unit)
    return Grid(page, corner, unit, low, high)


def _size(setup: PageSetup, size: float) -> float:
    return max(0.85 * size, setup.smallest)


def _turn(grid: Grid, trail: Sequence[Point], ends: Sequence[Point]) -> None:
    """The moves so far, the last of them again in dashes, and a circle on each choice."""
    page, unit, points = grid.page, grid.unit, grid.path(trail)
    page.rings(grid.path(ends), 0.46 * unit, 0.3, grid.style.accent, WHITE)
    for tail, tip in pairwise(points):
        page.arrows([(tail, tip + (tail - tip) / abs(tail - tip) * 0.1 * unit)], 0.45, 0.45 * unit)
    if len(points) > 1:
        last = points[-1] - points[-2]
        again = (points[-1], points[-1] + last - last / abs(last) * 0.16 * unit)
        page.arrows([again], 0.3, 0.4 * unit, dash=(0.9, 0.6))
        points.append(points[-1] + last)
    page.dots(points, 0.22 * unit)


def choices(setup: PageSetup, rules: Rules, size: float, width: float) -> list[Block]:
    """A last move, the same again, and the points to pick from."""
    wide = rules.most_change - 1  # more squares on each side of the choices
    unit = min(width / (12 + 2 * wide), (1.5 - 0.25 * wide) * size * POINT)
    small, rows = _size(setup, size), 4 + 2 * wide
    length = (8.2 + wide) * unit + setup.width(setup.words("diagram.pick"), small, bold=True)

    def draw(page: Page, corner: complex) -> None:
        box = Box(
            corner.real + (width - length) * setup.words.backward,
            corner.imag,
            (8 + wide) * unit,
            rows * unit,
        )
        grid = _paper(page, box, unit, Point(-1, -1 - wide))
        with page.clipped([box.corners]):
            grid.squares()
        for key, spot, align in (
            ("last", (0.3, -0.8) if wide else (1.6, 0), 0),
            ("again", (3.55, 2.2) if wide else (4.35, 2.3), 1),
            ("pick", (7.7 + wide, 2), 0),
        ):
            text = setup.words(f"diagram.{key}")
            own = setup.width(text, small)
            centre = grid.at(spot) + own * (0.5 - align)
            page.fill([around(centre, own + 0.8, 1.15 * small * POINT).corners], WHITE)
            page.label(centre, text, small, bold=key == "pick")
        car = Point(0, 0).after(EXAMPLE)
        _turn(grid, (Point(0, 0), car), [car.after(m) for m in moves_after(EXAMPLE, rules.changes)])

    words = setup.words("diagram.caption", move=EXAMPLE, back=Move(-2, -1))
    caption = [
        replace(block, cost=flow.NEVER) for block in flow.paragraph(setup, words, size, width)
    ]
    heading = setup.words.text(
        "diagram.heading", count=setup.words.text(f"diagram.count_{rules.choices}")
    )
    return flow.section(
        setup, heading, size, width, [Block(rows * unit + 0.4, draw, lead=0.6), *caption]
    )


def cases(
    setup: PageSetup, rules: Rules, size: float, width: float, across: int, height: float = inf
) -> Block:
    """A mishap, a near miss, and what is and is not a finish, in rows of `across`."""
    names = (*(("crash", "miss") if rules.walls_crash else ("grass", "jump")), "on_line", "finish")
    rows, step, small = len(names) // across, width / across, _size(setup, size)
    widest = max(setup.width(setup.words(f"picture.{name}"), small) for name in names)
    small = max(min(small, small * (step - 0.5) / widest), setup.smallest)
    caption = 1.35 * small * POINT + 0.7 * rows
    unit = min((step - 1.5) / 5, 0.45 * size, ((height + 1) / rows - caption) / 3)

    def draw(page: Page, corner: complex) -> None:
        for n, name in enumerate(names):
            row, nth = divmod(n, across)
            left = (
                corner.real
                + step * ((across - 1 - nth if setup.words.backward else nth) + 0.5)
                - 2.5 * unit
            )
            box = Box(left, corner.imag + row * (3 * unit + caption), 5 * unit, 3 * unit)
            _case(page, box, name)
            place = complex(box.centre.real, box.bottom + 0.62 * small * POINT)
            page.label(place, setup.words(f"picture.{name}"), small)

    return Block(rows * (3 * unit + caption), draw, lead=1.2)


def _case(page: Page, box: Box, name: str) -> None:
    tail, tip, grass = _CASES[name]
    unit, style = box.width / 5, page.setup.style
    grid = _paper(page, box, unit, Point(-1, -1))
    with page.clipped([box.corners]):
        if grass:
            edge = [grid.path(grass)]
            page.fill(edge, style.grass)
            grid.squares()
            if style.white_grass:  # As on the board, only the road has squares.
                page.fill(edge, WHITE)
            page.lines(edge, 0.2 * unit)
        else:
            grid.squares()
            corners = (
                (2.2 + x / 2.5, y / 2.5) for x in range(2) for y in range(-2, 8) if (x + y) % 2
            )
            page.fill(around(grid.at(own), unit / 2.5, unit / 2.5).corners for own in corners)
            page.lines([grid.path(((2, -1), (2, 3)))], 0.14 * unit)
    ends = grid.at(tail), grid.at(tip)
    page.lines([ends], 0.34 * unit, WHITE)
    page.arrows([ends], 0.14 * unit, 0.7 * unit, style.accent)
    page.dots(ends[:1], 0.36 * unit, style.accent)
    if name == "crash":
        star = [grid.at((2, 1)) + unit * (0.62, 0.28)[n % 2] * 1j ** (n / 4) for n in range(17)]
        page.fill([star], WHITE)
        page.lines([star], 0.09 * unit, style.accent)


def worked_moves(setup: PageSetup, rules: Rules, size: float, width: float) -> list[list[Block]]:
    """The first three moves of a race, each with its picture."""
    trail = list(accumulate(WORKED, Point.after, initial=Point(0, 0)))
    most = rules.most_change
    unit = min(width / (6 + 2 * most), 7.5 * size * POINT / (3 + 2 * most))

    def panel(n: int, key: str) -> list[Block]:
        moves = moves_after((REST, *WORKED)[n], rules.changes)
        moves = tuple(m for m in NINE if m.across > 0) if rules.starts_forward and not n else moves

        def draw(page: Page, corner: complex) -> None:
            box = Box(corner.real, corner.imag, (6 + 2 * most) * unit, (3 + 2 * most) * unit)
            box = box._replace(left=box.left + (width - box.width) * setup.words.backward)
            grid = _paper(page, box, unit, Point(-1 - most, -1 - most))
            with page.clipped([box.corners]):
                grid.squares()
            _turn(grid, trail[: n + 1], [trail[n].after(move) for move in moves])
            tail, tip = grid.path(trail[n : n + 2])
            page.dots([tip], 0.46 * unit, grid.style.accent)
            page.arrows(
                [(tail, tip + (tail - tip) / abs(tail - tip) * 0.2 * unit)],
                0.8,
                0.5 * unit,
                grid.style.accent,
            )

        caption = flow.paragraph(setup, setup.words(f"first.{key}", move=WORKED[n]), size, width)
        return [
            Block((3 + 2 * most) * unit + 0.5, draw, lead=1.5),
            *(replace(b, cost=flow.NEVER) for b in caption),
        ]

    return [panel(n, key) for n, key in enumerate(("one", "two", "three"))]
