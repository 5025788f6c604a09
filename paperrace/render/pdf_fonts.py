"""Fonts in a PDF, coded so that their text copies out.

Readers agree only on the plain case: one code for each character, side by side on the baseline in
the order in which they are seen. So a code stands for a character, a glyph and a width together.
A character without a glyph of its own gets a blank one, and a glyph that fits no character, such
as a raised vowel sign, is *loose*: it is drawn as a shape.

Lengths are in thousandths of the font size.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple

from paperrace.render.font_file import EM, Glyph
from paperrace.render.fonts import BOLD, Fonts, GlyphRun
from paperrace.render.marks import CAP_HEIGHT, decimal
from paperrace.render.pdf_file import (
    PdfFile,
    PdfObject,
    pdf_array,
    pdf_dictionary,
    pdf_name,
    pdf_stream,
    pdf_string,
)

_LONGEST_BLOCK = 100  # the most entries that a block of a CMap may have
_SYMBOLIC, _FORCE_BOLD = 1 << 2, 1 << 18  # flags of a font descriptor
_REGULAR_STEM, _BOLD_STEM = 87, 165  # the width of an upright stroke
_ANY_GLYPH_BOX = [-3 * EM, -3 * EM, 3 * EM, 3 * EM]
_PATH_OPERATORS = {"M": "m", "L": "l", "Q": "c"}  # by the step of an outline


class PlacedGlyph(NamedTuple):
    number: int
    x: int
    y: int = 0


class CodedString(NamedTuple):
    x: int
    codes: str  # four hexadecimal digits each


class _CharacterCell(NamedTuple):
    """A character on the baseline, and the glyph that stands for it there."""

    character: str
    glyph: int
    x: int


def place_glyphs(glyphs: Iterable[Glyph], x: int = 0) -> list[PlacedGlyph]:
    """The glyphs side by side, from x on."""
    placed = []
    for glyph in glyphs:
        placed.append(PlacedGlyph(glyph.number, x + glyph.x_offset, glyph.y_offset))
        x += glyph.advance
    return placed


class EmbeddedFont:
    """One font in one document, where codes are given out as they come up."""

    def __init__(self, fonts: Fonts, name: str) -> None:
        self._fonts = fonts
        self._name = name
        self._file = fonts.files[name]
        self._codes: dict[tuple[str, int, int], str] = {}  # by character, glyph and width
        self._simple_code = cache(self._find_simple_code)
        self.forms: dict[str, PdfObject] = {}  # the shapes of loose glyphs, by name

    def encode(self, run: GlyphRun) -> tuple[list[CodedString], list[PlacedGlyph]]:
        """A run's strings of codes, in reading order, and its loose glyphs."""
        if not run.text:
            return [], []
        if not run.glyphs:  # It needed no shaping, so each character stands alone.
            return [CodedString(0, "".join(map(self._simple_code, run.text)))], []
        cells, loose = self._pair_with_glyphs(run)
        right_edges = [cell.x for cell in cells[1:]]
        right_edges.append(sum(glyph.advance for glyph in run.glyphs))
        codes = [
            self._code(cell.character, cell.glyph, right - cell.x)
            for cell, right in zip(cells, right_edges, strict=True)
        ]
        # pypdf turns a string round only from its first letter on, so signs left of that go alone.
        alone = _count_leading_signs(cells) if run.backward else 0
        strings = [CodedString(cells[alone].x, "".join(codes[alone:]))]
        strings += [CodedString(cells[n].x, codes[n]) for n in reversed(range(alone))]
        return strings, loose

    def _pair_with_glyphs(self, run: GlyphRun) -> tuple[list[_CharacterCell], list[PlacedGlyph]]:
        """A cell for each character of a shaped run, from left to right, and the loose glyphs."""
        starts = sorted({glyph.cluster for glyph in run.glyphs})
        stops = dict(pairwise([*starts, len(run.text)]))
        cells: list[_CharacterCell] = []
        loose: list[PlacedGlyph] = []
        left = 0
        for start, group in groupby(run.glyphs, key=lambda glyph: glyph.cluster):
            cluster = list(group)
            right = left + sum(glyph.advance for glyph in cluster)
            characters = run.text[start : stops[start]]
            if run.backward:
                characters = characters[::-1]
            on_baseline: list[PlacedGlyph] = []
            for glyph, placed in zip(cluster, place_glyphs(cluster, left), strict=True):
                if glyph.advance and placed.y == 0 and len(on_baseline) < len(characters):
                    on_baseline.append(placed)
                else:
                    loose.append(placed)
            if not on_baseline:
                on_baseline.append(PlacedGlyph(self._file.blank_glyph, left))
            # The characters that are left over share the width of the last glyph.
            last_x = on_baseline[-1].x
            sharers = len(characters) - len(on_baseline) + 1
            for n in range(1, sharers):
                x = last_x + (right - last_x) * n // sharers
                on_baseline.append(PlacedGlyph(self._file.blank_glyph, x))
            for character, placed in zip(characters, on_baseline, strict=True):
                cells.append(_CharacterCell(character, placed.number, placed.x))
            left = right
        return cells, loose

    def _code(self, character: str, glyph: int, width: int) -> str:
        return self._codes.setdefault((character, glyph, width), f"{len(self._codes) + 1:04x}")

    def _find_simple_code(self, character: str) -> str:
        glyph = self._file.glyph_number(character)
        return self._code(character, glyph, self._file.advance(glyph))

    def form_name(self, glyph: int) -> str:
        """The name under which the document holds a glyph as a shape."""
        name = f"{self._name[0]}{glyph}"
        if name not in self.forms:
            self.forms[name] = pdf_stream(
                self._draw_glyph(glyph).encode(),
                Subtype=pdf_name("Form"),
                BBox=pdf_array(_ANY_GLYPH_BOX),
            )
        return name

    def _draw_glyph(self, glyph: int) -> str:
        operators = []
        start = 0j
        for step, coordinates in self._fonts.outline(self._name, glyph):
            end = complex(*coordinates[-2:])
            points = [end]
            if step == "Q":  # PDF has only cubic curves, and this is the same curve as one.
                control = complex(*coordinates[:2])
                points = [(start + 2 * control) / 3, (end + 2 * control) / 3, end]
            operators += [f"{decimal(point.real)} {decimal(point.imag)}" for point in points]
            operators.append(_PATH_OPERATORS[step])
            start = end
        if operators:
            operators.append("f")
        return " ".join(operators)

    def embed(self, pdf: PdfFile) -> PdfObject:
        """Add the font to the file, cut down to the glyphs in use, and return the reference."""
        pdf.add_to_identity(repr(self._codes).encode())
        glyphs = [glyph for _, glyph, _ in self._codes]
        widths = [width for _, _, width in self._codes]
        try:
            subset = self._file.subset(glyphs)
        except ValueError:
            raise self._fonts.unusable_error() from None
        glyph_by_code = [0, *(subset.new_numbers.get(glyph, 0) for glyph in glyphs)]
        glyph_map = b"".join(glyph.to_bytes(2) for glyph in glyph_by_code)
        # The name of a subset begins with six capitals of one's own choice.
        name = pdf_name(f"AAAAA{self._name[0].upper()}+{self._file.name}")
        glyph_font = pdf_dictionary(
            Type=pdf_name("Font"),
            BaseFont=name,
            Subtype=pdf_name("CIDFontType2"),
            CIDSystemInfo=pdf_dictionary(
                Registry=pdf_string("Adobe"), Ordering=pdf_string("Identity"), Supplement=0
            ),
            FontDescriptor=pdf.reference(self._descriptor(pdf, name, subset.data)),
            CIDToGIDMap=pdf.reference(pdf_stream(glyph_map)),
            W=pdf_array([1, pdf_array(widths)]),  # from code 1 on
        )
        font = pdf_dictionary(
            Type=pdf_name("Font"),
            BaseFont=name,
            Subtype=pdf_name("Type0"),
            Encoding=pdf_name("Identity-H"),
            DescendantFonts=pdf_array([pdf.reference(glyph_font)]),
            ToUnicode=pdf.reference(pdf_stream(self._character_map().encode())),
        )
        return pdf.reference(font)

    def _descriptor(self, pdf: PdfFile, name: PdfObject, data: bytes) -> PdfObject:
        """The font's measures and its file."""
        bold = self._name == BOLD
        return pdf_dictionary(
            Type=pdf_name("FontDescriptor"),
            FontName=name,
            FontFile2=pdf.reference(pdf_stream(data, Length1=len(data))),
            FontBBox=pdf_array(self._file.box),
            Ascent=self._file.ascent,
            Descent=self._file.descent,
            CapHeight=round(EM * CAP_HEIGHT),
            ItalicAngle=0,
            StemV=_BOLD_STEM if bold else _REGULAR_STEM,
            Flags=(_SYMBOLIC | _FORCE_BOLD) if bold else _SYMBOLIC,
        )

    def _character_map(self) -> str:
        """The CMap that tells a reader which character each code copies out as."""
        entries = [
            f"<{code}> <{character.encode('utf-16-be', 'replace').hex()}>"
            for (character, _, _), code in self._codes.items()
        ]
        lines = [
            "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
            "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
            "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
            "1 begincodespacerange\n<0000> <ffff>\nendcodespacerange",
        ]
        for first in range(0, len(entries), _LONGEST_BLOCK):
            block = entries[first : first + _LONGEST_BLOCK]
            lines += [f"{len(block)} beginbfchar", *block, "endbfchar"]
        lines.append("endcmap CMapName currentdict /CMap defineresource pop end end")
        return "\n".join(lines)


def _count_leading_signs(cells: Sequence[_CharacterCell]) -> int:
    """How many cells come before the first letter, or before the last cell if none is a letter."""
    for n, cell in enumerate(cells):
        if cell.character.isalpha():
            return n
    return len(cells) - 1
