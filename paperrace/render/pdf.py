"""Pages as a PDF, with embedded fonts, bookmarks and attachments.

This module and `pdf_fonts` use private names of reportlab, which is why setup.cfg caps its version:
the canvas has no calls for attachments or shaped glyphs, and holds every page uncompressed until
the end.
"""

import io
from collections.abc import Iterator
from itertools import accumulate, groupby
from typing import Any

from reportlab.pdfbase import pdfdoc
from reportlab.pdfgen.canvas import Canvas

from paperrace.paper import Paper
from paperrace.render.direction import tied
from paperrace.render.fonts import EXTRA, Fonts
from paperrace.render.marks import (
    POINT,
    Text,
    number,
)
from paperrace.render.operators import Encoded, ink
from paperrace.render.pdf_fonts import Embedded, Loose, parsed, placed, stream
from paperrace.version import VERSION


class _Canvas(Canvas):
    def _make_preamble(self) -> None:
        self._preamble = ""  # The usual one names Helvetica, which is never embedded.


class Pdf:
    def __init__(self, paper: Paper, fonts: Fonts, lang: str, title: str) -> None:
        self._fonts = fonts
        if EXTRA in fonts.data:
            parsed(fonts, EXTRA)  # now, so that a bad font is refused before any work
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
        self._embedded: dict[str, Embedded] = {}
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
        for name, font in self._embedded.items():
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
        parts = []
        for drawing, group in groupby(marks, key=lambda mark: isinstance(mark, str)):
            parts.append(millimetres if drawing else "BT")
            state: dict[str, str] = {}
            parts += (m if isinstance(m, str) else " ".join(self._writing(m, state)) for m in group)
            parts.append("Q" if drawing else "ET")
        return "\n".join(parts)

    def _writing(self, text: Text, state: dict[str, str]) -> Iterator[str]:
        em = text.size * (1j if text.upward else 1)
        origin = complex(text.place.real, self._height - text.place.imag) / POINT

        def select(what: str, operator: str) -> Iterator[str]:
            if state.get(what) != operator:
                state[what] = operator
                yield operator

        yield from select("colour", ink(text.colour))
        runs, squeeze = text.runs, 1.0
        starts = list(accumulate((run.width for run in runs), initial=0.0))
        drawn: list[tuple[str, float, Loose]] = []
        if text.copied is not None:
            for run, start in zip(runs, starts, strict=False):
                drawn.append((run.font, start, placed(self._fonts.glyphs(run))))
            runs = self._fonts.runs(text.copied, False, False) if text.copied else ()
            squeeze = starts[-1] / (sum(run.width for run in runs) or 1)
            starts = list(accumulate((run.width * squeeze for run in runs), initial=0.0))
        yield from select("ink", "0 Tr" if text.copied is None else "3 Tr")
        plain = not any(run.glyphs for run in runs)
        if plain:
            yield f"{_matrix(em / text.size, origin, squeeze)} Tm"
        # Some readers go by the places of the runs, and others by their order in the file.
        for run, start in sorted(zip(runs, starts, strict=False), key=lambda pair: pair[0].turn):
            own = run if plain else run._replace(text=tied(run.text))
            strings, loose = self._font(run.font).shown(own)
            for x, codes in strings:
                if not plain:
                    place = origin + (start + x / 1000) * em
                    yield f"ET BT {_matrix(em / text.size, place, squeeze)} Tm"
                yield from select("font", f"/{run.font} {number(text.size)} Tf")
                yield f"<{codes}>Tj"
            if loose and text.copied is None:
                drawn.append((run.font, start, loose))
        if drawn:
            yield f"ET q {_matrix(em / 1000, origin)} cm"
            for name, start, loose in drawn:
                for glyph, x, y in loose:
                    form = self._font(name).form(glyph)
                    yield f"q 1 0 0 1 {round(1000 * start) + x} {y} cm /{form} Do Q"
            yield "Q BT"

    def _font(self, name: str) -> Embedded:
        if name not in self._embedded:
            self._embedded[name] = Embedded(self._fonts, name)
        return self._embedded[name]


def _matrix(unit: complex, origin: complex, squeeze: float = 1) -> str:
    along = unit * squeeze
    up = 1j * unit * min(1, 2 * squeeze)  # Poppler takes very narrow letters for overprinted ones.
    turn = (along.real, along.imag, up.real, up.imag)
    return " ".join([*(f"{n:.5g}" for n in turn), number(origin.real), number(origin.imag)])
