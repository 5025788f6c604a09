"""The closed shapes that a picture's ink makes, under many ways of reading it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from paperrace.circuits.curves import Floats
from paperrace.importers import bitmaps
from paperrace.importers.bitmaps import Blobs, Mask
from paperrace.importers.photos.contrast import is_boxy
from paperrace.importers.photos.shades import Shades

# Lengths and areas are in pixels of a picture whose longer side has 1,000.
SHARES = (0.5, 0.72, 0.33, 0.2)  # of the darkest ink, from which a pixel counts as ink
PEN_WIDTHS = (1, 2, 3, 5)  # the least width of a stroke; ruled lines are thinner than the pen
BRIDGES = (0, 4, 11, 22)  # half of the widest gap to be closed
DARKEST_QUANTILE = 0.9985
FAINTEST = 0.06
SPECK = 40
MOST_RUNS = 60_000  # A reading with more runs of pixels is noise.
STROKES_TRIED = 3
SMALLEST_LOOP = 110
TAIL_WIDTH = 14
MOST_TAIL = 0.3  # the share of a loop's ink that may enclose nothing
SMALLEST_FIELD = 500  # of bare paper within a loop
MOST_FIELDS = 12


class Enclosure(NamedTuple):
    """A closed shape, and the reading of the picture's ink that shows it."""

    rim: shapely.Polygon  # in pixels across and up
    ink: Mask
    boxy: bool
    bridged: bool  # whether wide gaps were closed to get it


def enclosures(darkness: Shades) -> Iterator[Enclosure]:
    """The closed shapes under each pen width, threshold and bridge, less most that repeat."""
    darkest = float(np.quantile(darkness, DARKEST_QUANTILE))
    amounts_seen = set()
    for pen_width in PEN_WIDTHS:
        for share in SHARES:
            inked = bitmaps.thick_parts(darkness > max(share * darkest, FAINTEST), pen_width)
            blobs = bitmaps.find_blobs(inked, corners=True)
            if not 0 < len(blobs.rows) < MOST_RUNS:
                continue
            diagonals = _diagonals(blobs)
            long = blobs.mask(np.flatnonzero(diagonals > SPECK))
            amount = round(np.log(long.sum() + 1) * 30)  # in steps of about 3%
            if amount not in amounts_seen:
                amounts_seen.add(amount)
                ink = blobs.mask(np.flatnonzero(diagonals > SPECK / 2))
                yield from _under_each_bridge(long, ink)


def _under_each_bridge(long_strokes: Mask, ink: Mask) -> Iterator[Enclosure]:
    """The shapes that the strokes enclose as ever wider gaps are closed, each size once."""
    areas_seen = [0.0]
    for bridge in BRIDGES:
        margin = bridge + 2
        for rim in _rims(bitmaps.grown(np.pad(long_strokes, margin), margin - 1), margin):
            area = rim.convex_hull.area
            if all(abs(area - seen) > 0.1 * seen for seen in areas_seen):
                areas_seen.append(area)
                yield Enclosure(flipped(rim), ink, is_boxy(rim), bridged=bridge > 0)


def flipped(shape: shapely.Polygon) -> shapely.Polygon:
    """The shape with y running up in place of down, or the reverse."""
    return shapely.transform(shape, lambda xy: xy * (1, -1))


def _diagonals(blobs: Blobs) -> Floats:
    """The length across each blob's box."""
    left, top, right, bottom = blobs.boxes.T
    return np.asarray(np.hypot(right - left, bottom - top), dtype=np.float64)


def _rims(mask: Mask, margin: int) -> Iterator[shapely.Polygon]:
    """The outline of each large stroke that encloses a few fields of bare paper.

    The mask has been padded by `margin`, and grown by one less. The outlines undo both.
    """
    strokes = bitmaps.find_blobs(mask)
    boxes = strokes.boxes
    height, width = mask.shape
    picture_area = (height - 2 * margin) * (width - 2 * margin)
    for stroke in np.argsort(-_diagonals(strokes), kind="stable")[:STROKES_TRIED]:
        left, top, right, bottom = boxes[stroke].tolist()
        if min(right - left, bottom - top) < SMALLEST_LOOP + 2 * margin:
            continue
        window = np.s_[top:bottom, left:right]
        paper = bitmaps.find_blobs(~np.pad(strokes.mask([stroke])[window], 1))
        filled = ~paper.mask([0])[1:-1, 1:-1]  # all but the paper outside it
        ink = filled & mask[window]
        # Tails that enclose nothing are no part of the rim, but a line that is mostly tail is open.
        filled = bitmaps.thick_parts(filled, 2 * margin + TAIL_WIDTH)
        if (ink & ~filled).sum() > MOST_TAIL * ink.sum():
            continue
        if filled.sum() > 0.9 * picture_area:  # the desk round the paper
            continue
        if not _holds_a_few_fields(filled, mask[window]):
            continue
        rim = _in_one_piece(_outline(filled).buffer(1 - margin))
        if isinstance(rim, shapely.Polygon) and rim.area > 0:
            yield shapely.affinity.translate(rim, left - margin, top - margin)


def _holds_a_few_fields(filled: Mask, ink: Mask) -> bool:
    """Whether most of the bare paper in a shape lies in a few large fields, unlike in a grid."""
    areas = bitmaps.find_blobs(filled & ~ink).areas
    large = areas[areas > max(0.012 * filled.sum(), SMALLEST_FIELD)]
    return 0 < len(large) <= MOST_FIELDS and bool(large.sum() >= 0.7 * areas.sum())


def _outline(filled: Mask) -> BaseGeometry:
    """One shape round the large lobes of a mask."""
    lobes = bitmaps.find_blobs(filled)
    large = np.flatnonzero(lobes.areas > SMALLEST_FIELD).tolist()
    return _in_one_piece(shapely.union_all([lobes.outline(lobe) for lobe in large]))


def _in_one_piece(shape: BaseGeometry) -> BaseGeometry:
    """The shape itself if it is one polygon, or else its convex hull."""
    return shape if isinstance(shape, shapely.Polygon) else shape.convex_hull
