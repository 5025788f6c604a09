"""The fonts, and text as runs of glyphs: measured, shaped and in the order in which it is seen."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import pymupdf_fonts

from paperrace.errors import PaperraceError
from paperrace.file import File
from paperrace.render.font_file import EM, FontFile, Glyph, GlyphOutline

REGULAR, BOLD, EXTRA = "regular", "bold", "extra"
# Latin, Greek, Cyrillic, punctuation and signs, each of which is one glyph whatever its neighbours.
SIMPLE_TEXT = re.compile(
    "[ -\u02ff\u0370-\u0482\u048a-\u052f\u1e00-\u1fff\u2010-\u2029\u2030-\u20cf\u2100-\u25ff]*"
)


class GlyphRun(NamedTuple):
    """Text in one font and direction. `glyphs` is empty where the text needs no shaping."""

    font: str
    text: str
    width: float  # in font sizes
    glyphs: tuple[Glyph, ...] = ()
    backward: bool = False
    reading_order: tuple[int, ...] = ()  # the key by which the runs of a line sort as they are read


@cache
def built_in(name: str) -> bytes:
    """The file of FiraGO, in bold or regular."""
    data: bytes = pymupdf_fonts.myfont("figbo" if name == BOLD else "figo")
    return data


class Fonts:
    """FiraGO, and perhaps a user's font for what that lacks."""

    def __init__(self, extra: File | None = None) -> None:
        self.extra = extra
        self.files = {font: FontFile(built_in(font)) for font in (REGULAR, BOLD)}
        if extra is not None:
            try:
                self.files[EXTRA] = FontFile(extra.data)
                self.files[EXTRA].subset([1])  # now, so that a bad font is refused before any work
            except ValueError:
                raise self.unusable_error() from None
        self._advance = cache(self._find_advance)
        self.outline = cache(self._find_outline)
        self.runs = lru_cache(maxsize=4096)(self._find_runs)

    def missing(self, text: str) -> str:
        """The characters of a text that no font has, each once."""
        return "".join(
            character
            for character in dict.fromkeys(text)
            if not _is_invisible(character)
            and not any(self._has(font, character) for font in self.files)
        )

    def width(self, text: str, bold: bool = False) -> float:
        """The width of a text, in font sizes."""
        return sum(run.width for run in self.runs(text, bold, None))

    def glyphs(self, run: GlyphRun) -> Sequence[Glyph]:
        """A run's glyphs from left to right, whether or not it needed shaping."""
        if run.glyphs:
            return run.glyphs
        file = self.files[run.font]
        return [
            Glyph(number, file.advance(number), cluster=index)
            for index, number in enumerate(map(file.glyph_number, run.text))
        ]

    def unusable_error(self) -> PaperraceError:
        """The error that refuses the user's font."""
        name = self.extra.name if self.extra else None
        return PaperraceError.of("print.font", option="font", file=name)

    def _has(self, font: str, character: str) -> bool:
        return self._advance(font, character) is not None

    def _find_advance(self, font: str, character: str) -> int | None:
        """A character's width, or None if the font lacks it."""
        glyph = self.files[font].glyph_number(character)
        return self.files[font].advance(glyph) if glyph else None

    def _find_outline(self, font: str, glyph: int) -> GlyphOutline:
        return self.files[font].outline(glyph)

    def _find_runs(self, text: str, bold: bool, backward: bool | None) -> tuple[GlyphRun, ...]:
        """The runs of a text of one direction, from left to right.

        If `backward` is None, each script takes its own direction.
        """
        usual_font = BOLD if bold else REGULAR
        if not backward and SIMPLE_TEXT.fullmatch(text):
            advances = [self._advance(usual_font, character) for character in text]
            if None not in advances:
                return (GlyphRun(usual_font, text, sum(filter(None, advances)) / EM),)
        runs = []
        for (font, _), group in groupby(self._classify(text, usual_font), key=itemgetter(0, 1)):
            letters = "".join(character for _, _, character in group)
            glyphs, is_backward = self.files[font].shape(letters, backward)
            width = sum(glyph.advance for glyph in glyphs) / EM
            runs.append(GlyphRun(font, letters, width, glyphs, is_backward))
        if backward:
            runs.reverse()
        return tuple(runs)

    def _classify(self, text: str, usual_font: str) -> Iterator[tuple[str, str, str]]:
        """The font and the script of each character, and the character. Each script shapes alone.

        A mark goes with the character before it, and a sign or a digit keeps the script before it.
        """
        font, script = usual_font, ""
        for character in text:
            is_mark = unicodedata.category(character).startswith("M")
            if not is_mark and not _is_invisible(character):
                font = self._font_for(character, usual_font)
                if character.isalpha():  # The first word of a letter's name is its script.
                    script = unicodedata.name(character, "").partition(" ")[0]
            yield font, script, character

    def _font_for(self, character: str, usual_font: str) -> str:
        if EXTRA not in self.files or self._has(usual_font, character):
            return usual_font
        return EXTRA if self._has(EXTRA, character) else usual_font


@lru_cache(maxsize=4)
def fonts_with(extra: File | None) -> Fonts:
    """The fonts with a user's own, if there is one. They are kept, and so are their caches."""
    return Fonts(extra)


def _is_invisible(character: str) -> bool:
    is_variation_selector = "\ufe00" <= character <= "\ufe0f"
    return is_variation_selector or unicodedata.category(character) == "Cf"
