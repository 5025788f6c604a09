"""The pages of one file, in order, and the paper that they take."""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import Any, NamedTuple

from paperrace.call import Output
from paperrace.file import File, Files
from paperrace.formats.text import folded
from paperrace.messages import Message
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.render.png import png

Handout = list[Any]  # the pages that go to one group or pupil, as a `Medium` has encoded them
LONGEST_STEM = 50


class Medium(NamedTuple):
    """The kind of file that pages are for."""

    suffix: str
    title: str

    def encode(self, pages: Iterable[Page]) -> Handout:
        """Return pages as a document holds them. A worker can do this part of the writing."""
        if self.suffix == ".svg":
            return [page.as_svg(self.title) for page in pages]
        return [page.for_pdf() for page in pages]


class Document:
    """No two handouts share a piece of paper. With `duplex`, empty pages see to that."""

    def __init__(self, setup: PageSetup, medium: Medium, *, duplex: bool = False) -> None:
        from paperrace.render.pdf import Pdf  # here, since it is slow to load and no worker binds

        self.medium = medium
        self.duplex = duplex
        self.pages = 0
        self.pieces = 0
        self.both_sides: list[tuple[int, int]] = []  # runs of pages, from the first to the last
        self._pdf = Pdf(setup.paper, setup.fonts, setup.words.lang, medium.title)
        self._pictures: list[bytes] = []

    def add(
        self, handout: Sequence[Any], bookmark: str | None = None, *, front: bool = False
    ) -> int:
        """Add a handout, and return the number of its first page."""
        first = self.pages + 1
        padded = list(handout)
        if self.duplex and len(padded) % 2:
            padded.append([])
        if self.medium.suffix == ".svg":
            self._pictures += handout
        else:
            for n, page in enumerate(padded):
                self._pdf.add(page, bookmark if n == 0 else None, front=front)
        self._count(len(padded))
        return first

    def _count(self, pages: int) -> None:
        """Count a handout's paper. One with an even number of pages is printed on both sides."""
        first = self.pages + 1
        self.pages += pages
        if pages % 2:
            self.pieces += pages
        elif pages:
            self.pieces += pages // 2
            if self.both_sides and self.both_sides[-1][1] == first - 1:
                first, _ = self.both_sides.pop()
            self.both_sides.append((first, self.pages))

    def attach(self, file: File) -> None:
        self._pdf.attach(file.name, file.data)

    def files(self, role: str, stem: str) -> Files:
        """Return the file. SVG has no pages, so there is one for each: `key`, `key 2` and so on."""
        suffix = self.medium.suffix
        if suffix == ".svg":
            return {
                f"{role} {n}" if n > 1 else role: named(stem, suffix, page)
                for n, page in enumerate(self._pictures, 1)
            }
        if not self.pages:
            return {}
        data = self._pdf.data()
        if role == "key":
            return {role: named(stem, "-key.pdf", data)}
        return {role: named(stem, suffix, png(data) if suffix == ".png" else data)}

    def budget(self, key_pages: int = 0) -> dict[str, Any]:
        """Return what this file and its key cost at the copier, as figures and in words."""
        runs = [f"{first}–{last}" for first, last in self.both_sides]
        lines = [_bulk(self._sides(), self.pages, self.pieces, runs)]
        if key_pages:
            sides = "paper.both_sides" if key_pages > 1 else "paper.one_page"
            lines.append(
                Message("paper.key", bulk=_bulk(sides, key_pages, ceil(key_pages / 2), []))
            )
        return {"pages": self.pages, "pieces": self.pieces, "key_pages": key_pages, "budget": lines}

    def _sides(self) -> str:
        """Return the key of the words for how to print this file."""
        if self.pages == 1:
            return "paper.one_page"
        if 2 * self.pieces == self.pages:
            return "paper.both_sides"
        return "paper.one_side" if self.pieces == self.pages else "paper.some_sides"


def _bulk(key: str, pages: int, pieces: int, runs: list[str]) -> Message:
    return Message(
        key,
        pages=Message("paper.pages", n=pages),
        pieces=Message("paper.pieces", n=pieces),
        runs=runs,
    )


def one_document(
    setup: PageSetup, medium: Medium, pages: Iterable[Page], stem: str, *attached: File
) -> Output:
    """Return the file and the budget of pages that belong to no set."""
    document = Document(setup, medium)
    document.add(medium.encode(pages))
    for file in attached:
        document.attach(file)
    return Output(document.files("output", stem), document.budget())


def named(stem: str, suffix: str, data: bytes) -> File:
    """Return a file whose name is safe on any disk and in any header."""
    words = [word for word in folded(stem).split() if word.isascii()]
    safe = "-".join(words)[:LONGEST_STEM].strip("-")
    return File((safe or "racetrack") + suffix, data)
