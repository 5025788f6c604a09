"""Ink as lines down the middle of its strokes, and the joins that their loose ends ask for."""

from collections import Counter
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
BREAK = 0.4  # the most that a stroke may be broken and still be one
SLIP = 1.6  # the most that an end may miss by without anyone meaning it to
SHORTEST_WALL = 8
EDGE = 0.45


class Strokes(NamedTuple):
    """`lines` meet only at their ends. `loose` are the ends of long strokes that meet nothing."""

    lines: list[LineString]
    joins: list[LineString]
    loose: Curve


def strokes(ink: Mask) -> Strokes:
    rows, columns = ink.shape
    solid = bitmaps.thick(ink, round(SOLID * PIXELS))
    ink = ink & bitmaps.grown(~np.pad(solid, 1), 2)[1:-1, 1:-1]
    cells = np.pad(ink[::2, ::2] | ink[1::2, ::2] | ink[::2, 1::2] | ink[1::2, 1::2], pad := 4)
    middles = _thinned(bitmaps.grown(cells, round(BREAK / CELL / 2)))
    found = bitmaps.patches(middles, corners=True)
    long = found.mask(np.flatnonzero(found.areas > SHORTEST_WALL / CELL))
    size, corner = complex(columns, rows) / PIXELS, complex(0.5 - pad, rows / 2 + pad - 0.5)
    walls, others = (_lines(own, corner) for own in (long, middles & ~long))
    places, ways = _ends(walls)
    count = Counter(places.tolist())
    free = np.array([count[place] == 1 for place in places.tolist()], dtype=np.bool_)
    return Strokes(walls + others, _joins(walls, places[free], ways[free], size), places[free])


def whole(pieces: Sequence[LineString]) -> list[LineString]:
    """Pieces that run straight on through their junctions, each run as one line."""
    cut = [line for line in pieces if line.length > 0.7]
    places, ways = _ends(cut)
    apart = np.abs(places - places[:, None])
    bend = np.abs(ways + ways[:, None])
    fits = (apart < 0.9) & (bend < 0.7) & ~np.kron(np.eye(len(cut)), np.ones((2, 2))).astype(bool)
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


def _joins(walls: list[LineString], places: Curve, ways: Curve, size: complex) -> list[LineString]:
    """Ends that face each other, or both leave the board, are joined. Others run on a little."""
    span = places - places[:, None]
    apart = np.abs(span)
    facing = (span / ways[:, None]).real > 0.3 * apart
    off = at_edge(places, size)
    fits = (facing & facing.T) | (apart < SLIP) | (off & off[:, None])
    ink, joins = shapely.MultiLineString(walls), []
    for one, other in _paired(apart, fits):
        a, b = places[one], places[other]
        bends = [complex(a.real, b.imag), complex(b.real, a.imag)] if off[one] and off[other] else []
        path = [a, *sorted(bends, key=lambda bend: -abs(bend - size / 2))[:1], b]
        join = LineString(curves.as_pairs(np.array(path)))
        if join.length < 4 or not join.crosses(ink):
            joins.append(join)
    rays = np.stack([places + 0.05 * ways, places + SLIP * ways], axis=1)
    for place, ray in zip(places, rays, strict=True):
        if LineString(curves.as_pairs(ray)).intersects(ink):
            joins.append(LineString(curves.as_pairs(np.array([place, ray[1]]))))
    return joins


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


def _thinned(mask: Mask) -> Mask:
    """Guo and Hall's thinning. The mask has a bare border."""
    flat, width = mask.ravel().copy(), mask.shape[1]
    around = (-width, 1 - width, 1, width + 1, width, width - 1, -1, -width - 1)
    left, levels = np.flatnonzero(flat), flat.view(np.uint8)
    for _ in range(round(SOLID / CELL) + 4):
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
