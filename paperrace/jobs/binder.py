"""Pages into named bytes."""

from collections.abc import Iterable
from dataclasses import replace

from paperrace.file import File, Files
from paperrace.formats.track_source import Source, attachment
from paperrace.jobs.plan import Plan
from paperrace.jobs.results import Sheet, named
from paperrace.jobs.sheet import DrawnSheet
from paperrace.messages import Message
from paperrace.pages.parts.page import Page
from paperrace.render.pdf import Encoded, Pdf
from paperrace.render.png import png


def bound(
    plan: Plan, title: str, pages: Iterable[Page], stem: str, suffix: str, *attached: File
) -> Files:
    """Pages that are no group's, as a job's output."""
    if suffix == ".svg":
        return svg_files("output", stem, [page.as_svg(title) for page in pages])
    pdf = _pdf(plan, title)
    for page in pages:
        pdf.add(page.for_pdf())
    for file in attached:
        pdf.attach(file.name, file.data)
    return {"output": _file(pdf, stem, suffix)}


def svg_files(role: str, stem: str, pages: Iterable[bytes]) -> Files:
    """SVG has no pages, so there is a file for each: `key`, `key 2` and so on."""
    return {
        f"{role} {n}" if n > 1 else role: named(stem, ".svg", page)
        for n, page in enumerate(pages, 1)
    }


def _pdf(plan: Plan, title: str) -> Pdf:
    return Pdf(plan.paper, plan.setup.fonts, plan.options.lang, title)


def _file(pdf: Pdf, stem: str, suffix: str) -> File:
    return named(stem, suffix, png(pdf.data()) if suffix == ".png" else pdf.data())


class Binder:
    """The pupils' file and the teacher's, filled sheet by sheet."""

    def __init__(self, plan: Plan, *, duplex: bool = False) -> None:
        self.plan, self.duplex = plan, duplex
        self.pupils = _pdf(plan, plan.card.title)
        self.keys = _pdf(plan, f"{plan.card.title}: {plan.setup.words.text('key.title')}")
        self.sheets: list[Sheet] = []
        self.notices: dict[Message, None] = {}

    def add(self, drawn: DrawnSheet) -> None:
        number, names = drawn.group.number, drawn.group.names
        self.sheets.append(replace(drawn.sheet, page=self.pupils.pages + 1))
        self.notices |= dict.fromkeys(drawn.notices)
        bookmark = f"{number}  {drawn.track.name}".strip() if number else None
        file = attachment(Source(drawn.track, "", self.plan.remembered, number, names))
        for pdf, pages in ((self.pupils, drawn.pages), (self.keys, drawn.key_pages)):
            if pages:
                pdf.attach(file.name, file.data)
            for n, page in enumerate(self.padded(pages)):
                pdf.add(page, None if n else bookmark)

    def padded(self, pages: list[Encoded]) -> list[Encoded]:
        return [*pages, []] if self.duplex and len(pages) % 2 else pages

    def files(self, stem: str, suffix: str = ".pdf") -> Files:
        files = {"output": _file(self.pupils, stem, suffix)}
        if self.keys.pages:
            files["key"] = named(stem, "-key.pdf", self.keys.data())
        return files
