"""The exercises, each with a small picture of the track; the key has the same page, answered."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from paperrace.engine.geometry import Line, Move, Point
from paperrace.engine.race import moves_of
from paperrace.lesson.exercises import Changes, Choices, Exercise, Speed, Stopping, Sum, ThreeCars
from paperrace.paper import AXIS
from paperrace.sheets import flow
from paperrace.sheets.board import Board
from paperrace.sheets.page import Box, Look, Page
from paperrace.sheets.race_sheet import Race
from paperrace.sheets.styles import BLACK, WHITE, Colour
from paperrace.sheets.tables import rule_off
from paperrace.sheets.text import BODY, SMALLEST, Rich, rich

GUTTER = 7
SIZE = 9.5


def exercise_page(look: Look, race: Race, exercises: Sequence[Exercise], *, solved: bool) -> Page:
    words = look.words
    frame = race.frame(look, words.text("exercises.answers" if solved else "exercises.title"))
    page, box = replace(frame, blank="" if solved else words.text("exercises.name")).page(look)
    box = box.below(box.top + 2)
    width, height = (box.width - GUTTER) / 2, box.height / 3
    for n, exercise in enumerate(exercises):
        row, column = divmod(n, 2)
        cell = Box(box.left + column * (width + GUTTER), box.top + row * height, width, height - 4)
        _Cell(page, race, cell, n + 1, solved).draw(exercise)
    return page


@dataclass
class _Cell:
    """One exercise. `box` shrinks as the question and the room for the answer are taken off."""

    page: Page
    race: Race
    box: Box
    number: int
    solved: bool

    def draw(self, exercise: Exercise) -> None:
        match exercise:
            case Choices():
                self._choices(exercise)
            case Changes():
                self._changes(exercise)
            case Sum():
                self._sum(exercise)
            case Speed():
                self._speed(exercise)
            case Stopping():
                self._stopping(exercise)
            case ThreeCars():
                self._three_cars(exercise)

    def _choices(self, exercise: Choices) -> None:
        self._ask(f"choices_{self.race.circuit.rules.name}", rich(str(len(exercise.bad))))
        board = self._picture([*exercise.arrow, *exercise.nine])
        self._arrows(board, [exercise.arrow])
        if self.solved:
            page, colour = self.page, board.style.accent
            page.rings(board.path(exercise.nine), 0.55 * board.unit, 0.3, colour, WHITE)
            arms = [0.28 * board.unit * way for way in (1 + 1j, 1 - 1j)]
            page.lines(
                [(p - arm, p + arm) for p in board.path(exercise.bad) for arm in arms], 0.4, colour
            )

    def _changes(self, exercise: Changes) -> None:
        look, page = self.page.look, self.page
        self._ask("changes", None)
        moves = moves_of(exercise.points)
        changes = [move.change_from(last) for last, move in pairwise(moves)]
        row = (8 if look.words.notation == "column" else 6) * look.scale
        ys = [self.box.bottom - height for height in (2 * row + 4.5 * look.scale, 2 * row, row, 0)]
        xs = [self.box.left + self.box.width * n / 5 for n in range(6)]
        self.box = self.box._replace(height=ys[0] - self.box.top - 2)
        rule_off(page, xs, ys, Box(xs[0], ys[0], self.box.width, ys[1] - ys[0]))
        given = (4, 4 if self.solved else 2, 4 if self.solved else 2)
        rows: list[tuple[str, Sequence[str | int | Move]]] = [
            ("turn", range(1, 5)),
            ("move", moves),
            ("change", ["–", *changes]),
        ]
        for (key, cells), count, (above, below) in zip(rows, given, pairwise(ys), strict=True):
            first = complex(xs[0] + self.box.width / 10, (above + below) / 2)
            page.label(first, look.words(f"table.{key}"), 8 * look.scale, bold=True)
            for n, cell in enumerate(cells[:count], 1):
                answer = key != "turn" and n > 2
                text, colour = (look.words.value(cell),), look.style.accent if answer else BLACK
                page.label(
                    first + n * self.box.width / 5, text, BODY * look.scale, colour, bold=answer
                )
        board = self._picture(exercise.points)
        arrows = [Line(*pair) for pair in pairwise(exercise.points)]
        self._arrows(board, arrows)
        for n, arrow in enumerate(arrows, 1):
            tail, tip = board.path(arrow)
            self._tag(
                board, (tail + tip) / 2 + 1j * (tip - tail) / abs(tip - tail) * 2.6 * look.scale, n
            )

    def _sum(self, exercise: Sum) -> None:
        first, second, third = moves_of(exercise.points)
        answer = (self.page.look.words.value(exercise.points[-1]),)
        self._ask("sum", answer, point=exercise.points[0], first=first, second=second, third=third)
        board = self._picture(exercise.points, axes=True)
        self.page.dots(board.path(exercise.points[:1]), 2 * board.pen)
        if self.solved:
            self._arrows(
                board, [Line(*pair) for pair in pairwise(exercise.points)], board.style.accent
            )

    def _speed(self, exercise: Speed) -> None:
        move, words = exercise.arrow.span, self.page.look.words
        across, up = map(abs, move)
        sign = "=" if move.length.is_integer() else "≈"
        working = (
            f"√({across}² + {up}²) = √{across**2 + up**2} {sign} {words.value(move.length).text}"
        )
        self._ask("speed", rich(working))
        board = self._picture(exercise.arrow)
        self._arrows(board, [exercise.arrow])
        if self.solved:
            tail, tip = exercise.arrow
            legs = board.path((tail, Point(tip.x, tail.y), tip))
            self.page.lines([legs], 0.45, board.style.accent, dash=(1.1, 0.8), round_ends=False)

    def _stopping(self, exercise: Stopping) -> None:
        answer = (self.page.look.words.value(exercise.points[-1]),)
        self._ask("stopping", answer, point=exercise.arrow.b, move=exercise.arrow.span)
        board = self._picture([*exercise.arrow, *exercise.points], axes=True)
        self._arrows(board, [exercise.arrow])
        if self.solved:
            self._arrows(
                board, [Line(*pair) for pair in pairwise(exercise.points)], board.style.accent
            )

    def _three_cars(self, exercise: ThreeCars) -> None:
        answer = self.page.look.words("exercises.car", n=exercise.safe + 1)
        self._ask(f"cars_{self.race.circuit.rules.name}", answer)
        # Show all the road on which a car might try to save itself.
        ahead = [Stopping(arrow).points[-1] for arrow in exercise.arrows]
        board = self._picture([*(p for arrow in exercise.arrows for p in arrow), *ahead], margin=2)
        self._arrows(board, exercise.arrows)
        for n, arrow in enumerate(exercise.arrows, 1):
            self._tag(board, board.at(arrow.a), n)

    def _ask(self, key: str, answer: Rich | None, **values: Move | Point) -> None:
        page, look, box = self.page, self.page.look, self.box
        size, indent = SIZE * look.scale, 4.5 * look.scale
        text = look.words(f"exercises.{key}", **values)
        lines = flow.paragraph(look, text, size, box.width, mark=str(self.number), indent=indent)
        flow.draw_columns(page, box, 1, [lines])
        top = box.top + max(flow.height_of([lines]), 3 * lines[-1].height) + 1.5
        self.box = box = box.below(top)._replace(left=box.left + indent, width=box.width - indent)
        if answer is not None:
            place = complex(box.left, box.bottom - 1)
            place += page.write(place, look.words("exercises.answer"), size) + 2
            page.lines([(place + 0.9j, complex(box.right, box.bottom - 0.1))], 0.2)
            if self.solved:
                page.write(place + 2, answer, 1.1 * size, look.style.accent, bold=True)
            self.box = box._replace(height=box.height - 8 * look.scale)

    def _picture(self, points: Sequence[Point], *, axes: bool = False, margin: int = 1) -> Board:
        """As much of the track round the points as the box holds."""
        look, track, box = self.page.look, self.race.circuit.track, self.box
        # Dots on the edge of the picture stand out a little.
        room = (box.width - 0.6 * look.scale, box.height - (AXIS * look.scale if axes else 0))
        spans = [
            (max(min(parts) - margin, 0), min(max(parts) + margin, side))
            for parts, side in zip(zip(*points, strict=True), track.size, strict=True)
        ]
        unit = min(
            5 * look.scale, *(r / (high - low) for r, (low, high) in zip(room, spans, strict=True))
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
        board.walls()
        if axes:
            board.axes(2 if unit > 2.2 * look.scale else 5)
        return board

    def _arrows(self, board: Board, arrows: Sequence[Line], colour: Colour = BLACK) -> None:
        ends = [(board.at(tail), board.at(tip)) for tail, tip in arrows]
        self.page.arrows(ends, 0.5 * board.pen, 2.3 * board.pen, colour)
        self.page.dots([tail for tail, _ in ends], 1.3 * board.pen, colour)

    def _tag(self, board: Board, place: complex, number: int) -> None:
        scale = self.page.look.scale
        self.page.rings([place], 3.2 * scale, 0.25, BLACK, WHITE)
        self.page.label(place, str(number), SMALLEST * scale, bold=True)
