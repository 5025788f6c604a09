"""Text with bold parts and column vectors, and its breaking into lines."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from paperrace.render import direction
from paperrace.render.fonts import PLAIN, Fonts, Run
from paperrace.render.marks import POINT

BODY, SMALLEST = 9.0, 6.5
COLUMN_BRACKET = 0.42  # in font sizes
_ARABIC = "".join(map(chr, range(0x621, 0x660)))  # letters and vowel signs


class Span(NamedTuple):
    """With `under`, this is a column vector, and `text` is its upper number."""

    text: str
    bold: bool = False
    under: str | None = None


Rich = tuple[Span, ...]


def rich(text: str | Rich, bold: bool = False) -> Rich:
    """A string is taken as it stands, so that no text of a user's is ever markup."""
    spans = (Span(text),) if isinstance(text, str) else text
    return tuple(span._replace(bold=True) for span in spans) if bold else spans


def marked(text: str) -> Rich:
    """Text in which a pair of `**` marks a bold part."""
    parts = re.split(r"\*\*(?=\S)(.{1,500}?)(?<=\S)\*\*", text)
    # Arabic letters join only within one font, so a word is bold as a whole.
    for n in range(1, len(parts), 2):
        before, after = parts[n - 1].rstrip(_ARABIC), parts[n + 1].lstrip(_ARABIC)
        word = parts[n - 1].removeprefix(before) + parts[n] + parts[n + 1].removesuffix(after)
        parts[n - 1 : n + 2] = before, word, after
    return tuple(Span(part, n % 2 == 1) for n, part in enumerate(parts) if part)


def joined(parts: Iterable[str | Rich], between: str) -> Rich:
    return tuple(span for part in parts if part for span in (Span(between), *rich(part)))[1:]


def plain(text: Rich) -> str:
    return "".join(span.text for span in text)


def has_column(text: Rich) -> bool:
    return any(span.under is not None for span in text)


def column_size(size: float) -> float:
    return max(0.8 * size, SMALLEST)


@lru_cache(maxsize=4096)
def width(fonts: Fonts, text: str | Rich, size: float, bold: bool = False) -> float:
    total = 0.0
    for top, heavy, under in rich(text, bold):
        if under is None:
            total += fonts.width(top, heavy) * size
        else:
            numbers = max(fonts.width(top, heavy), fonts.width(under, heavy))
            total += (numbers + 2 * COLUMN_BRACKET) * column_size(size)
    return total * POINT


@lru_cache(maxsize=4096)
def typeset(
    fonts: Fonts, text: str | Rich, bold: bool, backward: bool | None
) -> tuple[bool, tuple[Span | tuple[Run, ...], ...]]:
    """Whether a line reads backward, and from the left its column vectors and the runs between."""
    line, parts = rich(text, bold), list[Span | tuple[Run, ...]]()
    if backward is None:
        backward = direction.reads_backward(plain(line))
    for piece in pieces(fonts, line, backward):
        if isinstance(piece, Span):
            parts.append(piece)
        elif parts and not isinstance(last := parts[-1], Span):
            parts[-1] = (*last, piece)
        else:
            parts.append((piece,))
    return backward, tuple(parts)


def pieces(fonts: Fonts, line: Rich, backward: bool) -> Iterator[Run | Span]:
    """A line from left to right: runs of glyphs, and the spans that are column vectors."""
    if backward or not PLAIN.fullmatch(plain(line)):
        # A column vector is one number, minus sign and all.
        text = "".join(top if under is None else "0" * len(top) for top, _, under in line)
        levels = iter(direction.levels(text, backward))
        parts = [
            (level, span._replace(text="".join(c for c, _ in group)))
            for span in line
            for level, group in groupby(zip(span.text, levels, strict=False), key=lambda p: p[1])
        ]
    else:
        parts = [(0, span) for span in line]
    numbered = [(level, (n, span)) for n, (level, span) in enumerate(parts)]
    for level, (n, span) in direction.seen_order(numbered) if len(parts) > 1 else numbered:
        if span.under is not None:
            yield span
            continue
        for k, run in enumerate(fonts.runs(span.text, span.bold, level == 1)):
            yield run._replace(turn=(n, -k if level == 1 else k))


@lru_cache(maxsize=512)
def wrap(fonts: Fonts, text: Rich, size: float, room: float) -> tuple[Rich, ...]:
    """Lines no wider than `room`. A word is broken only if it is wider than a whole line."""
    lines: list[list[Span]] = [[]]
    used, space = 0.0, fonts.width(" ") * size * POINT
    for word in _words(text):
        parts = [word] if width(fonts, word, size) <= room else list(_letters(word))
        for n, part in enumerate(parts):
            needed = width(fonts, part, size)
            gap = space if lines[-1] and n == 0 else 0
            if lines[-1] and used + gap + needed > room:
                lines.append([])
                used = gap = 0
            if gap:
                lines[-1].append(Span(" ", lines[-1][-1].bold and part[0].bold))
            lines[-1] += part
            used += gap + needed
    return tuple(map(_merged, lines))


def _words(text: Rich) -> list[Rich]:
    words: list[list[Span]] = [[]]
    for span in text:
        for n, part in enumerate(span.text.split(" ")):
            if n:
                words.append([])
            if part:
                words[-1].append(Span(part, span.bold, span.under))
    return [tuple(word) for word in words if word]


def _letters(word: Rich) -> Iterator[Rich]:
    """Each letter with its marks. A virama or a leading Thai vowel holds on to the next."""
    for span in word:
        letter = ""
        for c in span.text:
            holds_on = letter and (
                unicodedata.combining(letter[-1]) == 9 or "เ" <= letter[-1] <= "ไ"
            )
            if letter and not (
                holds_on or unicodedata.category(c) in ("Mn", "Mc", "Cf") or c in "ะาำ"
            ):
                yield (span._replace(text=letter),)
                letter = ""
            letter += c
        yield (span._replace(text=letter),)


def _merged(spans: list[Span]) -> Rich:
    merged: list[Span] = []
    for span in spans:
        if merged and span.under is merged[-1].under is None and span.bold == merged[-1].bold:
            merged[-1] = Span(merged[-1].text + span.text, span.bold)
        else:
            merged.append(span)
    return tuple(merged)
