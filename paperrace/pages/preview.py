"""An import: the track over its source, and beside it alone, with what its designer can mend."""

from collections.abc import Sequence
from typing import NamedTuple

from paperrace.circuits.proof import Circuit
from paperrace.game.geometry import Point
from paperrace.pages.parts import flow
from paperrace.pages.parts.board import Board, Grid
from paperrace.pages.parts.layers import mark_up
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.render.marks import WHITE, Box, Path
from paperrace.render.rich_text import rich

EDGE, WIDTH, HEIGHT = 6, 136, 132  # mm, of each of the two boards at most
WALL, FOUND = (0.05, 0.35, 0.85), (0.85, 0.1, 0.1)


class Preview(NamedTuple):
    page: Page
    source: Box  # where the picture belongs
    whole: Box


def preview(
    setup: PageSetup,
    size: tuple[int, int],
    circuit: Circuit | None,
    found: Sequence[Path],
    marks: Sequence[complex],
    heading: str,
    advice: Sequence[str],
) -> Preview:
    """`found` and the numbered `marks` are in squares. The `advice` is numbered like them."""
    page, unit = Page(setup), min(WIDTH / size[0], HEIGHT / size[1])
    top = EDGE + 8 * bool(heading)
    over = Grid(page, complex(EDGE, top), unit, Point(0, 0), Point(*size))
    page.lines([over.box.corners], 0.2, setup.style.grid, closed=True)
    paths = [over.path((place.real, place.imag) for place in ring) for ring in found]
    page.lines(paths, 0.3, FOUND, closed=True)
    if circuit:
        track = circuit.track
        page.lines(map(over.path, track.rings), 0.5, WALL, closed=True)
        page.lines([over.path(track.start)], 0.5, WALL)
        board = Board(page, track, complex(over.box.right + EDGE + 2, top), unit)
        board.ground()
        mark_up(board, circuit.game, circuit.lie, dots=True)
    for n, mark in enumerate(marks, 1):
        place, radius = over.at((mark.real, mark.imag)), max(2.5 * unit, 6)
        page.lines([[place + radius * 1j ** (step / 10) for step in range(41)]], 0.8, FOUND)
        inward = over.box.centre - place + 0.01
        page.dots([badge := place + radius * inward / abs(inward)], 6, FOUND)
        page.label(badge, str(n), 12, WHITE, bold=True)
    width, y = 2 * over.box.width + EDGE + 2, over.box.bottom + EDGE
    if heading:
        page.write(complex(EDGE, top - 3), heading[:70], 14, bold=True)
    for block in flow.listed(setup, list(map(rich, advice)), 12, width, numbered=True):
        block.draw(page, complex(EDGE, y + block.lead))
        y += block.lead + block.height
    width = width if circuit or advice else over.box.width
    return Preview(page, over.box, Box(0, 0, width + 2 * EDGE, y + 3 * bool(advice)))
