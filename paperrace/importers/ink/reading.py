"""From the ink on a board to the design that it shows."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import shapely
from shapely import LineString, Polygon

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve
from paperrace.importers.design import Design, Drawing, Flaw
from paperrace.importers.ink.faces import Faces
from paperrace.importers.ink.markings import markings
from paperrace.importers.ink.strokes import (
    SHORTEST_WALL,
    SLIP,
    WIDEST_GAP,
    Strokes,
    at_edge,
    joined,
    strokes,
)
from paperrace.importers.midline import largest, midline
from paperrace.messages import Message

# Lengths are in squares.
SHORTEST_SHARED = 3.5
HAIR = 0.06  # half of the grass that a shared wall stands for


class _Reading(NamedTuple):
    worth: float  # about the length of ink that it explains
    road: Polygon | None
    line: Curve | None
    gaps: list[LineString]


def read_design(drawing: Drawing, width: int = 4) -> Design:
    """A single line becomes the middle of a road of this `width`."""
    return read_ink(drawing, width)[0]


def read_ink(drawing: Drawing, width: int) -> tuple[Design, Curve | None]:
    """The design, and the single line if that is all that was drawn."""
    size, drawn = drawing.size, strokes(drawing.ink)
    design = Design(size, None, picture=drawing.picture, handwriting=drawing.handwriting)
    tried = [[], drawn.leaps] if drawn.leaps else [[]]
    _, road, line, gaps = max((_read(drawn, own, size) for own in tried), key=lambda own: own.worth)
    road = (
        road and _with_shared_walls(road, drawn.lines)
        if line is None
        else _round(line, width, size)
    )
    if not road or not road.interiors:
        return replace(design, flaws=(_why_not(drawn, size),)), line
    if wide := [gap for gap in gaps if gap.length > WIDEST_GAP]:
        return replace(design, flaws=_marked(wide, Message("design.open"))), None
    flaws = _marked(gaps, Message("design.gap"))
    if line is not None:
        flaws += (Flaw(complex(line[0]), Message("design.one_line", width=width)),)
    # A short tick through a single line is its start line.
    marked = road if line is None else _round(line, 1.9, size)
    start, heading, arrow = markings(drawing.ink, marked, road, midline(road))
    return replace(design, road=road, start=start, heading=heading, arrow=arrow, flaws=flaws), line


def _with_shared_walls(road: Polygon, lines: list[LineString]) -> Polygon:
    """A long stroke from a wall into the road is a wall too, unless it would bar the way."""
    inner = road.buffer(-0.2)
    shapely.prepare(inner)
    within = shapely.intersection([line for line in lines if inner.intersects(line)], inner)
    pieces = [own for own in shapely.get_parts(within) if isinstance(own, LineString)]
    for stroke in sorted(joined(pieces), key=lambda own: -own.length)[:12]:
        if stroke.length < SHORTEST_SHARED:
            break
        ends = shapely.get_point(stroke, [0, -1])
        roots = [shapely.shortest_line(end, road.boundary) for end in ends]
        if min(root.length for root in roots) > 0.5:
            continue
        holes = [hole for hole in road.interiors if hole.length > 4 * SHORTEST_SHARED]
        if stroke.distance(road.exterior) < SLIP and any(stroke.dwithin(h, SLIP) for h in holes):
            # Only the small bulb of grass at the end of a hairpin may be tied to the outer wall.
            bulb = min(holes, key=stroke.distance)
            if bulb.length > 0.5 * max(hole.length for hole in holes) or stroke.length < 7:
                continue
        wall = shapely.union_all([stroke, *(root for root in roots if root.length <= 0.5)])
        rest = largest(road.difference(wall.buffer(HAIR)))
        road = rest if rest.interiors and rest.area > 0.9 * road.area else road
    return road


def _round(line: Curve, width: float, size: tuple[int, int]) -> Polygon:
    return largest(curves.as_ring(line).buffer(width / 2).intersection(shapely.box(0, 0, *size)))


def _read(drawn: Strokes, leaps: list[LineString], size: tuple[int, int]) -> _Reading:
    faces = Faces(drawn.lines, drawn.slips + leaps, size)
    road = faces.road()
    line = None if road else faces.line()
    walls = road.boundary if road else None if line is None else curves.as_ring(line)
    if walls is None:
        return _Reading(0, None, None, [])
    gaps = [
        join
        for join in leaps
        if join.length > SLIP + 0.4
        and walls.dwithin(join.interpolate(0.5, normalized=True), 0.3)
        and not at_edge(curves.as_curve(join.coords), complex(*size)).all()
    ]
    worth = walls.length - sum(gap.length for gap in gaps) - SHORTEST_WALL * bool(leaps)
    return _Reading(worth, road, line, gaps)


def _marked(gaps: list[LineString], advice: Message) -> tuple[Flaw, ...]:
    return tuple(Flaw(complex(*gap.centroid.coords[0]), advice) for gap in gaps[:5])


def _why_not(drawn: Strokes, size: tuple[int, int]) -> Flaw:
    if not len(drawn.loose):
        return Flaw(complex(*size) / 2, Message("design.empty"))
    longest = max(drawn.lines, key=lambda line: line.length)
    away = shapely.distance(shapely.points(curves.as_pairs(drawn.loose)), longest)
    return Flaw(complex(drawn.loose[np.argmin(away)]), Message("design.open"))
