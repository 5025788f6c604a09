"""An import: the track over its source, and beside it alone, with what its designer can mend."""

from collections.abc import Sequence
from typing import NamedTuple

from paperrace.circuits.proof import Circuit
from paperrace.game.geometry import Point
from paperrace.pages.parts import flow
from paperrace.pages.parts.board import Board
from paperrace.pages.parts.grid import Grid
from paperrace.pages.parts.layers import mark_up
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.render.marks import WHITE, Box, Path
from paperrace.render.rich_text import rich

MOST_WIDTH, MOST_HEIGHT = 136, 132  # of each of the two boards
MARGIN, BETWEEN_BOARDS, HEADING_HEIGHT = 6, 8, 8
HEADING_SIZE, ADVICE_SIZE = 14, 12
LONGEST_HEADING = 70  # characters
BADGE = 6  # across the disc that holds a flaw's number
BLUE = (0.05, 0.35, 0.85)  # for the track that was made
RED = (0.85, 0.1, 0.1)  # for what was found in the source


class Preview(NamedTuple):
    page: Page
    source: Box  # where the picture belongs
    whole: Box  # the part of the page that is used


def preview(
    setup: PageSetup,
    size: tuple[int, int],
    circuit: Circuit | None,
    found: Sequence[Path],
    marks: Sequence[complex],
    heading: str,
    advice: Sequence[str],
) -> Preview:
    """Draw the preview. The lines that were `found` and the `marks` of flaws are in squares.

    The marks are numbered, and so is the `advice` that goes with each.
    """
    page = Page(setup)
    columns, rows = size
    unit = min(MOST_WIDTH / columns, MOST_HEIGHT / rows)
    top = MARGIN + HEADING_HEIGHT if heading else MARGIN
    source = Grid(page, complex(MARGIN, top), unit, Point(0, 0), Point(columns, rows))
    page.lines([source.box.corners], 0.2, setup.style.grid, closed=True)
    paths = [source.path((point.real, point.imag) for point in ring) for ring in found]
    page.lines(paths, 0.3, RED, closed=True)
    if circuit:
        _draw_track(source, circuit)
    _circle_flaws(source, marks)
    if heading:
        page.write(complex(MARGIN, top - 3), heading[:LONGEST_HEADING], HEADING_SIZE, bold=True)

    width = source.box.width
    if circuit or advice:
        width = 2 * source.box.width + BETWEEN_BOARDS
    bottom = source.box.bottom + MARGIN
    if advice:
        bottom = _write_advice(page, advice, bottom, width) + 3
    return Preview(page, source.box, Box(0, 0, width + 2 * MARGIN, bottom))


def _draw_track(source: Grid, circuit: Circuit) -> None:
    """Draw the walls over the source, and the whole board beside it."""
    page = source.page
    track = circuit.track
    page.lines(map(source.path, track.rings), 0.5, BLUE, closed=True)
    page.lines([source.path(track.start)], 0.5, BLUE)
    corner = complex(source.box.right + BETWEEN_BOARDS, source.box.top)
    board = Board(page, track, corner, source.unit)
    board.ground()
    mark_up(board, circuit.game, circuit.lie, dots=True)


def _circle_flaws(source: Grid, marks: Sequence[complex]) -> None:
    """Circle each place. Its number goes towards the middle of the board, or beside an earlier."""
    page = source.page
    radius = max(2.5 * source.unit, 6)
    ring = [radius * 1j ** (step / 10) for step in range(41)]
    badges: list[complex] = []
    for point in marks:
        centre = source.at((point.real, point.imag))
        page.lines([[centre + spoke for spoke in ring]], 0.8, RED)
        places = sorted(
            (centre + spoke for spoke in ring), key=lambda p: abs(p - source.box.centre)
        )
        free = (place for place in places if all(abs(place - taken) > BADGE for taken in badges))
        badges.append(next(free, places[0]))
    for number, badge in enumerate(badges, 1):
        page.dots([badge], BADGE, RED)
        page.label(badge, str(number), ADVICE_SIZE, WHITE, bold=True)


def _write_advice(page: Page, advice: Sequence[str], top: float, width: float) -> float:
    """Write the numbered advice, and return where it ends."""
    items = [rich(text) for text in advice]
    blocks = flow.listed(page.setup, items, ADVICE_SIZE, width, numbered=True)
    top += blocks[0].space_above
    flow.draw_column(page, complex(MARGIN, top), blocks)
    return top + flow.column_height(blocks)
