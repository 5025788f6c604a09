"""Many tracks at a glance: the head of a pack's keys, and the catalogue of built-in tracks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from paperrace.game.track import Track
from paperrace.pages.parts import flow, markings
from paperrace.pages.parts.board import Board
from paperrace.pages.parts.flow import Block
from paperrace.pages.parts.frame import Frame
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.pages.parts.shapes import direction
from paperrace.render.rich_text import BODY, joined, plain, rich, size_for_whole_words

TALLEST = 1.4  # a thumbnail's height, for a width of 1
SVG_UNIT = 1.5
FACTS_SIZE, NOTE_SIZE = 8, 7.5


class Thumbnail(NamedTuple):
    """A track, with what its caption says."""

    track: Track
    heading: str
    grade: str
    pars: Sequence[int]
    minutes: int
    note: str
    code: str = ""


def overview_pages(
    setup: PageSetup, frame: Frame, thumbnails: Sequence[Thumbnail], across: int
) -> Iterator[Page]:
    """Yield pages of thumbnails, with so many `across` each row."""
    page, box = frame.page(setup)
    width = flow.column_width(box.width, across)
    top = box.top
    for first in range(0, len(thumbnails), across):
        row = thumbnails[first : first + across]
        tracks = [thumbnail.track for thumbnail in row]
        picture_height = max(_unit_for(track, width) * track.size[1] for track in tracks) + 0.8
        captions = [_caption(setup, thumbnail, width) for thumbnail in row]
        height = picture_height + flow.tallest(captions)
        if top + height > box.bottom and top > box.top:
            yield page
            page, _ = frame.page(setup)
            top = box.top
        for slot, track in zip(page.as_read.slots(across), tracks, strict=False):
            corner = complex(box.left + slot * (width + flow.GUTTER), top)
            _draw_thumbnail(Board(page, track, corner, _unit_for(track, width)))
        flow.draw_columns(page, box.below(top + picture_height), across, captions)
        top += height + 3 * setup.scale
    yield page


def picture(setup: PageSetup, track: Track) -> bytes:
    """Return one thumbnail alone, as SVG."""
    board = Board(Page(setup), track, 0j, SVG_UNIT)
    _draw_thumbnail(board)
    return board.page.as_svg(track.name, board.box)


def _unit_for(track: Track, width: float) -> float:
    """Return the size of square at which a track fits a column."""
    columns, rows = track.size
    return min(width / columns, TALLEST * width / rows)


def _draw_thumbnail(board: Board) -> None:
    board.ground(squares=False)
    draw_outline(board)


def draw_outline(board: Board) -> None:
    """Draw the walls, any oil, the finish line, and an arrow that shows the way."""
    markings.draw_oil(board)
    board.draw_walls()
    left, right = board.path(board.track.finish)
    board.page.lines([(left, right)], 0.7, round_ends=False)
    middle = (left + right) / 2
    ahead = -1j * direction(left, right) * board.unit
    arrow = (middle + ahead, middle + 5 * ahead)
    board.page.arrows([arrow], 0.3, 1.4 * board.unit, board.style.accent)


def _caption(setup: PageSetup, thumbnail: Thumbnail, width: float) -> list[Block]:
    words = setup.words
    least, most = min(thumbnail.pars), max(thumbnail.pars)
    facts = (
        words(f"grade.{thumbnail.grade}"),
        words("overview.par", par=least if least == most else f"{least}–{most}"),
        words("overview.minutes", n=thumbnail.minutes),
    )
    texts = (
        (rich(thumbnail.heading, bold=True), BODY),
        (joined(facts, " · "), FACTS_SIZE),
        (rich(thumbnail.code, bold=True), NOTE_SIZE),
        (rich(thumbnail.note), NOTE_SIZE),
    )
    blocks = []
    for text, usual_size in texts:
        if plain(text):
            size = size_for_whole_words(setup.fonts, text, usual_size * setup.scale, width)
            blocks += flow.paragraph(setup, text, size, width)
    return [replace(block, space_above=0) for block in blocks]
