"""Solo puzzles under the few rules that they need; the key has the same page, solved."""

from cmath import rect
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import tau

from paperrace.game.geometry import Move
from paperrace.lesson.puzzles import GRADES, Puzzle
from paperrace.pages.parts import flow
from paperrace.pages.parts.board import Board
from paperrace.pages.parts.frame import Frame
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.pages.parts.puzzle_pictures import TurnPicture, draw_puzzle
from paperrace.pages.parts.words import Words
from paperrace.render.marks import BLACK, Box
from paperrace.render.rich_text import BODY, Rich, joined

BETWEEN_COLUMNS, BETWEEN_ROWS = 5, 2.5
BESIDE_PICTURE, BESIDE_BOARD = 4, 1.5
ANSWERS_WIDTH = 16  # at the least; the boxes may grow to twice that
STARS_WIDTH = 11
MOST_MOVES = 7  # the last move, and the longest solution
WRITTEN_MOVE = Move(-2, 1)  # which shows how to write one
_STAR = [rect(0.45 if n % 2 else 1, tau * (n / 10 - 0.25)) for n in range(10)]


def puzzle_pages(
    setup: PageSetup, frame: Frame, puzzles: Sequence[Puzzle], *, solved: bool = False
) -> list[Page]:
    """Return the puzzles six to a page. Large print and a second language leave room for fewer."""
    columns = 1 if setup.paper.large_print else 2
    rows = 2 if setup.paper.large_print else 3
    if setup.second_lang:
        rows -= 1
    per_page = columns * rows
    pages = []
    for first in range(0, len(puzzles), per_page):
        page, box = frame.page(setup)
        under_rules = _draw_rules(
            page, box.below(box.top + 0.5), has_stars=bool(puzzles[0].difficulty)
        )
        slots = _slots(page, box.below(under_rules + BETWEEN_ROWS), columns, rows)
        panels = [
            _Panel(page, slots[n], puzzle, number=first + n + 1)
            for n, puzzle in enumerate(puzzles[first : first + per_page])
        ]
        # All keep room for the longest task, so that their squares are alike.
        task_height = flow.tallest(panel.task for panel in panels) + 1.2
        for panel in panels:
            panel.draw(task_height, solved=solved)
        pages.append(page)
    return pages


def _slots(page: Page, box: Box, columns: int, rows: int) -> list[Box]:
    """Divide the box among the puzzles, in the order of reading."""
    width = (box.width - BETWEEN_COLUMNS * (columns - 1)) / columns
    height = box.height / rows
    lefts = [box.left + slot * (width + BETWEEN_COLUMNS) for slot in page.as_read.slots(columns)]
    tops = [box.top + row * height for row in range(rows)]
    return [Box(left, top, width, height - BETWEEN_ROWS) for top in tops for left in lefts]


def _rules_in(words: Words, *, has_stars: bool) -> list[Rich]:
    # The young write arrows in the boxes, where a sentence would have words.
    written = words.value(WRITTEN_MOVE).text if words.young else WRITTEN_MOVE
    stars = words("puzzles.stars") if has_stars else ()
    return [
        words("puzzles.move", around=words.text("rules.around_9")),
        words("puzzles.crash"),
        joined((words("puzzles.write", move=written), stars), " "),
    ]


def _draw_rules(page: Page, box: Box, *, has_stars: bool) -> float:
    """Write the rules beside a picture of one turn, and return where they end."""
    setup = page.setup
    picture = TurnPicture(setup)
    width = box.width - picture.width - BESIDE_PICTURE
    rules = []
    for each in setup.in_each_language():
        for text in _rules_in(each.words, has_stars=has_stars):
            rules += flow.paragraph(each, text, BODY * setup.scale, width)
    flow.draw_columns(page, page.as_read.box(box._replace(width=width)), 1, [rules])
    beside = page.as_read.box(box._replace(left=box.right - picture.width, width=picture.width))
    picture_bottom = picture.draw(page, complex(beside.left, box.top))
    return max(box.top + flow.column_height(rules), picture_bottom)


@dataclass(frozen=True)
class _Panel:
    """One puzzle in its box: the task and the stars, over the board and the boxes for the moves."""

    page: Page
    box: Box
    puzzle: Puzzle
    number: int

    @property
    def _task_width(self) -> float:
        return self.box.width - (STARS_WIDTH + 1) * self.page.setup.scale

    @cached_property
    def task(self) -> list[flow.Block]:
        setup = self.page.setup
        blocks: list[flow.Block] = []
        for each in setup.in_each_language():
            moves = each.words.text("puzzles.moves", n=self.puzzle.asked)
            blocks += flow.paragraph(
                each,
                each.words(f"puzzles.{self.puzzle.kind}", moves=moves),
                BODY * setup.scale,
                self._task_width,
                bullet="" if blocks else str(self.number),
                indent=(2.2 + 1.8 * len(str(self.number))) * setup.scale,
            )
        return blocks

    def draw(self, task_height: float, *, solved: bool) -> None:
        as_read = self.page.as_read_in(self.box)
        task_box = as_read.box(self.box._replace(width=self._task_width))
        flow.draw_columns(self.page, task_box, 1, [self.task])
        if self.puzzle.difficulty:
            self._draw_stars()

        room = self.box.below(self.box.top + task_height)
        columns, rows = self.puzzle.track.size
        least_width = ANSWERS_WIDTH * self.page.setup.scale
        unit = min((room.width - least_width - BESIDE_BOARD) / columns, room.height / rows)
        road = Box(room.left, room.top, columns * unit, rows * unit)
        width = min(room.width - road.width - BESIDE_BOARD, 2 * least_width)
        answers = road._replace(left=road.right + BESIDE_BOARD, width=width)
        self._draw_answer_boxes(as_read.box(answers), solved)
        corner = complex(as_read.box(road).left, road.top)
        draw_puzzle(Board(self.page, self.puzzle.track, corner, unit), self.puzzle, solved=solved)

    def _draw_stars(self) -> None:
        """Draw a star for each grade, and fill as many as the puzzle's grade earns."""
        step = STARS_WIDTH * self.page.setup.scale / len(GRADES)
        first = complex(self.box.right - (len(GRADES) - 0.5) * step, self.box.top + 0.55 * step)
        as_read = self.page.as_read_in(self.box)
        centres = [as_read.place(first + n * step) for n in range(len(GRADES))]
        stars = [[centre + 0.46 * step * corner for corner in _STAR] for centre in centres]
        self.page.fill(stars[: GRADES.index(self.puzzle.difficulty) + 1])
        self.page.lines(stars, 0.2, closed=True)

    def _draw_answer_boxes(self, box: Box, solved: bool) -> None:
        """Draw a numbered box for each move to be found, between the moves that are given."""
        page = self.page
        setup = page.setup
        as_read = page.as_read_in(box)
        hidden = [None] * self.puzzle.hidden_moves
        moves = (self.puzzle.last, *hidden, *self.puzzle.solution)
        height = min(box.height / len(moves), 1.3 * box.height / MOST_MOVES)
        for n, move in enumerate(moves):
            cell = Box(box.left, box.top + n * height, box.width, height)
            asked = 1 <= n <= self.puzzle.asked
            if asked:
                place = complex(cell.left + 1.3 * setup.scale, cell.centre.imag)
                as_read.label(place, str(n), setup.smallest, setup.style.soft)
            else:
                page.fill([cell.corners], setup.style.tint)
            page.lines([cell.corners], 0.2, closed=True)
            if move and (solved or not asked):
                colour = setup.style.accent if asked else BLACK
                place = cell.centre + 1.1 * setup.scale
                text = (setup.words.value(move),)
                as_read.label(place, text, BODY * setup.scale, colour, bold=asked)
