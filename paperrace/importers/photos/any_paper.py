"""The track in a drawing on any paper: two walls, a filled road, or one line.

No one threshold suits both a pencil on squared paper and a marker on a scan. So the ink is read
in many ways, and the largest closed shapes are laid on the board and read like our own sheet.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve
from paperrace.errors import PaperraceError
from paperrace.formats.pictures import Picture
from paperrace.importers import bitmaps
from paperrace.importers.bitmaps import Mask, Patches, painted
from paperrace.importers.design import PIXELS, Design, Drawing
from paperrace.importers.ink.faces import width
from paperrace.importers.ink.reading import read_ink
from paperrace.importers.midline import midline
from paperrace.importers.photos.contrast import Ink, inks, is_boxy
from paperrace.importers.placing import Placing, on_board

# Lengths are in pixels of a picture whose longer side has 1,000.
SHARES = (0.5, 0.72, 0.33, 0.2)  # of the darkest ink, from which a pixel counts as ink
STROKES = (1, 2, 3, 5)  # the least width of a stroke; ruled lines are thinner than the pen
BRIDGES = (0, 4, 11, 22)  # half of the widest gap to be closed
SPECK = 40
SMALLEST_LOOP = 110
FAINTEST = 0.06
MOST_TAIL = 0.3
MOST_RUNS = 60_000
MOST_READINGS = 4
BAND = 13  # a stroke this wide is a filled road

# These are in squares.
READING_BOARD = (44, 44)
NARROWEST = 2.6  # on average, for walls to be kept
MOST_TILT = np.radians(6)
MUCH_LARGER = 1.2


class Trace(NamedTuple):
    """`loop` is the middle of the road, in pixels across and up from the picture's top left.

    It runs as the arrow does, or else anticlockwise. There is a `design` where the road has walls
    and is wide enough to race on.
    """

    loop: Curve
    crossing: bool
    walled: bool  # or else it was a single line
    design: Design | None


class _Shape(NamedTuple):
    """A closed shape with its `rim` across and up, and one reading of the picture's ink."""

    rim: shapely.Polygon
    ink: Mask
    boxy: bool
    bridged: bool


def trace(picture: Picture, source: str, size: tuple[int, int]) -> Trace:
    """The design, if there is one, fills a board of this `size`."""
    boxes: list[_Shape] = []
    for ink in inks(picture.image):
        shapes = list(_shapes(ink))
        # A box is more likely a frame or the edge of the paper than a track.
        boxes += [shape for shape in shapes if shape.boxy]
        if found := _best([shape for shape in shapes if not shape.boxy], picture.image, size):
            return found
    if found := _best(boxes, picture.image, size):
        return found
    raise PaperraceError.of("picture.no_loop", file=source)


def _best(shapes: list[_Shape], image: Image.Image, size: tuple[int, int]) -> Trace | None:
    """Where the inner of two walls is read badly, the outer one looks like a single line."""
    areas = np.array([shape.rim.convex_hull.area for shape in shapes])
    # To close wide gaps may also tie a margin or a shadow to the track.
    bridged = np.array([shape.bridged for shape in shapes], dtype=np.bool_)
    closed = areas[~bridged & (areas > 0.65 * areas.max(initial=0))]
    shares = areas / (closed if len(closed) else areas).max(initial=1)
    single, its_area, its_ink = None, 0.0, 0.0
    for n in np.lexsort((shares < 0.7, bridged, shares < 0.88))[:MOST_READINGS].tolist():
        larger, ink = areas[n] > 1.13 * its_area, float(np.diff(shapes[n].ink).sum())
        # A second wall takes a good deal more ink than a single line.
        if not (larger or (shares[n] >= 0.88 and ink > 1.25 * its_ink)):
            continue
        traced = _traced(shapes[n], image, size)
        if traced and traced.walled:
            return traced
        if traced and larger:
            single, its_area, its_ink = traced, areas[n], ink
    return single


def _traced(shape: _Shape, image: Image.Image, size: tuple[int, int]) -> Trace | None:
    """It is read at one scale, whatever the board."""
    seen, placed = _placing(shape.rim, READING_BOARD), _placing(shape.rim, size)
    ink = shape.ink & painted(_flipped(shape.rim.buffer(BAND)), shape.ink.shape)
    if (band := bitmaps.thick(ink, BAND)).sum() > 0.6 * ink.sum():
        ink = bitmaps.grown(band, 1) & bitmaps.grown(~np.pad(band, 1), 1)[1:-1, 1:-1]
    fat = Image.fromarray(bitmaps.grown(ink, int(abs(seen.turn) * PIXELS < 0.9))).convert("L")
    ink = np.asarray(on_board(fat, seen, READING_BOARD)) > 90
    design, line = read_ink(Drawing(READING_BOARD, ink, image), 2)
    if (
        design.road is None
        or design.road.convex_hull.area < 0.7 * shape.rim.convex_hull.area * abs(seen.turn) ** 2
    ):
        return None
    way = midline(design.road)
    loop = way.points if line is None else line
    if design.runs_against(loop):
        loop = loop[::-1]
    crossing = way.crossing is not None if line is None else not curves.as_ring(line).is_simple
    turn = placed.turn / seen.turn
    moved = _moved(design, Placing(turn, placed.shift - seen.shift * turn), size)
    wide = line is None and moved.road is not None and width(moved.road) >= NARROWEST
    kept = replace(moved, picture=on_board(image, placed, size)) if wide else None
    return Trace((loop - seen.shift) / seen.turn, crossing, line is None, kept)


def _placing(rim: shapely.Polygon, size: tuple[int, int]) -> Placing:
    """As large as leaves a square of grass, with straights that are nearly level made level."""
    corners = curves.as_curve(rim.exterior.coords)[:-1]
    slopes = curves.headings(curves.smooth(curves.resample(corners, 4), 5))
    tilt = np.angle((slopes**4).sum()) / 4
    level = np.exp(-1j * tilt) if abs(tilt) < MOST_TILT else 1

    def fitted(turn: complex) -> Placing:
        xy = curves.as_pairs(corners * turn)
        scale = float(((np.array(size) - 2) / np.ptp(xy, axis=0)).min())
        middle = complex(*(xy.min(axis=0) + xy.max(axis=0))) / 2
        return Placing(turn * scale, complex(*size) / 2 - middle * scale)

    upright, turned = fitted(level), fitted(level * 1j)
    return turned if abs(turned.turn) > MUCH_LARGER * abs(upright.turn) else upright


def _moved(design: Design, to: Placing, size: tuple[int, int]) -> Design:
    turn, shift, _ = to
    start, arrow = (own and own * turn + shift for own in (design.start, design.arrow))
    road = design.road and shapely.transform(
        design.road, lambda xy: curves.as_pairs(curves.as_curve(xy) * turn + shift)
    )
    flaws = tuple(flaw._replace(place=flaw.place * turn + shift) for flaw in design.flaws)
    heading = design.heading and design.heading * turn / abs(turn)
    return Design(size, road, start, heading, arrow, flaws=flaws)


def _flipped(shape: shapely.Polygon) -> shapely.Polygon:
    return shapely.transform(shape, lambda xy: xy * (1, -1))


def _shapes(ink: Ink) -> Iterator[_Shape]:
    darkest = float(np.quantile(ink, 0.9985))
    seen = set()
    for stroke in STROKES:
        for share in SHARES:
            mask = bitmaps.thick(ink > max(share * darkest, FAINTEST), stroke)
            found = bitmaps.patches(mask, corners=True)
            if not 0 < len(found.rows) < MOST_RUNS:
                continue
            long = found.mask(np.flatnonzero(_extents(found) > SPECK))
            if (count := round(np.log(long.sum() + 1) * 30)) in seen:
                continue
            seen.add(count)
            mask = found.mask(np.flatnonzero(_extents(found) > SPECK / 2))
            areas = [0.0]
            for bridge in BRIDGES:
                for rim in _rims(bitmaps.grown(np.pad(long, bridge + 2), bridge + 1), bridge + 2):
                    if all(abs(rim.convex_hull.area - area) > 0.1 * area for area in areas):
                        areas.append(rim.convex_hull.area)
                        yield _Shape(_flipped(rim), mask, is_boxy(rim), bridge > 0)


def _extents(found: Patches) -> NDArray[np.float64]:
    left, top, right, bottom = found.boxes.T
    return np.asarray(np.hypot(right - left, bottom - top), dtype=np.float64)


def _rims(mask: Mask, margin: int) -> Iterator[shapely.Polygon]:
    """Round each large stroke that encloses a few fields of bare paper."""
    strokes = bitmaps.patches(mask)
    largest = np.argsort(-_extents(strokes), kind="stable")[:3]
    for stroke, (left, top, right, bottom) in zip(
        largest, strokes.boxes[largest].tolist(), strict=True
    ):
        if min(right - left, bottom - top) < SMALLEST_LOOP + 2 * margin:
            continue
        window = np.s_[top:bottom, left:right]
        outside = bitmaps.patches(~np.pad(strokes.mask([stroke])[window], 1))
        filled = ~outside.mask([0])[1:-1, 1:-1]
        # Tails that enclose nothing are no part of the rim, but a line that is mostly tail is open.
        ink, filled = filled & mask[window], bitmaps.thick(filled, 2 * margin + 14)
        if (ink & ~filled).sum() > MOST_TAIL * ink.sum():
            continue
        if filled.sum() > 0.9 * (mask.shape[0] - 2 * margin) * (mask.shape[1] - 2 * margin):
            continue  # the desk round the paper
        areas = bitmaps.patches(filled & ~mask[window]).areas
        large = areas[areas > max(0.012 * filled.sum(), 500)]
        if 0 < len(large) <= 12 and large.sum() >= 0.7 * areas.sum():
            lobes = bitmaps.patches(filled)
            rims = [lobes.outline(n) for n in np.flatnonzero(lobes.areas > 500).tolist()]
            rim = shapely.union_all(rims)
            rim = rim if isinstance(rim, shapely.Polygon) else rim.convex_hull
            if isinstance(rim := rim.buffer(1 - margin), shapely.MultiPolygon):
                rim = rim.convex_hull
            if isinstance(rim, shapely.Polygon) and rim.area:
                yield shapely.affinity.translate(rim, left - margin, top - margin)
