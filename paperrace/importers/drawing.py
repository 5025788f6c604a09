"""The loop in a drawing: one line, a thick band, or two walls.

No one threshold suits both a pencil on squared paper and a marker on a scan. So the ink is read
in many ways, and the reading that finds the largest loop wins.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve
from paperrace.errors import PaperraceError
from paperrace.formats.pictures import Picture
from paperrace.importers import bitmaps
from paperrace.importers.bitmaps import Mask, Patches
from paperrace.importers.ink import Ink, inks, is_boxy

# Lengths are in pixels of a picture whose longer side has 1,000.
SHARES = (0.5, 0.72, 0.33, 0.2)  # of the darkest ink, from which a pixel counts as ink
STROKES = (1, 2, 3, 5)  # the least width of a stroke; ruled lines are thinner than the pen
BRIDGES = (0, 4, 11, 22)  # half of the widest gap to be closed
SPECK = 40
SMALLEST_LOOP = 110
FAINTEST = 0.06
MOST_TAIL = 0.3
MOST_RUNS = 60_000


class _Reading(NamedTuple):
    """A loop, or else the place where the line crosses itself."""

    size: float
    loop: Curve | None = None
    crossing: complex = 0j
    boxy: bool = False
    walled: bool = False


def trace(picture: Picture, source: str) -> Curve:
    """The middle of the drawn road, anticlockwise, in pixels across and up from the top left."""
    readings: list[_Reading] = []
    for ink in inks(picture.image):
        readings += _readings(ink)
        if (best := _best(readings)) and best.loop is not None and not best.boxy:
            break
    if best is None:
        raise PaperraceError.of("picture.no_loop", file=source)
    if best.loop is None:
        place = best.crossing * picture.zoom
        raise PaperraceError.of("picture.crossing", file=source, x=place.real, y=place.imag)
    loop = best.loop.conj()
    return loop if curves.area(loop) > 0 else loop[::-1]


def _best(readings: list[_Reading]) -> _Reading | None:
    """The first loop that is about as large as anything found, or else the largest crossing."""
    # A box is more likely the edge of the paper than a track.
    readings = [reading for reading in readings if not reading.boxy] or readings
    largest = max(readings, key=lambda reading: reading.size, default=None)
    # Where the inner of two walls is read badly, the outer one looks like a loop by itself.
    loops = (
        reading
        for share, walled in ((0.92, True), (0.97, False), (0.88, False))
        for reading in readings
        if largest and reading.loop is not None and reading.size >= share * largest.size
        if reading.walled or not walled
    )
    return next(loops, largest)


def _readings(ink: Ink) -> Iterator[_Reading]:
    darkest = float(np.quantile(ink, 0.9985))
    seen = set()
    for stroke in STROKES:
        for share in SHARES:
            mask = bitmaps.thick(ink > max(share * darkest, FAINTEST), stroke)
            found = bitmaps.patches(mask, corners=True)
            if not 0 < len(found.rows) < MOST_RUNS:
                continue
            mask = found.mask(np.flatnonzero(_extents(found) > SPECK))
            if (count := round(np.log(mask.sum() + 1) * 30)) in seen:
                continue
            seen.add(count)
            for bridge in BRIDGES:
                yield from _loops(bitmaps.grown(np.pad(mask, bridge + 2), bridge + 1), bridge + 2)


def _extents(found: Patches) -> NDArray[np.float64]:
    left, top, right, bottom = found.boxes.T
    return np.asarray(np.hypot(right - left, bottom - top), dtype=np.float64)


def _loops(mask: Mask, margin: int) -> Iterator[_Reading]:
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
        if filled.sum() > 0.9 * (mask.shape[0] - 2 * margin) * (mask.shape[1] - 2 * margin):
            continue  # the desk round the paper
        # Tails that enclose nothing are no part of the rim, but a line that is mostly tail is open.
        ink, filled = filled & mask[window], bitmaps.thick(filled, 2 * margin + 14)
        if (ink & ~filled).sum() > MOST_TAIL * ink.sum():
            continue
        if reading := _read(filled, bitmaps.patches(filled & ~mask[window]), margin):
            corner = complex(left - margin, top - margin)
            loop = None if reading.loop is None else reading.loop + corner
            yield reading._replace(loop=loop, crossing=reading.crossing + corner)


def _read(filled: Mask, gaps: Patches, margin: int) -> _Reading | None:
    """What one stroke encloses: `filled` is all within its rim, and `gaps` the bare paper there."""
    total, areas = int(filled.sum()), gaps.areas
    large = [
        n for n in np.argsort(-areas, kind="stable").tolist() if areas[n] > max(0.012 * total, 500)
    ]
    if not 0 < len(large) <= 7 or areas[large].sum() < 0.7 * areas.sum():
        return None
    parts = bitmaps.patches(filled)
    rims = [parts.outline(n) for n in np.flatnonzero(parts.areas > 500).tolist()]
    shape = shapely.union_all(rims)
    evenly = [curves.resample(curves.as_curve(part.exterior.coords), 8) for part in rims]
    rim = shapely.points(curves.as_pairs(np.concatenate(evenly)))
    fields = _unruled([gaps.outline(n) for n in large], shape)
    apart = np.array([shapely.distance(rim, field) for field in fields])
    # Of two walls, the inner one holds the field that is nowhere the nearest to the rim.
    shares = np.bincount(apart.argmin(axis=0), minlength=len(fields)) / apart.shape[1]
    inner = [n for n in range(len(fields)) if shares[n] < 0.04 and fields[n].area > 0.03 * total]
    lobes = inner or [n for n in range(len(fields)) if shares[n] > 0.1]
    if not lobes:
        return None
    field, distances = fields[lobes[0]], apart[lobes[0]]
    thickness = float(np.median(distances))
    if inner and is_boxy(shape) and not is_boxy(field):
        return None  # a frame round the drawing
    widest = (0.34 if inner else 0.22) * total**0.5 + 10
    if np.quantile(distances, 0.85) <= 1.9 * thickness + 12 and thickness < widest:
        middle = shapely.Polygon(field.buffer(thickness / 2, quad_segs=6).exterior)
        loop = curves.as_curve(middle.exterior.coords)[:-1]
        return _Reading(_size(shape.buffer(-margin)), loop, 0j, is_boxy(middle), bool(inner))
    if 2 <= len(lobes) <= 4 and not is_boxy(shape):
        other = min((fields[n] for n in lobes[1:]), key=field.distance)
        meeting = shapely.shortest_line(field, other).centroid
        both = shapely.union_all([fields[n] for n in lobes])
        return _Reading(_size(both), crossing=complex(meeting.x, meeting.y))
    return None


def _unruled(fields: list[shapely.Polygon], shape: BaseGeometry) -> list[shapely.Polygon]:
    """Join two fields that only a long straight line parts, such as a margin."""
    for one, other in combinations(fields, 2):
        if one.intersects(other):
            continue  # the road round an infield
        reach = one.distance(other) + 3
        seam = one.buffer(reach).intersection(other.buffer(reach))
        if seam.area > 140 * reach and seam.area > 0.8 * seam.minimum_rotated_rectangle.area:
            joined = shapely.union_all([one, other, seam.intersection(shape.buffer(-reach))])
            if isinstance(joined, shapely.Polygon):
                others = [field for field in fields if field not in (one, other)]
                return _unruled([shapely.Polygon(joined.exterior), *others], shape)
    return fields


def _size(shape: BaseGeometry) -> float:
    return float(shape.convex_hull.area**0.5)
