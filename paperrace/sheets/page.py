"""A page as a list of marks, which any process can draw and one document then collects.

A place is a complex number: millimetres from the left edge, plus i times those from the top.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from paperrace.paper import Paper
from paperrace.sheets import text as texts
from paperrace.sheets.bidi import reads_backward
from paperrace.sheets.fonts import Fonts, Run
from paperrace.sheets.styles import BLACK, Colour, Style
from paperrace.sheets.text import BODY, COLUMN_BRACKET, POINT, Rich, Span
from paperrace.sheets.words import Words

CAP_HEIGHT = 0.69  # in font sizes
Path = Sequence[complex]


@dataclass(frozen=True)
class Look:
    """All that the pages of one job share."""

    paper: Paper
    style: Style
    words: Words
    fonts: Fonts

    @property
    def scale(self) -> float:
        return self.paper.scale

    def width(self, text: str | Rich, size: float, bold: bool = False) -> float:
        return texts.width(self.fonts, texts.rich(text, bold), size)

    def wrap(self, text: str | Rich, size: float, room: float) -> list[Rich]:
        return texts.wrap(self.fonts, texts.rich(text), size, room)


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def below(self, top: float) -> "Box":
        """The part of this box from `top` down."""
        return Box(self.left, top, self.width, self.bottom - top)

    @property
    def corners(self) -> Path:
        low, high = complex(self.left, self.top), complex(self.right, self.bottom)
        return (low, complex(high.real, low.imag), high, complex(low.real, high.imag))


def around(centre: complex, width: float, height: float) -> Box:
    return Box(centre.real - width / 2, centre.imag - height / 2, width, height)


class Writing(NamedTuple):
    """Runs of glyphs that follow each other from a place on the baseline."""

    place: complex
    size: float
    colour: Colour
    upward: bool
    runs: tuple[Run, ...]


# A string is PDF drawing operators, in the millimetres of the page.
Marks = list[str | Writing]


@lru_cache(maxsize=8192)
def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def colour_operator(colour: Colour, *, stroke: bool = False) -> str:
    operator = "g" if len(colour) == 1 else "rg"
    return " ".join([*map(number, colour), operator.upper() if stroke else operator])


def _traced(paths: Iterable[Path], *, closed: bool) -> str:
    traces = []
    for path in paths:
        first, *rest = (f"{number(p.real)} {number(p.imag)}" for p in path)
        traces.append(f"{first} m {' l '.join(rest)} l{' h' if closed else ''}")
    return "\n".join(traces)


class Page:
    def __init__(self, look: Look) -> None:
        self.look = look
        self.marks: Marks = []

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
        if trace := _traced(paths, closed=closed):
            pattern = " ".join(f"{length:.5g}" for length in dash)
            pen = f"{number(width)} w {colour_operator(colour, stroke=True)} {int(round_ends)} J"
            self.marks.append(f"{pen} [{pattern}] 0 d\n{trace} S")

    def fill(self, rings: Iterable[Path], colour: Colour = BLACK) -> None:
        if trace := _traced(rings, closed=True):
            self.marks.append(f"{colour_operator(colour)}\n{trace} f*")

    def dots(self, places: Iterable[complex], diameter: float, colour: Colour = BLACK) -> None:
        # A very short line with round ends takes a sixth of the bytes of four curves.
        self.lines(((place, place + 0.01) for place in places), diameter, colour)

    def rings(
        self, places: Path, diameter: float, width: float, colour: Colour, inside: Colour
    ) -> None:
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
        shafts, heads = [], []
        for tail, tip in arrows:
            if tail != tip:
                back = (tail - tip) / abs(tail - tip) * head
                shafts.append((tail, tip + 0.8 * back))
                heads.append((tip, tip + back * (1 + 0.38j), tip + back * (1 - 0.38j)))
        self.lines(shafts, width, colour, dash=dash, round_ends=not dash)
        self.fill(heads, colour)

    @contextmanager
    def clipped(self, rings: Iterable[Path]) -> Iterator[None]:
        """Keep what is drawn to the inside of the rings. No text may be written meanwhile."""
        self.marks.append(f"q {_traced(rings, closed=True)} W* n")
        yield
        self.marks.append("Q")

    def write(
        self,
        place: complex,
        text: str | Rich,
        size: float = BODY,
        colour: Colour = BLACK,
        *,
        bold: bool = False,
        align: float = 0,
        upward: bool = False,
        backward: bool | None = None,
    ) -> float:
        """Write one line and return its width. `align` is the share of it before `place`."""
        line = texts.rich(text, bold)
        total = self.look.width(line, size)
        onward = -1j if upward else 1
        place -= onward * total * align
        if backward is None:
            backward = reads_backward(texts.plain(line))
        runs: list[Run] = []
        for piece in (*texts.pieces(self.look.fonts, line, backward), None):
            if isinstance(piece, Run):
                runs.append(piece)
                continue
            if runs:
                self.marks.append(Writing(place, size, colour, upward, tuple(runs)))
                place += onward * sum(run.width for run in runs) * size * POINT
                runs = []
            if piece is not None:
                place += self._column(place, piece, size, colour)
        return total

    def label(
        self,
        centre: complex,
        text: str | Rich,
        size: float,
        colour: Colour = BLACK,
        *,
        bold: bool = False,
        align: float = 0.5,
        upward: bool = False,
    ) -> None:
        """Write with the middle of the capitals at `centre`."""
        drop = CAP_HEIGHT * size * POINT / 2 * (1 if upward else 1j)
        self.write(centre + drop, text, size, colour, bold=bold, align=align, upward=upward)

    def _column(self, place: complex, vector: Span, size: float, colour: Colour) -> float:
        small = texts.column_size(size)
        em, total = small * POINT, self.look.width((vector,), size)
        middle = place - 0.5j * CAP_HEIGHT * size * POINT
        for part, offset in ((vector.text, -0.47j), (vector.under or "", 0.47j)):
            right = middle + total - COLUMN_BRACKET * em + offset * em
            self.label(right, part, small, colour, bold=vector.bold, align=1)
        bow = [complex(0.1 + 0.24 * t * t, 0.92 * t) * em for t in (-1, -0.6, -0.2, 0.2, 0.6, 1)]
        brackets = ([middle + p for p in bow], [middle + total - p for p in bow])
        self.lines(brackets, max(0.07 * em, 0.18), colour)
        return total
