"""One pupil's exercises, and the key to them: a row for each, with its picture at the side."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

from paperrace.game.track import Track
from paperrace.lesson.exercises import PAGEFUL
from paperrace.lesson.exercises.exercise import Exercise
from paperrace.lesson.phrase import Phrase
from paperrace.pages.parts import figure
from paperrace.pages.parts.flow import LINE, NEVER, SECTION, Block, further_pages
from paperrace.pages.parts.frame import DOT, Frame
from paperrace.pages.parts.maths import Lines, Piece, answer_piece, part_names, worded
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.pages.parts.words import Words
from paperrace.render.rich_text import BODY, joined, plain, rich

SIZE, KEY_SIZE, BRIEF_SIZE = 10, 8.5, 7.5
# In mm, at the usual text size.
INDENT, PADDING, GUTTER = 6, 1.6, 5
WORKING, ANSWER = 6, 7  # at the least; rows share what is left of the page
PICTURE = 66  # the room that a picture may grow to fill
MOST_STRETCH = 22


class Version(NamedTuple):
    """With no name, the page has a line for one."""

    number: int
    name: str
    exercises: list[Exercise]

    @property
    def marks(self) -> int:
        return sum(exercise.marks for exercise in self.exercises)


def exercise_pages(setup: PageSetup, frame: Frame, track: Track, version: Version) -> list[Page]:
    frame = replace(frame, blank="" if version.name else setup.words.text("exercises.name"))
    return _pages(setup, frame, track, version, solved=False)


def solution_pages(
    setup: PageSetup, frame: Frame, track: Track, versions: Sequence[Version]
) -> list[Page]:
    """Several versions share a page: each pupil's own has the questions and the pictures."""
    words = setup.words
    frame = replace(frame, blank="", note=words.text("exercises.scheme"))
    if len(versions) == 1:
        return _pages(setup, frame, track, versions[0], solved=True)
    size, indent = max(BRIEF_SIZE * setup.paper.scale, setup.smallest), INDENT * setup.scale
    blocks = []
    for version in versions:
        heading = joined(
            (words("exercises.version", n=version.number), rich(version.name, bold=True)), DOT
        )
        lines = Lines(setup, [Piece(heading)], 1.15 * size, setup.paper.inside)
        blocks.append(Block(lines.height, partial(_brief, "", lines, 0), 2.5, SECTION))
        for n, own in enumerate(version.exercises, 1):
            pieces = [piece for line in _solution(setup, own) for piece in line]
            lines = Lines(setup, pieces, size, setup.paper.inside - indent)
            draw = partial(_brief, str(n), lines, indent)
            blocks.append(Block(lines.height, draw, 0.6, NEVER if n == 1 else LINE))
    return further_pages(setup, frame, 1, blocks)


def _brief(number: str, lines: Lines, indent: float, page: Page, corner: complex) -> None:
    setup = page.setup
    if number:
        place = complex(setup.across(corner.real), corner.imag + lines.heights[0] / 2)
        size = max(BRIEF_SIZE * setup.paper.scale, setup.smallest)
        page.label(place, number, size, setup.style.accent, bold=True, align=setup.words.backward)
    else:
        page.lines([(corner, corner + setup.paper.inside)], 0.25, setup.style.soft)
    lines.draw(page, corner.real + indent, corner.imag + 0.4 * (not number))


def _solution(setup: PageSetup, own: Exercise) -> list[list[Piece]]:
    """The answers, the working and the likely mistake."""
    words = setup.words
    answers = [Piece(rich(words("exercises.answer"), bold=True))]
    for name, answer in zip(part_names(words, len(own.answers)), own.answers, strict=True):
        answers += [Piece(rich(name))] * bool(name)
        answers.append(answer_piece(words, answer, setup.style.accent))
    working = [Piece(words("exercises.working"))]
    for step in own.working:
        prose = isinstance(step, Phrase)
        working.append(Piece(worded(words, step), prose, 0.4 if prose else 1.8))
    gives = () if own.wrong is None else words("exercises.gives", wrong=own.wrong)
    slip = (words("exercises.mistake"), words(f"exercises.slip_{own.mistake}"), gives)
    return [answers, working, [Piece(joined(slip, " "))]]


def reported(words: Words, exercise: Exercise) -> dict[str, str | int]:
    words = replace(words, notation="pair")  # Plain text has no columns.
    parts = zip(part_names(words, len(exercise.answers)), exercise.answers, strict=True)
    answer = joined((joined((name, worded(words, own)), " ") for name, own in parts), "  ")
    return {
        "kind": exercise.kind,
        "topic": exercise.topic,
        "marks": exercise.marks,
        "question": plain(worded(words, exercise.question)).replace("\u00a0", " "),
        "answer": plain(answer).replace("\u00a0", " "),
    }


def _pages(
    setup: PageSetup, frame: Frame, track: Track, version: Version, *, solved: bool
) -> list[Page]:
    words, scale = setup.words, setup.scale
    score = words("exercises.total" if solved else "exercises.score", marks=version.marks)
    facts = joined((words("exercises.version", n=version.number), score, frame.facts), DOT)
    name = Lines(setup, [Piece(rich(version.name, bold=True))], 12 * scale, setup.paper.inside)
    rows = [_Row(setup, own, n, solved) for n, own in enumerate(version.exercises, 1)]
    pages = list[Page]()
    while rows or not pages:
        page, box = replace(frame, facts=facts).page(setup)
        top = box.top
        if version.name:
            name.draw(page, box.left, top)
            top += name.height
        spare, here = box.bottom - top - 1, list[_Row]()
        while rows and len(here) < PAGEFUL and (rows[0].height <= spare or not here):
            spare -= rows[0].height
            here.append(rows.pop(0))
        for row in here:
            height = row.height + min(spare / len(here), MOST_STRETCH * scale)
            row.draw(page, track, top + 1, height)
            top += height
        pages.append(page)
    return pages


@dataclass(frozen=True)
class _Row:
    """Places across are as a language that reads forward has them."""

    setup: PageSetup
    exercise: Exercise
    number: int
    solved: bool

    @property
    def left(self) -> float:
        return self.setup.paper.left + INDENT * self.setup.scale

    @cached_property
    def picture_room(self) -> complex:
        """Large print has no width to spare."""
        setup, picture = self.setup, self.exercise.picture
        if not picture:
            return 0
        least = figure.extent(setup, picture)
        return complex(max(least.real, PICTURE * setup.paper.scale), least.imag)

    @property
    def width(self) -> float:
        beside = self.picture_room.real + GUTTER * bool(self.exercise.picture)
        return self.setup.paper.right - self.left - beside

    @property
    def size(self) -> float:
        setup = self.setup
        usual = (KEY_SIZE if self.solved else SIZE) * setup.paper.scale
        return max(usual, setup.smallest)

    @cached_property
    def texts(self) -> list[Lines]:
        setup, words, own = self.setup, self.setup.words, self.exercise
        question = worded(words, own.question)
        marks = words("exercises.marks", n=own.marks)
        texts = [[Piece(question), Piece(marks, colour=setup.style.soft)]]
        texts += _solution(setup, own) if self.solved else ()
        return [Lines(setup, pieces, self.size, self.width) for pieces in texts]

    @cached_property
    def height(self) -> float:
        scale = self.setup.scale
        # A long answer needs more room for its working.
        by_hand = 0 if self.solved else (WORKING + (self.exercise.marks - 2) + ANSWER) * scale
        text = sum(lines.height for lines in self.texts) + by_hand
        return max(text, self.picture_room.imag) + 2 * PADDING * scale

    def draw(self, page: Page, track: Track, top: float, height: float) -> None:
        setup, paper, scale = self.setup, self.setup.paper, self.setup.scale
        page.lines([(complex(paper.left, top), complex(paper.right, top))], 0.25, setup.style.soft)
        top, height = top + PADDING * scale, height - 2 * PADDING * scale
        number = Piece(rich(str(self.number), bold=True), colour=setup.style.accent)
        drop = (
            self.texts[0].heights[0] - (own := Lines(setup, [number], self.size, 99)).height
        ) / 2
        own.draw(page, paper.left, top + drop)
        spare = height - sum(lines.height for lines in self.texts)
        y = top
        for lines in self.texts:
            lines.draw(page, self.left, y)
            y += lines.height + min(spare / len(self.texts), 1.3 * scale)
        if not self.solved:
            self._blanks(page, top + height - 1.2 * scale)
        if picture := self.exercise.picture:
            # The last number of an axis stands out a little.
            room = complex(self.picture_room.real - 1.5 * scale, height - 0.6 * scale)
            square = figure.square_within(setup, picture, room)
            size = figure.extent(setup, picture, square)
            left = paper.left if setup.words.backward else paper.right - size.real - 1.5 * scale
            corner = complex(left, top + (height - size.imag) / 2 + 0.3 * scale)
            figure.figure(page, track, picture, corner, square, solved=self.solved)

    def _blanks(self, page: Page, y: float) -> None:
        setup, words = self.setup, self.setup.words
        names = part_names(words, len(self.exercise.answers))
        share = min(self.width / len(names), 62 * setup.scale)
        for n, name in enumerate(names):
            left, label = self.left + n * share, name or words("exercises.answer")
            place = complex(setup.across(left), y)
            used = page.write(place, label, BODY * setup.scale, align=words.backward)
            ends = (left + used + 1.5, left + share - 3)
            page.lines([[complex(setup.across(x), y + 0.4) for x in ends]], 0.2)
