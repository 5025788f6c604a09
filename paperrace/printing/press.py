"""Finished sheets into their two files."""

from dataclasses import replace

from paperrace.files.sources import Source, attachment
from paperrace.printing.job import Job
from paperrace.printing.orders import Made
from paperrace.printing.results import Sheet
from paperrace.sheets.document import Document
from paperrace.sheets.page import Marks


class Press:
    """The pupils' file and the teacher's, filled sheet by sheet."""

    def __init__(self, job: Job, *, duplex: bool = False) -> None:
        self.job, self.duplex = job, duplex
        look, title = job.look, job.card.title
        self.pupils = Document(look, title)
        self.keys = Document(look, f"{title}: {look.words.text('key.title')}")
        self.sheets: list[Sheet] = []
        self.notices: dict[str, None] = {}

    def add(self, made: Made) -> None:
        job, number, names = self.job, made.order.number, made.order.names
        self.sheets.append(replace(made.sheet, page=self.pupils.pages + 1))
        self.notices |= dict.fromkeys(made.notices)
        bookmark = f"{number}  {made.track.name}".strip() if number else None
        source = Source(made.track, rules=job.rules, paper=job.paper, number=number, names=names)
        for document, pages in ((self.pupils, made.pages), (self.keys, made.key_pages)):
            if pages:
                document.attach(*attachment(source))
            for n, marks in enumerate(self.padded(pages)):
                document.add(marks, None if n else bookmark)

    def padded(self, pages: list[Marks]) -> list[Marks]:
        return [*pages, []] if self.duplex and len(pages) % 2 else pages
