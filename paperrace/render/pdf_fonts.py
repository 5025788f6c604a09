"""Fonts in a PDF, coded so that their text copies out.

Readers agree only on the plain case: one code for each character, side by side on the baseline in
the order in which they are seen. So a code stands for a character, a glyph and a width together.
A character without a glyph of its own gets an empty one, and a glyph that fits no character, such
as a raised vowel sign, is drawn as a shape.
"""

import zlib
from collections.abc import Iterable
from functools import cache
from itertools import groupby, pairwise
from typing import Any

from reportlab.pdfbase import pdfdoc

from paperrace.render.fonts import BOLD, Fonts, Run
from paperrace.render.glyphs import Glyph
from paperrace.render.marks import CAP_HEIGHT, number

LONGEST_BLOCK = 100  # the most entries that a block of a CMap may have
SYMBOLIC, FORCE_BOLD = 1 << 2, 1 << 18  # flags of a font descriptor

Loose = list[tuple[int, int, int]]  # glyphs, each with its x and y in thousandths of the font size


def stream(data: bytes, **entries: Any) -> Any:
    entries["Filter"] = pdfdoc.PDFName("FlateDecode")
    return pdfdoc.PDFStream(pdfdoc.PDFDictionary(entries), zlib.compress(data))


def placed(glyphs: Iterable[Glyph], x: int = 0) -> Loose:
    found = []
    for glyph in glyphs:
        found.append((glyph.number, x + glyph.across, glyph.up))
        x += glyph.advance
    return found


class Embedded:
    """One font in one document, where codes are given out as they come up."""

    def __init__(self, fonts: Fonts, name: str) -> None:
        self._fonts, self._name = fonts, name
        self._file = fonts.files[name]
        self._codes: dict[tuple[str, int, int], str] = {}
        self._plain = cache(self._plain_code)
        self.forms: dict[str, Any] = {}

    def shown(self, run: Run) -> tuple[list[tuple[int, str]], Loose]:
        """A run's strings of codes in reading order, each with its x; and the glyphs with none."""
        if not run.glyphs:  # It needed no shaping, so each character stands alone.
            return [(0, "".join(map(self._plain, run.text)))] * bool(run.text), []
        glyphs = run.glyphs
        ends = dict(pairwise([*sorted({glyph.cluster for glyph in glyphs}), len(run.text)]))
        cells: list[tuple[str, int, int]] = []  # character, glyph and x
        loose, x = Loose(), 0
        for first, group in groupby(glyphs, key=lambda glyph: glyph.cluster):
            own = list(group)
            letters = run.text[first : ends[first]][:: -1 if run.backward else 1]
            level: list[tuple[int, int]] = []
            for glyph, (index, left, up) in zip(own, placed(own, x), strict=True):
                if glyph.advance and not up and len(level) < len(letters):
                    level.append((index, left))
                else:
                    loose.append((index, left, up))
            level = level or [(self._file.empty, x)]
            x += sum(glyph.advance for glyph in own)
            # The characters that are left over share the width of the last glyph.
            left, shares = level[-1][1], len(letters) - len(level) + 1
            level += ((self._file.empty, left + (x - left) * n // shares) for n in range(1, shares))
            cells += ((letter, *cell) for letter, cell in zip(letters, level, strict=True))
        codes = [
            self._code(letter, index, right - left)
            for (letter, index, left), (_, _, right) in pairwise([*cells, ("", 0, x)])
        ]
        # pypdf turns a string round only from its first letter on, so signs left of that go alone.
        signs = next((n for n, cell in enumerate(cells) if cell[0].isalpha()), len(cells) - 1)
        cuts = [*range(signs + 1 if run.backward else 1), len(cells)] if cells else []
        return [(cells[a][2], "".join(codes[a:b])) for a, b in pairwise(cuts)][::-1], loose

    def _code(self, letter: str, glyph: int, width: int) -> str:
        return self._codes.setdefault((letter, glyph, width), f"{len(self._codes) + 1:04x}")

    def _plain_code(self, letter: str) -> str:
        (glyph,) = self._fonts.glyphs(Run(self._name, letter, 0))
        return self._code(letter, glyph.number, glyph.advance)

    def form(self, glyph: int) -> str:
        """The name of a glyph as a shape."""
        if (name := f"{self._name[0]}{glyph}") not in self.forms:
            steps, last = [], 0j
            for step, at in self._fonts.outline(self._name, glyph):
                *pull, end = map(complex, at[::2], at[1::2])
                points = [(p + 2 * q) / 3 for q in pull for p in (last, end)] + [end]
                steps += [f"{number(p.real)} {number(p.imag)}" for p in points]
                steps.append({"M": "m", "L": "l", "Q": "c"}[step])
                last = end
            self.forms[name] = stream(
                " ".join([*steps, "f"] if steps else []).encode(),
                Subtype=pdfdoc.PDFName("Form"),
                BBox=pdfdoc.PDFArray([-3000, -3000, 3000, 3000]),
            )
        return name

    def embed(self, pdf: Any) -> Any:
        """Add the font to reportlab's document, and return the reference."""
        pdf.signature.update(repr(self._codes).encode())
        file = self._file
        try:
            data, numbers = file.subset(glyph for _, glyph, _ in self._codes)
        except ValueError:
            raise self._fonts.unusable() from None
        glyphs = b"\0\0" + b"".join(numbers.get(n, 0).to_bytes(2) for _, n, _ in self._codes)
        name = f"AAAAA{self._name[0].upper()}+{file.name}"
        descriptor = {
            "Type": pdfdoc.PDFName("FontDescriptor"),
            "FontName": pdfdoc.PDFName(name),
            "FontFile2": pdf.Reference(stream(data, Length1=len(data))),
            "FontBBox": pdfdoc.PDFArray(file.box),
            "Ascent": file.ascent,
            "Descent": file.descent,
            "CapHeight": round(1000 * CAP_HEIGHT),
            "ItalicAngle": 0,
            "StemV": 165 if self._name == BOLD else 87,
            "Flags": SYMBOLIC | FORCE_BOLD * (self._name == BOLD),
        }
        system = {"Registry": pdfdoc.PDFString("Adobe"), "Ordering": pdfdoc.PDFString("Identity")}
        font = {"Type": pdfdoc.PDFName("Font"), "BaseFont": pdfdoc.PDFName(name)}
        inner = font | {
            "Subtype": pdfdoc.PDFName("CIDFontType2"),
            "CIDSystemInfo": pdfdoc.PDFDictionary({**system, "Supplement": 0}),
            "FontDescriptor": pdf.Reference(pdfdoc.PDFDictionary(descriptor)),
            "CIDToGIDMap": pdf.Reference(stream(glyphs)),
            "W": pdfdoc.PDFArray([1, pdfdoc.PDFArray([width for _, _, width in self._codes])]),
        }
        outer = font | {
            "Subtype": pdfdoc.PDFName("Type0"),
            "Encoding": pdfdoc.PDFName("Identity-H"),
            "DescendantFonts": pdfdoc.PDFArray([pdf.Reference(pdfdoc.PDFDictionary(inner))]),
            "ToUnicode": pdf.Reference(stream(self._to_unicode().encode())),
        }
        return pdf.Reference(pdfdoc.PDFDictionary(outer))

    def _to_unicode(self) -> str:
        entries = [
            f"<{code}> <{letter.encode('utf-16-be', 'replace').hex()}>"
            for (letter, _, _), code in self._codes.items()
        ]
        lines = [
            "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
            "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
            "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
            "1 begincodespacerange\n<0000> <ffff>\nendcodespacerange",
        ]
        for first in range(0, len(entries), LONGEST_BLOCK):
            block = entries[first : first + LONGEST_BLOCK]
            lines += f"{len(block)} beginbfchar", *block, "endbfchar"
        return "\n".join([*lines, "endcmap CMapName currentdict /CMap defineresource pop end end"])
