"""The start and the finish on a drawn road, as near to where they were drawn as can be."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import shapely

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve
from paperrace.circuits.road import FINISH_GAP
from paperrace.game.geometry import Line, Move, Point
from paperrace.game.track import Track
from paperrace.importers.midline import SPACING, Midline

STRAIGHT = round(3 / SPACING)  # points on each side of a good start
CLEAR_OF_CROSSING = 5
LEAST_AHEAD = 0.55  # the cosine of the most that the road may slant against the start


def with_starts(
    bare: Track, way: Midline, centre: Curve, drawn: complex | None, players: int
) -> Iterator[tuple[float, Track]]:
    """The track with each start that it could have, the best first, and how far off `drawn` it is.

    Every road point on the line is a start point; the proof keeps the fairest.
    """
    headings = curves.headings(curves.smooth(centre, 2))
    if drawn is None:
        axes = np.round(headings.real) + 1j * np.round(headings.imag)
        around = (np.arange(len(centre))[:, None] + np.arange(-STRAIGHT, STRAIGHT + 1)) % len(
            centre
        )
        costs = np.abs(headings[around] - axes[:, None] / np.abs(axes[:, None])).mean(axis=1)
        costs += np.abs(axes) > 1
        room = shapely.distance(shapely.points(curves.as_pairs(centre)), way.infields[0].exterior)
        costs += 0.3 * np.clip((players + 1) / 2 - room, 0, 3)
    else:
        here = int(np.abs(centre - drawn).argmin())
        steps = (np.arange(len(centre)) - here) % len(centre)
        costs = SPACING * np.minimum(steps, len(centre) - steps)
    plain = without_islands(bare, way)
    large = [shapely.Polygon(hole) for hole in plain.holes]
    seen = set()
    for n in costs.argsort(kind="stable").tolist():
        if way.crossing is not None and abs(centre[n] - way.crossing) < CLEAR_OF_CROSSING:
            continue
        point = Point(round(centre[n].real), round(centre[n].imag))
        for axis in sorted((1, 1j, -1, -1j), key=lambda own: -(headings[n] / own).real)[:2]:
            ahead = Move(round(axis.real), round(axis.imag))
            start = (headings[n] / axis).real > LEAST_AHEAD and _across(plain, large, point, ahead)
            if start and start not in seen and (finish := _behind(plain, large, start)):
                seen.add(start)
                if starts := tuple(filter(bare.on_road, start.points())):
                    off = 0 if drawn is None else float(costs[n])
                    yield off, replace(bare, start=start, finish=finish, starts=starts)


def without_islands(track: Track, way: Midline) -> Track:
    """Lines go straight over an island, or a car on its other side would miss them."""
    fields = [shapely.Polygon(hole) for hole in track.holes]
    kept = (shapely.area(shapely.intersection(fields, own)).argmax() for own in way.infields)
    return replace(track, holes=tuple(track.holes[n] for n in dict.fromkeys(kept)))


def _behind(track: Track, fields: list[shapely.Polygon], start: Line) -> Line | None:
    ahead, points = start.forward, start.points()[1:-1]
    for gap in (FINISH_GAP, 1):
        for point in sorted(points, key=lambda own: own.to(points[len(points) // 2]).length):
            back = Point(point.x - gap * ahead.across, point.y - gap * ahead.up)
            if track.first_touch(point, back) is None:
                finish = _across(track, fields, back, ahead)
                # In a bend, a line may graze the infield and run on along the road.
                if finish and finish.span.length <= start.span.length + gap + 1:
                    return finish
                break
    return None


def _across(track: Track, fields: list[shapely.Polygon], point: Point, ahead: Move) -> Line | None:
    """From the outer wall to an infield, or to the first grid point beyond them."""
    if not track.on_road(point):
        return None
    ends = []
    for side in (Move(-ahead.up, ahead.across), Move(ahead.up, -ahead.across)):
        end = point
        while track.first_touch(point, end := end.after(side)) is None:
            pass
        ends.append(end)
    inner = [any(shapely.intersects_xy(fields, *end)) for end in ends]
    return Line(*ends) if sum(inner) == 1 and not any(map(track.on_road, ends)) else None
