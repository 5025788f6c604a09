"""`FontFile` in pure Python, for Windows on ARM, where HarfBuzz has no wheel.

It joins Arabic by Unicode's presentation forms, and centres marks. It cannot set Devanagari.
"""

import io
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import pairwise
from typing import Any

from fontTools import subset
from fontTools.pens.basePen import BasePen
from fontTools.ttLib import TTFont

from paperrace.render.direction import reads_backward
from paperrace.render.glyphs import REGULAR_AXES, TABLES, Glyph, Outline, Subset, check_licence

_MIRRORED = dict(zip("()[]{}<>«»", ")(][}{><»«", strict=True))
_SHAPES = ("<isolated>", "<initial>", "<final>", "<medial>")  # by its joins after and before
_TATWEEL = "\u0640"


class FontFile:
    def __init__(self, data: bytes) -> None:
        with _soundness():
            font = TTFont(io.BytesIO(data), fontNumber=0, recalcTimestamp=False)
            if "fvar" in font:
                from fontTools.varLib.instancer import instantiateVariableFont

                axes = {
                    a.axisTag: min(
                        max(REGULAR_AXES.get(a.axisTag, a.defaultValue), a.minValue), a.maxValue
                    )
                    for a in font["fvar"].axes
                }
                instantiateVariableFont(font, axes, inplace=True).save(saved := io.BytesIO())
                data = saved.getvalue()
            check_licence(font["OS/2"].fsType if "OS/2" in font else 0)
            self._data, self._font, self._shapes = data, font, font["glyf"]
            self._names, self._map = font.getGlyphOrder(), font.getBestCmap()
            head, self._unit = font["head"], 1000 / font["head"].unitsPerEm
            self.name = re.sub(r"[^\w-]", "", font["name"].getDebugName(6) or "Font", flags=re.A)
            self.box = self._scaled(head.xMin, head.yMin, head.xMax, head.yMax)
            self.ascent, self.descent = self._scaled(font["hhea"].ascent, font["hhea"].descent)
            self.empty = self.glyph(" ")

    def _scaled(self, *lengths: float) -> list[int]:
        return [round(length * self._unit) for length in lengths]

    def glyph(self, character: str) -> int:
        name = None if "\u0900" <= character <= "\u0dff" else self._map.get(ord(character))
        return int(self._font.getGlyphID(name)) if name else 0

    def advance(self, glyph: int) -> int:
        return self._scaled(self._font["hmtx"][self._names[glyph]][0])[0]

    def outline(self, glyph: int) -> Outline:
        shapes = self._font.getGlyphSet()
        shapes[self._names[glyph]].draw(pen := _Pen(shapes))
        return [(step, tuple(n * self._unit for n in at)) for step, at in pen.steps]

    def shaped(self, text: str, backward: bool | None) -> tuple[tuple[Glyph, ...], bool]:
        backward, groups = reads_backward(text) if backward is None else backward, []
        for start, letter, marks in _joined(text):
            letter = _MIRRORED.get(letter, letter) if backward else letter
            base = self.glyph(letter) or self.glyph(unicodedata.normalize("NFKC", letter)[0])
            base, width = (self.empty, 0) if _kind(letter) == "Cf" else (base, self.advance(base))
            left, _, right, top = self._box(base)
            groups.append(group := [Glyph(base, width, 0, 0, start)])
            for mark in filter(None, map(self.glyph, marks)):
                first, low, last, high = self._box(mark)
                lift = max(top + 50 - low, 0) if low > 0 else 0
                group.append(
                    Glyph(mark, 0, (left + right - first - last) // 2 - width, lift, start)
                )
                top = max(top, high + lift)
        return tuple(glyph for own in groups[:: -1 if backward else 1] for glyph in own), backward

    def _box(self, glyph: int) -> list[int]:
        shape = self._shapes[self._names[glyph]]
        return self._scaled(*(getattr(shape, own, 0) for own in ("xMin", "yMin", "xMax", "yMax")))

    def subset(self, glyphs: Iterable[int]) -> Subset:
        with _soundness():
            font = TTFont(io.BytesIO(self._data), fontNumber=0, recalcTimestamp=False)
            others = [tag for tag in font.keys()[1:] if tag not in TABLES]
            cutter = subset.Subsetter(subset.Options(drop_tables=others, notdef_outline=True))
            cutter.populate(gids=(wanted := set(glyphs)))
            cutter.subset(font)
            font.save(saved := io.BytesIO())
            return Subset(saved.getvalue(), {n: font.getGlyphID(self._names[n]) for n in wanted})


class _Pen(BasePen):  # type: ignore[misc]
    def __init__(self, shapes: Any) -> None:
        super().__init__(shapes)
        self.steps = Outline()
        self._moveTo = lambda end: self.steps.append(("M", end))
        self._lineTo = lambda end: self.steps.append(("L", end))
        self._qCurveToOne = lambda pull, end: self.steps.append(("Q", (*pull, *end)))


@contextmanager
def _soundness() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # A damaged font fails in many ways.
        raise ValueError("damaged") from error


def _kind(character: str) -> str:
    return unicodedata.category(character)


@cache
def _forms() -> dict[str, dict[str, str]]:
    """For each Arabic letter, and for lam with alef: its character in each shape."""
    forms = defaultdict[str, dict[str, str]](dict, {_TATWEEL: dict.fromkeys(_SHAPES, _TATWEEL)})
    for form in map(chr, (*range(0xFB50, 0xFBDD), *range(0xFBFC, 0xFC00), *range(0xFE80, 0xFEFD))):
        if parts := unicodedata.decomposition(form).split():
            forms["".join(chr(int(part, 16)) for part in parts[1:])][parts[0]] = form
    return dict(forms)


def _joined(text: str) -> Iterator[tuple[int, str, str]]:
    """Each letter in the shape that its neighbours give it, with its place and its marks."""
    forms, letters = _forms(), list[tuple[int, str, str]]()
    for n, character in enumerate(text):
        start, letter, marks = letters[-1] if letters else (0, "", "")
        if letter and _kind(character) == "Mn":
            letters[-1] = start, letter, marks + character
        elif letter and letter + character in forms:
            letters[-1] = start, letter + character, marks
        else:
            letters.append((n, character, ""))
    shapes = [{}, *(forms.get(letter, {}) for _, letter, _ in letters), {}]
    joins = ["<initial>" in one and "<final>" in other for one, other in pairwise(shapes)]
    for n, (start, letter, marks) in enumerate(letters):
        yield start, shapes[n + 1].get(_SHAPES[2 * joins[n] + joins[n + 1]], letter), marks
