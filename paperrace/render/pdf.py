"""Pages as a PDF, with embedded fonts, bookmarks and attachments.

This module and `pdf_fonts` use private names of reportlab, which is why setup.cfg caps its version:
the canvas has no calls for attachments or shaped glyphs, and holds every page uncompressed until
the end.
"""

import io
from collections.abc import Iterator
from itertools import groupby
from typing import Any, cast

from reportlab.pdfbase import pdfdoc
from reportlab.pdfgen.canvas import Canvas

from paperrace.paper import Paper
from paperrace.render.fonts import Fonts
from paperrace.render.marks import (
    POINT,
    Text,
)
from paperrace.render.operators import Encoded
from paperrace.render.pdf_fonts import stream
from paperrace.render.pdf_text import Typesetter
from paperrace.version import VERSION


class _Canvas(Canvas):
    def _make_preamble(self) -> None:
        self._preamble = ""  # The usual one names Helvetica, which is never embedded.


class Pdf:
    def __init__(self, paper: Paper, fonts: Fonts, lang: str, title: str) -> None:
        self._type = Typesetter(fonts, paper.height)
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
        self._resources: Any = pdfdoc.PDFDictionary({})  # All pages share these.
        self._pdf.signature.update(repr((size, lang, VERSION)).encode())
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
        pages[-1].Resources = self._pdf.Reference(self._resources)
        pages[-1].Contents = self._stream(self._operators(marks).encode("latin-1"))
        pages[-1].Trans = pages[-1].Rotate = None
        if front:
            pages.insert(self._front, pages.pop())
            self._front += 1

    def attach(self, name: str, data: bytes) -> None:
        content = self._stream(data, Type=pdfdoc.PDFName("EmbeddedFile"))
        file = {"Type": pdfdoc.PDFName("Filespec"), "F": pdfdoc.PDFString(name)}
        file |= {"UF": file["F"], "EF": pdfdoc.PDFDictionary({"F": self._pdf.Reference(content)})}
        self._attachments[name] = self._pdf.Reference(pdfdoc.PDFDictionary(file))

    def data(self) -> bytes:
        fonts, forms = {}, dict[str, Any]()
        for name, font in self._type.embedded.items():
            fonts[name] = font.embed(self._pdf)
            forms |= {form: self._pdf.Reference(drawing) for form, drawing in font.forms.items()}
        self._resources["Font"] = pdfdoc.PDFDictionary(fonts)
        self._resources["XObject"] = pdfdoc.PDFDictionary(forms)
        self._pdf.signature.update(repr(self._bookmarks).encode())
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

    def _stream(self, data: bytes, **entries: Any) -> Any:
        self._pdf.signature.update(data)  # The document's /ID is this digest.
        return stream(data, **entries)

    def _operators(self, marks: Encoded) -> str:
        # Drawing is in millimetres from the top; text stays in points, as readers expect.
        millimetres = f"q {1 / POINT:.6f} 0 0 {-1 / POINT:.6f} 0 {self._height / POINT:.3f} cm 1 j"
        parts: list[Any] = []
        for kind, group in groupby(marks, key=type):
            if kind is str:
                parts += millimetres, *group, "Q"
            else:
                parts += "BT", *self._type.written(cast(Iterator[Text], group)), "ET"
        return "\n".join(parts)
