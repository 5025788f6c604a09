"""A road that is painted as a band of even width, and the lap along its middle."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from paperrace.formats.outlines.areas import mean_width, polygons_of
from paperrace.formats.outlines.branches import (
    Area,
    bridged,
    count_ends,
    cut_back,
    evenly,
    merged,
    pruned,
)
from paperrace.formats.outlines.joining import longest_loop
from paperrace.formats.outlines.laps import MOST_GAP
from paperrace.formats.outlines.lines import (
    Chart,
    Points,
    Polyline,
    as_line,
    length,
    points_of,
    span,
)
from paperrace.formats.outlines.overlaps import parted

# As shares of the drawing's size:
BROADEST = (0.16, 0.08, 0.04, 0.02, 0.01)  # the paint that is tried as road
HAIRLINE = 0.0005  # between two areas that are meant to touch
LEAST_PIECE = 0.03  # of a band, from corner to corner
LEAST_ROAD = 0.12  # the same, of a branch that is no letter of a caption
LEAST_LENGTH = 0.4  # of a band
# In widths of the band:
LEAST_SLENDERNESS = 15  # its length
LONGEST_STUB = 2  # a dead end that is only a corner, or a mark across the road
SIDE_ROAD = 0.7  # A narrower branch is a pit lane or a pointer.
CRACKS = (0.5, 1)  # the widest that are filled, in turn, if the band makes no lap as it is
FOLLOWED = 1.6  # how far from the lap its paint may be
LONGEST_TURN = 4  # along the lap, between two places that are near because it turns back
SURELY_BAND = 30  # a length that no circuit has, if it is only filled in
# How many times wider or narrower than usual it may be:
EVEN, STEADY = 1.3, 1.8
# As shares of its length:
LEAST_STEADY = 0.7  # of a lap
LEAST_EVEN = (
    0.75  # of an open band, since a long, thin circuit that is filled in looks much like one
)
LEAST_FOLLOWED = 0.8  # of the band, that its lap must follow
MOST_BRANCHES = 300
STEPS_A_WIDTH = 3  # along a lap


class Band(NamedTuple):
    """Its `middle` is a closed lap, or else its longest branch, which ends where it is lost."""

    middle: Polyline
    area: shapely.MultiPolygon
    length: float  # of all its branches
    evenness: float  # the share of the middle on which it has its usual width
    left_out: complex | None = None  # a place on a branch that the lap does not follow
    overlap: complex | None = None  # a place where two stretches of the lap share their paint


def find_band(areas: Sequence[shapely.Polygon], size: float) -> Band | None:
    """Return the most even band that makes a lap, or else the longest that does not."""
    found = (_mended_band(paint, size) for paint in _narrow_paints(areas, size))
    bands = [band for band in found if band]
    if not bands:
        return None
    longest = max(bands, key=lambda band: band.length)
    laps = [band for band in bands if band.middle.closed and band.length > longest.length / 2]
    return max(laps, key=lambda band: band.evenness, default=longest)


def _narrow_paints(areas: Sequence[shapely.Polygon], size: float) -> Iterator[shapely.MultiPolygon]:
    """Yield the paint without the broadest areas, then without the next broadest, and so on."""
    tried = None
    for share in BROADEST:
        narrow = [area for area in areas if mean_width(area) <= share * size]
        if len(narrow) == tried:
            continue
        tried = len(narrow)
        paint = shapely.union_all(shapely.buffer(narrow, HAIRLINE * size, quad_segs=1))
        pieces = [part for part in polygons_of(paint) if span(points_of(part)) > LEAST_PIECE * size]
        if sum(piece.length for piece in pieces) > 2 * LEAST_LENGTH * size:
            yield shapely.MultiPolygon(pieces)


def _mended_band(paint: shapely.MultiPolygon, size: float) -> Band | None:
    """Return the paint's band, with its cracks filled if that makes a lap of it."""
    band = _band_of(paint, size)
    if band is None or band.middle.closed:
        return band
    for crack in CRACKS:
        reach = crack * band.middle.width / 2
        filled = paint.buffer(reach, quad_segs=3).buffer(-reach, quad_segs=3).union(paint)
        mended = _band_of(shapely.MultiPolygon(polygons_of(filled)), size)
        if mended and mended.middle.closed:
            return mended
    return band


def _band_of(paint: shapely.MultiPolygon, size: float) -> Band | None:
    area = Area(paint)
    branches = pruned(area.middle(), mean_width(paint))
    if not branches:
        return None
    width = _usual_width(branches, area)
    branches = pruned(branches, LONGEST_STUB * width)
    branches = sorted(branches, key=length, reverse=True)[:MOST_BRANCHES]
    broad = [branch for branch in branches if _is_road(branch, area, width)]
    total = sum(map(length, broad))
    if total < max(LEAST_SLENDERNESS * width, LEAST_LENGTH * size):
        return None
    for roads in (broad, branches):
        network = bridged(merged(roads), width, MOST_GAP * total)
        lap = _lap_of(parted(network, area, width), width)
        if lap is None or _share_within(STEADY, lap, area, width) < LEAST_STEADY:
            continue
        followed, left_out = _compare(lap, network, paint, width)
        if followed >= LEAST_FOLLOWED:
            middle = Polyline(lap, closed=True, width=width)
            evenness = _share_within(EVEN, lap, area, width)
            return Band(middle, paint, length(lap), evenness, left_out, _find_overlap(lap, width))
    return _open_band(bridged(merged(broad), width, MOST_GAP * total), area, width, size)


def _open_band(branches: Sequence[Points], area: Area, width: float, size: float) -> Band | None:
    """Return the band that the long branches make, unless they are only a filled shape's middle."""
    roads = [branch for branch in branches if span(branch) >= LEAST_ROAD * size]
    if not roads:
        return None
    places = np.concatenate([evenly(road, width) for road in roads])
    evenness = _share_within(EVEN, places, area, width)
    total = sum(map(length, roads))
    if total < (LEAST_SLENDERNESS if evenness >= LEAST_EVEN else SURELY_BAND) * width:
        return None
    return Band(Polyline(max(roads, key=length), width=width), area.shape, total, evenness)


def _usual_width(branches: Sequence[Points], area: Area) -> float:
    """Return the median width along the branches of the piece of paint that has the most edge."""
    piece = max(area.shape.geoms, key=lambda piece: piece.length)
    points = np.concatenate([evenly(branch, mean_width(area.shape)) for branch in branches])
    on_piece = shapely.contains_xy(piece, points.real, points.imag)
    return float(np.median(area.widths(points[on_piece] if on_piece.any() else points)))


def _is_road(branch: Points, area: Area, width: float) -> bool:
    return bool(np.median(area.widths(evenly(branch, width / 2))) >= SIDE_ROAD * width)


def _share_within(factor: float, points: Points, area: Area, width: float) -> float:
    """Return the share of the points at which the area is as wide as usual, within a factor."""
    widths = area.widths(points)
    return float(np.mean((width / factor <= widths) & (widths <= width * factor)))


def _lap_of(branches: list[Points], width: float) -> Points | None:
    """Return the longest way round, at even steps, if there is one."""
    branches = pruned(branches, np.inf)
    ends = count_ends(branches)
    lines = []
    for branch in branches:
        if branch[0] == branch[-1]:
            lines.append(Polyline(branch[:-1], closed=True))
        elif ends[branch[0]] > 1:
            # Close to a fork, its heading says nothing of which way is straight on.
            inner = cut_back(cut_back(branch[::-1], width)[::-1], width)
            lines.append(Polyline(np.concatenate([branch[:1], inner, branch[-1:]])))
    if not lines:
        return None
    lap, _ = longest_loop(Chart(lines), "")
    if not lap.closed:
        return None
    return evenly(np.append(lap.points, lap.points[0]), width / STEPS_A_WIDTH)[:-1]


def _find_overlap(lap: Points, width: float) -> complex | None:
    """Return a place where the paint along a lap meets that of another stretch, if it does."""
    places = shapely.points(lap.real, lap.imag)
    ones, others = shapely.STRtree(np.asarray(places)).query(places, "dwithin", EVEN * width)
    steps_apart = np.minimum((ones - others) % len(lap), (others - ones) % len(lap))
    overlapping = ones[steps_apart > LONGEST_TURN * STEPS_A_WIDTH]
    return complex(lap[overlapping[0]]) if len(overlapping) else None


def _compare(
    lap: Points, branches: Sequence[Points], paint: shapely.MultiPolygon, width: float
) -> tuple[float, complex | None]:
    """Return the share of its paint that a lap follows, and a place on any road that it misses."""
    ring = as_line(lap, closed=True)
    pieces = shapely.get_parts(paint)
    lines = np.array([as_line(branch) for branch in branches])
    # A branch may lead from a piece beside the lap, across a gap, to one that is far from it.
    touched = shapely.MultiPolygon(list(pieces[shapely.dwithin(pieces, ring, FOLLOWED * width)]))
    leading = shapely.MultiLineString([ring, *lines[shapely.intersects(lines, touched)]])
    driven = shapely.MultiPolygon(list(pieces[shapely.intersects(pieces, leading)]))
    missed = driven.difference(ring.buffer(FOLLOWED * width, quad_segs=3))
    roads = polygons_of(missed.buffer(-SIDE_ROAD * width / 2, quad_segs=3))
    followed = 1 - missed.area / driven.area
    if not roads:
        return followed, None
    [place] = points_of(max(roads, key=lambda road: road.area).point_on_surface())
    return followed, complex(place)
