"""The head and foot that every page shares."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, pairwise
from math import sin
from typing import Any
from unicodedata import normalize

from paperrace.circuits import grading
from paperrace.game.rules import Rules
from paperrace.game.track import Handwriting
from paperrace.lesson.course import Course
from paperrace.pages.parts.footer import footer
from paperrace.pages.parts.page import Page, PageSetup, drawn_once
from paperrace.pages.parts.words import Words
from paperrace.paper import HEADER, MARGIN
from paperrace.render.direction import reads_backward
from paperrace.render.marks import POINT, Box, bounds
from paperrace.render.rich_text import BODY, Rich, joined, rich

DOT = "  ·  "
LONGEST_LABEL = 14
LEAST_HANDWRITING = 60  # mm of the head that a long title must leave for it
TITLE_SIZES = (20, 18, 16, 14, 12)
_MARKED = re.compile("[A-Z\u0391-\u042f\u0627][\u0300-\u0315\u0653\u0654]|[][(){}|/]")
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
    label: str = ""
    handwriting: Handwriting = ()  # in place of the name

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
        paper, scale, backward = setup.paper, setup.scale, setup.words.backward
        write = partial(_write, page)
        lift = 1.0 * backward  # Arabic letters hang far below the line
        y, left, right = MARGIN + (6.1 - lift) * scale, paper.left, paper.right
        if self.number:
            number = sheet_label(setup.words, self.number, self.label)
            right -= write(right, y, number, 14 * scale, end=True, bold=True) + 4
        if self.true_size:
            left += _flag(page, left, y + lift * scale) + 2 * scale
        gap, facts, room = 3.5 * scale, self.facts, right - left
        name = setup.width(self.name, 14 * scale) + gap if self.name else 0
        if self.handwriting:
            name = min(LEAST_HANDWRITING * scale, room / 3)
        elif setup.width(self.title, 16 * scale, bold=True) + name > room:
            name, facts = 0, joined((self.name, facts), DOT)
        fitting = (
            s for s in TITLE_SIZES if setup.width(self.title, s * scale, True) + name <= room
        )
        # Arabic, a bracket, and a mark above a tall letter would reach into the margin.
        largest = TITLE_SIZES[backward + bool(_MARKED.search(normalize("NFD", self.title)))]
        size = min(next(fitting, TITLE_SIZES[-1]), largest) * scale
        room -= name * bool(self.handwriting)
        for n, line in enumerate(setup.wrap(rich(self.title, bold=True), size, room + 0.01)):
            y += 1.2 * size * POINT if n else 0
            end = left + write(left, y, line, size)
        write_name = partial(write, end + gap, y, self.name, 14 * scale, colour=setup.style.soft)
        # Straight after a right-to-left title, a Latin name makes PDFium copy its words reversed.
        typed, name_last = name and not self.handwriting, reads_backward(self.title)
        if typed and not name_last:
            write_name()
        if self.handwriting:
            band = Box(end + gap, y - (5.9 - lift) * scale, right - end - gap, 7.6 * scale)
            name = gap + _handwritten(page, self.handwriting, band)
        if self.true_size and not n:
            _dash(page, end + name + gap, right, y - 1.8 * scale)

        y = self._facts(page, facts, y + (4.7 + lift) * scale)
        if typed and name_last:
            write_name()
        return y + UNDER_FACTS * scale

    def _facts(self, page: Page, facts: Rich, y: float) -> float:
        """They start on the baseline `y`, beside the blank. Return the last baseline."""
        setup = page.setup
        paper, room, size = setup.paper, setup.paper.inside, BODY * setup.scale
        if self.blank:
            left = paper.right - 34 * paper.scale
            page.lines([[complex(setup.across(x), y + 0.3) for x in (left, paper.right)]], 0.2)
            room = left - _write(page, left - 1.5, y, self.blank, size, end=True) - 4 - paper.left
        lines = [facts] if setup.width(facts, size) <= room else setup.wrap(facts, size, room)
        for n, line in enumerate(lines):
            y += 3.9 * setup.scale if n else 0
            _write(page, paper.left, y, line, size, backward=setup.words.backward)
        return y


def _write(
    page: Page, x: float, y: float, text: str | Rich, size: float, *, end: bool = False, **pen: Any
) -> float:
    """From `x` on, or with `end` up to it, as the page lies for the language."""
    place = complex(page.setup.across(x), y)
    return page.write(place, text, size, align=end != page.setup.words.backward, **pen)


def _handwritten(page: Page, handwriting: Handwriting, band: Box) -> float:
    """Return its width. Its edge is stroked, so that a thin pencil line outlasts the copier."""
    rings = [[complex(*place) for place in ring] for ring in handwriting]
    ink = bounds(chain(*rings), 2)
    unit = min(band.width / ink.width, band.height / ink.height, 0.1 * page.setup.scale)
    centre = complex(page.setup.across(band.left + unit * ink.width / 2), band.centre.imag)
    rings = [[centre + unit * (place - ink.centre) for place in ring] for ring in rings]
    page.fill(rings)
    page.lines(rings, 0.12, closed=True)
    return unit * ink.width


@drawn_once
def _flag(page: Page, left: float, baseline: float) -> float:
    """A chequered flag in the wind, before the title. Return its width."""
    setup, unit = page.setup, 1.45 * page.setup.scale

    def at(x: float, y: float) -> complex:
        wave = 0.28 * sin(1.5 * x) - 0.05 * x
        return complex(
            setup.across(left + unit * (1 + x - 0.16 * y)), baseline + unit * (y + wave - 3.75)
        )

    def patch(x: float, y: float, width: float, height: float) -> list[complex]:
        xs = [x + width * n / (3 * width) for n in range(round(3 * width) + 1)]
        return [*(at(own, y) for own in xs), *(at(own, y + height) for own in reversed(xs))]

    page.fill(patch(x, y, 1, 1) for x in range(5) for y in range(3) if (x + y) % 2 == 0)
    page.lines([[*patch(0, 0, 5, 3), at(0, 0)]], 0.14 * unit)
    page.lines([(at(0, -0.1), at(0, 4.1))], 0.3 * unit)
    return 6 * unit


def _dash(page: Page, left: float, right: float, y: float) -> None:
    """The game in a line: a car that gathers speed, in what room the title leaves."""
    setup, unit = page.setup, 3.2 * page.setup.scale
    heights = (0.4, 0.1, -0.45, 0.35, -0.4, 0.3, -0.3)
    places = [(left + unit * n * (n + 2) / 2, height) for n, height in enumerate(heights)]
    points = [complex(setup.across(x), y + unit * height) for x, height in places if x < right - 1]
    if len(points) > 3:
        page.arrows(pairwise(points), 0.3 * setup.scale, 1.6 * setup.scale, setup.style.soft)
        page.dots(points, 1.1 * setup.scale, setup.style.accent)


def sheet_label(words: Words, number: int, label: str) -> Rich:
    """With the teacher's own name for the group, unless that is the same number."""
    short = label if len(label) <= LONGEST_LABEL else label[: LONGEST_LABEL - 1] + "…"
    group = words("sheet.group", n=short) if label.isdecimal() else rich(short)
    return joined(
        (() if label in ("", str(number)) else group, words("sheet.number", n=number)), " · "
    )


def facts_of(course: Course, words: Words, logged: bool) -> Rich:
    """The grade, par and playing time."""
    trial = words("sheet.trial") if len(course.pars) == 1 else ()
    grade = words(f"grade.{course.grade}")
    minutes = words("sheet.minutes", n=course.time(logged=logged))
    par = par_of(course.pars, course.game.rules, words)
    if (clean := course.clean_pars) and all(clean):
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


def pace_note(words: Words, logged: bool) -> str:
    key = "sheet.pace_logged" if logged else "sheet.pace"
    return words.text(key, seconds=grading.SECONDS_A_MOVE, row=grading.SECONDS_A_ROW)
