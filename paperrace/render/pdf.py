"""Pages as a PDF, with embedded fonts, bookmarks and attachments.

This is the one module that uses private names of reportlab, which is why setup.cfg caps its
version: the canvas has no calls for attachments or shaped glyphs, and holds every page
uncompressed until the end.
"""

import io
import zlib
from collections.abc import Iterable, Sequence
from copy import copy
from functools import lru_cache
from itertools import groupby
from typing import Any

from reportlab.pdfbase import pdfdoc
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from paperrace.paper import Paper
from paperrace.render.fonts import EXTRA, Fonts, Run
from paperrace.render.marks import (
    POINT,
    Clip,
    Colour,
    Fill,
    Mark,
    Path,
    Shape,
    Stroke,
    Text,
    number,
)
from paperrace.version import VERSION

_PRIVATE_USE = 0xE000

# Shapes as operators. Text has to wait for its document, which numbers the glyphs.
Encoded = list[str | Text]


def encoded(marks: Iterable[Mark]) -> Encoded:
    """The part of the writing that a worker can do."""
    return [mark if isinstance(mark, Text) else _shape(mark) for mark in marks]


def _shape(shape: Shape) -> str:
    match shape:
        case Stroke(paths, width, colour, dash, closed, round_ends):
            pen = f"{number(width)} w {_colour(colour).upper()} {int(round_ends)} J"
            pattern = " ".join(f"{length:.5g}" for length in dash)
            return f"{pen} [{pattern}] 0 d\n{_traced(paths, closed)} S"
        case Fill(rings, colour):
            return f"{_colour(colour)}\n{_traced(rings, True)} f*"
        case Clip(rings, shapes):
            return "\n".join((f"q {_traced(rings, True)} W* n", *map(_shape, shapes), "Q"))


def _colour(colour: Colour) -> str:
    return " ".join([*map(number, colour), "g" if len(colour) == 1 else "rg"])


def _traced(paths: Sequence[Path], closed: bool) -> str:
    traces = []
    for path in paths:
        first, *rest = (f"{number(p.real)} {number(p.imag)}" for p in path)
        traces.append(f"{first} m {' l '.join(rest)} l{' h' * closed}")
    return "\n".join(traces)


class _Canvas(Canvas):
    def _make_preamble(self) -> None:
        self._preamble = ""  # The usual one names Helvetica, which is never embedded.


@lru_cache(maxsize=6)
def _parsed(fonts: Fonts, name: str) -> Any:
    try:
        font = TTFont(name, io.BytesIO(fonts.data[name]), asciiReadable=False)
        if name == EXTRA:
            font.face.makeSubset([ord("a")])
    except Exception:  # A damaged font fails in many ways.
        raise fonts.unusable() from None
    return font


class _Embedded:
    """One font in one document, where shaped glyphs get character codes as they come up."""

    def __init__(self, fonts: Fonts, name: str) -> None:
        self.font = copy(_parsed(fonts, name))
        self.face = self.font.face = copy(self.font.face)
        self.face.charToGlyph = dict(self.face.charToGlyph)
        self.face.charWidths = dict(self.face.charWidths)
        self.codes: dict[int, int] = {}

    def code(self, glyph: int) -> int:
        if glyph not in self.codes:
            own = (
                c
                for c in self.face.glyphToChar.get(glyph, ())
                if c < _PRIVATE_USE or 0xF900 <= c < 0xFFFE
            )
            code = self.codes[glyph] = next(own, _PRIVATE_USE + len(self.codes))
            self.face.charToGlyph[code] = glyph
            self.face.charWidths[code] = self.face.hmetrics[glyph][0] * 1000 / self.face.unitsPerEm
        return self.codes[glyph]


class Pdf:
    def __init__(self, paper: Paper, fonts: Fonts, lang: str, title: str) -> None:
        self._fonts = fonts
        if EXTRA in fonts.data:
            _parsed(fonts, EXTRA)  # now, so that a bad font is refused before any work
        self._height = paper.height
        size = (paper.width / POINT, self._height / POINT)
        self._canvas = _Canvas(
            io.BytesIO(),
            size,
            invariant=True,
            pageCompression=1,
            pdfVersion=(1, 6),
            lang=lang,
        )
        self._canvas.setTitle(title)
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setCreator(f"paperrace {VERSION}")
        self._canvas.setViewerPreference("PrintScaling", "None")
        self._pdf: Any = self._canvas._doc  # type: ignore[attr-defined]
        self._embedded: dict[str, _Embedded] = {}
        self._attachments: dict[str, Any] = {}
        self._bookmarks: list[tuple[str, str]] = []
        self._front = 0
        self.pages = 0

    def add(self, marks: Encoded, bookmark: str | None = None, *, front: bool = False) -> None:
        """Add a page at the end or, with `front`, after the other front pages."""
        self.pages += 1
        if bookmark:
            self._canvas.bookmarkPage(key := str(self.pages))
            self._bookmarks.insert(0 if front else len(self._bookmarks), (bookmark, key))
        self._canvas.showPage()
        pages = self._pdf.Pages.pages
        pages[-1].Contents = _stream(self._operators(marks).encode("latin-1"))
        pages[-1].Trans = pages[-1].Rotate = None
        if front:
            pages.insert(self._front, pages.pop())
            self._front += 1

    def attach(self, name: str, data: bytes) -> None:
        stream = _stream(data, Type=pdfdoc.PDFName("EmbeddedFile"))
        file = {"Type": pdfdoc.PDFName("Filespec"), "F": pdfdoc.PDFString(name)}
        file |= {"UF": file["F"], "EF": pdfdoc.PDFDictionary({"F": self._pdf.Reference(stream)})}
        self._attachments[name] = self._pdf.Reference(pdfdoc.PDFDictionary(file))

    def data(self) -> bytes:
        for title, key in self._bookmarks:
            self._canvas.addOutlineEntry(title, key)
        if self._attachments:
            names = [
                part
                for name, file in sorted(self._attachments.items())
                for part in (pdfdoc.PDFString(name), file)
            ]
            tree = pdfdoc.PDFDictionary({"Names": pdfdoc.PDFArray(names)})
            self._pdf.Catalog.Names = pdfdoc.PDFDictionary({"EmbeddedFiles": tree})
        return bytes(self._pdf.GetPDFData(self._canvas))

    def _operators(self, marks: Encoded) -> str:
        # Drawing is in millimetres from the top; text stays in points, as readers expect.
        millimetres = f"q {1 / POINT:.6f} 0 0 {-1 / POINT:.6f} 0 {self._height / POINT:.3f} cm 1 j"
        parts = []
        for drawing, group in groupby(marks, key=lambda mark: isinstance(mark, str)):
            parts.append(millimetres if drawing else "BT")
            state: dict[str, str] = {}
            parts += (m if isinstance(m, str) else self._writing(m, state) for m in group)
            parts.append("Q" if drawing else "ET")
        return "\n".join(parts)

    def _writing(self, writing: Text, state: dict[str, str]) -> str:
        place, size, colour, upward, runs = writing
        parts = []

        def select(what: str, operator: str) -> None:
            if state.get(what) != operator:
                state[what] = operator
                parts.append(operator)

        def show(font: Any, text: str, before: int = 0, after: float = 0) -> None:
            for subset, codes in font.splitString(text, self._pdf):
                select("font", f"{font.getSubsetInternalName(subset, self._pdf)} {number(size)} Tf")
                shown = f"({_escaped(codes)})"
                parts.append(
                    f"[{-before}{shown}{number(after)}]TJ" if before or after else f"{shown}Tj"
                )

        select("colour", _colour(colour))
        x, y = place.real / POINT, (self._height - place.imag) / POINT
        parts.append(f"{'0 1 -1 0' if upward else '1 0 0 1'} {x:.1f} {y:.1f} Tm")
        for run in runs:
            embedded = self._font(run)
            if not run.glyphs:
                show(embedded.font, run.text)
                continue
            parts.append(f"/Span<</ActualText<FEFF{run.text.encode('utf-16-be').hex()}>>>BDC")
            for index, advance, across, up in run.glyphs:
                code = embedded.code(index)
                select("rise", f"{number(up * size / 1000)} Ts")
                show(
                    embedded.font,
                    chr(code),
                    across,
                    embedded.face.charWidths[code] - advance + across,
                )
            select("rise", "0 Ts")
            parts.append("EMC")
        return " ".join(parts)

    def _font(self, run: Run) -> _Embedded:
        if run.font not in self._embedded:
            self._embedded[run.font] = _Embedded(self._fonts, run.font)
        return self._embedded[run.font]


def _escaped(codes: bytes) -> str:
    text = codes.decode("latin-1").replace("\\", "\\\\").replace("\r", "\\r").replace("\n", "\\n")
    return text.replace("(", "\\(").replace(")", "\\)")


def _stream(data: bytes, **entries: Any) -> Any:
    entries["Filter"] = pdfdoc.PDFName("FlateDecode")
    return pdfdoc.PDFStream(pdfdoc.PDFDictionary(entries), zlib.compress(data))
