"""A set as it comes out: the pupils' file, the teacher's, and the report on both."""

from collections.abc import Iterable
from typing import Any

from paperrace.call import Call, Output
from paperrace.messages import Message
from paperrace.pages.parts.frame import Frame
from paperrace.printing import remake
from paperrace.printing.document import Document, Medium
from paperrace.printing.layout import Layout
from paperrace.results import Sheet
from paperrace.sets import storing
from paperrace.sets.content import PaperSet
from paperrace.sets.roster import served
from paperrace.sets.sharing import pupils_share
from paperrace.sets.spec import Look


class Printout:
    def __init__(self, paper_set: PaperSet, look: Look, call: Call, title: str) -> None:
        self.paper_set = paper_set
        self.roster = paper_set.roster
        self.served = set(served(paper_set.roster, call))  # places in the roster
        self.layout = layout = Layout(paper_set.spec, look)
        self.command = remake.set_command(layout, paper_set, call.outputs.get("output", ""))
        self.map = call.map
        self.medium = Medium(".svg" if call.sample else call.suffix or ".pdf", title)
        key_medium = self.medium._replace(title=f"{title}: {layout.words.text('key.title')}")
        self.pupils = Document(layout.setup, self.medium, duplex=look.duplex)
        self.teacher = Document(layout.setup, key_medium, duplex=look.duplex)
        self.sheets: list[Sheet] = []
        self.puzzles: list[dict[str, Any]] = []
        self.exercises: list[dict[str, Any]] = []  # of a unit; other sets have theirs by sheet
        self._notices: dict[Message, None] = {}

    def teachers_frame(self, title: str, name: str = "") -> Frame:
        """Return the frame of a page that only the teacher sees, which has the seed."""
        lacks_seed = self.command.startswith("paperrace reprint")
        note = f"--seed {self.paper_set.spec.seed}" if lacks_seed else ""
        return Frame(title, name, command=self.command, note=note)

    def tell(self, notices: Iterable[Message]) -> None:
        """Add notes for the user. Each is told once."""
        self._notices |= dict.fromkeys(notices)

    def check_names(self, *other_texts: str) -> None:
        """Warn of letters that no font has, in the pupils' names and in other texts."""
        names = [self.roster.pupils[place].name for place in sorted(self.served)]
        self.tell(self.layout.unprintable([*other_texts, *names]))

    def output(self, summary: str) -> Output:
        """Return the files, each with its share of the set inside."""
        paper_set, look = self.paper_set, self.layout.look
        spec = paper_set.spec
        if self.medium.suffix == ".pdf":
            self.pupils.attach(storing.attachment(pupils_share(paper_set, self.served), look))
        if self.medium.suffix != ".svg" and spec.key:
            self.teacher.attach(storing.attachment(paper_set, look))
        if spec.assessed and spec.seed and not spec.key and self.medium.suffix != ".svg":
            self.tell([Message("stored.no_key", seed=spec.seed)])
        name = paper_set.name
        files = self.pupils.files("output", name) | self.teacher.files("key", name)
        report = {"sheets": self.sheets, "puzzles": self.puzzles, "exercises": self.exercises}
        report |= self.pupils.budget(self.teacher.pages)
        return Output(files, report, list(self._notices), summary)
