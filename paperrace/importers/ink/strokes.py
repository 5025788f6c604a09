"""Ink as lines down the middle of its strokes, and the joins that their loose ends ask for."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve
from paperrace.importers import bitmaps
from paperrace.importers.bitmaps import Mask
from paperrace.importers.design import PIXELS

# Lengths are in squares.
CELL = 2 / PIXELS
SOLID = 1.3  # ink this thick is an area, and has an outline
BREAK_CELLS = 2  # A stroke is still one across a break of twice this.
NARROW = 9  # square squares, such as lie between a start line and a finish line
SLIP = 1.6  # the most that an end may miss by without anyone meaning it to
SHORTEST_WALL = 8
EDGE = 0.45
SPUR = 1
WIDEST_GAP = 7
CONE = np.array([1 + 0.4j, 1 - 0.4j])
SCRAP = 0.15  # of paper within ink, in square squares
MOST_ENDS = 600


class Strokes(NamedTuple):
    """`lines` meet only at their ends. `loose` are the ends of long strokes that meet nothing."""

    lines: list[LineString]
    slips: list[LineString]  # joins where the pen just missed
    leaps: list[LineString]  # joins of any length, which may be wrong
    loose: Curve


def strokes(ink: Mask) -> Strokes:
    rows, columns = ink.shape
    solid = bitmaps.thick(ink, round(SOLID * PIXELS))
    ink = ink & bitmaps.grown(~np.pad(solid, 1), 2)[1:-1, 1:-1]
    cells = np.pad(ink[::2, ::2] | ink[1::2, ::2] | ink[::2, 1::2] | ink[1::2, 1::2], pad := 4)
    bare, paper = (bitmaps.patches(~own) for own in (bitmaps.grown(cells, BREAK_CELLS), cells))
    faces = bare.mask(np.flatnonzero(bare.areas > SCRAP / CELL**2))
    areas = paper.areas * CELL**2
    faces |= paper.mask(np.flatnonzero((areas > 1) & (areas < NARROW)))
    # What was added to close breaks goes first, so that lines close together keep their places.
    middles = _thinned(_thinned(~faces, cells), np.zeros_like(cells))
    found = bitmaps.patches(middles, corners=True)
    long = found.mask(np.flatnonzero(found.areas > SHORTEST_WALL / CELL))
    size, corner = complex(columns, rows) / PIXELS, complex(0.5 - pad, rows / 2 + pad - 0.5)
    walls, others = (_lines(own, corner) for own in (long, middles & ~long))
    # Specks and overshoots leave spurs, which lead nowhere.
    trunk = _pruned(_pruned(walls))
    slips, leaps = _slips(walls), _leaps(trunk, size)
    return Strokes(walls + others, slips, leaps, _loose(trunk)[0])


def joined(pieces: Sequence[LineString]) -> list[LineString]:
    """Pieces that run straight on through their junctions, each run as one line."""
    cut = [line for line in pieces if line.length > 0.5][:MOST_ENDS]
    places, ways = _ends(cut)
    apart = np.abs(places - places[:, None])
    bend = np.abs(ways + ways[:, None])
    long = np.repeat(shapely.length(cut) > 2, 2)
    close = apart < np.where(long & long[:, None], SLIP + 0.4, 0.9)
    fits = close & (bend < 0.7) & ~np.kron(np.eye(len(cut)), np.ones((2, 2))).astype(bool)
    partner = {a: b for pair in _paired(bend + apart / 2, fits) for a, b in (pair, pair[::-1])}
    runs, seen = [], set()
    for first in range(len(places)):
        end: int | None = None if first in partner else first
        points = []
        while end is not None and end // 2 not in seen:
            seen.add(end // 2)
            points += list(cut[end // 2].coords)[:: -1 if end % 2 else 1]
            end = partner.get(end ^ 1)
        runs += [LineString(points)] if points else []
    return runs


def _slips(walls: list[LineString]) -> list[LineString]:
    """Ends that nearly meet are joined, and each runs on a little if that meets a line."""
    places, ways = _loose(walls)
    apart = np.abs(places - places[:, None])
    costs = apart + np.abs(ways + ways[:, None])
    paths = [places[list(pair)] for pair in _paired(costs, apart < SLIP + 0.4)]
    return [*map(_through, paths), *_run_on(walls, places, ways, SLIP + 0.4)]


def _run_on(walls: list[LineString], places: Curve, ways: Curve, reach: float) -> list[LineString]:
    """From each end to just beyond the nearest line that lies ahead of it."""
    tree, joins = shapely.STRtree(walls), []
    for place, way in zip(places, ways, strict=True):
        cone = shapely.Polygon(curves.as_pairs(place + way * np.array([0.1, *reach * CONE])))
        met = shapely.intersection(tree.geometries[tree.query(cone, "intersects")], cone)
        if len(met):
            lines = shapely.shortest_line(shapely.Point(place.real, place.imag), met)
            span = complex(*lines[shapely.length(lines).argmin()].coords[1]) - place
            joins.append(_through(place + span * np.array([0, 1 + 0.1 / abs(span)])))
    return joins


def _leaps(walls: list[LineString], size: complex) -> list[LineString]:
    """Ends that face each other are joined, and those that leave the board along its edge."""
    places, ways = _loose(walls)
    span = places - places[:, None]
    apart, off = np.abs(span), at_edge(places, size)
    facing = (span / ways[:, None]).real > 0.3 * apart
    ink, joins = shapely.MultiLineString(walls), []
    left = np.ones(len(places), dtype=np.bool_)
    for one, other in _paired(apart, (facing & facing.T) | (apart < SLIP) | (off & off[:, None])):
        a, b = places[[one, other]]
        bends = (complex(a.real, b.imag), complex(b.real, a.imag))
        bend = [max(bends, key=lambda own: abs(own - size / 2))] if off[one] and off[other] else []
        join = _through(np.array([a, *bend, b]))
        if join.length < 4 or not join.crosses(ink):
            joins.append(join)
            left[[one, other]] = False
    return joins + _run_on(walls, places[left], ways[left], WIDEST_GAP)


def _through(path: Curve) -> LineString:
    return LineString(curves.as_pairs(path))


def _free(places: Curve) -> Mask:
    _, which, counts = np.unique(places, return_inverse=True, return_counts=True)
    return np.asarray(counts[which] == 1)


def _loose(lines: list[LineString]) -> tuple[Curve, Curve]:
    places, ways = _ends(lines)
    free = np.flatnonzero(_free(places))[:MOST_ENDS]
    return places[free], ways[free]


def _pruned(lines: list[LineString]) -> list[LineString]:
    spurs = np.asarray(_free(_ends(lines)[0]).reshape(-1, 2).any(axis=1))
    kept = [own for own, spur in zip(lines, spurs, strict=True) if not spur or own.length > SPUR]
    return list(shapely.get_parts(shapely.line_merge(shapely.MultiLineString(kept))))


def at_edge(places: Curve, size: complex) -> Mask:
    beyond = size - places
    return np.asarray(np.min([places.real, places.imag, beyond.real, beyond.imag], axis=0) < EDGE)


def _paired(costs: curves.Floats, fits: Mask) -> list[tuple[int, int]]:
    """The cheapest pairs first, and nothing twice."""
    pairs, taken = [], set[int]()
    able = np.argwhere(np.triu(fits, 1))
    for one, other in able[costs[tuple(able.T)].argsort(kind="stable")].tolist():
        if not taken & {one, other}:
            taken |= {one, other}
            pairs.append((one, other))
    return pairs


def _ends(lines: Sequence[LineString]) -> tuple[Curve, Curve]:
    """Both ends of each line, and the way that each points."""
    twice = np.repeat(np.array(lines, dtype=object), 2)
    lengths, last = shapely.length(twice), np.arange(len(twice)) % 2
    tips = curves.as_curve(shapely.get_coordinates(shapely.get_point(twice, -last)))
    back = np.abs(last * lengths - np.minimum(lengths * 0.7, 1))
    ways = tips - curves.as_curve(
        shapely.get_coordinates(shapely.line_interpolate_point(twice, back))
    )
    return tips, np.exp(1j * np.angle(ways))


def _lines(middles: Mask, corner: complex) -> list[LineString]:
    ys, xs = np.nonzero(middles)
    links = []
    for down, across in ((0, 1), (1, 0), (1, 1), (1, -1)):
        linked = middles[ys + down, xs + across]
        if down and across:
            linked &= ~middles[ys + 1, xs] & ~middles[ys, xs + across]
        first = np.column_stack([xs[linked], -ys[linked]])
        links.append(np.stack([first, first + np.array([across, -down])], axis=1))
    if not len(pairs := np.concatenate(links)):
        return []
    pieces = shapely.linestrings((pairs + np.array([corner.real, corner.imag])) * CELL)
    merged = shapely.line_merge(shapely.multilinestrings(pieces))
    return list(shapely.simplify(shapely.get_parts(merged), 0.9 * CELL))


def _thinned(mask: Mask, kept: Mask) -> Mask:
    """Guo and Hall's thinning, of all but what is `kept`. The mask has a bare border."""
    flat, width = mask.ravel().copy(), mask.shape[1]
    around = (-width, 1 - width, 1, width + 1, width, width - 1, -1, -width - 1)
    left, levels = np.flatnonzero(mask & ~kept), flat.view(np.uint8)
    for _ in range(round(2 * SOLID / CELL)):
        before = len(left)
        for spare in _spare():
            gone = spare[sum(levels[left + step] << n for n, step in enumerate(around))]
            flat[left[gone]] = False
            left = left[~gone]
        if len(left) == before:
            break
    return flat.reshape(mask.shape)


@cache
def _spare() -> tuple[NDArray[np.bool_], ...]:
    """For each half of a pass: whether a pixel with these neighbours can go."""
    p = (np.arange(256) >> np.arange(8)[:, None] & 1).astype(np.bool_)
    sides, corners, onward = p[::2], p[1::2], np.roll(p[::2], -1, axis=0)
    simple = (~sides & (corners | onward)).sum(axis=0) == 1
    near = np.minimum((sides | corners).sum(axis=0), (corners | onward).sum(axis=0))
    able = simple & (near >= 2) & (near <= 3)
    return tuple(able & ~((p[n] | p[n + 1] | ~p[n + 3]) & p[n + 2]) for n in (4, 0))
