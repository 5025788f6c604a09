"""How a loop is laid on the board, and the picture with it."""

from typing import NamedTuple

from PIL import Image

from paperrace.importers.design import PIXELS


class Placing(NamedTuple):
    """Where a loop goes on the board: its point p goes to p * turn + shift."""

    turn: complex  # Its angle turns the loop, and its length scales it.
    shift: complex
    home: float = 0  # the share of the way round at which the middle of the start straight lies


def on_board(picture: Image.Image, placing: Placing, size: tuple[int, int]) -> Image.Image:
    """The picture that a loop came from, moved with it, and cut to the board."""
    columns, rows = size
    # Where the top left pixel comes from, and how that moves with a pixel across and down.
    first = ((rows * 1j - placing.shift) / placing.turn).conjugate()
    across, down = ((step / PIXELS / placing.turn).conjugate() for step in (1, -1j))
    terms = (across.real, down.real, first.real, across.imag, down.imag, first.imag)
    return picture.transform(
        (columns * PIXELS, rows * PIXELS),
        Image.Transform.AFFINE,
        terms,
        Image.Resampling.BILINEAR,
        fillcolor=picture.getpixel((0, 0)),
    )
