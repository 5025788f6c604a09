"""A set as it comes out: the pupils' file, the teacher's, and the report on both."""

from collections.abc import Iterable
from typing import Any

from paperrace.call import Call, Output
from paperrace.messages import Message
from paperrace.printing.document import Document, Medium
from paperrace.printing.layout import Layout
from paperrace.results import Sheet


class Printout:
    def __init__(self, layout: Layout, call: Call, title: str) -> None:
        self.layout = layout
        self.map = call.map
        self.medium = Medium(".svg" if call.sample else call.suffix or ".pdf", title)
        key_medium = self.medium._replace(title=f"{title}: {layout.words.text('key.title')}")
        self.pupils = Document(layout.setup, self.medium, duplex=layout.look.duplex)
        self.teacher = Document(layout.setup, key_medium, duplex=layout.look.duplex)
        self.sheets: list[Sheet] = []
        self.puzzles: list[dict[str, Any]] = []
        self._notices: dict[Message, None] = {}

    def tell(self, notices: Iterable[Message]) -> None:
        """Add notes for the user. Each is told once."""
        self._notices |= dict.fromkeys(notices)

    def output(self, stem: str, summary: str) -> Output:
        files = self.pupils.files("output", stem) | self.teacher.files("key", stem)
        report = {"sheets": self.sheets, "puzzles": self.puzzles}
        report |= self.pupils.budget(self.teacher.pages)
        return Output(files, report, list(self._notices), summary)
