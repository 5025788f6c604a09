"""A PDF as a file of objects. This is the only module that knows reportlab.

Its canvas has no calls for attachments or shaped glyphs, and holds every page uncompressed until
the end. So this reaches past it to private names, which is why setup.cfg caps its version.
"""

import io
import zlib
from typing import Any

from reportlab.pdfbase import pdfdoc
from reportlab.pdfgen.canvas import Canvas

from paperrace.version import VERSION

PdfObject = Any  # a number, or anything that this module makes

pdf_name = pdfdoc.PDFName
pdf_string = pdfdoc.PDFString
pdf_array = pdfdoc.PDFArray


def pdf_dictionary(**entries: PdfObject) -> PdfObject:
    return pdfdoc.PDFDictionary(entries)


def pdf_stream(data: bytes, **entries: PdfObject) -> PdfObject:
    """The data compressed, under a dictionary with these entries."""
    dictionary = pdf_dictionary(**entries, Filter=pdf_name("FlateDecode"))
    return pdfdoc.PDFStream(dictionary, zlib.compress(data))


class _Canvas(Canvas):
    def _make_preamble(self) -> None:
        self._preamble = ""  # The usual one names Helvetica, which is never embedded.


class PdfFile:
    """Pages of one size, in points. The same calls always give the same bytes."""

    def __init__(self, size: tuple[float, float], lang: str, title: str) -> None:
        self._canvas = _Canvas(
            io.BytesIO(), size, invariant=True, pageCompression=1, pdfVersion=(1, 6), lang=lang
        )
        self._canvas.setTitle(title)
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setCreator(f"paperrace {VERSION}")
        self._canvas.setViewerPreference("PrintScaling", "None")
        self._document: Any = self._canvas._doc  # type: ignore[attr-defined]
        self._resources = pdf_dictionary()  # All pages share these.
        self._attachments: dict[str, PdfObject] = {}
        self.add_to_identity(repr((size, lang, VERSION)).encode())

    def add_to_identity(self, data: bytes) -> None:
        """Add to the digest that becomes the file's /ID."""
        self._document.signature.update(data)

    def reference(self, value: PdfObject) -> PdfObject:
        """Store an object in the file, and return the reference to it."""
        return self._document.Reference(value)

    def insert_page(self, index: int, operators: bytes, anchor: str | None) -> None:
        """Put a page at this index. A bookmark can lead to it by its `anchor`."""
        if anchor:
            self._canvas.bookmarkPage(anchor)
        self._canvas.showPage()
        page = self._document.Pages.pages.pop()
        page.Resources = self.reference(self._resources)
        page.Contents = pdf_stream(operators)
        page.Trans = page.Rotate = None
        self._document.Pages.pages.insert(index, page)
        self.add_to_identity(operators)

    def attach(self, name: str, data: bytes) -> None:
        content = self.reference(pdf_stream(data, Type=pdf_name("EmbeddedFile")))
        label = pdf_string(name)
        file = pdf_dictionary(
            Type=pdf_name("Filespec"), F=label, UF=label, EF=pdf_dictionary(F=content)
        )
        self._attachments[name] = self.reference(file)
        self.add_to_identity(data)

    def finish(
        self,
        fonts: dict[str, PdfObject],
        forms: dict[str, PdfObject],
        bookmarks: list[tuple[str, str]],
    ) -> bytes:
        """The file's bytes. Pages use fonts and forms by name; a bookmark is a title and anchor."""
        self._resources["Font"] = pdf_dictionary(**fonts)
        self._resources["XObject"] = pdf_dictionary(**forms)
        self.add_to_identity(repr(bookmarks).encode())
        for title, anchor in bookmarks:
            self._canvas.addOutlineEntry(title, anchor)
        if self._attachments:
            names_and_files = []
            for name, file in sorted(self._attachments.items()):
                names_and_files += [pdf_string(name), file]
            tree = pdf_dictionary(Names=pdf_array(names_and_files))
            self._document.Catalog.Names = pdf_dictionary(EmbeddedFiles=tree)
        return bytes(self._document.GetPDFData(self._canvas))
