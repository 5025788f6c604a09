"""How a loop is laid on the board, and the picture with it."""

from typing import NamedTuple

from PIL import Image

from paperrace.importers.design import PIXELS


class Placing(NamedTuple):
    """A point p of the loop goes to p * turn + shift. The start straight's middle is `home`."""

    turn: complex
    shift: complex
    home: float = 0  # the share of the way round


def on_board(picture: Image.Image, placing: Placing, size: tuple[int, int]) -> Image.Image:
    # Where the top left pixel comes from, and how that moves with a pixel across and down.
    first = ((size[1] * 1j - placing.shift) / placing.turn).conjugate()
    across, down = ((step / PIXELS / placing.turn).conjugate() for step in (1, -1j))
    terms = (across.real, down.real, first.real, across.imag, down.imag, first.imag)
    pixels = (size[0] * PIXELS, size[1] * PIXELS)
    return picture.transform(
        pixels,
        Image.Transform.AFFINE,
        terms,
        Image.Resampling.BILINEAR,
        fillcolor=picture.getpixel((0, 0)),
    )
