"""From the ink on a board to the design that it shows."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve
from paperrace.importers.design import MOST_MARKED, Design, Flaw, InkedBoard
from paperrace.importers.ink.faces import Faces, mean_width
from paperrace.importers.ink.markings import read_markings
from paperrace.importers.ink.strokes import (
    LONGEST_SLIP,
    SHORTEST_WALL,
    SLIP,
    WIDEST_GAP,
    Strokes,
    at_edge,
    find_strokes,
    joined_straight_on,
)
from paperrace.importers.midline import find_midline, largest_part
from paperrace.messages import Message

# Lengths are in squares.
SHORTEST_SHARED = 3.5  # of a wall that two stretches share
SHORTEST_TO_BULB = 7  # of one that leads to the grass in a hairpin
ROOT = 0.5  # the most between such a wall's end and the wall that it grows from
HAIR = 0.06  # half of the grass that it stands for
ROOM_BESIDE = 0.65  # the least on each side of it, against the road's mean width
RACED_ON = 0.8  # More ink on the road, against its outer wall's length, is the cars' trails.
MOST_SHARED = 12  # strokes that are tried as such walls
TICK = 1.9  # the shortest line through a single line that marks its start
ON_WALL = 0.3  # A leap whose middle is so near a wall is a part of it.


class _Reading(NamedTuple):
    """One way to see the strokes: as a road, as a single line, or as neither."""

    worth: float  # about the length of ink that it explains
    road: Polygon | None
    line: Curve | None
    gaps: list[LineString]  # that it had to close
    strays: list[LineString]  # along the board's edge, in the place of a wall that left it


def read_design(board: InkedBoard, width: int = 4) -> Design:
    """The design that the ink shows. A single line becomes the middle of a road of this `width`."""
    design, _ = read_ink(board, width)
    return design


def read_ink(board: InkedBoard, width: int) -> tuple[Design, Curve | None]:
    """The design, and the single line if that is all that was drawn."""
    size = board.size
    strokes = find_strokes(board.ink)
    readings = [_reading(strokes, [], size)]
    if strokes.leaps:
        readings.append(_reading(strokes, strokes.leaps, size))
    _, road, line, gaps, strays = max(readings, key=lambda reading: reading.worth)
    if line is not None:
        road = _road_along(line, width, size)
    elif road:
        road = _with_shared_walls(road, strokes.lines)
    design = Design(size, None, picture=board.picture, handwriting=board.handwriting)
    if not road or not road.interiors or _lost_a_wall(line, strokes, strays, size):
        return replace(design, flaws=(_why_no_road(strokes, size),)), None
    if too_wide := [gap for gap in gaps if gap.length > WIDEST_GAP]:
        return replace(design, flaws=_flaws_at(too_wide, Message("design.open"))), None
    flaws = _flaws_at(gaps, Message("design.gap")) + _flaws_at(strays, Message("design.off_board"))
    spanned = road
    if line is not None:
        flaws += (Flaw(complex(line[0]), Message("design.one_line", width=width)),)
        spanned = _road_along(line, TICK, size)
    start, heading, arrow = read_markings(board.ink, spanned, road, find_midline(road))
    return replace(design, road=road, start=start, heading=heading, arrow=arrow, flaws=flaws), line


def _lost_a_wall(
    line: Curve | None, strokes: Strokes, strays: list[LineString], size: tuple[int, int]
) -> bool:
    """Whether a single line is only what is left of two walls, since one of them left the board."""
    if line is None or not at_edge(strokes.loose, complex(*size)).any():
        return False
    beside = shapely.MultiLineString(strokes.lines).difference(curves.as_ring(line).buffer(1))
    return len(strays) > 1 or bool(beside.length > 0.4 * curves.length(line))


def _with_shared_walls(road: Polygon, lines: list[LineString]) -> Polygon:
    """The road, cut by each long stroke that runs from a wall into it and does not bar the way."""
    inner = road.buffer(-0.2)
    shapely.prepare(inner)
    within = shapely.intersection([line for line in lines if inner.intersects(line)], inner)
    if shapely.length(within).sum() > RACED_ON * road.exterior.length:
        return road
    pieces = [piece for piece in shapely.get_parts(within) if isinstance(piece, LineString)]
    longest_first = sorted(joined_straight_on(pieces), key=lambda stroke: -stroke.length)
    for stroke in longest_first[:MOST_SHARED]:
        if stroke.length < SHORTEST_SHARED:
            break
        ends = shapely.get_point(stroke, [0, -1])
        to_walls = [shapely.shortest_line(end, road.boundary) for end in ends]
        roots = [link for link in to_walls if link.length <= ROOT]
        if not roots or _bars_the_way(stroke, road):
            continue
        wall = shapely.union_all([stroke, *roots])
        rest = largest_part(road.difference(wall.buffer(HAIR)))
        cuts_off_a_doodle = road.area - rest.area > 2 * wall.buffer(HAIR).area
        is_wall = cuts_off_a_doodle or _has_room_beside(stroke, road)
        if is_wall and rest.interiors and rest.area > 0.9 * road.area:
            road = rest
    return road


def _has_room_beside(stroke: LineString, road: Polygon) -> bool:
    """Whether a stroke has a road's width on each side, as a car's trail into a wall has not."""
    places = shapely.line_interpolate_point(stroke, np.linspace(0, 1, 20), normalized=True)
    return bool(shapely.distance(places, road.boundary).max() > ROOM_BESIDE * mean_width(road))


def _bars_the_way(stroke: LineString, road: Polygon) -> bool:
    """Whether a stroke ties an infield to the outer wall.

    Only the small bulb of grass at the end of a hairpin may be tied so, and only by a long stroke.
    """
    holes = [hole for hole in road.interiors if hole.length > 4 * SHORTEST_SHARED]
    meets_outer_wall = stroke.distance(road.exterior) < SLIP
    if not (meets_outer_wall and any(stroke.dwithin(hole, SLIP) for hole in holes)):
        return False
    tied = min(holes, key=stroke.distance)
    is_bulb = tied.length <= 0.5 * max(hole.length for hole in holes)
    return not (is_bulb and stroke.length >= SHORTEST_TO_BULB)


def _road_along(line: Curve, width: float, size: tuple[int, int]) -> Polygon:
    """The road that has a line as its middle, cut to the board."""
    board = shapely.box(0, 0, *size)
    return largest_part(curves.as_ring(line).buffer(width / 2).intersection(board))


def _reading(strokes: Strokes, leaps: list[LineString], size: tuple[int, int]) -> _Reading:
    """What the strokes show once their slips, and these leaps, are joined up."""
    faces = Faces(strokes.lines, strokes.slips + leaps, size)
    road = faces.road()
    line = None if road else faces.single_line()
    walls: BaseGeometry
    if road:
        walls = road.boundary
    elif line is not None:
        walls = curves.as_ring(line)
    else:
        return _Reading(0, None, None, [], [])
    gaps, strays = [], []
    for leap in leaps:
        middle = leap.interpolate(0.5, normalized=True)
        if leap.length <= LONGEST_SLIP or not walls.dwithin(middle, ON_WALL):
            continue
        if at_edge(curves.as_curve(leap.coords), complex(*size)).all():
            strays.append(leap)
        else:
            gaps.append(leap)
    worth = walls.length - sum(gap.length for gap in gaps)
    if leaps:  # They may be wrong, so they must gain a good deal.
        worth -= SHORTEST_WALL
    return _Reading(worth, road, line, gaps, strays)


def _flaws_at(gaps: list[LineString], advice: Message) -> tuple[Flaw, ...]:
    """The same advice for each gap, but only once for gaps that lie together."""
    places: list[complex] = []
    for gap in gaps:
        place = complex(*gap.centroid.coords[0])
        if all(abs(place - earlier) > LONGEST_SLIP for earlier in places):
            places.append(place)
    return tuple(Flaw(place, advice) for place in places[:MOST_MARKED])


def _why_no_road(strokes: Strokes, size: tuple[int, int]) -> Flaw:
    """Where a wall leaves the board, or else the loose end that is nearest to the longest line.

    With no loose end, the board is empty.
    """
    leaving = strokes.loose[at_edge(strokes.loose, complex(*size))]
    if len(leaving):
        return Flaw(complex(leaving[0]), Message("design.off_board"))
    if len(strokes.loose) == 0:
        return Flaw(complex(*size) / 2, Message("design.empty"))
    longest = max(strokes.lines, key=lambda line: line.length)
    distances = shapely.distance(shapely.points(curves.as_pairs(strokes.loose)), longest)
    return Flaw(complex(strokes.loose[np.argmin(distances)]), Message("design.open"))
