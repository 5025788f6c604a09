"""The exercises, each with a small picture of the track; the key has the same page, answered."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from paperrace.game.geometry import Point
from paperrace.lesson.exercises.exercise import Drawing, Exercise
from paperrace.lesson.phrase import Phrase, Value
from paperrace.pages.parts import flow, markings
from paperrace.pages.parts.board import Board
from paperrace.pages.parts.heat import Heat
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.pages.parts.tables import rule_off
from paperrace.paper import AXIS
from paperrace.render.marks import BLACK, WHITE, Box, Colour
from paperrace.render.rich_text import BODY, SMALLEST, Rich, joined

GUTTER = 7
SIZE = 9.5


def exercise_pages(setup: PageSetup, heat: Heat, *, solved: bool = False) -> list[Page]:
    words = setup.words
    frame = heat.frame(setup, words.text("exercises.answers" if solved else "exercises.title"))
    frame = replace(frame, blank="" if solved else words.text("exercises.name"))
    exercises, pages = heat.study.exercises_for(words.young), []
    # Large print has two to a page, and fewer exercises get larger pictures.
    across, down = (1, 2) if setup.paper.large_print else (2, 3 if len(exercises) > 4 else 2)
    for first in range(0, max(len(exercises), 1), across * down):
        page, box = frame.page(setup)
        box = box.below(box.top + 2)
        width, height = (box.width - GUTTER * (across - 1)) / across, box.height / down
        for n, exercise in enumerate(exercises[first : first + across * down]):
            row, column = divmod(n, across)
            left = box.left + (across - 1 - column if words.backward else column) * (width + GUTTER)
            cell = Box(left, box.top + row * height, width, height - 4)
            _Cell(page, heat, cell, first + n + 1, solved).draw(exercise)
        pages.append(page)
    return pages


@dataclass
class _Cell:
    """One exercise. `box` shrinks as the question and the room for the answer are taken off."""

    page: Page
    heat: Heat
    box: Box
    number: int
    solved: bool

    def draw(self, exercise: Exercise) -> None:
        self._ask(exercise)
        if exercise.table:
            self._table(exercise.table)
        board = self._picture(exercise.shown, exercise.axes, exercise.margin)
        self._drawing(board, exercise.given, BLACK)
        if self.solved:
            self._drawing(board, exercise.solved, board.style.accent)

    def _worded(self, *parts: Value | Phrase) -> Rich:
        words = self.page.setup.words
        return joined(
            (
                words(p.key, **p.values) if isinstance(p, Phrase) else (words.value(p),)
                for p in parts
            ),
            "",
        )

    def _ask(self, exercise: Exercise) -> None:
        page, setup, box = self.page, self.page.setup, self.box
        size, indent = SIZE * setup.scale, 4.5 * setup.scale
        text = self._worded(exercise.question)
        lines = flow.paragraph(setup, text, size, box.width, mark=str(self.number), indent=indent)
        flow.draw_columns(page, box, 1, [lines])
        top = box.top + max(flow.height_of([lines]), 3 * lines[-1].height) + 1.5
        backward = setup.words.backward
        left = box.left + indent * (not backward)
        self.box = box = box.below(top)._replace(left=left, width=box.width - indent)
        if exercise.answer:
            (first, last), onward = (box.left, box.right)[:: 1 - 2 * backward], 1 - 2 * backward
            place = complex(first, box.bottom - 1)
            place += onward * (
                page.write(place, setup.words("exercises.answer"), size, align=backward) + 2
            )
            page.lines([(place + 0.9j, complex(last, box.bottom - 0.1))], 0.2)
            if self.solved:
                answer, colour = self._worded(*exercise.answer), setup.style.accent
                page.write(
                    place + 2 * onward, answer, 1.1 * size, colour, bold=True, align=backward
                )
            self.box = box._replace(height=box.height - 8 * setup.scale)

    def _table(self, rows: Mapping[str, Sequence[Value]]) -> None:
        setup, page, box = self.page.setup, self.page, self.box
        row = (8 if setup.words.notation == "column" else 6) * setup.scale
        ys = [box.bottom - n * row for n in range(len(rows), -1, -1)]
        ys.insert(0, ys[0] - 4.5 * setup.scale)
        count = max(map(len, rows.values()))
        step = box.width / (count + 1)
        xs = [box.left + n * step for n in range(count + 2)]
        self.box = box._replace(height=ys[0] - box.top - 2)
        rule_off(page, xs, ys, Box(xs[0], ys[0], box.width, ys[1] - ys[0]))
        for (key, cells), (above, below) in zip(
            {"turn": range(1, count + 1), **rows}.items(), pairwise(ys), strict=True
        ):
            first = complex(xs[0] + step / 2, (above + below) / 2)
            page.label(
                first, setup.words(f"table.{key}"), max(8 * setup.scale, setup.smallest), bold=True
            )
            for n, cell in enumerate(cells, 1):
                answer = key != "turn" and n > 2
                colour = setup.style.accent if answer else BLACK
                if self.solved or not answer:
                    page.label(
                        first + n * step,
                        self._worded(cell),
                        BODY * setup.scale,
                        colour,
                        bold=answer,
                    )

    def _picture(self, points: Sequence[Point], axes: bool, margin: int) -> Board:
        """As much of the track round the points as the box holds."""
        setup, track, box = self.page.setup, self.heat.circuit.track, self.box
        # Dots on the edge of the picture stand out a little.
        room = (box.width - 0.6 * setup.scale, box.height - (AXIS * setup.scale if axes else 0))
        spans = [
            (max(min(parts) - margin, 0), min(max(parts) + margin, side))
            for parts, side in zip(zip(*points, strict=True), track.size, strict=True)
        ]
        unit = min(
            5 * setup.scale, *(r / (high - low) for r, (low, high) in zip(room, spans, strict=True))
        )
        counts = [min(int(r / unit + 1e-6), side) for r, side in zip(room, track.size, strict=True)]
        left, bottom = (
            min(max((low + high - count + 1) // 2, 0), side - count)
            for (low, high), count, side in zip(spans, counts, track.size, strict=True)
        )
        window = Point(left, bottom), Point(left + counts[0], bottom + counts[1])
        board = Board(self.page, track, complex(box.left, box.top), unit, window)
        board.ground()
        board.dots()
        markings.oil(board)
        board.walls()
        if axes:
            board.axes(2 if unit > 2.2 * setup.scale else 5)
        return board

    def _drawing(self, board: Board, drawing: Drawing, colour: Colour) -> None:
        page, pen = self.page, board.pen
        ends = [(board.at(tail), board.at(tip)) for tail, tip in drawing.arrows]
        page.arrows(ends, 0.5 * pen, 2.3 * pen, colour)
        page.dots([tail for tail, _ in ends], 1.3 * pen, colour)
        page.dots(board.path(drawing.spots), 2 * pen, colour)
        page.rings(board.path(drawing.rings), 0.55 * board.unit, 0.3, colour, WHITE)
        arms = [0.28 * board.unit * way for way in (1 + 1j, 1 - 1j)]
        page.lines([(p - a, p + a) for p in board.path(drawing.crosses) for a in arms], 0.4, colour)
        if drawing.dashed:
            page.lines(
                [board.path(drawing.dashed)], 0.45, colour, dash=(1.1, 0.8), round_ends=False
            )
        for n, arrow in enumerate(drawing.tails_tagged, 1):
            self._tag(board.at(arrow.a), n)
        for n, (tail, tip) in enumerate(map(board.path, drawing.sides_tagged), 1):
            aside = 1j * (tip - tail) / abs(tip - tail) * 2.6 * page.setup.scale
            self._tag((tail + tip) / 2 + aside, n)

    def _tag(self, place: complex, number: int) -> None:
        scale = self.page.setup.scale
        self.page.rings([place], 3.2 * scale, 0.25, BLACK, WHITE)
        self.page.label(place, str(number), SMALLEST * scale, bold=True)
