"""Masks of a board, at `PIXELS` to a square, addressed in squares across and up."""

import numpy as np
import shapely

from paperrace.circuits.curves import Curve
from paperrace.importers import bitmaps
from paperrace.importers.bitmaps import Mask
from paperrace.importers.design import PIXELS

# The turns by which a line may be off square to the road.
SLANTS = np.exp(1j * np.radians(np.arange(-48, 49, 4)))


def probe(mask: Mask, places: Curve) -> Mask:
    """The mask's pixel at each place, or the nearest pixel for a place off the board."""
    height, width = mask.shape
    rows = np.clip((height - places.imag * PIXELS).astype(np.intp), 0, height - 1)
    columns = np.clip((places.real * PIXELS).astype(np.intp), 0, width - 1)
    return np.asarray(mask[rows, columns])


def mask_of(shape: shapely.Geometry, like: Mask) -> Mask:
    """The mask of a shape, as large as another mask of the same board."""
    in_pixels = shapely.transform(shape, lambda xy: xy * (PIXELS, -PIXELS) + (0, len(like)))
    return bitmaps.painted(in_pixels, like.shape)
