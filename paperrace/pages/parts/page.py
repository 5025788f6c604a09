"""A page, and the pens that add marks to it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from paperrace.pages.parts.styles import Style
from paperrace.pages.parts.words import Words
from paperrace.paper import Paper
from paperrace.render import rich_text as texts
from paperrace.render.fonts import Fonts
from paperrace.render.marks import (
    BLACK,
    CAP_HEIGHT,
    POINT,
    Box,
    Clip,
    Colour,
    Fill,
    Mark,
    Path,
    Stroke,
    Text,
)
from paperrace.render.operators import Encoded, encoded
from paperrace.render.rich_text import BODY, COLUMN_BRACKET, SMALLEST, Rich, Span
from paperrace.render.svg import svg

P = ParamSpec("P")
R = TypeVar("R")

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0  # to align text: the share of it that lies left of its place
ARROWHEAD_SPREAD = 0.38  # half of its width, for a length of 1


@dataclass(frozen=True)
class PageSetup:
    """All that the pages of one job share."""

    paper: Paper
    style: Style
    words: Words
    fonts: Fonts
    scenery: bool
    version: str  # of the paperrace in which the commands in the footers hold
    second_lang: str | None = None  # in which a pupil's own paper says everything again

    def in_each_language(self) -> list["PageSetup"]:
        """Return the setup, and then that for its second language if it has one."""
        if not self.second_lang:
            return [self]
        words = replace(self.words, lang=self.second_lang)
        return [self, replace(self, words=words, second_lang=None)]

    @cached_property
    def scale(self) -> float:
        """How much larger than usual the words are."""
        return self.paper.text_scale

    @cached_property
    def smallest(self) -> float:
        """The least size for words that must be read."""
        return BODY * self.scale if self.paper.large_print else SMALLEST * self.scale

    def size_for_paper(self, size: float) -> float:
        """Return a size that grows with the paper, but for large print only to `smallest`."""
        return max(size * self.paper.scale, self.smallest)

    def width(self, text: str | Rich, size: float, bold: bool = False) -> float:
        """Return the width of a text on one line."""
        return texts.width(self.fonts, text, size, bold)

    def wrap(self, text: str | Rich, size: float, room: float) -> list[Rich]:
        """Break a text into lines that are no wider than `room`."""
        return list(texts.wrap(self.fonts, texts.rich(text), size, room))


class Page:
    """The marks of one page, in the order in which they are drawn."""

    def __init__(self, setup: PageSetup) -> None:
        self.setup = setup
        self.marks: list[Mark] = []

    @property
    def as_read(self) -> "AsRead":
        """Draws between the margins, mirrored if the language reads backward."""
        paper = self.setup.paper
        return AsRead(self, paper.left, paper.right, self.setup.words.backward)

    def as_read_in(self, box: Box) -> "AsRead":
        """Like `as_read`, but mirrored within a box."""
        return AsRead(self, box.left, box.right, self.setup.words.backward)

    def for_pdf(self) -> Encoded:
        return encoded(self.marks)

    def as_svg(self, title: str = "", view: Box | None = None) -> bytes:
        paper = self.setup.paper
        return svg(
            self.marks, view or Box(0, 0, paper.width, paper.height), self.setup.fonts, title
        )

    def lines(
        self,
        paths: Iterable[Path],
        width: float,
        colour: Colour = BLACK,
        *,
        dash: Sequence[float] = (),
        closed: bool = False,
        round_ends: bool = True,
    ) -> None:
        if paths := list(paths):
            self.marks.append(Stroke(paths, width, colour, dash, closed, round_ends))

    def fill(self, rings: Iterable[Path], colour: Colour = BLACK) -> None:
        if rings := list(rings):
            self.marks.append(Fill(rings, colour))

    def dots(self, places: Iterable[complex], diameter: float, colour: Colour = BLACK) -> None:
        # A very short line with round ends takes a sixth of the bytes of four curves.
        self.lines(((place, place + 0.01) for place in places), diameter, colour)

    def rings(
        self, places: Path, diameter: float, width: float, colour: Colour, inside: Colour
    ) -> None:
        """Draw a circle round each place, with a line `width` wide and filled with `inside`."""
        self.dots(places, diameter, colour)
        self.dots(places, diameter - 2 * width, inside)

    def arrows(
        self,
        arrows: Iterable[tuple[complex, complex]],
        width: float,
        head: float,
        colour: Colour = BLACK,
        *,
        dash: Sequence[float] = (),
    ) -> None:
        """Draw each arrow from its tail to its tip. `head` is the length of its head."""
        shafts = []
        heads = []
        barb = complex(1, ARROWHEAD_SPREAD)
        for tail, tip in arrows:
            if tail != tip:
                back = (tail - tip) / abs(tail - tip) * head
                shafts.append((tail, tip + 0.8 * back))
                heads.append((tip, tip + back * barb, tip + back * barb.conjugate()))
        self.lines(shafts, width, colour, dash=dash, round_ends=not dash)
        self.fill(heads, colour)

    @contextmanager
    def clipped(self, rings: Iterable[Path]) -> Iterator[None]:
        """Keep the shapes that are drawn meanwhile to the inside of the rings."""
        first = len(self.marks)
        yield
        inner = self.marks[first:]
        clip = Clip(list(rings), [mark for mark in inner if not isinstance(mark, Text)])
        self.marks[first:] = [clip, *(mark for mark in inner if isinstance(mark, Text))]

    def write(
        self,
        place: complex,
        text: str | Rich,
        size: float = BODY,
        colour: Colour = BLACK,
        *,
        bold: bool = False,
        align: float = LEFT,
        upward: bool = False,
        backward: bool | None = None,
    ) -> float:
        """Write one line on the baseline through `place`, and return its width.

        `backward` is the direction in which the line reads; with None, its first letter decides.
        """
        fonts = self.setup.fonts
        marks = self.marks
        width = texts.width(fonts, text, size, bold)
        onward = -1j if upward else 1
        place -= onward * width * align
        backward, parts = texts.typeset(fonts, text, bold, backward)
        line_start = len(marks)
        for part in parts:
            part_start = len(marks)
            if isinstance(part, Span):
                place += self._write_column_vector(place, part, size, colour)
            else:
                marks.append(Text(place, size, colour, upward, part))
                place += onward * sum([run.width for run in part]) * size * POINT
            if backward:  # Marks go in reading order, so each part comes before the last.
                marks[line_start:] = marks[part_start:] + marks[line_start:part_start]
        return width

    def label(
        self,
        centre: complex,
        text: str | Rich,
        size: float,
        colour: Colour = BLACK,
        *,
        bold: bool = False,
        align: float = CENTRE,
        upward: bool = False,
    ) -> None:
        """Write with the middle of the capitals at `centre`."""
        to_baseline = 1 if upward else 1j
        place = centre + CAP_HEIGHT * size * POINT / 2 * to_baseline
        self.write(place, text, size, colour, bold=bold, align=align, upward=upward)

    def _write_column_vector(
        self, place: complex, vector: Span, size: float, colour: Colour
    ) -> float:
        """Write two numbers, one over the other between brackets, and return their width."""
        small = texts.column_size(size)
        em = small * POINT
        width = self.setup.width((vector,), size)
        left = place - 0.5j * CAP_HEIGHT * size * POINT
        right = left + width
        for number, drop in ((vector.text, -0.47j), (vector.under or "", 0.47j)):
            end = right - COLUMN_BRACKET * em + drop * em
            self.label(end, number, small, colour, bold=vector.bold, align=RIGHT)
        bow = [complex(0.1 + 0.24 * y * y, 0.92 * y) * em for y in (-1, -0.6, -0.2, 0.2, 0.6, 1)]
        brackets = ([left + offset for offset in bow], [right - offset for offset in bow])
        self.lines(brackets, max(0.07 * em, 0.18), colour)
        return width


class AsRead(NamedTuple):
    """Draws on a page the way that it is read.

    A page is laid out as if every language read from the left. For one that reads `backward`,
    this mirrors places, boxes and alignments between `left` and `right`. Boards, plots and other
    pictures are never turned round: they go into a mirrored `box`, and are drawn on the page.
    """

    page: Page
    left: float
    right: float
    backward: bool

    def place(self, place: complex) -> complex:
        """Return where a place lies on the paper."""
        if self.backward:
            return complex(self.left + self.right - place.real, place.imag)
        return place

    def box(self, box: Box) -> Box:
        """Return where a box lies on the paper."""
        if self.backward:
            return box._replace(left=self.left + (self.right - box.right))
        return box

    def slots(self, count: int) -> Sequence[int]:
        """Return the numbers of so many equal columns, counted from the left, as they are read."""
        return range(count - 1, -1, -1) if self.backward else range(count)

    def lines(
        self, paths: Iterable[Path], width: float, colour: Colour = BLACK, *, closed: bool = False
    ) -> None:
        if self.backward:
            paths = ([self.place(place) for place in path] for path in paths)
        self.page.lines(paths, width, colour, closed=closed)

    def line_to_write_on(self, left: float, right: float, y: float) -> None:
        self.lines([(complex(left, y), complex(right, y))], 0.2)

    def write(
        self,
        place: complex,
        text: str | Rich,
        size: float,
        colour: Colour = BLACK,
        *,
        bold: bool = False,
        align: float = LEFT,
        backward: bool | None = None,
    ) -> float:
        """Like `Page.write`."""
        align = self._alignment(align)
        return self.page.write(
            self.place(place), text, size, colour, bold=bold, align=align, backward=backward
        )

    def label(
        self,
        centre: complex,
        text: str | Rich,
        size: float,
        colour: Colour = BLACK,
        *,
        bold: bool = False,
        align: float = CENTRE,
    ) -> None:
        """Like `Page.label`."""
        align = self._alignment(align)
        self.page.label(self.place(centre), text, size, colour, bold=bold, align=align)

    def _alignment(self, align: float) -> float:
        return RIGHT - align if self.backward else align


def drawn_once(draw: Callable[Concatenate[Page, P], R]) -> Callable[Concatenate[Page, P], R]:
    """Cache a part that is the same on every sheet of a pack, so that the pages share its marks."""

    def draw_alone(setup: PageSetup, /, *args: Any, **kwargs: Any) -> tuple[R, list[Mark]]:
        page = Page(setup)
        result = draw(page, *args, **kwargs)
        return result, page.marks

    cached: Callable[..., tuple[R, list[Mark]]] = lru_cache(maxsize=32)(draw_alone)

    def add_marks(page: Page, /, *args: P.args, **kwargs: P.kwargs) -> R:
        result, marks = cached(page.setup, *args, **kwargs)
        page.marks += marks
        return result

    return add_marks
