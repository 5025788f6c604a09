"""A driver's certificate, with the track of their best race."""

from paperrace.game.track import Track
from paperrace.lesson.phrase import Phrase
from paperrace.pages.overview import draw_outline
from paperrace.pages.parts.board import Board
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.pages.parts.tables import FittedText, fit_text
from paperrace.paper import MARGIN
from paperrace.render.marks import BLACK, Box, Colour, bounds
from paperrace.render.rich_text import Rich, rich
from paperrace.season.honours import Certificate

CHEQUER = 4  # mm
PADDING = 10  # between the border and the words
SIGNATURES = 26  # the height of their band
HEADING_SIZE, NAME_SIZE, TITLE_SIZE, SIZE, SECOND_SIZE, SMALL_SIZE = 40, 34, 17, 15, 13, 11


def certificate_page(
    setup: PageSetup, title: str, name: str, certificate: Certificate, track: Track
) -> Page:
    page = Page(setup)
    scale = setup.paper.scale
    inside = _draw_border(page)
    column = _Column(page, inside)
    column.say(Phrase("league.certificate"), HEADING_SIZE, bold=True)
    column.shout(setup.words("league.of_league", title=title), TITLE_SIZE, setup.style.soft)
    column.top += 7 * scale
    column.shout(rich(name, bold=True), NAME_SIZE, setup.style.accent)
    column.rule()
    if certificate.podium_rank:
        values = {"n": certificate.points}
        column.say(
            Phrase(f"league.podium_{certificate.podium_rank}", values), TITLE_SIZE, bold=True
        )
    elif certificate.points:
        column.say(Phrase("league.points", {"n": certificate.points}), TITLE_SIZE, bold=True)
    for honour in certificate.honours:
        column.say(honour, SIZE)

    signatures_top = inside.bottom - SIGNATURES * scale
    top = column.top + 4 * scale
    _draw_track(page, Box(inside.left, top, inside.width, signatures_top - top), certificate, track)
    _draw_signatures(page, inside)
    return page


class _Column:
    """Centred lines, one under another."""

    def __init__(self, page: Page, box: Box) -> None:
        self.page = page
        self.box = box
        self.top = box.top

    def shout(self, text: Rich, size: float, colour: Colour = BLACK) -> None:
        """Write a heading or a name, which shrinks to stay on one line."""
        setup = self.page.setup
        self._write(fit_text(setup, text, setup.size_for_paper(size), self.box.width), colour)

    def say(self, phrase: Phrase, size: float, *, bold: bool = False) -> None:
        """Write a phrase, and under it the same in any second language."""
        first, *others = self.page.setup.in_each_language()
        self._wrap(rich(first.words(phrase.key, **phrase.values), bold=bold), size, BLACK)
        for setup in others:
            self._wrap(setup.words(phrase.key, **phrase.values), SECOND_SIZE, setup.style.soft)
        self.top += 2.5 * first.paper.scale

    def _wrap(self, text: Rich, size: float, colour: Colour) -> None:
        setup = self.page.setup
        size = setup.size_for_paper(size)
        self._write(FittedText(size, setup.wrap(text, size, self.box.width)), colour)

    def _write(self, text: FittedText, colour: Colour) -> None:
        step = 1.15 * text.step
        for line in text.lines:
            middle = complex(self.box.centre.real, self.top + step / 2)
            self.page.label(middle, line, text.size, colour)
            self.top += step

    def rule(self) -> None:
        middle = complex(self.box.centre.real, self.top + 1)
        self.page.lines([(middle - self.box.width / 3, middle + self.box.width / 3)], 0.5)
        self.top += 7 * self.page.setup.paper.scale


def _draw_border(page: Page) -> Box:
    """Draw two rows of chequers round the page, and return the room for what they frame."""
    paper = page.setup.paper
    side = CHEQUER * paper.scale
    columns = int(paper.inside / side) // 2 * 2 - 1  # An odd count makes the corners alike.
    rows = int((paper.height - 2 * MARGIN) / side) // 2 * 2 - 1
    width, height = columns * side, rows * side
    outer = Box((paper.width - width) / 2, (paper.height - height) / 2, width, height)
    page.fill(
        Box(outer.left + x * side, outer.top + y * side, side, side).corners
        for x in range(columns)
        for y in range(rows)
        if (x + y) % 2 == 0 and min(x, y, columns - 1 - x, rows - 1 - y) < 2
    )
    inner = _inset(outer, 2 * side)
    page.lines([outer.corners, inner.corners], 0.3, closed=True)
    return _inset(inner, PADDING * paper.scale)


def _inset(box: Box, by: float) -> Box:
    return Box(box.left + by, box.top + by, box.width - 2 * by, box.height - 2 * by)


def _draw_track(page: Page, box: Box, certificate: Certificate, track: Track) -> None:
    """Draw the track as large as the box allows, over its round and its name."""
    setup = page.setup
    caption_height = 12 * setup.scale
    road = bounds(Board(page, track, 0j, 1).path(track.outer))  # in squares
    unit = min(0.8 * box.width / road.width, (box.height - 1.2 * caption_height) / road.height)
    middle = box.centre - 0.5j * caption_height
    board = Board(page, track, middle - unit * road.centre, unit)
    if not setup.style.white_grass:
        page.fill(map(board.path, (track.outer, *track.holes)), setup.style.tint)
    draw_outline(board)
    caption = setup.words("league.track_of", n=certificate.best_round + 1, track=track.name)
    under = middle + 0.5j * (unit * road.height + caption_height)
    page.label(under, caption, setup.size_for_paper(SMALL_SIZE), setup.style.soft)


def _draw_signatures(page: Page, inside: Box) -> None:
    setup = page.setup
    y = inside.bottom - 6 * setup.scale
    for key, start in (("sheet.date", 0.0), ("league.signed", 0.58)):
        left = inside.left + start * inside.width
        right = left + 0.42 * inside.width
        page.as_read.line_to_write_on(left, right, y)
        place = complex((left + right) / 2, y + 4 * setup.scale)
        page.as_read.label(
            place, setup.words(key), setup.size_for_paper(SMALL_SIZE), setup.style.soft
        )
