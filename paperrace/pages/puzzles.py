"""Solo puzzles under the few rules that they need; the key has the same page, solved."""

from cmath import rect
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import tau

import shapely
from shapely.geometry.base import BaseGeometry

from paperrace.chance import Chance
from paperrace.game.driving import moves_after
from paperrace.game.geometry import NINE, REST, Move, Point
from paperrace.lesson.puzzles import GRADES, Puzzle
from paperrace.pages.parts import flow, plants, props, trackside
from paperrace.pages.parts.board import Board, Grid
from paperrace.pages.parts.cars import draw_car
from paperrace.pages.parts.frame import Frame
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.pages.parts.shapes import outline
from paperrace.render.marks import BLACK, POINT, WHITE, Box, Colour, around
from paperrace.render.rich_text import BODY

GUTTER = 5
ANSWERS, STARS = 16, 11  # the widths of the boxes for the moves, and of the grade
ROWS = 7  # the last move, and the longest solution
EXAMPLE, WRITTEN = Move(3, 1), Move(-2, 1)
CAR = 0.72  # of its size on a race sheet, so that the arrow shows behind it
_STAR = [rect(0.45 if n % 2 else 1, tau * (n / 10 - 0.25)) for n in range(10)]
_HOUSE = (-0.5 + 0.45j, 0.5 + 0.45j, 0.5 - 0.3j, -0.75j, -0.5 - 0.3j)
_ROOF = (-0.68 - 0.14j, -0.75j, 0.68 - 0.14j)
# Nothing that could be taken for a garage or a flag.
_SCENERY = (
    (props.POND, props.BALLOON, props.MOUNTAINS, props.BUTTERFLY),
    (plants.TREE, plants.FIR),
    (plants.FLOWER, plants.TOADSTOOL, plants.ROCKS),
)
_PENNANT = (-0.92j, 0.66 - 0.67j, -0.42j)


def puzzle_pages(
    setup: PageSetup, frame: Frame, puzzles: Sequence[Puzzle], *, solved: bool = False
) -> list[Page]:
    across, down = (1, 2) if setup.paper.large_print else (2, 3)
    pages = []
    for first in range(0, len(puzzles), across * down):
        page, box = frame.page(setup)
        box = box.below(_how_to_drive(page, box.below(box.top + 0.5)) + 2.5)
        width, height = (box.width - GUTTER * (across - 1)) / across, box.height / down
        cells = []
        for n, puzzle in enumerate(puzzles[first : first + across * down]):
            row, column = divmod(n, across)
            column = across - 1 - column if setup.words.backward else column
            own = Box(box.left + column * (width + GUTTER), box.top + row * height, width, height)
            cells.append(_Cell(page, puzzle, own._replace(height=height - 2.5), first + n + 1))
        asking = max(flow.height_of([cell.goal()]) for cell in cells)  # so all squares are alike
        for cell in cells:
            cell.draw(asking + 0.8, solved)
        pages.append(page)
    return pages


def _how_to_drive(page: Page, box: Box) -> float:
    """The rules beside a picture of one turn. Return where they end."""
    setup, words = page.setup, page.setup.words
    size, unit = BODY * setup.scale, 4.2 * setup.scale**0.85
    small = max(0.85 * size, setup.smallest)
    pick = words("diagram.pick")
    wide = 8 * unit + (0 if setup.paper.large_print else setup.width(pick, small, True) + 1)
    width = box.width - wide - 4
    written = words.value(WRITTEN).text if words.young else WRITTEN  # as in a box
    texts = (
        words("puzzles.move", around=words.text("rules.around_9")),
        words("puzzles.crash"),
        words("puzzles.write", move=written),
    )
    rules = [block for text in texts for block in flow.paragraph(setup, text, size, width)]
    left = box.left if words.backward else box.right - wide
    flow.draw_columns(
        page, box._replace(left=box.left + (wide + 4) * words.backward, width=width), 1, [rules]
    )
    top = box.top + (1.5 * small * POINT if setup.paper.large_print else 0.5)
    paper = Box(left, top, 8 * unit, 4 * unit)
    grid = Grid(page, paper.corners[0] - unit * (0.5 + 0.5j), unit, Point(-1, -1), Point(8, 4))
    with page.clipped([paper.corners]):
        grid.squares((0.25, 0.35) if setup.style.white_grass else ())
    car = Point(0, 0).after(EXAMPLE)
    ends = grid.path(car.after(move) for move in moves_after(EXAMPLE, NINE))
    page.rings(ends, 0.46 * unit, 0.3, setup.style.accent, WHITE)
    _arrows(grid, (car, car.after(EXAMPLE)), BLACK, dash=(0.9, 0.6))
    _car(grid, car, EXAMPLE)
    under = paper.bottom + 0.6 * small * POINT
    page.label(complex(left, under), words("diagram.last"), small, align=0)
    again = words("diagram.again")
    spot = grid.at((4.4, 2.5)) - setup.width(again, small) / 2
    page.fill([around(spot, setup.width(again, small) + 0.8, 1.15 * small * POINT).corners], WHITE)
    page.label(spot, again, small)
    if setup.paper.large_print:
        page.label(complex(paper.right, top - 0.9 * small * POINT), pick, small, bold=True, align=1)
    else:
        page.label(grid.at((7.7, 2)), pick, small, bold=True, align=0)
    return max(box.top + flow.height_of([rules]), under + 0.5 * small * POINT)


def _arrows(grid: Grid, trail: Sequence[Point], colour: Colour, dash: Sequence[float] = ()) -> None:
    pen, places = grid.pen, grid.path(trail)
    short = [(a, b + (a - b) / abs(a - b) * 0.6 * pen) for a, b in pairwise(places) if a != b]
    grid.page.arrows(short, (0.35 if dash else 0.55) * pen, 2.1 * pen, colour, dash=dash)
    grid.page.dots(places, 1.4 * pen, colour)


def _car(grid: Grid, point: Point, last: Move) -> None:
    """With a dot on its point, at the end of its last move."""
    tail, tip = grid.path(((point.x - last.across, point.y - last.up), point))
    ahead = (tip - tail) / abs(tip - tail) * CAR * grid.unit
    grid.page.arrows([(tail, tip - 0.8 * ahead)], 0.55 * grid.pen, 2.1 * grid.pen)
    draw_car(grid.page, 0, tip, ahead)
    grid.page.dots((tail, tip), 1.3 * grid.pen)


@dataclass(frozen=True)
class _Cell:
    page: Page
    puzzle: Puzzle
    box: Box
    number: int

    def goal(self) -> list[flow.Block]:
        setup = self.page.setup
        count = setup.words.text("puzzles.moves", n=len(self.puzzle.missing))
        return flow.paragraph(
            setup,
            setup.words(f"puzzles.{self.puzzle.kind}", moves=count),
            BODY * setup.scale,
            self.box.width - (STARS + 1) * setup.scale,
            mark=str(self.number),
            indent=(2.2 + 1.8 * len(str(self.number))) * setup.scale,
        )

    def draw(self, asking: float, solved: bool) -> None:
        """`asking` is the height that is kept for the goal."""
        page, setup, box, track = self.page, self.page.setup, self.box, self.puzzle.track
        backward, lines = setup.words.backward, self.goal()
        left = box.left + (STARS + 1) * setup.scale * backward
        flow.draw_columns(page, box._replace(left=left), 1, [lines])
        self._stars()
        box, wide = box.below(box.top + asking), ANSWERS * setup.scale
        unit = min((box.width - wide - 1.5) / track.size[0], box.height / track.size[1])
        left = box.right - unit * track.size[0] if backward else box.left
        board = Board(page, track, complex(left, box.top), unit)
        wide = min(box.width - board.box.width - 1.5, 2 * wide)
        left = board.box.left - 1.5 - wide if backward else board.box.right + 1.5
        self._answers(Box(left, box.top, wide, board.box.height), solved)
        board.ground()
        if setup.scenery:
            _plant(board)
        board.dots()
        board.walls()
        for goal in self.puzzle.goals:
            self._mark(board, goal)
        if solved:
            _arrows(board, self.puzzle.trail[: len(self.puzzle.missing) + 1], setup.style.accent)
        _car(board, self.puzzle.point, self.puzzle.last)

    def _stars(self) -> None:
        page, setup, box = self.page, self.page.setup, self.box
        step = STARS * setup.scale / len(GRADES)
        first, onward = (box.right - 2.5 * step, step)
        if setup.words.backward:
            first, onward = box.left + 2.5 * step, -step
        centres = (complex(first + n * onward, box.top + 0.55 * step) for n in range(len(GRADES)))
        stars = [[centre + 0.46 * step * corner for corner in _STAR] for centre in centres]
        page.fill(stars[: GRADES.index(self.puzzle.difficulty) + 1])
        page.lines(stars, 0.2, closed=True)

    def _answers(self, box: Box, solved: bool) -> None:
        """A numbered box for each move to be found, between the moves that are given."""
        page, setup, puzzle = self.page, self.page.setup, self.puzzle
        moves, scale, backward = (puzzle.last, *puzzle.solution), setup.scale, setup.words.backward
        height, onward = min(box.height / len(moves), 1.3 * box.height / ROWS), 1 - 2 * backward
        for n, move in enumerate(moves):
            own = Box(box.left, box.top + n * height, box.width, height)
            asked = 0 < n <= len(puzzle.missing)
            if not asked:
                page.fill([own.corners], setup.style.tint)
            else:
                place = own.centre - onward * (own.width / 2 - 1.3 * scale)
                page.label(place, str(n), setup.smallest, setup.style.soft)
            page.lines([own.corners], 0.2, closed=True)
            if solved or not asked:
                colour = setup.style.accent if asked else BLACK
                place, text = own.centre + onward * 1.1 * scale, (setup.words.value(move),)
                page.label(place, text, BODY * scale, colour, bold=asked)

    def _mark(self, board: Board, goal: Point) -> None:
        page, kind, onward = self.page, self.puzzle.kind, self.puzzle.onward
        place, unit, pen, colour = board.at(goal), board.unit, board.pen, board.style.accent

        def placed(shape: Sequence[complex]) -> list[list[complex]]:
            return [[place + unit * corner for corner in shape]]

        if onward == REST:
            page.fill(placed(_HOUSE), WHITE)
            page.lines(placed(_HOUSE), 0.35 * pen, colour, closed=True)
            page.lines(placed(_ROOF), 0.7 * pen, colour)
        elif onward:
            page.rings([place], 0.6 * unit, 0.35 * pen, colour, WHITE)
            _arrows(board, (goal, goal.after(onward)), BLACK)
        elif kind == "flags":
            page.rings([place], 0.5 * unit, 0.3 * pen, colour, WHITE)
            page.lines(placed((0, _PENNANT[0])), 0.4 * pen, colour)
            page.fill(placed(_PENNANT), colour)
        else:
            page.rings([place], 1.05 * unit, 0.45 * pen, colour, WHITE)
            page.rings([place], 0.62 * unit, 0.4 * pen, colour, WHITE)
        page.dots([place], 1.1 * pen, colour)


def _plant(board: Board) -> None:
    """A few drawings, where the grass has room."""
    chance, pen = Chance("puzzle scenery", board.track.outer), board.pen
    sight, tree, small = map(chance.pick, _SCENERY)
    lawn: BaseGeometry = outline(board.box).difference(board.road).buffer(-1.1 * pen)
    columns, rows = board.track.size
    places = board.path((x / 2, y / 2) for x in range(2 * columns) for y in range(2 * rows))
    places = [p for p in chance.shuffled(places) if shapely.contains_xy(lawn, p.real, p.imag)]
    for sketch in (sight, tree, small, trackside.TUFT, trackside.TUFT):
        boxes = [
            around(p, 0.8 * pen * sketch.box.width, 0.8 * pen * sketch.box.height) for p in places
        ]
        if box := next((own for own in boxes if lawn.covers(outline(own))), None):
            sketch.draw(board.page, box.centre, 0.8 * pen, max(0.22 * pen, 0.2))
            lawn = lawn.difference(outline(box).buffer(pen))
