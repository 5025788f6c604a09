"""Text with bold parts and column vectors, and its breaking into lines.

Sizes of type are in points, and widths in millimetres.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from paperrace.render.direction import reads_backward, stretches
from paperrace.render.font_file import EM
from paperrace.render.fonts import SIMPLE_TEXT, Fonts, GlyphRun
from paperrace.render.marks import POINT
from paperrace.render.stand_ins import LINE, printable

BODY, SMALLEST = 9.0, 6.5  # sizes of type
COLUMN_BRACKET = 0.42  # the room for a column vector's bracket, in font sizes
_COLUMN_SCALE = 0.8  # of the size of the text round it
_BOLD_PART = re.compile(r"\*\*(?=\S)(.{1,500}?)(?<=\S)\*\*")
_ARABIC = "".join(map(chr, range(0x621, 0x660)))  # letters and vowel signs
# Arabic, Indic and South-East Asian letters, with their marks, reach far above and below the line.
_TALL_SCRIPT = re.compile("[\u0600-\u109f\u1780-\u17ff\ufb50-\ufdff\ufe70-\ufefc]")
_AFTER_HYPHEN = re.compile(r"(?<=\w-)(?=\w)")
_VIRAMA = 9  # the combining class of the sign that joins two Indic consonants
_THAI_LEADING_VOWELS, _THAI_FOLLOWING_VOWELS = "เแโใไ", "ะาำ"


class Span(NamedTuple):
    """Text in one weight. With `under`, it is a column vector, and `text` is its upper number."""

    text: str
    bold: bool = False
    under: str | None = None


Rich = tuple[Span, ...]


def rich(text: str | Rich, bold: bool = False) -> Rich:
    """The text as spans. A string is taken as it stands, so no text of a user's is ever markup."""
    spans = (Span(text),) if isinstance(text, str) else text
    return tuple(span._replace(bold=True) for span in spans) if bold else spans


def marked(text: str) -> Rich:
    """The spans of a text in which a pair of `**` marks a bold part."""
    parts = _BOLD_PART.split(text)  # regular and bold in turn
    # Arabic letters join only within one font, so a word is bold as a whole.
    for n in range(1, len(parts), 2):
        before = parts[n - 1].rstrip(_ARABIC)
        after = parts[n + 1].lstrip(_ARABIC)
        word = parts[n - 1].removeprefix(before) + parts[n] + parts[n + 1].removesuffix(after)
        parts[n - 1 : n + 2] = [before, word, after]
    return tuple(Span(part, bold=n % 2 == 1) for n, part in enumerate(parts) if part)


def joined(parts: Iterable[str | Rich], between: str) -> Rich:
    """The parts that are not empty, with `between` between them."""
    spans: list[Span] = []
    for part in filter(None, parts):
        if spans:
            spans.append(Span(between))
        spans += rich(part)
    return tuple(spans)


def plain(text: Rich) -> str:
    """The text as a string. Of a column vector, only the upper number is left."""
    return "".join(span.text for span in text)


def has_column(text: Rich) -> bool:
    """Whether the text holds a column vector."""
    return any(span.under is not None for span in text)


def is_tall(text: str | Rich) -> bool:
    """Whether the text has letters that need more room between lines than Latin ones."""
    return any(_TALL_SCRIPT.search(span.text) for span in rich(text))


@lru_cache(maxsize=512)
def reach(fonts: Fonts, text: str, size: float) -> tuple[float, float]:
    """How far the ink of a bold text lies above its baseline, and how far below."""
    above = below = 0
    for run in fonts.runs(printable(fonts, text), True, None):
        for glyph in fonts.glyphs(run):
            up, down = fonts.files[run.font].reach(glyph)
            above, below = max(above, up), max(below, down)
    return above * size * POINT / EM, below * size * POINT / EM


def as_printed(fonts: Fonts, text: Rich) -> Rich:
    """The text with stand-ins for what no font has. A line to write on is never bold."""
    spans = []
    for span in text:
        shown = printable(fonts, span.text)
        if shown == span.text:
            spans.append(span)
        else:
            parts = filter(None, re.split(f"({LINE})", shown))
            spans += [Span(part, span.bold and part != LINE) for part in parts]
    return tuple(spans)


def column_size(size: float) -> float:
    """The size of a column vector's numbers, in text of this size."""
    return max(_COLUMN_SCALE * size, SMALLEST)


@lru_cache(maxsize=4096)
def width(fonts: Fonts, text: str | Rich, size: float, bold: bool = False) -> float:
    """The width of the text on one line."""
    points = 0.0
    for span in as_printed(fonts, rich(text, bold)):
        if span.under is None:
            points += fonts.width(span.text, span.bold) * size
        else:
            wider = max(fonts.width(span.text, span.bold), fonts.width(span.under, span.bold))
            points += (wider + 2 * COLUMN_BRACKET) * column_size(size)
    return points * POINT


@lru_cache(maxsize=4096)
def typeset(
    fonts: Fonts, text: str | Rich, bold: bool, backward: bool | None
) -> tuple[bool, tuple[Span | tuple[GlyphRun, ...], ...]]:
    """Whether a line reads backward, and from the left its column vectors and the runs between.

    If `backward` is None, the first letter decides.
    """
    line = as_printed(fonts, rich(text, bold))
    if backward is None:
        backward = reads_backward(plain(line))
    parts: list[Span | tuple[GlyphRun, ...]] = []
    for piece in pieces(fonts, line, backward):
        if isinstance(piece, Span):
            parts.append(piece)
        elif parts and not isinstance(parts[-1], Span):
            parts[-1] = (*parts[-1], piece)
        else:
            parts.append((piece,))
    return backward, tuple(parts)


def pieces(fonts: Fonts, line: Rich, backward: bool) -> Iterator[GlyphRun | Span]:
    """A line from left to right: runs of glyphs, and the spans that are column vectors."""
    for start, span, is_backward in _spans_as_seen(line, backward):
        if span.under is not None:
            yield span
            continue
        for n, run in enumerate(fonts.runs(span.text, span.bold, is_backward)):
            yield run._replace(reading_order=(start, -n if is_backward else n))


def _spans_as_seen(line: Rich, backward: bool) -> Iterator[tuple[int, Span, bool]]:
    """The spans from left to right, cut where the direction changes.

    Each comes with the index in the line at which it starts, and whether it runs backward.
    """
    spans: list[tuple[int, Span]] = []
    text = ""
    for span in line:
        spans.append((len(text), span))
        # A column vector is one number, minus sign and all.
        text += span.text if span.under is None else "0" * len(span.text)
    if not backward and SIMPLE_TEXT.fullmatch(text):  # Nothing in it can run backward.
        yield from ((start, span, False) for start, span in spans)
        return
    for stretch in stretches(text, backward):
        for span_start, span in reversed(spans) if stretch.backward else spans:
            start = max(stretch.start, span_start)
            stop = min(stretch.stop, span_start + len(span.text))
            if start < stop:
                part = span.text[start - span_start : stop - span_start]
                yield start, span._replace(text=part), stretch.backward


@lru_cache(maxsize=512)
def wrap(fonts: Fonts, text: Rich, size: float, room: float) -> tuple[Rich, ...]:
    """Lines no wider than `room`.

    A word is broken only if it is wider than a whole line, and then at its hyphens if that will do.
    """
    space = fonts.width(" ") * size * POINT
    lines: list[list[Span]] = [[]]
    used = 0.0
    for word in _words(as_printed(fonts, text)):
        for n, part in enumerate(_parts_that_fit(fonts, word, size, room)):
            needed = width(fonts, part, size)
            gap = space if lines[-1] and n == 0 else 0
            if lines[-1] and used + gap + needed > room:
                lines.append([])
                used = gap = 0
            if gap:
                lines[-1].append(Span(" ", bold=lines[-1][-1].bold and part[0].bold))
            lines[-1] += part
            used += gap + needed
    return tuple(map(_merge_spans, lines))


@lru_cache(maxsize=4096)
def size_for_whole_words(fonts: Fonts, text: Rich, size: float, room: float) -> float:
    """The size, or as much less as lets `wrap` keep every word whole, but at least `SMALLEST`."""
    if width(fonts, text, size) <= room:
        return size
    parts = (part for word in _words(as_printed(fonts, text)) for part in _at_hyphens(word))
    widest = max((width(fonts, part, size) for part in parts), default=0)
    if widest <= room:
        return size
    return max(size * room / widest - 0.01, min(size, SMALLEST))


def _parts_that_fit(fonts: Fonts, word: Rich, size: float, room: float) -> Iterator[Rich]:
    """The word, or else its parts between hyphens, or else their letters."""
    if width(fonts, word, size) <= room:
        yield word
        return
    for part in _at_hyphens(word):
        if width(fonts, part, size) <= room:
            yield part
        else:
            yield from _letters(part)


def _at_hyphens(word: Rich) -> list[Rich]:
    """The word split after each hyphen that joins two parts of it."""
    parts: list[list[Span]] = [[]]
    for span in word:
        for n, text in enumerate(_AFTER_HYPHEN.split(span.text)):
            if n > 0:
                parts.append([])
            parts[-1].append(span._replace(text=text))
    return list(map(tuple, parts))


def _words(text: Rich) -> list[Rich]:
    """The text split at its spaces. A word may be made of several spans."""
    words: list[list[Span]] = [[]]
    for span in text:
        for n, part in enumerate(span.text.split(" ")):
            if n > 0:
                words.append([])
            if part:
                words[-1].append(Span(part, span.bold, span.under))
    return [tuple(word) for word in words if word]


def _letters(word: Rich) -> Iterator[Rich]:
    """The smallest parts into which a word may be broken: each letter with its marks."""
    for span in word:
        letter = ""
        for character in span.text:
            if letter and _may_break_between(letter[-1], character):
                yield (span._replace(text=letter),)
                letter = ""
            letter += character
        yield (span._replace(text=letter),)


def _may_break_between(before: str, after: str) -> bool:
    if unicodedata.combining(before) == _VIRAMA or before in _THAI_LEADING_VOWELS:
        return False
    is_mark_or_joiner = unicodedata.category(after) in ("Mn", "Mc", "Cf")
    return not is_mark_or_joiner and after not in _THAI_FOLLOWING_VOWELS


def _merge_spans(spans: list[Span]) -> Rich:
    """The spans, with neighbours of one weight made one. Column vectors stay apart."""
    merged: list[Span] = []
    for span in spans:
        last = merged[-1] if merged else None
        if last and last.under is None and span.under is None and last.bold == span.bold:
            merged[-1] = Span(last.text + span.text, span.bold)
        else:
            merged.append(span)
    return tuple(merged)
