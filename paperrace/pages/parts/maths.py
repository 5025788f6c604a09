"""Words and formulas, set in lines. A formula reads from the left, whatever the language."""

from collections.abc import Iterable
from itertools import pairwise, zip_longest
from typing import NamedTuple

from paperrace.lesson.exercises.exercise import Formula
from paperrace.lesson.phrase import Phrase, Value
from paperrace.pages.parts.flow import LEADING, TALL_LEADING
from paperrace.pages.parts.page import AsRead, Page, PageSetup
from paperrace.pages.parts.words import Words
from paperrace.render.marks import BLACK, POINT, Box, Colour
from paperrace.render.rich_text import (
    Rich,
    Span,
    has_column,
    is_tall,
    joined,
    rich,
    size_for_whole_words,
)

COLUMN_VECTOR_ROOM = 0.65  # in font sizes: what a line with one needs on top of its leading


def worded(words: Words, said: Value | Formula | Phrase) -> Rich:
    """Return a phrase, a formula or a lone value as the language writes it."""
    if isinstance(said, Phrase):
        return words(said.key, **said.values)
    if not isinstance(said, Formula):
        return (words.value(said),)
    between_values = map(Span, said.text.split("{}"))
    pairs = zip_longest(between_values, map(words.value, said.values))
    return tuple(span for pair in pairs for span in pair if span and span.text)


class Snippet(NamedTuple):
    """Text of one direction: the language's, or from the left if it is a formula."""

    text: Rich
    is_formula: bool = False
    gap: float = 0.4  # the space after it, in font sizes
    colour: Colour = BLACK
    leads: bool = False  # It must not end a line, since it belongs to the next snippet.


class Passage:
    """Snippets that follow each other the way the language reads, each kept whole if it can be."""

    def __init__(
        self, setup: PageSetup, snippets: Iterable[Snippet], size: float, room: float
    ) -> None:
        snippets = list(snippets)
        for snippet in snippets:
            size = size_for_whole_words(setup.fonts, snippet.text, size, room)
        self.size = size
        self.room = room
        self.backward = setup.words.backward
        self._lines: list[list[tuple[float, Snippet]]] = []  # each snippet with its indent
        used = room
        for snippet, following in pairwise([*snippets, Snippet(())]):
            kept_free = 0.0
            if snippet.leads:
                kept_free = snippet.gap * size * POINT + setup.width(following.text, size)
            for text in _lines_of(setup, snippet, size, room, room - used):
                width = setup.width(text, size)
                if used + width + kept_free > room or not self._lines:
                    self._lines.append([])
                    used = 0
                self._lines[-1].append((used, snippet._replace(text=text)))
                used += width + snippet.gap * size * POINT
        self.line_heights = []
        for line in self._lines:
            leading = LEADING + 0.04
            if setup.words.backward or any(is_tall(snippet.text) for _, snippet in line):
                leading = TALL_LEADING
            if any(has_column(snippet.text) for _, snippet in line):
                leading += COLUMN_VECTOR_ROOM
            self.line_heights.append(size * POINT * leading)
        self.height = sum(self.line_heights)

    def draw(self, page: Page, left: float, top: float) -> None:
        """Write the passage from its top left corner, as read.

        In another language than the page's, it may begin at the other side of its room.
        """
        box = page.as_read.box(Box(left, top, self.room, self.height))
        as_read = AsRead(page, box.left, box.right, self.backward)
        for line, height in zip(self._lines, self.line_heights, strict=True):
            baseline = top + height / 2 + 0.3 * self.size * POINT
            for indent, snippet in line:
                place = complex(box.left + indent, baseline)
                backward = as_read.backward and not snippet.is_formula
                as_read.write(place, snippet.text, self.size, snippet.colour, backward=backward)
            top += height


def _lines_of(
    setup: PageSetup, snippet: Snippet, size: float, room: float, left_in_line: float
) -> list[Rich]:
    """Break a snippet into lines. Words that need several may begin in the present one."""
    lines = setup.wrap(snippet.text, size, room)
    if len(lines) == 1 or snippet.is_formula or left_in_line < room / 2:
        return lines
    first, *rest = setup.wrap(snippet.text, size, left_in_line)
    return [first, *setup.wrap(joined(rest, " "), size, room)]


def part_names(words: Words, count: int) -> list[str]:
    """Return the letters of an exercise's parts. A lone answer needs none."""
    return list(words.entry("exercises.parts")[:count]) if count > 1 else [""]


def answer_snippet(words: Words, answer: Value | Formula, colour: Colour = BLACK) -> Snippet:
    return Snippet(rich(worded(words, answer), bold=True), is_formula=True, gap=1.4, colour=colour)
