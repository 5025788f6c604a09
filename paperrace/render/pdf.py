"""Pages as a PDF, with embedded fonts, bookmarks and attachments."""

from collections.abc import Iterator
from itertools import groupby
from typing import cast

from paperrace.paper import Paper
from paperrace.render.fonts import Fonts
from paperrace.render.marks import POINT, Text
from paperrace.render.operators import Encoded
from paperrace.render.pdf_file import PdfFile
from paperrace.render.pdf_text import Typesetter


class Pdf:
    """A document to which pages are added one by one. `pages` counts them."""

    def __init__(self, paper: Paper, fonts: Fonts, lang: str, title: str) -> None:
        self._height = paper.height
        self._file = PdfFile((paper.width / POINT, paper.height / POINT), lang, title)
        self._typesetter = Typesetter(fonts, paper.height)
        self._bookmarks: list[tuple[str, str]] = []  # each with its title and its page's anchor
        self._front_pages = 0
        self.pages = 0

    def add(self, marks: Encoded, bookmark: str | None = None, *, front: bool = False) -> None:
        """Add a page at the end or, with `front`, after the other front pages."""
        index = self._front_pages if front else self.pages
        self.pages += 1
        if front:
            self._front_pages += 1
        anchor = None
        if bookmark:
            anchor = str(self.pages)
            self._bookmarks.insert(0 if front else len(self._bookmarks), (bookmark, anchor))
        self._file.insert_page(index, self._page_operators(marks).encode("latin-1"), anchor)

    def attach(self, name: str, data: bytes) -> None:
        self._file.attach(name, data)

    def data(self) -> bytes:
        """Finish the document, and return its bytes."""
        fonts, forms = {}, {}
        for name, font in self._typesetter.used_fonts.items():
            fonts[name] = font.embed(self._file)
            for form_name, form in font.forms.items():
                forms[form_name] = self._file.reference(form)
        return self._file.finish(fonts, forms, self._bookmarks)

    def _page_operators(self, marks: Encoded) -> str:
        # Shapes are in millimetres from the top; text stays in points, as readers expect.
        scale, top = 1 / POINT, self._height / POINT
        begin_shapes = f"q {scale:.6f} 0 0 {-scale:.6f} 0 {top:.3f} cm 1 j"
        lines: list[str] = []
        for kind, group in groupby(marks, key=type):
            if kind is str:
                lines += [begin_shapes, *cast(Iterator[str], group), "Q"]
            else:
                lines += ["BT", *self._typesetter.write(cast(Iterator[Text], group)), "ET"]
        return "\n".join(lines)
