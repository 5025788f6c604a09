"""The pupils' file and the teacher's."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from paperrace.formats.track_source import Source, attachment
from paperrace.jobs.pile import Pile, Writer, budget
from paperrace.jobs.plan import Plan
from paperrace.jobs.results import Output, Sheet
from paperrace.jobs.sheet import DrawnSheet
from paperrace.jobs.worksheets import Worksheets, marking_table
from paperrace.messages import Message
from paperrace.pages.overview import Thumbnail, overview_pages
from paperrace.pages.parts.frame import Frame

OVERVIEW_ACROSS = 5


class Binder:
    """Exercises come after all the sheets, so that each sheet has its log on its back."""

    def __init__(
        self, plan: Plan, suffix: str = ".pdf", *, duplex: bool = False, title: str = ""
    ) -> None:
        self.plan, title = plan, title or plan.card.title
        self.writer = Writer(suffix, title)
        self.pupils = Pile(plan, self.writer, duplex=duplex)
        key = Writer(suffix, f"{title}: {plan.setup.words.text('key.title')}")
        self.keys = Pile(plan, key, duplex=duplex)
        self.sheets: list[Sheet] = []
        self.notices: dict[Message, None] = {}
        self._waiting: list[Worksheets] = []
        self._thumbnails: list[Thumbnail] = []

    def add(self, drawn: DrawnSheet) -> None:
        number, names = drawn.group.number, drawn.group.names
        self.notices |= dict.fromkeys(drawn.notices)
        bookmark = f"{number}  {drawn.track.name}".strip() if number else None
        file = attachment(Source(drawn.track, "", drawn.remembered, number, names))
        self.sheets.append(replace(drawn.sheet, page=self.pupils.add(drawn.pages, bookmark)))
        self.keys.add(drawn.key_pages, bookmark)
        for pile in (self.pupils, self.keys):
            if pile.pages:
                pile.attach(file)
        self._waiting += filter(None, [drawn.worksheets])
        sheet, note = drawn.sheet, ": ".join(filter(None, (drawn.group.label, ", ".join(names))))
        facts = (sheet.difficulty, sheet.par, sheet.minutes)
        self._thumbnails.append(
            Thumbnail(drawn.track, f"{number} {drawn.track.name}", *facts, note)
        )

    def add_overview(self) -> None:
        """All the tracks, in front of the keys."""
        if self.plan.options.key:
            frame = Frame(self.plan.setup.words.text("overview.title"), self.plan.card.title)
            pages = overview_pages(self.plan.setup, frame, self._thumbnails, OVERVIEW_ACROSS)
            self.keys.add(self.writer(pages), frame.title, front=True)

    def add_worksheets(self, sets: list[Worksheets]) -> list[int]:
        """Return the first page of each pupil's."""
        words, versions = self.plan.setup.words, [v for own in sets for v in own.versions]
        handouts = [handout for own in sets for handout in own.handouts]
        firsts = [
            self.pupils.add(handout, None if n else words.text("exercises.title"))
            for n, handout in enumerate(handouts)
        ]
        if self.plan.options.key:
            table = self.writer(marking_table(self.plan, words.text("exercises.title"), versions))
            worked = [page for own in sets for page in own.key_pages]
            self.keys.add([*table, *worked], words.text("exercises.answers"))
        return firsts

    def output(self, stem: str, notices: Iterable[Message], **report: Any) -> Output:
        if self._waiting:
            self.add_worksheets(self._waiting)
        files = self.pupils.files("output", stem) | self.keys.files("key", stem)
        report |= {"sheets": self.sheets, **budget(self.pupils, self.keys.pages)}
        return Output(files, report, [*notices, *self.notices])
