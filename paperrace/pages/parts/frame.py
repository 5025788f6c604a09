"""The head and foot that every page shares."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from paperrace.game.rules import Rules
from paperrace.game.track import Handwriting
from paperrace.lesson.phrase import Phrase
from paperrace.pages.parts import ornaments
from paperrace.pages.parts.footer import draw_footer
from paperrace.pages.parts.page import RIGHT, Page, PageSetup
from paperrace.pages.parts.words import Words
from paperrace.paper import HEADER, MARGIN
from paperrace.render.direction import reads_backward
from paperrace.render.marks import POINT, Box
from paperrace.render.rich_text import BODY, Rich, is_tall, joined, plain, reach, rich

DOT = "  ·  "
LONGEST_LABEL = 14  # characters
TITLE_SIZES = (20, 18, 16, 14, 12)
LEAST_TITLE_BESIDE_NAME = 16  # rather than shrink the title more, the name joins the facts
NAME_SIZE = 14  # of the track's name, and of the sheet's number
NAME_GAP = 3.5
LEAST_HANDWRITING = 60  # of the head's width, which a long title must leave for it
BLANK_WIDTH = 34
# Down the head: from the margin to the title's baseline, on to that of the facts, and to the box.
ABOVE_TITLE, ABOVE_FACTS, UNDER_FACTS = 6.1, 4.7, HEADER - 10.8
FACTS_STEP = 3.9
UNDER_TITLE = 1.2  # how far its letters may hang, and still keep clear of the facts
TITLE_LEADING, TALL_TITLE_LEADING = 1.2, 1.5  # in font sizes


@dataclass(frozen=True)
class Frame:
    """What the head and the foot of a page say."""

    title: str
    name: str = ""  # the track's
    facts: Rich = ()  # the line under the title
    number: int | None = None  # the sheet's
    blank: str = ""  # names something to be written in by hand
    code: str = ""  # of the paper, and of its answers
    command: str = ""  # which makes the page again
    note: str = ""  # small print for the foot
    true_size: bool = False  # The page is raced on, so it has a flag and a bar to measure.
    label: str | Phrase = ""  # what the sheet is called, besides its number
    handwriting: Handwriting = ()  # in place of the name

    def page(self, setup: PageSetup) -> tuple[Page, Box]:
        """Return a new page with its head and foot, and the box that is left between them."""
        page = Page(setup)
        top = self._draw_head(page)
        bottom = draw_footer(page, self.code, self.command, self.note, true_size=self.true_size)
        return page, Box(setup.paper.left, top, setup.paper.inside, bottom - top)

    def box(self, setup: PageSetup) -> Box:
        """Return the box that a page has between its head and its foot."""
        _, box = self.page(setup)
        return box

    def for_further_page(self) -> "Frame":
        """Return the frame without what only a first page has."""
        return replace(self, blank="", true_size=False)

    def _draw_head(self, page: Page) -> float:
        """Draw the title, the track's name and the facts, and return where they end."""
        setup = page.setup
        scale = setup.scale
        lift = self._title_lift(setup)
        baseline = MARGIN + (ABOVE_TITLE - lift) * scale
        left = setup.paper.left
        right = setup.paper.right
        if self.number:
            right -= self._write_number(page, self.number, baseline) + 4
        if self.true_size:
            left += ornaments.draw_flag(page, left, baseline + lift * scale) + 2 * scale

        name_room = self._room_for_name(setup, right - left)
        title_end = self._write_title(page, complex(left, baseline), right - left, name_room)
        baseline = title_end.imag
        gap = NAME_GAP * scale
        name_start = title_end + gap
        name_is_typed = name_room > 0 and not self.handwriting
        # Straight after a right-to-left title, a Latin name makes PDFium copy its words reversed.
        name_goes_last = reads_backward(self.title)
        if name_is_typed and not name_goes_last:
            self._write_name(page, name_start)
        if self.handwriting:
            top = baseline - (5.9 - lift) * scale
            band = Box(name_start.real, top, right - title_end.real - gap, 7.6 * scale)
            ornaments.draw_handwriting(page, self.handwriting, band)

        facts = self.facts if name_room else joined((self.name, self.facts), DOT)
        baseline = self._write_facts(page, facts, baseline + (ABOVE_FACTS + lift) * scale)
        if name_is_typed and name_goes_last:
            self._write_name(page, name_start)
        return baseline + UNDER_FACTS * scale

    def _title_sizes(self, setup: PageSetup) -> list[int]:
        """Return the sizes at which the title's ink fits between the margin and the facts."""
        room = ABOVE_TITLE + UNDER_TITLE
        fitting = [size for size in TITLE_SIZES if sum(self._reach(setup, size)) <= room]
        return fitting or [min(TITLE_SIZES)]

    def _title_lift(self, setup: PageSetup) -> float:
        """Return how far the title moves up if it hangs low. One that stands tall moves down."""
        above, below = self._reach(setup, max(self._title_sizes(setup)))
        return min(max(below - UNDER_TITLE, 0), ABOVE_TITLE - above)

    def _reach(self, setup: PageSetup, size: float) -> tuple[float, float]:
        """Return how far the title's line has ink above its baseline, and how far below."""
        number = plain(sheet_label(setup.words, self.number, self.label)) if self.number else ""
        title_above, title_below = reach(setup.fonts, self.title, size)
        above, below = reach(setup.fonts, f"{self.name} {number}", NAME_SIZE)
        return max(title_above, above), max(title_below, below)

    def _write_number(self, page: Page, number: int, baseline: float) -> float:
        """Write the sheet's number at the end of the title's line, and return its width."""
        setup = page.setup
        text = sheet_label(setup.words, number, self.label)
        place = complex(setup.paper.right, baseline)
        return page.as_read.write(place, text, NAME_SIZE * setup.scale, bold=True, align=RIGHT)

    def _room_for_name(self, setup: PageSetup, room: float) -> float:
        """Return how much of the title's line the track's name gets, which may be none."""
        scale = setup.scale
        if self.handwriting:
            return min(LEAST_HANDWRITING * scale, room / 3)
        if not self.name:
            return 0
        needed = setup.width(self.name, NAME_SIZE * scale) + NAME_GAP * scale
        least_title = setup.width(self.title, LEAST_TITLE_BESIDE_NAME * scale, bold=True)
        return needed if least_title + needed <= room else 0

    def _write_title(self, page: Page, start: complex, room: float, name_room: float) -> complex:
        """Write the title, on several lines if need be, and return the place where it ends."""
        size = self._title_size(page.setup, room, name_room)
        if self.handwriting:
            room -= name_room
        lines = page.setup.wrap(rich(self.title, bold=True), size, room + 0.01)
        leading = TALL_TITLE_LEADING if is_tall(self.title) else TITLE_LEADING
        for n, line in enumerate(lines):
            if n > 0:
                start += 1j * leading * size * POINT
            width = page.as_read.write(start, line, size)
        return start + width

    def _title_size(self, setup: PageSetup, room: float, name_room: float) -> float:
        """Return the largest size at which the title fits its line, or else the smallest."""
        sizes = self._title_sizes(setup)
        for size in sizes:
            if setup.width(self.title, size * setup.scale, bold=True) + name_room <= room:
                return size * setup.scale
        return sizes[-1] * setup.scale

    def _write_name(self, page: Page, start: complex) -> None:
        page.as_read.write(start, self.name, NAME_SIZE * page.setup.scale, page.setup.style.soft)

    def _write_facts(self, page: Page, facts: Rich, baseline: float) -> float:
        """Write the facts, with the blank beside them, and return their last baseline."""
        setup = page.setup
        paper = setup.paper
        size = BODY * setup.scale
        room = paper.inside
        if self.blank:
            left = paper.right - BLANK_WIDTH * paper.scale
            page.as_read.line_to_write_on(left, paper.right, baseline + 0.3)
            width = page.as_read.write(complex(left - 1.5, baseline), self.blank, size, align=RIGHT)
            room = left - width - 4 - paper.left
        for n, line in enumerate(_lines_of_facts(setup, facts, size, room)):
            if n > 0:
                baseline += FACTS_STEP * setup.scale
            start = complex(paper.left, baseline)
            page.as_read.write(start, line, size, backward=setup.words.backward)
        return baseline


def _lines_of_facts(setup: PageSetup, facts: Rich, size: float, room: float) -> list[Rich]:
    """Break the facts into lines: between two facts, unless one is too long for a line."""
    lines: list[Rich] = [()]
    for is_dot, spans in groupby(facts, key=lambda span: span.text == DOT):
        if is_dot:
            continue
        fact = tuple(spans)
        longer = joined((lines[-1], fact), DOT)
        if setup.width(longer, size) <= room:
            lines[-1] = longer
        elif setup.width(fact, size) <= room:
            lines.append(fact)
        else:
            lines[-1:] = setup.wrap(longer, size, room)
    return lines


def sheet_label(words: Words, number: int, label: str | Phrase) -> Rich:
    """Return a sheet's number, after the teacher's name for its group unless that is the same.

    A phrase has a place for the number in it.
    """
    if isinstance(label, Phrase):
        return words(label.key, n=number, **label.values)
    sheet = words("sheet.number", n=number)
    if label in ("", str(number)):
        return sheet
    short = label if len(label) <= LONGEST_LABEL else label[: LONGEST_LABEL - 1] + "…"
    group = words("sheet.group", n=short) if label.isdecimal() else rich(short)
    return joined((group, sheet), " · ")


def par_of(pars: Sequence[int], rules: Rules, words: Words) -> Rich:
    """Return the words that give par, for each ring if the rings differ."""
    if len(set(pars)) > 1:
        each = words("sheet.pars", pars=", ".join(map(str, pars)))
        return joined((each, words("sheet.safe")), ", ") if rules.restart else each
    if rules.laps > 1:
        key = "sheet.par_laps"
    elif rules.walls_crash:
        key = "sheet.par"
    else:
        key = "sheet.par_short"  # Clean par needs the room.
    if rules.restart:
        key += "_safe"
    return words(key, n=pars[0], laps=rules.laps)
