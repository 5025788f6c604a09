"""Checkpoints for Vector race: as few as keep a lap from being cut short across the grass."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil
from typing import NamedTuple

import numpy as np

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve
from paperrace.circuits.slopes import STEPS
from paperrace.circuits.survey import Survey
from paperrace.game.driving import Game
from paperrace.game.geometry import Line, Point
from paperrace.game.track import MOST_CHECKPOINTS, Track
from paperrace.solver.search import Solver, solve

LEAST_SHARE = 0.75  # of the par between solid walls, which the par over grass must reach
CLEAR_OF_LINES = 7  # squares along the road between a checkpoint and the start or finish
# With a shorter tour than this share of the lap, the par is not worth solving for.
PROMISING_TOUR = 0.58


class Site(NamedTuple):
    place: int
    line: Line


def with_checkpoints(game: Game, lie: Survey, walled_par: int) -> Iterator[Solver]:
    """Solvers for the track under sets of checkpoints that make a lap long enough, fewest first.

    Where hairpins can be jumped, no set may do. Then it is the first that comes near the best.
    """
    track = game.track
    met = [lie.middle[place] for place, _ in lie.crossings] if track.gated else []
    sites = gate_sites(track, lie, met, CLEAR_OF_LINES)
    tours = _longest_tours(track, sites)
    count = next(
        (n for n, (length, _) in enumerate(tours) if length >= PROMISING_TOUR * len(lie.middle)),
        len(tours) - 1,
    )
    tried: list[Solver] = []
    while True:
        for chosen in _variations(tours[count][1], len(sites)):
            lines = tuple(sites[n].line for n in chosen)
            solver = solve(Game(replace(track, checkpoints=lines), game.rules))
            if (share := _least_par(solver) / walled_par) < LEAST_SHARE:
                break
            yield solver
        tried.append(solver)
        if count == len(tours) - 1:
            break
        count = min(count + max(ceil(count * (LEAST_SHARE - share) * 2), 1), len(tours) - 1)
    if (longest := max(map(_least_par, tried))) < LEAST_SHARE * walled_par:
        yield next(solver for solver in tried if _least_par(solver) >= 0.95 * longest)


def gate_sites(track: Track, lie: Survey, crossings: Sequence[complex], clear: int) -> list[Site]:
    """A line across the road every two squares, but for `clear` squares at each end of the lap."""
    posts = curves.as_curve(sorted({point for wall in track.walls for point in wall.points()}))
    places = range(clear, len(lie.middle) - clear, 2)
    free = (n for n in places if all(abs(lie.middle[n] - met) > lie.width + 1 for met in crossings))
    return [Site(n, line) for n in free if (line := _across(track, lie, posts, n))]


def _least_par(solver: Solver) -> int:
    return min(par or 0 for par in solver.pars)


def _variations(chosen: list[int], sites: int) -> Iterator[list[int]]:
    """The same set with its first checkpoint moved a little, which may even out the starts."""
    yield chosen
    for shift in (1, -1, 2, -2) if chosen else ():
        if 0 <= chosen[0] + shift < [*chosen, sites][1]:
            yield [chosen[0] + shift, *chosen[1:]]


def _across(track: Track, lie: Survey, posts: Curve, place: int) -> Line | None:
    """A short line from wall to wall near a place, at a slope that leaves no point in doubt."""
    offsets = (posts - lie.middle[place]) / lie.headings[place]
    lefts, rights = (
        np.abs(offsets - hand * 0.5j * lie.width).argsort(kind="stable")[:4] for hand in (1, -1)
    )
    spans = offsets[lefts, None] - offsets[rights]
    costs = (
        np.abs(spans)
        + np.abs(spans.real)
        + 0.5 * np.abs(offsets[lefts, None].real - spans.real / 2)
    )
    for n in costs.argsort(axis=None, kind="stable").tolist():
        left, right = divmod(n, len(rights))
        if spans[left, right].imag <= 2 * abs(spans[left, right].real):
            continue
        a, b = (Point(round(p.real), round(p.imag)) for p in posts[[lefts[left], rights[right]]])
        line = Line(a, b)
        inner = line.points()[1:-1]
        # The allowed slopes are the same after a quarter turn.
        if line.forward in STEPS and inner and all(map(track.on_road, inner)):
            return line
    return None


def _longest_tours(track: Track, sites: list[Site]) -> list[tuple[float, list[int]]]:
    """For each number of checkpoints, the sites that make the way round as long as can be.

    These lie at the far ends of the track's loops. A leg counts from the nearest post to the
    nearest post, since drivers cut every corner.
    """
    lines = [track.start, *(site.line for site in sites), track.finish]
    ends = curves.as_curve([point for line in lines for point in line]).reshape(-1, 2)
    legs = np.abs(ends[:, None, :, None] - ends[None, :, None, :]).min(axis=(2, 3))
    middles = ends.mean(axis=1)
    legs = (legs + np.abs(middles[:, None] - middles)) / 2
    places = np.array([-99, *(site.place for site in sites), 10**9])
    legs[places[:, None] + 5 > places] = -np.inf
    best, routes = legs[0], [[n] for n in range(len(lines))]
    tours: list[tuple[float, list[int]]] = []
    while np.isfinite(best[-1]) and len(tours) <= MOST_CHECKPOINTS:
        tours.append((float(best[-1]), [n - 1 for n in routes[-1][:-1]]))
        totals = best[:, None] + legs
        best = totals.max(axis=0)
        routes = [[*routes[before], n] for n, before in enumerate(totals.argmax(axis=0).tolist())]
    return tours
