"""Of all the fastest laps, one that keeps well clear of the walls."""

import numpy as np
from numpy.typing import NDArray

from paperrace.circuits import curves
from paperrace.engine.bitboards import CHANGES_ACROSS, CHANGES_UP, Flags, Ints, holds
from paperrace.engine.geometry import CHANGES, Point
from paperrace.engine.race import Result, replay
from paperrace.engine.rules import Car
from paperrace.engine.solver import Solver
from paperrace.engine.track import Track

FINE = 5  # cells of the map of nearness to a square
ENOUGH = 6  # cells from a wall at which a lap is well clear
BEAM = 100  # cars kept after each move; any of them can still finish in par
GRASS_COST = 60
SWERVE_COST = 0.3
_SHARES = np.linspace(0, 1, 21)[1:]
_DIGITS = 1000 ** np.arange(5, dtype=np.int64)  # to make one number of a car


def model_lap(solver: Solver, start: int) -> Result:
    """A lap in par from a start point that has one, as the engine replays it."""
    rules, par = solver.rules, solver.pars[start]
    assert par is not None
    track = rules.track
    road = np.array([[row >> x & 1 for x in range(track.size[0] + 1)] for row in track.road])
    nearness = _nearness(track)
    firsts = np.array(rules.choices(Car(track.starts[start])), dtype=np.int64).T
    x, y, progress = (np.array([n], dtype=np.int64) for n in (*track.starts[start], 0))
    across, up, parents = firsts[0], firsts[1], np.zeros(firsts.shape[1], dtype=np.int64)
    costs = np.zeros(len(parents))
    levels = []
    for left in reversed(range(par)):
        x, y = x[parents], y[parents]
        progress, keep = _in_par(solver, progress[parents], x, y, across, up, left)
        x, y, across, up, progress, parents = (
            a[keep] for a in (x, y, across, up, progress, parents)
        )
        fine_x, fine_y = (
            np.rint((origin[:, None] + part[:, None] * _SHARES) * FINE).astype(np.int64)
            for origin, part in ((x, across), (y, up))
        )
        costs = costs[keep] + nearness.take(fine_y * nearness.shape[1] + fine_x, mode="clip").max(
            axis=1
        )
        x, y = x + across, y + up
        on_road = road.take(y * road.shape[1] + x, mode="clip")
        costs += GRASS_COST * (1 - on_road)
        best = _cheapest(costs, np.stack([progress, x, y, across, up], axis=1) @ _DIGITS)
        x, y, across, up, progress, on_road = (
            a[best] for a in (x, y, across, up, progress, on_road)
        )
        levels.append((x, y, parents[best]))
        parents = np.repeat(np.arange(len(best)), len(CHANGES))
        costs = (costs[best, None] + SWERVE_COST * np.hypot(CHANGES_ACROSS, CHANGES_UP)).ravel()
        across = ((across * on_road)[:, None] + CHANGES_ACROSS).ravel()  # V3
        up = ((up * on_road)[:, None] + CHANGES_UP).ravel()

    points, n = [], 0
    for x, y, parents in reversed(levels):
        points.append(Point(int(x[n]), int(y[n])))
        n = parents[n]
    (result,) = replay(rules, [(track.starts[start], *reversed(points))])
    if result.status != "finished" or result.turns != par:
        raise RuntimeError("the engine rejects the model lap")
    return result


def _in_par(
    solver: Solver, progress: Ints, x: Ints, y: Ints, across: Ints, up: Ints, left: int
) -> tuple[Ints, Flags]:
    """The progress after each move, and whether exactly `left` more are then needed."""
    space = solver.masks.space
    moves = space.locate(x, y, across, up)
    after, keep = progress.copy(), np.zeros(len(x), dtype=np.bool_)
    for before in set(progress.tolist()):
        for reached, mask in solver.masks.exits(before).items():
            if (reached == solver.rules.goal) != (left == 0):
                continue
            found = np.flatnonzero(holds(mask, moves) & (progress == before))
            if left and len(found):
                ends = (x + across)[found], (y + up)[found]
                found = found[
                    solver.need_exactly(
                        reached, space.locate(*ends, across[found], up[found]), left
                    )
                ]
            after[found], keep[found] = reached, True
    return after, keep


def _cheapest(costs: curves.Floats, cars: Ints) -> Ints:
    """The cheapest way to each of the cheapest cars, the best first."""
    order = costs.argsort(kind="stable")
    _, firsts = np.unique(cars[order], return_index=True)
    return order[np.sort(firsts)[:BEAM]]


def _nearness(track: Track) -> NDArray[np.int64]:
    """A fine map of the board whose values rise steeply towards the walls."""
    near = np.zeros([side * FINE + 1 for side in reversed(track.size)], dtype=np.bool_)
    for ring in track.rings:
        wall = curves.resample(curves.as_curve(ring) * FINE, 0.5)
        near[np.rint(wall.imag).astype(int), np.rint(wall.real).astype(int)] = True
    count = np.zeros(near.shape, dtype=np.int64)
    for step in range(ENOUGH):
        count += near
        # Growing by a cross and by a square in turn keeps the distances roughly round.
        tall = near.copy()
        tall[1:] |= near[:-1]
        tall[:-1] |= near[1:]
        source, near = tall.copy() if step % 2 else near, tall
        near[:, 1:] |= source[:, :-1]
        near[:, :-1] |= source[:, 1:]
    return count**2
