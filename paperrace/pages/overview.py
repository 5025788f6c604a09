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
from paperrace.render.rich_text import BODY, joined, plain, rich


class Thumbnail(NamedTuple):
    track: Track
    heading: str
    grade: str
    pars: Sequence[int]
    minutes: int
    note: str


def overview_pages(
    setup: PageSetup, frame: Frame, thumbnails: Sequence[Thumbnail], across: int
) -> Iterator[Page]:
    page, box = frame.page(setup)
    width = (box.width - flow.GUTTER * (across - 1)) / across
    y = box.top
    for first in range(0, len(thumbnails), across):
        row = thumbnails[first : first + across]
        units = [min(width / t.track.size[0], 1.4 * width / t.track.size[1]) for t in row]
        picture = max(unit * t.track.size[1] for unit, t in zip(units, row, strict=True)) + 0.8
        captions = [_caption(setup, thumbnail, width) for thumbnail in row]
        height = picture + flow.height_of(captions)
        if y + height > box.bottom and y > box.top:
            yield page
            page, y = frame.page(setup)[0], box.top
        for n, (thumbnail, unit) in enumerate(zip(row, units, strict=True)):
            _draw(
                Board(page, thumbnail.track, complex(box.left + n * (width + flow.GUTTER), y), unit)
            )
        flow.draw_columns(page, box.below(y + picture), across, list(captions))
        y += height + 3 * setup.scale
    yield page


def picture(setup: PageSetup, track: Track) -> bytes:
    """One thumbnail alone, as SVG."""
    _draw(board := Board(Page(setup), track, 0j, 1.5))
    return board.page.as_svg(track.name, board.box)


def _draw(board: Board) -> None:
    board.ground(squares=False)
    markings.oil(board)
    board.walls()
    a, b = board.path(board.track.finish)
    board.page.lines([(a, b)], 0.7, round_ends=False)
    ahead = -1j * (b - a) / abs(b - a) * board.unit
    arrow = ((a + b) / 2 + ahead, (a + b) / 2 + 5 * ahead)
    board.page.arrows([arrow], 0.3, 1.4 * board.unit, board.style.accent)


def _caption(setup: PageSetup, thumbnail: Thumbnail, width: float) -> list[Block]:
    words, scale = setup.words, setup.scale
    par = "–".join(map(str, sorted({min(thumbnail.pars), max(thumbnail.pars)})))
    facts = (
        words(f"grade.{thumbnail.grade}"),
        words("overview.par", par=par),
        words("overview.minutes", n=thumbnail.minutes),
    )
    texts = (
        (rich(thumbnail.heading, bold=True), BODY),
        (joined(facts, " · "), 8),
        (rich(thumbnail.note), 7.5),
    )
    return [
        replace(block, lead=0)
        for text, size in texts
        if plain(text)
        for block in flow.paragraph(setup, text, size * scale, width)
    ]
