"""Ink as lines down the middle of its strokes, and the joins that their loose ends ask for.

The two ends of line n are numbered 2 n and 2 n + 1.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely
from shapely import LineString

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve, Floats
from paperrace.importers import bitmaps
from paperrace.importers.bitmaps import Mask
from paperrace.importers.design import PIXELS
from paperrace.importers.ink.thinning import thinned

# Lengths are in squares, and areas in square squares.
CELL = 2 / PIXELS  # Strokes are traced on cells of 2 by 2 pixels.
BORDER_CELLS = 4  # of bare paper, laid round the board
BREAK_CELLS = 2  # A stroke is still one across a break of twice this.
SOLID = 1.3  # ink this thick is an area, and has an outline
SCRAP = 0.15  # of paper within ink, which counts as ink
NARROW = 9  # an area such as lies between a start line and a finish line
SLIP = 1.6  # the most that an end may miss by without anyone meaning it to
LONGEST_SLIP = SLIP + 0.4  # the same between the thinned lines
SHORTEST_WALL = 8
EDGE = 0.45  # An end so near the edge of the board may have left it.
SPUR = 1
WIDEST_GAP = 7
SHORT_LEAP = 4  # Such a join may cross ink.
CONE = np.array([1 + 0.4j, 1 - 0.4j])  # the far corners of what lies ahead of an end
MOST_ENDS = 600


class Strokes(NamedTuple):
    """The lines that a pen drew, and the joins that would close their gaps."""

    lines: list[LineString]  # They meet only at their ends.
    slips: list[LineString]  # joins where the pen just missed
    leaps: list[LineString]  # joins of any length, which may be wrong
    loose: Curve  # the ends of long strokes that meet nothing


def find_strokes(ink: Mask) -> Strokes:
    """Trace the ink of a board."""
    height, width = ink.shape
    middles = _middle_cells(ink)
    blobs = bitmaps.find_blobs(middles, corners=True)
    long = blobs.mask(np.flatnonzero(blobs.areas > SHORTEST_WALL / CELL))
    first_cell = complex(0.5 - BORDER_CELLS, height / 2 + BORDER_CELLS - 0.5)
    walls = _lines_through(long, first_cell)
    others = _lines_through(middles & ~long, first_cell)
    # Specks and overshoots leave spurs, which lead nowhere.
    trunk = _without_spurs(_without_spurs(walls))
    loose, _ = _loose_ends(trunk)
    return Strokes(
        walls + others, _slips(walls), _leaps(trunk, complex(width, height) / PIXELS), loose
    )


def _middle_cells(ink: Mask) -> Mask:
    """The cells down the middle of each stroke, with small breaks closed, and a bare border."""
    solid = bitmaps.thick_parts(ink, round(SOLID * PIXELS))
    ink = ink & bitmaps.near_bare(solid, 2)
    cells = np.pad(ink[::2, ::2] | ink[1::2, ::2] | ink[::2, 1::2] | ink[1::2, 1::2], BORDER_CELLS)
    wide_paper = bitmaps.find_blobs(~bitmaps.grown(cells, BREAK_CELLS))
    bare = wide_paper.mask(np.flatnonzero(wide_paper.areas > SCRAP / CELL**2))
    # To close breaks must not fill the paper between two lines that are close together.
    paper = bitmaps.find_blobs(~cells)
    areas = paper.areas * CELL**2
    bare |= paper.mask(np.flatnonzero((areas > 1) & (areas < NARROW)))
    passes = round(2 * SOLID / CELL)
    # What was added to close breaks goes first, so that such lines keep their places.
    mended = thinned(~bare, kept=cells, most_passes=passes)
    return thinned(mended, kept=np.zeros_like(cells), most_passes=passes)


def _lines_through(middles: Mask, first_cell: complex) -> list[LineString]:
    """The lines along rows of cells. `first_cell` is where the top left one lies, in cells."""
    ys, xs = np.nonzero(middles)
    links = []
    for down, across in ((0, 1), (1, 0), (1, 1), (1, -1)):
        linked = middles[ys + down, xs + across]
        if down and across:  # A diagonal counts only where there is no way round the corner.
            linked &= ~middles[ys + 1, xs] & ~middles[ys, xs + across]
        origins = np.column_stack([xs[linked], -ys[linked]])
        links.append(np.stack([origins, origins + np.array([across, -down])], axis=1))
    pairs = np.concatenate(links)
    if len(pairs) == 0:
        return []
    pieces = shapely.linestrings((pairs + np.array([first_cell.real, first_cell.imag])) * CELL)
    merged = shapely.line_merge(shapely.multilinestrings(pieces))
    return list(shapely.simplify(shapely.get_parts(merged), 0.9 * CELL))


def joined_straight_on(pieces: Sequence[LineString]) -> list[LineString]:
    """The pieces, with those that run straight on through a junction joined into one line."""
    pieces = [piece for piece in pieces if piece.length > 0.5][:MOST_ENDS]
    ends, headings = _ends(pieces)
    apart = np.abs(ends - ends[:, None])
    bend = np.abs(headings + headings[:, None])  # 0 for two ends that point at each other
    long = np.repeat(shapely.length(pieces) > 2, 2)
    close = apart < np.where(long & long[:, None], LONGEST_SLIP, 0.9)
    piece_of_end = np.arange(len(ends)) // 2
    fits = close & (bend < 0.7) & (piece_of_end != piece_of_end[:, None])
    partners = {}
    for one, other in _cheapest_pairs(bend + apart / 2, fits):
        partners[one] = other
        partners[other] = one
    lines = []
    used = set()
    for first in range(len(ends)):
        if first in partners or first // 2 in used:
            continue
        points: list[tuple[float, ...]] = []
        end: int | None = first
        while end is not None and end // 2 not in used:
            used.add(end // 2)
            coords = list(pieces[end // 2].coords)
            points += coords if end % 2 == 0 else reversed(coords)
            end = partners.get(end ^ 1)  # on from the piece's other end
        lines.append(LineString(points))
    return lines


def _slips(walls: list[LineString]) -> list[LineString]:
    """Joins between loose ends that nearly meet, and from each to any line just ahead of it."""
    ends, headings = _loose_ends(walls)
    apart = np.abs(ends - ends[:, None])
    costs = apart + np.abs(headings + headings[:, None])
    pairs = _cheapest_pairs(costs, fits=apart < LONGEST_SLIP)
    joins = [_as_line(ends[[one, other]]) for one, other in pairs]
    return joins + _joins_ahead(walls, ends, headings, LONGEST_SLIP)


def _leaps(walls: list[LineString], size: complex) -> list[LineString]:
    """Joins between loose ends that face each other, or that both leave the board.

    An end that finds no partner is joined to a line ahead of it.
    """
    ends, headings = _loose_ends(walls)
    spans = ends - ends[:, None]
    apart = np.abs(spans)
    leaves = at_edge(ends, size)
    faces = (spans / headings[:, None]).real > 0.3 * apart
    fits = (faces & faces.T) | (apart < SLIP) | (leaves & leaves[:, None])
    ink = shapely.MultiLineString(walls)
    joins = []
    unjoined = np.ones(len(ends), dtype=np.bool_)
    for one, other in _cheapest_pairs(apart, fits):
        a, b = ends[[one, other]]
        path = [a, b]
        if leaves[one] and leaves[other]:  # The join follows the edge, round a corner if need be.
            corners = (complex(a.real, b.imag), complex(b.real, a.imag))
            path.insert(1, max(corners, key=lambda corner: abs(corner - size / 2)))
        join = _as_line(np.array(path))
        if join.length < SHORT_LEAP or not join.crosses(ink):
            joins.append(join)
            unjoined[[one, other]] = False
    return joins + _joins_ahead(walls, ends[unjoined], headings[unjoined], WIDEST_GAP)


def _joins_ahead(
    walls: list[LineString], ends: Curve, headings: Curve, reach: float
) -> list[LineString]:
    """A join from each end to just beyond the nearest line ahead of it, if one is within reach."""
    tree = shapely.STRtree(walls)
    joins = []
    for end, heading in zip(ends, headings, strict=True):
        cone = shapely.Polygon(curves.as_pairs(end + heading * np.array([0.1, *(reach * CONE)])))
        ahead = shapely.intersection(tree.geometries[tree.query(cone, "intersects")], cone)
        if len(ahead):
            links = shapely.shortest_line(shapely.Point(end.real, end.imag), ahead)
            shortest = links[shapely.length(links).argmin()]
            span = complex(*shortest.coords[1]) - end
            joins.append(_as_line(end + span * np.array([0, 1 + 0.1 / abs(span)])))
    return joins


def _as_line(path: Curve) -> LineString:
    return LineString(curves.as_pairs(path))


def _ends(lines: Sequence[LineString]) -> tuple[Curve, Curve]:
    """Both ends of each line, and the heading with which each points out of it."""
    twice = np.repeat(np.array(lines, dtype=object), 2)
    is_last = np.arange(len(twice)) % 2 == 1
    ends = shapely.get_point(twice, np.where(is_last, -1, 0))
    lengths = shapely.length(twice)
    inset = np.minimum(lengths * 0.7, 1)
    within = shapely.line_interpolate_point(twice, np.where(is_last, lengths - inset, inset))
    tips = curves.as_curve(shapely.get_coordinates(ends))
    outward = tips - curves.as_curve(shapely.get_coordinates(within))
    return tips, np.exp(1j * np.angle(outward))


def _are_loose(ends: Curve) -> Mask:
    """Which of the ends meet no other."""
    _, place_of_end, ends_at_place = np.unique(ends, return_inverse=True, return_counts=True)
    return np.asarray(ends_at_place[place_of_end] == 1)


def _loose_ends(lines: list[LineString]) -> tuple[Curve, Curve]:
    """The ends that meet no other, and their headings."""
    ends, headings = _ends(lines)
    loose = np.flatnonzero(_are_loose(ends))[:MOST_ENDS]
    return ends[loose], headings[loose]


def _without_spurs(lines: list[LineString]) -> list[LineString]:
    """The lines, less the short ones with a loose end, and merged where only two then meet."""
    ends, _ = _ends(lines)
    has_loose_end = np.asarray(_are_loose(ends).reshape(-1, 2).any(axis=1))
    kept = [line for n, line in enumerate(lines) if line.length > SPUR or not has_loose_end[n]]
    return list(shapely.get_parts(shapely.line_merge(shapely.MultiLineString(kept))))


def at_edge(places: Curve, size: complex) -> Mask:
    """Which of the places are at the edge of the board."""
    to_far_corner = size - places
    distances = [places.real, places.imag, to_far_corner.real, to_far_corner.imag]
    return np.asarray(np.min(distances, axis=0) < EDGE)


def _cheapest_pairs(costs: Floats, fits: Mask) -> list[tuple[int, int]]:
    """Pair off ends that fit each other, the cheapest pairs first, and no end twice."""
    ones, others = np.nonzero(np.triu(fits, 1))
    order = costs[ones, others].argsort(kind="stable")
    pairs = []
    taken: set[int] = set()
    for one, other in zip(ones[order].tolist(), others[order].tolist(), strict=True):
        if one not in taken and other not in taken:
            taken |= {one, other}
            pairs.append((one, other))
    return pairs
