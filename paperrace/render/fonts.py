"""The fonts, and text as runs of glyphs: measured, shaped and in the order in which it is seen."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

import pymupdf_fonts

from paperrace.errors import PaperraceError
from paperrace.file import File
from paperrace.render.glyphs import Glyph

if TYPE_CHECKING or find_spec("uharfbuzz"):
    from paperrace.render.font_file import FontFile
else:
    from paperrace.render.pure_font_file import FontFile

REGULAR, BOLD, EXTRA = "regular", "bold", "extra"
# Latin, Greek, Cyrillic, punctuation and signs, each of which is one glyph whatever its neighbours.
PLAIN = re.compile(
    "[ -\u02ff\u0370-\u0482\u048a-\u052f\u1e00-\u1fff\u2010-\u2029\u2030-\u20cf\u2100-\u25ff]*"
)


class Run(NamedTuple):
    """Text in one font and direction. `glyphs` is empty where the text needs no shaping."""

    font: str
    text: str
    width: float  # in font sizes
    glyphs: tuple[Glyph, ...] = ()
    backward: bool = False
    turn: tuple[int, ...] = ()  # Sorted by this, the runs of a line are in reading order.


@cache
def built_in(name: str) -> bytes:
    data: bytes = pymupdf_fonts.myfont("figbo" if name == BOLD else "figo")
    return data


class Fonts:
    """FiraGO, and perhaps a user's font for what that lacks."""

    def __init__(self, extra: File | None = None) -> None:
        self.extra = extra
        self.files = {name: FontFile(built_in(name)) for name in (REGULAR, BOLD)}
        if extra is not None:
            try:
                self.files[EXTRA] = FontFile(extra.data)
                self.files[EXTRA].subset([1])  # now, so that a bad font is refused before any work
            except ValueError:
                raise self.unusable() from None
        self._advance = cache(self._advance_of)
        self.outline = cache(lambda name, glyph: self.files[name].outline(glyph))
        self.runs = lru_cache(maxsize=4096)(self._runs)

    def missing(self, text: str) -> str:
        """The characters of a text that no font has."""
        return "".join(
            dict.fromkeys(
                c
                for c in text
                if not _invisible(c) and all(self._advance(name, c) is None for name in self.files)
            )
        )

    def width(self, text: str, bold: bool = False) -> float:
        return sum(run.width for run in self.runs(text, bold, None))

    def glyphs(self, run: Run) -> Sequence[Glyph]:
        file = self.files[run.font]
        numbers = enumerate(map(file.glyph, run.text))
        return run.glyphs or [Glyph(n, file.advance(n), 0, 0, k) for k, n in numbers]

    def unusable(self) -> PaperraceError:
        return PaperraceError.of("print.font", option="font", file=self.extra and self.extra.name)

    def _advance_of(self, name: str, character: str) -> int | None:
        glyph = self.files[name].glyph(character)
        return self.files[name].advance(glyph) if glyph else None

    def _runs(self, text: str, bold: bool, backward: bool | None) -> tuple[Run, ...]:
        """Text of one direction, from left to right. With None, each script takes its own."""
        usual = BOLD if bold else REGULAR
        if not backward and PLAIN.fullmatch(text):
            advances = [self._advance(usual, c) for c in text]
            if None not in advances:
                return (Run(usual, text, sum(filter(None, advances)) / 1000),)
        kinds, kind = [], (usual, "")
        for c in text:
            if not (unicodedata.category(c).startswith("M") or _invisible(c)):
                lacking = EXTRA in self.files and self._advance(usual, c) is None
                font = EXTRA if lacking and self._advance(EXTRA, c) is not None else usual
                # The first word of a letter's name is its script, and each script shapes alone.
                kind = (font, unicodedata.name(c, "").partition(" ")[0] if c.isalpha() else kind[1])
            kinds.append(kind)
        runs = [
            self._shaped(font, "".join(c for _, c in group), backward)
            for (font, _), group in groupby(zip(kinds, text, strict=True), key=lambda pair: pair[0])
        ]
        return tuple(reversed(runs) if backward else runs)

    def _shaped(self, name: str, text: str, backward: bool | None) -> Run:
        glyphs, backward = self.files[name].shaped(text, backward)
        return Run(name, text, sum(glyph.advance for glyph in glyphs) / 1000, glyphs, backward)


@lru_cache(maxsize=4)
def fonts_with(extra: File | None) -> Fonts:
    return Fonts(extra)


def _invisible(character: str) -> bool:
    return unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f"
