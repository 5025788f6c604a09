"""The closed shapes that a picture's ink makes, however faint or dark the ink is taken to be."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from paperrace.circuits.curves import Floats
from paperrace.importers import bitmaps
from paperrace.importers.bitmaps import Blobs, Mask
from paperrace.importers.midline import largest_part
from paperrace.importers.photos.shades import Shades, greatest_near

THRESHOLDS = np.geomspace(0.03, 0.75, 10).tolist()  # of density
# Shapes are sought on cells of 2 by 2 pixels, and these lengths and areas are in cells.
BRIDGES = (0, 3, 11)  # half of the widest gap to be closed
SPECK = 10
MOST_RUNS = 11_000  # Ink with more runs of cells is noise.
STROKES_TRIED = 4
SMALLEST_LOOP = 55
TAIL_WIDTH = 7
MOST_TAIL = 0.3  # the share of a loop's ink that may enclose nothing
SMALLEST_LOBE = 125


class Enclosure(NamedTuple):
    """A closed shape, in pixels across and down, and the ink that shows it."""

    rim: shapely.Polygon
    ink: Mask
    density: Shades


def enclosures(density: Shades) -> Iterator[Enclosure]:
    """The closed shapes at each threshold, as ever wider gaps are closed."""
    for ink, long_cells in strokes_at_each_threshold(density):
        areas_seen = [0.0]
        for bridge in BRIDGES:
            for rim in _rims(long_cells, bridge):
                if all(abs(rim.area - seen) > 0.1 * seen for seen in areas_seen):
                    areas_seen.append(rim.area)
                    yield Enclosure(shapely.transform(rim, lambda xy: 2 * xy), ink, density)


def strokes_at_each_threshold(density: Shades) -> Iterator[tuple[Mask, Mask]]:
    """The ink less its specks, and the cells of its long strokes, at each threshold that tells."""
    rows, columns = density.shape
    cells = greatest_near(density, 1)[::2, ::2]
    last_runs = 0
    for threshold in THRESHOLDS:
        inked = cells > threshold
        runs = int(np.count_nonzero(inked[:, 1:] > inked[:, :-1]))
        if not SMALLEST_LOOP < runs < MOST_RUNS or abs(runs - last_runs) < 0.01 * runs:
            continue
        last_runs = runs
        blobs = bitmaps.find_blobs(inked, corners=True)
        lengths = diagonals(blobs)
        kept = blobs.mask(np.flatnonzero(lengths > SPECK)).repeat(2, axis=0).repeat(2, axis=1)
        ink = (density > threshold) & kept[:rows, :columns]
        yield ink, blobs.mask(np.flatnonzero(lengths > 2 * SPECK))


def diagonals(blobs: Blobs) -> Floats:
    """The length across each blob's box."""
    left, top, right, bottom = blobs.boxes.T
    return np.asarray(np.hypot(right - left, bottom - top), dtype=np.float64)


def _rims(ink: Mask, bridge: int) -> Iterator[shapely.Polygon]:
    """The outline of each large stroke that closes, if gaps of twice `bridge` are closed."""
    margin = bridge + 1
    mask = bitmaps.grown(np.pad(ink, margin), bridge)
    strokes = bitmaps.find_blobs(mask, corners=True)
    boxes = strokes.boxes
    for stroke in np.argsort(-diagonals(strokes), kind="stable")[:STROKES_TRIED]:
        left, top, right, bottom = boxes[stroke].tolist()
        if min(right - left, bottom - top) < SMALLEST_LOOP + 2 * margin:
            continue
        own = strokes.mask([stroke])[top:bottom, left:right]
        paper = bitmaps.find_blobs(~np.pad(own, 1))
        filled = ~paper.mask([0])[1:-1, 1:-1]  # all but the paper outside it
        if (filled & ~own).sum() < 0.1 * filled.sum():  # a blot, or a fine mesh
            continue
        # Tails that enclose nothing are no part of the rim, but a line that is mostly tail is open.
        filled = bitmaps.thick_parts(filled, 2 * margin + TAIL_WIDTH)
        if (own & ~filled).sum() > MOST_TAIL * own.sum():
            continue
        rim = _in_one_piece(_outline(filled).buffer(-bridge - 0.5))
        if isinstance(rim, shapely.Polygon) and rim.area > SMALLEST_LOOP**2 / 2:
            yield shapely.affinity.translate(rim, left - margin, top - margin)


def _outline(filled: Mask) -> BaseGeometry:
    """One shape round the large lobes of a mask."""
    lobes = bitmaps.find_blobs(filled)
    large = np.flatnonzero(lobes.areas > SMALLEST_LOBE).tolist()
    return shapely.union_all([lobes.outline(lobe) for lobe in large])


def _in_one_piece(shape: BaseGeometry) -> BaseGeometry:
    """The shape itself if it is one polygon, or else with the necks between its lobes filled."""
    if isinstance(shape, shapely.Polygon):
        return shape
    return largest_part(shape.buffer(2 * TAIL_WIDTH).buffer(1 - 2 * TAIL_WIDTH))
