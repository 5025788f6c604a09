"""From any centre line to unproven tracks: walls, a start straight, and the lines across it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from paperrace.chance import Chance
from paperrace.circuits import curves, walls
from paperrace.circuits.curves import Curve, Stretch
from paperrace.game.geometry import Line, Move, Point
from paperrace.game.track import Ring, Track

SPACING = 0.5  # squares between the points of a centre line
FINISH_GAP = 2  # squares from the finish line to the start line
SHORTEST_LEVEL = 3.5  # squares of straight along a grid line
STRAIGHTS_TRIED = 3
# An apron is the extra road that widens the start. In squares each way from its middle:
LEAST_FLAT, MOST_FLAT = 3, 5  # where it has its full width
APRON_REACH = 2  # where the lines may stand
APRON_SHARE = 0.8  # of an apron's length, or of the longest straight, that a straight must have
WIDER = 2.4  # squares that a place for overtaking adds to the road
BORDER = 1  # squares of grass round the edge of the board
_HAIR = 0.001  # Added road stays this far inside the old edge, so that the two do not coincide.


class WalledRoad(NamedTuple):
    """Snapped walls, and the straight on which the race is to start."""

    size: tuple[int, int]
    outer: Ring
    holes: tuple[Ring, ...]
    home: complex  # the middle of the start straight
    heading: Move  # its direction
    reach: int  # how far the lines may move from `home`
    centre: Curve  # from `home`, in the direction of the race
    crossing: complex | None

    def reversed(self) -> "WalledRoad":
        """The same road, driven the other way round."""
        heading = Move(-self.heading.across, -self.heading.up)
        return self._replace(heading=heading, centre=np.roll(self.centre[::-1], 1))


def widening(width: int, players: int) -> int:
    """The extra squares that the start straight needs to give each car a point."""
    return max(players + 1 - width, 0)


def roads(
    centre: Curve, size: tuple[int, int], width: int, players: int, chance: Chance | None = None
) -> Iterator[WalledRoad]:
    """The road along a centre line, once for each straight that can hold the start.

    With a `chance`, it gets a wide place for overtaking if there is room for one.
    """
    centre = _on_grid_lines(centre, width)
    centre_ring = curves.as_ring(centre)
    plain_outline = centre_ring.buffer(width / 2, quad_segs=8)
    crossings = [] if centre_ring.is_simple else curves.crossings(centre)
    crossing = complex(centre[crossings[0][0]]) if crossings else None
    extra = widening(width, players)
    anticlockwise = curves.area(centre) > 0

    def find_walls(lap: Curve, heading: complex, length: float) -> tuple[Ring, ...] | None:
        """The walls for a start at the lap's first point, on a straight of this length."""
        flat_reach = min(max(length / 2 - taper(extra) * extra, LEAST_FLAT), MOST_FLAT)
        for inward in sorted({0, extra // 2, extra}):  # The apron goes outside if it can.
            left = inward if anticlockwise else extra - inward
            right = extra - left
            outline: BaseGeometry = plain_outline
            if extra:
                outline = outline.union(_apron(lap, width, left, right, flat_reach))
            if chance:
                outline = _with_wide_place(outline, lap, size, width, chance)
            start_ends = (
                lap[0] + 1j * heading * (width / 2 + left),
                lap[0] - 1j * heading * (width / 2 + right),
            )
            if rings := _snapped(outline, start_ends, size, width, infields=1 + len(crossings)):
                return rings
        return None

    straights = _start_straights(centre, crossing)
    rings = None
    for straight in straights:
        length = straight.points * SPACING
        longest = straights[0].points * SPACING
        if extra and length < APRON_SHARE * min(longest, apron_length(extra)):
            return  # The rest are shorter still.
        middle = (straight.first + straight.points // 2) % len(centre)
        lap = np.roll(centre, -middle)
        heading = Move(*curves.grid_point((lap[1] - lap[0]) / abs(lap[1] - lap[0])))
        # Unless the start widens the road, the walls that were found first serve every straight.
        if extra or not rings:
            rings = find_walls(lap, complex(*heading), length)
        if rings:
            reach = APRON_REACH if extra else round(length / 2)
            home = complex(lap[0])
            outer, holes = rings[0], rings[1:]
            yield WalledRoad(size, outer, holes, home, heading, reach, lap, crossing)


def _start_straights(centre: Curve, crossing: complex | None) -> list[Stretch]:
    """The longest few level straights that do not run through the crossing, the longest first."""
    straights = sorted(_level_straights(centre), key=lambda straight: -straight.points)
    if crossing is not None:
        straights = [
            straight
            for straight in straights
            if np.abs(centre[straight.indices(len(centre))] - crossing).min() > 1
        ]
    return straights[:STRAIGHTS_TRIED]


def _level_straights(centre: Curve) -> list[Stretch]:
    """The straights that run parallel to the grid lines."""
    steps = curves.steps(centre)
    return [
        Stretch(first, count + 1)  # one point more than it has steps
        for part in (steps.real, steps.imag)
        for first, count in curves.runs(np.abs(part) < 1e-6)
        if count * SPACING >= SHORTEST_LEVEL
    ]


def _on_grid_lines(centre: Curve, width: int) -> Curve:
    """The centre line with each level straight nudged, so that both its walls fall on grid lines.

    The bends take up the difference, so that slanting straights keep their slope.
    """
    angle_so_far = np.abs(curves.turns(centre)).cumsum()
    straights = _level_straights(centre)
    nudged = centre.copy()
    for axis in (1, 1j):
        coordinates = (centre / axis).real
        angles_at_straights, nudges = [], []
        for straight in straights:
            inner = straight.indices(len(centre))[1:-1]
            if np.ptp(coordinates[inner]) < 1e-4:  # It runs at a right angle to this axis.
                wall = coordinates[inner[0]] + width / 2
                angles_at_straights.append(angle_so_far[inner[0]])
                nudges.append(np.floor(wall + 0.5) - wall)
        if nudges:
            # By angle and not by distance, so that the nudge changes only in bends.
            nudged += axis * np.interp(
                angle_so_far, angles_at_straights, nudges, period=angle_so_far[-1]
            )
    return nudged


def _apron(lap: Curve, width: int, left: int, right: int, flat_reach: float) -> shapely.Geometry:
    """Extra road on each side of the lap's first point, tapering at slopes that walls may take."""
    along = (np.arange(len(lap)) - len(lap) // 2) * SPACING
    lap = np.roll(lap, len(lap) // 2)
    leftward = 1j * curves.headings(lap)
    past_flat = np.maximum(np.abs(along) - flat_reach, 0)
    extra_left = np.maximum(left - past_flat / taper(left), 0)
    extra_right = np.maximum(right - past_flat / taper(right), 0)
    # One point more at each end lets the tapers come down to the old edge.
    in_apron = np.convolve(extra_left + extra_right, np.ones(3), mode="same") > 0
    left_edge = (lap + leftward * (width / 2 + extra_left - _HAIR))[in_apron]
    right_edge = (lap - leftward * (width / 2 + extra_right - _HAIR))[in_apron]
    return shapely.Polygon(curves.as_pairs(np.concatenate([left_edge, right_edge[::-1]]))).buffer(0)


def _with_wide_place(
    outline: BaseGeometry, lap: Curve, size: tuple[int, int], width: int, chance: Chance
) -> BaseGeometry:
    """The outline with an open bend filled in or a straight swollen, well away from the start."""
    columns, rows = size
    board = shapely.box(BORDER, BORDER, columns - BORDER, rows - BORDER).buffer(0.3)
    reach = round((width + 2) / SPACING)  # in points, from the middle of the place to its ends
    leftward = 1j * curves.headings(lap)
    for n in chance.shuffled(range(2 * reach, len(lap) - 2 * reach, 2)):
        before, here, after = lap[[n - reach, n, n + reach]]
        if abs(after - before) < 1.5 * reach * SPACING:  # The bend is too tight.
            continue
        to_chord = (((before + after) / 2 - here) / leftward[n]).real
        hand = np.sign(to_chord) if abs(to_chord) > 0.5 else chance.pick((1, -1))
        swelling = here + leftward[n] * hand * max(WIDER, abs(to_chord))
        rest_of_lap = np.roll(lap, -n)[reach + 2 : -reach - 1]
        if np.abs(rest_of_lap - swelling).min() < width + 2:
            continue
        corners = curves.as_pairs(np.array([before, here, after, swelling]))
        added = shapely.MultiPoint(corners).convex_hull.buffer(width / 2 - _HAIR, quad_segs=8)
        if board.contains(added):
            return outline.union(added)
    return outline


def apron_length(extra: int) -> int:
    """The length of straight that holds a widened start with both its tapers."""
    return 2 * (LEAST_FLAT + taper(extra) * extra)


def taper(extra: int) -> int:
    """Squares along the road for each square that the start straight widens by."""
    if extra < 2:
        return 3
    if extra < 4:
        return 2
    return 1


def _snapped(
    outline: shapely.Geometry,
    start_ends: tuple[complex, complex],
    size: tuple[int, int],
    width: int,
    infields: int,
) -> tuple[Ring, ...] | None:
    """A road's walls on the grid, the outer one first; None if they would be unsound."""
    if not isinstance(outline, shapely.Polygon) or len(outline.interiors) != infields:
        return None
    outline = shapely.geometry.polygon.orient(outline)
    rings = []
    for edge in (outline.exterior, *outline.interiors):
        curve = curves.from_ring(edge)
        distances = [edge.distance(shapely.Point(end.real, end.imag)) for end in start_ends]
        if infields == 1 or min(distances) < 1:  # The start line ends on this wall.
            anchors = [start_ends[distances.index(min(distances))]]
        else:
            anchors = walls.likely_anchors(curve)
        ring = None
        for anchor in anchors:
            ring = walls.snap(curve, anchor, size)
            if ring:
                break
        if ring is None or len(ring) < 4:
            return None
        rings.append(ring)
    return tuple(rings) if walls.keeps_its_distances(rings, width) else None


def with_lines(road: WalledRoad, players: int, *, early: bool = False) -> Iterator[Track]:
    """The road with its lines in each place that they fit, the best place first.

    Every road point on the start line is a start point; the proof keeps those that are fair.
    An `early` start leaves the whole straight to gather speed on, which makes the track harder.
    """
    home = curves.grid_point(road.home)
    no_line = Line(home, home)
    walls_only = Track(road.size, road.outer, road.holes, no_line, no_line, ())
    ahead = road.heading

    def line_at(offset: int) -> Line | None:
        """The line across the road, this many squares ahead of `home`."""
        point = home.after(Move(offset * ahead.across, offset * ahead.up))
        return _wall_to_wall(walls_only, point, ahead)

    # With the start at 1, the two lines lie evenly about `home`. A little less settles ties.
    central_offset = 0.9
    if early:
        best_offset = min(FINISH_GAP + 1 - road.reach, central_offset)
    else:
        # A little behind the middle, to leave a run to the first bend.
        best_offset = central_offset - road.reach // 4
    offsets = range(-road.reach, road.reach + 1)
    for offset in sorted(offsets, key=lambda offset: abs(offset - best_offset)):
        start = line_at(offset)
        finish = line_at(offset - FINISH_GAP)
        if start and finish and start.span == finish.span:
            starts = tuple(start.points()[1:-1])
            if len(starts) >= players:
                yield Track(road.size, road.outer, road.holes, start, finish, starts)


def _wall_to_wall(track: Track, point: Point, ahead: Move) -> Line | None:
    """The line through `point` across the road, if both its ends are grid points."""
    leftward, rightward = Move(-ahead.up, ahead.across), Move(ahead.up, -ahead.across)
    ends = []
    for step in (leftward, rightward):
        end = point
        while track.on_road(end):
            end = end.after(step)
        if track.first_touch(point, end) != 1:  # The wall lies short of the end.
            return None
        ends.append(end)
    return Line(*ends)
