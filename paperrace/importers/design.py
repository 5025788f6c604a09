"""A track as somebody drew it. Places are in squares, across and up from the board's corner."""

from dataclasses import dataclass
from typing import NamedTuple

import shapely
from PIL import Image

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve
from paperrace.game.track import Handwriting
from paperrace.importers.bitmaps import Mask
from paperrace.messages import Message

PIXELS = 20  # to a square
MOST_MARKED = 5  # places for one kind of flaw


class InkedBoard(NamedTuple):
    """What a pen added to a board. `ink` and `picture` cover just the board, top row first."""

    size: tuple[int, int]
    ink: Mask
    picture: Image.Image
    handwriting: Handwriting = ()


class Flaw(NamedTuple):
    """A place that the preview marks, with what its designer can do about it."""

    place: complex
    advice: Message


@dataclass(frozen=True)
class Design:
    """The road and the markings that were read from a drawing.

    The `road` reaches to the middle of the drawn walls, and its holes are infields and islands.
    With no road, the `flaws` say why. `start` is any point of the start line, and `heading` the
    way that the race goes at `arrow`, or else at the start. The `picture` covers just the board.
    """

    size: tuple[int, int]
    road: shapely.Polygon | None
    start: complex | None = None
    heading: complex | None = None
    arrow: complex | None = None
    oil: tuple[complex, ...] = ()  # the middle of each patch
    flaws: tuple[Flaw, ...] = ()
    picture: Image.Image | None = None
    handwriting: Handwriting = ()

    def runs_against(self, centre: Curve) -> bool:
        """Whether the drawing says that the race goes the other way than this line does."""
        place = self.start if self.arrow is None else self.arrow
        if self.heading is None or place is None:
            return False
        ahead = curves.headings(centre)[curves.nearest(centre, place)]
        return bool((self.heading / ahead).real < 0)
