"""From any centre line to unproven tracks: walls, a start straight, and the lines across it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from paperrace.chance import Chance
from paperrace.circuits import curves, walls
from paperrace.circuits.curves import Curve, Run
from paperrace.game.geometry import Line, Move, Point
from paperrace.game.track import Ring, Track

SPACING = 0.5
FINISH_GAP = 2  # squares from the finish line to the start line
SHORTEST_RUN = 3.5
WIDER = 2.4  # squares that a place for overtaking adds to the road
BORDER = 1  # squares of grass round the edge of the board


class Road(NamedTuple):
    """Snapped walls, with the middle of the start straight and its direction."""

    size: tuple[int, int]
    outer: Ring
    holes: tuple[Ring, ...]
    home: complex
    heading: Move
    reach: int  # how far the lines may move from `home`
    centre: Curve  # from `home`, in the direction of the race
    crossing: complex | None

    def reversed(self) -> "Road":
        heading = Move(-self.heading.across, -self.heading.up)
        return self._replace(heading=heading, centre=np.roll(self.centre[::-1], 1))


def widening(width: int, players: int) -> int:
    """The extra squares that the start straight needs to give each car a point."""
    return max(players + 1 - width, 0)


def roads(
    centre: Curve, size: tuple[int, int], width: int, players: int, chance: Chance | None = None
) -> Iterator[Road]:
    """The road along a centre line, once for each straight that can hold the start.

    With a `chance`, it gets a wide place for overtaking if there is room for one.
    """
    centre = _on_grid_lines(centre, width)
    plain = (ring := curves.as_ring(centre)).buffer(width / 2, quad_segs=8)
    met = [] if ring.is_simple else curves.crossings(centre)
    crossing = complex(centre[met[0][0]]) if met else None
    extra = widening(width, players)
    anticlockwise = curves.area(centre) > 0
    runs = sorted(_level_runs(centre), key=lambda run: -run.points)
    if crossing is not None:
        runs = [r for r in runs if np.abs(centre[r.indices(len(centre))] - crossing).min() > 1]
    rings = None
    for run in runs[:3]:
        if extra and run.points * SPACING < 0.8 * min(
            runs[0].points * SPACING, apron_length(extra)
        ):
            return
        middle = (run.first + run.points // 2) % len(centre)
        lap = np.roll(centre, -middle)
        heading = (lap[1] - lap[0]) / abs(lap[1] - lap[0])
        heading = complex(round(heading.real), round(heading.imag))
        # Unless the start widens the road, the walls that were found first serve every straight.
        for inward in dict.fromkeys((0, extra // 2, extra)) if extra or not rings else ():
            left = inward if anticlockwise else extra - inward
            right = extra - left
            flat = max(run.points * SPACING / 2 - taper(extra) * extra, 3)
            outline = plain.union(_apron(lap, width, left, right, min(flat, 5))) if extra else plain
            if chance:
                outline = _with_wide_place(outline, lap, size, width, chance)
            anchors = (
                lap[0] + 1j * heading * (width / 2 + left),
                lap[0] - 1j * heading * (width / 2 + right),
            )
            if rings := _snapped(outline, anchors, size, width, 1 + len(met)):
                break
        if rings:
            reach = 2 if extra else round(run.points * SPACING / 2)
            step = Move(round(heading.real), round(heading.imag))
            yield Road(size, rings[0], rings[1:], complex(lap[0]), step, reach, lap, crossing)


def _level_runs(centre: Curve) -> list[Run]:
    """The straights that run along a grid line."""
    steps = curves.steps(centre)
    return [
        Run(run.first, run.points + 1)
        for part in (steps.real, steps.imag)
        for run in curves.runs(np.abs(part) < 1e-6)
        if run.points * SPACING >= SHORTEST_RUN
    ]


def _on_grid_lines(centre: Curve, width: int) -> Curve:
    """Nudge each level straight so that both its walls fall on grid lines.

    The bends take up the difference, so that slanting straights keep their slope.
    """
    turned = np.abs(curves.turns(centre)).cumsum()
    nudged = centre.copy()
    for axis in (1, 1j):
        across = (centre / axis).real
        places, nudges = [], []
        for run in _level_runs(centre):
            points = run.indices(len(centre))[1:-1]
            if np.ptp(across[points]) < 1e-4:
                wall = across[points[0]] + width / 2
                places.append(turned[points[0]])
                nudges.append(np.floor(wall + 0.5) - wall)
        if places:
            nudged += axis * np.interp(turned, places, nudges, period=turned[-1])
    return nudged


def _apron(lap: Curve, width: int, left: int, right: int, flat: float) -> shapely.Geometry:
    """Extra road on each side of the lap's first point, tapering at slopes that walls may take."""
    along = (np.arange(len(lap)) - len(lap) // 2) * SPACING
    lap = np.roll(lap, len(lap) // 2)
    normals = 1j * curves.headings(lap)
    beyond = np.maximum(np.abs(along) - flat, 0)
    extras = [np.maximum(side - beyond / taper(side), 0) for side in (left, right)]
    wide = np.convolve(extras[0] + extras[1], np.ones(3), mode="same") > 0
    edges = [
        (lap + hand * normals * (width / 2 + extra - 0.001))[wide]
        for hand, extra in zip((1, -1), extras, strict=True)
    ]
    return shapely.Polygon(curves.as_pairs(np.concatenate([edges[0], edges[1][::-1]]))).buffer(0)


def _with_wide_place(
    outline: BaseGeometry, lap: Curve, size: tuple[int, int], width: int, chance: Chance
) -> BaseGeometry:
    """Fill in the inside of an open bend, or swell a straight, well away from the start."""
    board = shapely.box(BORDER, BORDER, size[0] - BORDER, size[1] - BORDER).buffer(0.3)
    reach = round((width + 2) / SPACING)
    sides = 1j * curves.headings(lap)
    for n in chance.shuffled(range(2 * reach, len(lap) - 2 * reach, 2)):
        before, here, after = lap[[n - reach, n, n + reach]]
        if abs(after - before) < 1.5 * reach * SPACING:
            continue
        inside = (((before + after) / 2 - here) / sides[n]).real
        hand = np.sign(inside) if abs(inside) > 0.5 else chance.pick((1, -1))
        swelling = here + sides[n] * hand * max(WIDER, abs(inside))
        if np.abs(np.roll(lap, -n)[reach + 2 : -reach - 1] - swelling).min() < width + 2:
            continue
        corners = curves.as_pairs(np.array([before, here, after, swelling]))
        added = shapely.MultiPoint(corners).convex_hull.buffer(width / 2 - 0.001, quad_segs=8)
        if board.contains(added):
            return outline.union(added)
    return outline


def apron_length(extra: int) -> int:
    """The straight that holds a widened start with both its tapers."""
    return 6 + 2 * taper(extra) * extra


def taper(extra: int) -> int:
    """Squares along the road for each square that the start straight widens by."""
    return 3 if extra < 2 else 2 if extra < 4 else 1


def _snapped(
    outline: shapely.Geometry,
    anchors: tuple[complex, complex],
    size: tuple[int, int],
    width: int,
    infields: int,
) -> tuple[Ring, ...] | None:
    if not isinstance(outline, shapely.Polygon) or len(outline.interiors) != infields:
        return None
    outline = shapely.geometry.polygon.orient(outline)
    rings = []
    for edge in (outline.exterior, *outline.interiors):
        away = {a: edge.distance(shapely.Point(a.real, a.imag)) for a in anchors}
        curve, anchor = curves.as_curve(edge.coords)[:-1], min(away, key=away.__getitem__)
        tried = [anchor] if infields == 1 or away[anchor] < 1 else walls.anchors(curve)
        ring = next(filter(None, (walls.snap(curve, own, size) for own in tried)), None)
        if ring is None or len(ring) < 4:
            return None
        rings.append(ring)
    return tuple(rings) if walls.keeps_its_distances(rings, width) else None


def with_lines(road: Road, players: int, *, early: bool = False) -> Iterator[Track]:
    """The road with its lines in each place that they fit, the best place first.

    Every road point on the start line is a start point; the proof keeps those that are fair.
    An `early` start leaves the whole straight to gather speed on, which makes the track harder.
    """
    home = Point(round(road.home.real), round(road.home.imag))
    nowhere = Line(home, home)
    bare = Track(road.size, road.outer, road.holes, nowhere, nowhere, ())
    ahead = road.heading
    # Even a late start lies a little behind the middle, to leave a run to the first bend.
    best = min(FINISH_GAP + 1 - road.reach, 0.9) if early else 0.9 - road.reach // 4
    for n in sorted(range(-road.reach, road.reach + 1), key=lambda n: abs(n - best)):
        start, finish = (
            _across(bare, Point(home.x + k * ahead.across, home.y + k * ahead.up), ahead)
            for k in (n, n - FINISH_GAP)
        )
        if start and finish and start.span == finish.span and len(start.points()) - 2 >= players:
            starts = tuple(start.points()[1:-1])
            yield Track(road.size, road.outer, road.holes, start, finish, starts)


def _across(track: Track, point: Point, ahead: Move) -> Line | None:
    """The line through `point` from wall to wall, if both its ends are grid points."""
    ends = []
    for side in (Move(-ahead.up, ahead.across), Move(ahead.up, -ahead.across)):
        end = point
        while track.on_road(end):
            end = end.after(side)
        if track.first_touch(point, end) != 1:
            return None
        ends.append(end)
    return Line(*ends)
