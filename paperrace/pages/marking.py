"""The table for marking a class: a row for each version, with its short answers."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from paperrace.lesson.exercises.exercise import Exercise
from paperrace.pages.exercises import Version
from paperrace.pages.parts.frame import Frame
from paperrace.pages.parts.maths import Lines, Piece, answer_piece, part_names
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.pages.parts.tables import rule_off
from paperrace.render.marks import Box
from paperrace.render.rich_text import SMALLEST, rich

SIZE = 7.5
# In mm, at the usual text size.
NUMBER, NAME, ANSWERS, SCORE = 8, 27, 22, 15
HEAD, LEAST_ROW, PADDING, LETTER, MARK = 5.5, 7, 0.9, 3.4, 3.2


def marking_pages(setup: PageSetup, frame: Frame, versions: Sequence[Version]) -> list[Page]:
    table = _Table(setup, max((len(version.exercises) for version in versions), default=0))
    strips = [(own, first) for own in versions for first in table.firsts(own)]
    frame, pages = replace(frame, blank="", note=setup.words.text("exercises.scheme")), list[Page]()
    while strips or not pages:
        page, box = frame.page(setup)
        ys = [box.top + 1, box.top + 1 + HEAD * setup.scale]
        here = list[tuple[Version, int, float]]()
        while strips:
            height = table.height(*strips[0])
            if here and ys[-1] + height > box.bottom - 1:
                break
            here.append((*strips.pop(0), ys[-1]))
            ys.append(ys[-1] + height)
        head = Box(box.left, ys[0], box.width, ys[1] - ys[0])
        rule_off(page, [*map(setup.across, table.edges)], ys, head)
        table.head(page, head.centre.imag)
        for version, first, top in here:
            table.draw(page, version, first, top)
        pages.append(page)
    return pages


class _Table:
    """A version with more exercises than there are columns takes several strips."""

    def __init__(self, setup: PageSetup, most: int) -> None:
        self.setup, self.most, scale = setup, most, setup.scale
        self.size = max(SIZE * scale, setup.smallest)
        room = setup.paper.inside - (NUMBER + NAME + SCORE) * scale
        self.columns = max(min(most, int(room / (ANSWERS * scale))), 1)
        widths = (
            NUMBER * scale,
            NAME * scale,
            *[room / self.columns] * self.columns,
            SCORE * scale,
        )
        self.edges = list(accumulate(widths, initial=setup.paper.left))

    def firsts(self, version: Version) -> range:
        return range(0, max(len(version.exercises), 1), self.columns)

    def _lines(self, piece: Piece, column: int, less: float = 0) -> Lines:
        room = self.edges[column + 1] - self.edges[column] - (2 * PADDING + less) * self.setup.scale
        return Lines(self.setup, [piece], self.size, room)

    def _name(self, version: Version) -> Lines:
        return self._lines(Piece(rich(version.name)), 1)

    def _answers(self, exercise: Exercise) -> list[Lines]:
        pieces = (answer_piece(self.setup.words, answer) for answer in exercise.answers)
        return [self._lines(piece, 2, LETTER + MARK) for piece in pieces]

    def height(self, version: Version, first: int) -> float:
        own, scale = version.exercises[first : first + self.columns], self.setup.scale
        cells = [sum(lines.height for lines in self._answers(exercise)) for exercise in own]
        name = 0 if first else self._name(version).height
        return max(max([name, *cells]) + 2 * PADDING * scale, LEAST_ROW * scale)

    def head(self, page: Page, y: float) -> None:
        words, numbers = self.setup.words, range(1, self.most + 1)
        heads = [numbers[n :: self.columns] for n in range(self.columns)]
        names = [", ".join(map(str, own[:3])) + "…" * (len(own) > 3) for own in heads]
        number, name, score = (
            words.text(f"exercises.{key}") for key in ("number", "name", "points")
        )
        for n, text in enumerate((number, name, *names, score)):
            x = self.setup.across((self.edges[n] + self.edges[n + 1]) / 2)
            page.label(complex(x, y), text, self.size, bold=True)

    def draw(self, page: Page, version: Version, first: int, top: float) -> None:
        setup, scale = self.setup, self.setup.scale
        lefts, top = [edge + PADDING * scale for edge in self.edges], top + PADDING * scale
        if not first:
            self._lines(Piece(rich(str(version.number), bold=True)), 0).draw(page, lefts[0], top)
            self._name(version).draw(page, lefts[1], top)
            end = self.edges[-1] - PADDING * scale if not setup.words.backward else lefts[-2]
            page.label(
                complex(setup.across(end), top + 2.4 * scale),
                f"/ {version.marks}",
                self.size,
                align=1,
            )
        for n, exercise in enumerate(version.exercises[first : first + self.columns], 2):
            y, answers = top, self._answers(exercise)
            corner = complex(setup.across(self.edges[n + 1] - PADDING * scale), top + 1.5 * scale)
            size, soft = SMALLEST * scale, setup.style.soft
            page.label(corner, f"[{exercise.marks}]", size, soft, align=not setup.words.backward)
            for name, lines in zip(part_names(setup.words, len(answers)), answers, strict=True):
                if name:
                    place = complex(setup.across(lefts[n]), y + lines.heights[0] / 2)
                    page.label(place, name, setup.smallest, soft, align=setup.words.backward)
                lines.draw(page, lefts[n] + LETTER * scale, y)
                y += lines.height
