"""The start and the finish on a drawn road, as near to where they were drawn as can be."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import shapely

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve, Floats
from paperrace.circuits.road import FINISH_GAP
from paperrace.game.geometry import Line, Move, Point
from paperrace.game.track import Track
from paperrace.importers.midline import SPACING, Midline

STRAIGHT = round(3 / SPACING)  # points on each side of a good start
CLEAR_OF_CROSSING = 5  # squares
LEAST_AHEAD = 0.55  # the cosine of the most that the road may slant against the start
NARROW_COST = 0.3  # for each square that a start lacks on each side, against 1 for a slanting one


class StartOffer(NamedTuple):
    """A track with its lines in one place, and how far along the road from the drawn start."""

    moved_by: float
    track: Track


def start_offers(
    bare: Track, midline: Midline, centre: Curve, drawn: complex | None, players: int
) -> Iterator[StartOffer]:
    """The track with each start that it could have: the nearest to `drawn` first, or the best.

    Every road point on the line is a start point; the proof keeps the fairest.
    """
    headings = curves.headings(curves.smooth(centre, spread=2))
    if drawn is None:
        costs = _unfitness_for_start(centre, headings, midline, players)
    else:
        steps = (np.arange(len(centre)) - curves.nearest(centre, drawn)) % len(centre)
        costs = SPACING * np.minimum(steps, len(centre) - steps)
    plain = without_islands(bare, midline)
    infields = [shapely.Polygon(hole) for hole in plain.holes]
    seen = set()
    for n in costs.argsort(kind="stable").tolist():
        if midline.crossing is not None and abs(centre[n] - midline.crossing) < CLEAR_OF_CROSSING:
            continue
        for ahead in _axes_along(headings[n]):
            start = _line_across(plain, infields, curves.grid_point(centre[n]), ahead)
            if start is None or start in seen:
                continue
            finish = _finish_behind(plain, infields, start)
            if finish is None:
                continue
            seen.add(start)
            if starts := tuple(filter(bare.on_road, start.points())):
                moved_by = 0 if drawn is None else float(costs[n])
                yield StartOffer(moved_by, replace(bare, start=start, finish=finish, starts=starts))


def _unfitness_for_start(centre: Curve, headings: Curve, midline: Midline, players: int) -> Floats:
    """For each point, how far the road is from being straight, level and wide enough there."""
    compass = np.round(headings.real) + 1j * np.round(headings.imag)  # one of eight directions
    around = (np.arange(len(centre))[:, None] + np.arange(-STRAIGHT, STRAIGHT + 1)) % len(centre)
    wanted = compass[:, None] / np.abs(compass[:, None])
    costs: Floats = np.abs(headings[around] - wanted).mean(axis=1)
    costs[np.abs(compass) > 1] += 1  # a diagonal
    points = shapely.points(curves.as_pairs(centre))
    half_widths = shapely.distance(points, midline.infields[0].exterior)
    costs += NARROW_COST * np.clip((players + 1) / 2 - half_widths, 0, 3)
    return costs


def _axes_along(heading: complex) -> list[Move]:
    """The one or two steps along a grid line that go about this way, the nearest first."""
    axes = sorted((1, 1j, -1, -1j), key=lambda axis: -(heading / axis).real)
    return [Move(*curves.grid_point(axis)) for axis in axes if (heading / axis).real > LEAST_AHEAD]


def without_islands(track: Track, midline: Midline) -> Track:
    """The track with only the holes that are infields.

    Lines go straight over an island, or a car on its other side would miss them.
    """
    holes = [shapely.Polygon(hole) for hole in track.holes]
    kept = (
        shapely.area(shapely.intersection(holes, infield)).argmax() for infield in midline.infields
    )
    return replace(track, holes=tuple(track.holes[n] for n in dict.fromkeys(kept)))


def _finish_behind(track: Track, infields: list[shapely.Polygon], start: Line) -> Line | None:
    """A finish line the usual gap behind the start, or else one square; None if neither fits."""
    ahead = start.forward
    inner = start.points()[1:-1]
    middle_first = sorted(inner, key=lambda point: point.to(inner[len(inner) // 2]).length)
    for gap in (FINISH_GAP, 1):
        for point in middle_first:
            behind = point.after(Move(-gap * ahead.across, -gap * ahead.up))
            if track.first_touch(point, behind) is None:
                finish = _line_across(track, infields, behind, ahead)
                # In a bend, a line may graze the infield and run on along the road.
                if finish and finish.span.length <= start.span.length + gap + 1:
                    return finish
                break
    return None


def _line_across(
    track: Track, infields: list[shapely.Polygon], point: Point, ahead: Move
) -> Line | None:
    """The line through a point from the outer wall to an infield, if there is one.

    Each end is the first grid point that is on the wall or beyond it.
    """
    if not track.on_road(point):
        return None
    leftward, rightward = Move(-ahead.up, ahead.across), Move(ahead.up, -ahead.across)
    ends = []
    for step in (leftward, rightward):
        end = point.after(step)
        while track.first_touch(point, end) is None:
            end = end.after(step)
        ends.append(end)
    in_infield = [end for end in ends if any(shapely.intersects_xy(infields, *end))]
    if len(in_infield) != 1 or any(map(track.on_road, ends)):
        return None
    return Line(*ends)
