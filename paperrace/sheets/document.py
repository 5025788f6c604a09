"""Pages into a PDF, with embedded fonts, bookmarks and attachments, or into a PNG.

This is the one module that reaches below reportlab's canvas: it has no calls for attachments
or for shaped glyphs, and holds every page uncompressed until the end.
"""

import io
import zlib
from collections.abc import Iterable
from copy import copy
from functools import lru_cache
from itertools import groupby
from typing import Any

from reportlab.pdfbase import pdfdoc
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from paperrace.errors import OptionError
from paperrace.sheets.fonts import EXTRA, Fonts, Run, unusable
from paperrace.sheets.page import Look, Marks, Page, Writing, colour_operator, number
from paperrace.sheets.text import POINT
from paperrace.version import VERSION

PREVIEW_DPI = 150
MOST_PREVIEW_PAGES = 12
_PRIVATE_USE = 0xE000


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
        raise unusable(fonts.extra) from None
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


class Document:
    def __init__(self, look: Look, title: str) -> None:
        self._fonts = look.fonts
        if EXTRA in look.fonts.data:
            _parsed(look.fonts, EXTRA)  # now, so that a bad font is refused before any work
        self._height = look.paper.height
        size = (look.paper.width / POINT, self._height / POINT)
        self._canvas = _Canvas(
            io.BytesIO(),
            size,
            invariant=True,
            pageCompression=1,
            pdfVersion=(1, 6),
            lang=look.words.lang,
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

    @classmethod
    def of(cls, look: Look, title: str, pages: Iterable[Page]) -> "Document":
        document = cls(look, title)
        for page in pages:
            document.add(page.marks)
        return document

    def add(self, marks: Marks, bookmark: str | None = None, *, front: bool = False) -> None:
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

    def pdf(self) -> bytes:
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

    def as_file(self, suffix: str) -> bytes:
        return self._png() if suffix.lower() == ".png" else self.pdf()

    def _png(self) -> bytes:
        """The pages one below the other."""
        import pypdfium2  # here, since only previews need these and they are slow to load
        from PIL import Image

        if self.pages > MOST_PREVIEW_PAGES:
            raise OptionError(
                f"A .png holds up to {MOST_PREVIEW_PAGES} pages, not {self.pages}. Name a .pdf."
            )
        with pypdfium2.PdfDocument(self.pdf()) as pdf:
            images = [page.render(scale=PREVIEW_DPI / 72).to_pil() for page in pdf]
        width, height = images[0].size
        whole = Image.new("RGB", (width, height * len(images)))
        for n, image in enumerate(images):
            whole.paste(image, (0, n * height))
        whole.save(data := io.BytesIO(), "PNG", dpi=(PREVIEW_DPI, PREVIEW_DPI))
        return data.getvalue()

    def _operators(self, marks: Marks) -> str:
        # Drawing is in millimetres from the top; text stays in points, as readers expect.
        millimetres = f"q {1 / POINT:.6f} 0 0 {-1 / POINT:.6f} 0 {self._height / POINT:.3f} cm 1 j"
        parts = []
        for drawing, group in groupby(marks, key=lambda mark: isinstance(mark, str)):
            parts.append(millimetres if drawing else "BT")
            state: dict[str, str] = {}
            parts += (m if isinstance(m, str) else self._writing(m, state) for m in group)
            parts.append("Q" if drawing else "ET")
        return "\n".join(parts)

    def _writing(self, writing: Writing, state: dict[str, str]) -> str:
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

        select("colour", colour_operator(colour))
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
