"""The head and foot that every page shares."""

from collections.abc import Sequence
from dataclasses import dataclass

from paperrace.circuits import grading
from paperrace.circuits.proof import Circuit
from paperrace.game.rules import Rules
from paperrace.pages.parts.footer import footer
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.pages.parts.words import Words
from paperrace.paper import HEADER, MARGIN
from paperrace.render.marks import POINT, Box
from paperrace.render.rich_text import BODY, Rich, joined, rich

DOT = "  ·  "
TITLE_SIZES = (20, 18, 16, 14, 12)
UNDER_FACTS = HEADER - 10.8  # from the last baseline of the head to the box


@dataclass(frozen=True)
class Frame:
    """`blank` names something to be written in by hand, and `note` is small print for the foot."""

    title: str
    name: str = ""
    facts: Rich = ()
    number: int | None = None
    blank: str = ""
    command: str = ""
    note: str = ""
    true_size: bool = False

    def page(self, setup: PageSetup) -> tuple[Page, Box]:
        """A new page with its head and foot, and the box that is left between them."""
        page = Page(setup)
        top, bottom = (
            self._head(page),
            footer(page, self.command, self.note, true_size=self.true_size),
        )
        return page, Box(setup.paper.left, top, setup.paper.inside, bottom - top)

    def _head(self, page: Page) -> float:
        setup = page.setup
        paper, scale = setup.paper, setup.scale
        y, room = MARGIN + 6.1 * scale, paper.inside
        if self.number:
            number = setup.words("sheet.number", n=self.number)
            room -= page.write(complex(paper.right, y), number, 14 * scale, bold=True, align=1) + 5
        gap, facts = 3.5 * scale, self.facts
        name = setup.width(self.name, 14 * scale) + gap if self.name else 0
        if setup.width(self.title, 16 * scale, bold=True) + name > room:
            name, facts = 0, joined((self.name, facts), DOT)
        fitting = (
            s for s in TITLE_SIZES if setup.width(self.title, s * scale, True) + name <= room
        )
        size = next(fitting, TITLE_SIZES[-1]) * scale
        for n, line in enumerate(setup.wrap(rich(self.title, bold=True), size, room + 0.01)):
            y += 1.2 * size * POINT if n else 0
            end = paper.left + page.write(complex(paper.left, y), line, size)
        if name:
            page.write(complex(end + gap, y), self.name, 14 * scale, setup.style.soft)

        y, room = y + 4.7 * scale, paper.inside
        if self.blank:
            left = paper.right - 34 * scale
            page.lines([(complex(left, y + 0.3), complex(paper.right, y + 0.3))], 0.2)
            room -= (
                page.write(complex(left - 1.5, y), self.blank, BODY * scale, align=1) + 38 * scale
            )
        lines = (
            [facts]
            if setup.width(facts, BODY * scale) <= room
            else setup.wrap(facts, BODY * scale, room)
        )
        for n, line in enumerate(lines):
            y += 3.9 * scale if n else 0
            page.write(complex(paper.left, y), line, BODY * scale, backward=False)
        return y + UNDER_FACTS * scale


def facts_of(circuit: Circuit, words: Words) -> Rich:
    """The grade, par and playing time."""
    trial = words("sheet.trial") if len(circuit.pars) == 1 else ()
    grade, minutes = words(f"grade.{circuit.grade}"), words("sheet.minutes", n=circuit.minutes)
    par = par_of(circuit.pars, circuit.game.rules, words)
    if (clean := circuit.clean_pars) and all(clean):
        listed = sorted(set(filter(None, clean)))
        pars = f"{listed[0]}–{listed[-1]}" if len(clean) > 4 else "/".join(map(str, clean))
        par = joined((par, words("sheet.clean", pars=pars if listed[1:] else listed[0])), DOT)
    return joined((trial, grade, par, minutes), DOT)


def par_of(pars: Sequence[int], rules: Rules, words: Words) -> Rich:
    if len(set(pars)) > 1:
        each = words("sheet.pars", pars=", ".join(map(str, pars)))
        return joined((each, words("sheet.safe") if rules.restart else ()), ", ")
    key = "_laps" if rules.laps > 1 else "" if rules.walls_crash else "_short"
    return words(f"sheet.par{key}{'_safe' * rules.restart}", n=pars[0], laps=rules.laps)


def pace_note(words: Words) -> str:
    return words.text("sheet.pace", seconds=grading.SECONDS_A_MOVE)
