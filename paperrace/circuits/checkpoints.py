"""Checkpoints for Vector race: as few as keep a lap from being cut short across the grass."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil
from typing import NamedTuple

import numpy as np

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve
from paperrace.circuits.slopes import has_allowed_slopes
from paperrace.circuits.survey import Survey
from paperrace.game.driving import Game
from paperrace.game.geometry import Line
from paperrace.game.track import MOST_CHECKPOINTS, Track
from paperrace.solver.search import Solver, solve

LEAST_SHARE = 0.75  # of the par between solid walls, which the par over grass must reach
NEAR_THE_BEST = 0.95  # of the greatest par found, where no set reaches that share
# With a shorter tour than this share of the lap, the par is not worth solving for.
PROMISING_TOUR = 0.58
# In squares along the road:
CLEAR_OF_LINES = 7  # between a checkpoint and the start or finish
LEAST_APART = 5  # between two checkpoints
SITE_SPACING = 2
POSTS_TRIED = 4  # on each wall, as the ends of a line


class GateSite(NamedTuple):
    """A line on which a checkpoint could stand, and its place on the middle of the road."""

    place: int
    line: Line


class _Tour(NamedTuple):
    """The way over the grass from the start to the finish, through some sites, by their indices."""

    length: float
    sites: list[int]


def with_checkpoints(game: Game, survey: Survey, walled_par: int) -> Iterator[Solver]:
    """Solvers for the track under sets of checkpoints that make a lap long enough, fewest first.

    Where hairpins can be jumped, no set may do. Then it is the first that comes near the best.
    """
    track = game.track
    crossings = [survey.middle[place] for place, _ in survey.crossings] if track.gated else []
    sites = gate_sites(track, survey, crossings, CLEAR_OF_LINES)
    tours = _longest_tours(track, sites)
    most = len(tours) - 1
    promising = PROMISING_TOUR * len(survey.middle)
    count = next((n for n, tour in enumerate(tours) if tour.length >= promising), most)
    tried: list[Solver] = []
    while True:
        for chosen in _variations(tours[count].sites, len(sites)):
            lines = tuple(sites[n].line for n in chosen)
            solver = solve(Game(replace(track, checkpoints=lines), game.rules))
            share = _least_par(solver) / walled_par
            if share < LEAST_SHARE:
                break
            yield solver
        tried.append(solver)
        if count == most:
            break
        # The further a lap falls short, the more checkpoints are added at once.
        added = max(ceil(count * (LEAST_SHARE - share) * 2), 1)
        count = min(count + added, most)
    best = max(map(_least_par, tried))
    if best < LEAST_SHARE * walled_par:
        yield next(solver for solver in tried if _least_par(solver) >= NEAR_THE_BEST * best)


def gate_sites(
    track: Track, survey: Survey, crossings: Sequence[complex], clear: int
) -> list[GateSite]:
    """Lines across the road, but none near a crossing or within `clear` of the lap's ends."""
    posts = curves.as_curve(sorted({point for wall in track.walls for point in wall.points()}))
    sites = []
    for place in range(clear, len(survey.middle) - clear, SITE_SPACING):
        if all(abs(survey.middle[place] - crossing) > survey.width + 1 for crossing in crossings):
            line = _line_across(track, survey, posts, place)
            if line is not None:
                sites.append(GateSite(place, line))
    return sites


def _least_par(solver: Solver) -> int:
    """The least par of the start points, or 0 if one of them has no lap."""
    return min(par or 0 for par in solver.pars)


def _variations(chosen: list[int], site_count: int) -> Iterator[list[int]]:
    """The set, and then the set with its first checkpoint moved, which may even out the starts."""
    yield chosen
    if not chosen:
        return
    first, *others = chosen
    limit = others[0] if others else site_count
    for shift in (1, -1, 2, -2):
        if 0 <= first + shift < limit:
            yield [first + shift, *others]


def _line_across(track: Track, survey: Survey, posts: Curve, place: int) -> Line | None:
    """A short line from wall to wall near a place, at a slope that leaves no point in doubt.

    Its ends are two of the `posts`, which are the grid points on the walls.
    """
    # The real part of an offset is along the road, and the imaginary part to the left.
    offsets = (posts - survey.middle[place]) / survey.headings[place]
    to_left_wall = 0.5j * survey.width
    lefts = np.abs(offsets - to_left_wall).argsort(kind="stable")[:POSTS_TRIED]
    rights = np.abs(offsets + to_left_wall).argsort(kind="stable")[:POSTS_TRIED]
    spans = offsets[lefts, None] - offsets[rights]
    askew = np.abs(spans.real)
    from_place = np.abs(offsets[lefts, None].real - spans.real / 2)
    costs = np.abs(spans) + askew + 0.5 * from_place
    for n in costs.argsort(axis=None, kind="stable").tolist():
        left, right = divmod(n, len(rights))
        if spans[left, right].imag <= 2 * askew[left, right]:  # far from square to the road
            continue
        line = Line(curves.grid_point(posts[lefts[left]]), curves.grid_point(posts[rights[right]]))
        inner = line.points()[1:-1]
        if has_allowed_slopes(line) and inner and all(map(track.on_road, inner)):
            return line
    return None


def _longest_tours(track: Track, sites: list[GateSite]) -> list[_Tour]:
    """For each number of checkpoints, the sites that make the way round as long as can be.

    These lie at the far ends of the track's loops. Drivers cut every corner, so a leg counts as
    the mean of two distances: between the lines' nearest ends, and between their middles.
    """
    lines = [track.start, *(site.line for site in sites), track.finish]
    ends = curves.as_curve([point for line in lines for point in line]).reshape(-1, 2)
    between_ends = np.abs(ends[:, None, :, None] - ends[None, :, None, :]).min(axis=(2, 3))
    middles = ends.mean(axis=1)
    legs = (between_ends + np.abs(middles[:, None] - middles)) / 2
    # A leg must lead onward. The start lies before every place, and the finish after every one.
    places = np.array([-99, *(site.place for site in sites), 10**9])
    legs[places[:, None] + LEAST_APART > places] = -np.inf
    # For each line: the longest way to it with so many legs, and the lines on that way.
    longest = legs[0]
    routes = [[n] for n in range(len(lines))]
    tours: list[_Tour] = []
    while np.isfinite(longest[-1]) and len(tours) <= MOST_CHECKPOINTS:
        *checkpoints, _finish = routes[-1]
        tours.append(_Tour(float(longest[-1]), [n - 1 for n in checkpoints]))
        totals = longest[:, None] + legs
        longest = totals.max(axis=0)
        routes = [[*routes[before], n] for n, before in enumerate(totals.argmax(axis=0).tolist())]
    return tours
