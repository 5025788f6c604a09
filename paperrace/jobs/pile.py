"""The pages of one file, and the paper that they take."""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import Any, NamedTuple

from paperrace.file import File, Files
from paperrace.jobs.plan import Plan
from paperrace.jobs.results import Output, named
from paperrace.messages import Message
from paperrace.pages.parts.page import Page
from paperrace.render.png import png


class Writer(NamedTuple):
    """It turns a page into what a pile holds, in whichever process drew the page."""

    suffix: str = ".pdf"
    title: str = ""

    def __call__(self, pages: Iterable[Page]) -> list[Any]:
        return [p.as_svg(self.title) if self.suffix == ".svg" else p.for_pdf() for p in pages]


FOR_PDF = Writer()


class Pile:
    """A handout is the pages that go to one group or pupil. No two share a piece of paper."""

    def __init__(self, plan: Plan, writer: Writer, *, duplex: bool = False) -> None:
        from paperrace.render.pdf import Pdf  # here, since it is slow to load and no worker binds

        self.writer, self.duplex = writer, duplex
        self.pages = self.pieces = 0
        self.both_sides: list[tuple[int, int]] = []  # runs of pages, from the first to the last
        self._pdf = Pdf(plan.paper, plan.setup.fonts, plan.options.lang, writer.title)
        self._pictures: list[bytes] = []

    def add(
        self, handout: Sequence[Any], bookmark: str | None = None, *, front: bool = False
    ) -> int:
        """Return the number of its first page."""
        first = self.pages + 1
        if self.writer.suffix == ".svg":
            self._pictures += handout
        handout = [*handout, []] if self.duplex and len(handout) % 2 else handout
        for n, page in enumerate(() if self._pictures else handout):
            self._pdf.add(page, None if n else bookmark, front=front)
        self.pages += len(handout)
        self.pieces += len(handout) if len(handout) % 2 else len(handout) // 2
        if handout and len(handout) % 2 == 0:
            joins = self.both_sides and self.both_sides[-1][1] == first - 1
            self.both_sides.append((self.both_sides.pop()[0] if joins else first, self.pages))
        return first

    def attach(self, file: File) -> None:
        self._pdf.attach(file.name, file.data)

    def files(self, role: str, stem: str) -> Files:
        """SVG has no pages, so there is a file for each: `key`, `key 2` and so on."""
        suffix = self.writer.suffix
        if suffix == ".svg":
            return {
                f"{role} {n}" if n > 1 else role: named(stem, suffix, page)
                for n, page in enumerate(self._pictures, 1)
            }
        if not self.pages:
            return {}
        if role == "key":
            return {role: named(stem, "-key.pdf", self._pdf.data())}
        data = self._pdf.data()
        return {role: named(stem, suffix, png(data) if suffix == ".png" else data)}


def budget(pile: Pile, key_pages: int = 0) -> dict[str, Any]:
    """What a job costs at the copier, as figures and in words."""
    key = "paper.one_side" if pile.pieces == pile.pages else "paper.some_sides"
    key = "paper.both_sides" if 2 * pile.pieces == pile.pages else key
    runs = [f"{first}–{last}" for first, last in pile.both_sides]
    lines = [_bulk("paper.one_page" if pile.pages == 1 else key, pile.pages, pile.pieces, runs)]
    if key_pages:
        sides = "paper.both_sides" if key_pages > 1 else "paper.one_page"
        lines.append(Message("paper.key", bulk=_bulk(sides, key_pages, ceil(key_pages / 2), [])))
    return {"pages": pile.pages, "pieces": pile.pieces, "key_pages": key_pages, "budget": lines}


def _bulk(key: str, pages: int, pieces: int, runs: list[str]) -> Message:
    counts = {"pages": Message("paper.pages", n=pages), "pieces": Message("paper.pieces", n=pieces)}
    return Message(key, **counts, runs=runs)


def bound(
    plan: Plan, title: str, pages: Iterable[Page], stem: str, suffix: str, *attached: File
) -> Output:
    """Pages that are no group's."""
    pile = Pile(plan, Writer(suffix, title))
    pile.add(pile.writer(pages))
    for file in attached:
        pile.attach(file)
    return Output(pile.files("output", stem), budget(pile))
