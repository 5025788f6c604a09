"""The table for marking a class: a row for each version, with its short answers."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from paperrace.lesson.exercises.exercise import Exercise
from paperrace.pages.exercises import Version
from paperrace.pages.parts.frame import Frame
from paperrace.pages.parts.maths import Passage, Snippet, answer_snippet, part_names
from paperrace.pages.parts.page import LEFT, RIGHT, Page, PageSetup
from paperrace.pages.parts.tables import Cells
from paperrace.render.marks import Box
from paperrace.render.rich_text import rich

SIZE = 8
CODE_WIDTH, NAME_WIDTH, LEAST_ANSWERS_WIDTH, SCORE_WIDTH = 16.5, 27, 22, 12
MOST_NAME_SHARE = 0.4  # of the table's width
AFTER_LETTER = 0.9  # before an answer
HEAD_HEIGHT, LEAST_ROW_HEIGHT = 5.5, 7
PADDING = 0.9
MOST_NUMBERS = 3  # of exercises, in the head of one column
_CODES, _NAMES, _FIRST_ANSWERS = 0, 1, 2  # places among the columns


class _Strip(NamedTuple):
    """A row of the table. A version with more exercises than there are columns takes several."""

    version: Version
    exercises: Sequence[Exercise]
    is_first: bool


def marking_pages(setup: PageSetup, frame: Frame, versions: Sequence[Version]) -> list[Page]:
    """Return the table, on at least one page."""
    frame = replace(frame, blank="", facts=setup.words("exercises.marking_lead"))
    table = _MarkingTable(setup, versions)
    waiting = [strip for version in versions for strip in table.strips_of(version)]
    pages: list[Page] = []
    while waiting or not pages:
        page, box = frame.page(setup)
        ys = [box.top + 1, box.top + 1 + HEAD_HEIGHT * setup.scale]
        strips: list[_Strip] = []
        while waiting:
            bottom = ys[-1] + table.height_of(waiting[0])
            if strips and bottom > box.bottom - 1:
                break
            strips.append(waiting.pop(0))
            ys.append(bottom)
        table.draw(page, strips, ys)
        pages.append(page)
    return pages


class _MarkingTable:
    """Columns for a version's code, its pupil's name, the answers and the score."""

    def __init__(self, setup: PageSetup, versions: Sequence[Version]) -> None:
        scale = setup.scale
        self.setup = setup
        self.questions = questions = versions[0].exercises
        self.size = max(SIZE * scale, setup.smallest)
        self.padding = PADDING * scale
        name_width = self._name_width(versions)
        letters = setup.words.entry("exercises.parts")
        widest_letter = max(setup.width(letter, setup.smallest) for letter in letters)
        self.letter_width = widest_letter + AFTER_LETTER * scale
        room = setup.paper.inside - (CODE_WIDTH + SCORE_WIDTH) * scale - name_width
        self.per_strip = max(min(len(questions), int(room / (LEAST_ANSWERS_WIDTH * scale))), 1)
        answers = [room / self.per_strip for _ in range(self.per_strip)]
        widths = (CODE_WIDTH * scale, name_width, *answers, SCORE_WIDTH * scale)
        self.edges = list(accumulate(widths, initial=setup.paper.left))

    def _name_width(self, versions: Sequence[Version]) -> float:
        """Return a width at which names break only between their words, if the page allows."""
        setup = self.setup
        words = [word for version in versions for word in version.name.split()]
        widest = max((setup.width(word, self.size) for word in words), default=0)
        needed = min(widest + 2 * self.padding + 0.1, MOST_NAME_SHARE * setup.paper.inside)
        return max(NAME_WIDTH * setup.scale, needed)

    def strips_of(self, version: Version) -> list[_Strip]:
        return [
            _Strip(version, version.exercises[first : first + self.per_strip], is_first=first == 0)
            for first in range(0, max(len(version.exercises), 1), self.per_strip)
        ]

    def height_of(self, strip: _Strip) -> float:
        heights = [
            sum(answer.height for answer in self._answers(exercise)) for exercise in strip.exercises
        ]
        if strip.is_first:
            heights.append(self._name(strip.version).height)
        return max(max(heights) + 2 * self.padding, LEAST_ROW_HEIGHT * self.setup.scale)

    def draw(self, page: Page, strips: Sequence[_Strip], ys: Sequence[float]) -> None:
        """Draw the head and the strips between the lines at `ys`."""
        cells = Cells(self.edges, ys)
        cells.draw(page.as_read)
        for column, text in enumerate(self._heads()):
            page.as_read.label(cells.middle(column, 0), text, self.size, bold=True)
        for row, strip in enumerate(strips, 1):
            top = ys[row] + self.padding
            if strip.is_first:
                self._write_version(page, strip.version, top)
            for column, exercise in enumerate(strip.exercises, _FIRST_ANSWERS):
                self._write_answers(page, exercise, column, top)

    def _heads(self) -> list[str]:
        words = self.setup.words
        heads = [words.text("exercises.code"), words.text("exercises.name")]
        for first in range(1, self.per_strip + 1):
            numbers = range(first, len(self.questions) + 1, self.per_strip)
            head = ", ".join(map(str, numbers[:MOST_NUMBERS]))
            if len(numbers) == 1:
                head += f"  [{self.questions[first - 1].marks}]"
            heads.append(head + "…" if len(numbers) > MOST_NUMBERS else head)
        return [*heads, words.text("exercises.points")]

    def _write_version(self, page: Page, version: Version, top: float) -> None:
        """Write its code, its pupil's name, and the marks that a score is out of."""
        code = self._passage(Snippet(rich(version.code, bold=True)), _CODES)
        code.draw(page, self.edges[_CODES] + self.padding, top)
        self._name(version).draw(page, self.edges[_NAMES] + self.padding, top)
        # A score is a fraction, so the total is at the right in every language.
        score = Box(self.edges[-2], top, self.edges[-1] - self.edges[-2], 0)
        place = complex(page.as_read.box(score).right - self.padding, top + 2.4 * self.setup.scale)
        page.label(place, f"/ {version.marks}", self.size, align=RIGHT)

    def _write_answers(self, page: Page, exercise: Exercise, column: int, top: float) -> None:
        """Write each of an exercise's answers after its letter."""
        setup = self.setup
        soft = setup.style.soft
        left = self.edges[column] + self.padding
        answers = self._answers(exercise)
        for letter, answer in zip(part_names(setup.words, len(answers)), answers, strict=True):
            if letter:
                place = complex(left, top + answer.line_heights[0] / 2)
                page.as_read.label(place, letter, setup.smallest, soft, align=LEFT)
            answer.draw(page, left + self.letter_width, top)
            top += answer.height

    def _name(self, version: Version) -> Passage:
        name = version.name or self.setup.words.text("exercises.version", n=version.number)
        return self._passage(Snippet(rich(name)), _NAMES)

    def _answers(self, exercise: Exercise) -> list[Passage]:
        snippets = (answer_snippet(self.setup.words, answer) for answer in exercise.answers)
        return [self._passage(snippet, _FIRST_ANSWERS, self.letter_width) for snippet in snippets]

    def _passage(self, snippet: Snippet, column: int, kept_free: float = 0) -> Passage:
        """Break a snippet into lines that fit a column."""
        width = self.edges[column + 1] - self.edges[column]
        room = width - 2 * self.padding - kept_free
        return Passage(self.setup, [snippet], self.size, room)
