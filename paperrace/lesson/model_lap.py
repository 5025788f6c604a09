"""Of all the fastest laps, one that keeps well clear of the walls."""

import numpy as np
from numpy.typing import NDArray

from paperrace.circuits import curves
from paperrace.game.driving import Car
from paperrace.game.geometry import Point
from paperrace.game.race import Result, confirmed
from paperrace.game.track import Track
from paperrace.solver.bitboards import Flags, Ints, holds
from paperrace.solver.search import Solver

FINE = 5  # cells of the map of nearness to a square
ENOUGH = 6  # cells from a wall at which a lap is well clear
BEAM = 100  # cars kept after each move; any of them can still finish in par
GRASS_COST = 60
SWERVE_COST = 0.3
_SHARES = np.linspace(0, 1, 21)[1:]
_DIGITS = 1000 ** np.arange(5, dtype=np.int64)  # to make one number of a car


def model_lap(solver: Solver, start: int) -> Result:
    """A lap in par from a start point that has one, as the engine replays it."""
    game, masks, par = solver.game, solver.masks, solver.pars[start]
    assert par is not None
    track, changes = game.track, masks.changes
    nearness, swerves = _nearness(track), SWERVE_COST * np.hypot(*changes)
    firsts = np.array(game.choices(Car(track.starts[start])), dtype=np.intp).T
    x, y, progress = (np.array([n], dtype=np.intp) for n in (*track.starts[start], 0))
    across, up, parents = firsts[0], firsts[1], np.zeros(firsts.shape[1], dtype=np.intp)
    costs = np.zeros(len(parents))
    levels = []
    for left in reversed(range(par)):
        x, y = x[parents], y[parents]
        progress, keep = _in_par(solver, progress[parents], x, y, across, up, left)
        x, y, across, up, progress, parents = (
            a[keep] for a in (x, y, across, up, progress, parents)
        )
        fine_x, fine_y = (
            np.rint((origin[:, None] + part[:, None] * _SHARES) * FINE).astype(np.intp)
            for origin, part in ((x, across), (y, up))
        )
        costs = costs[keep] + nearness.take(fine_y * nearness.shape[1] + fine_x, mode="clip").max(
            axis=1
        )
        x, y = x + across, y + up
        keeps, open_to = masks.grip(y * len(masks.space.xs) + x, (across != 0) | (up != 0))
        costs += GRASS_COST * ~keeps
        best = _cheapest(costs, _DIGITS @ np.array([progress, x, y, across, up]))
        x, y, progress = x[best], y[best], progress[best]
        levels.append((x, y, parents[best]))
        parents, change = np.nonzero(open_to[best])
        costs = costs[best][parents] + swerves[change]
        across, up = (np.array([across, up]) * keeps)[:, best[parents]] + changes[:, change]

    points, n = [], 0
    for x, y, parents in reversed(levels):
        points.append(Point(int(x[n]), int(y[n])))
        n = parents[n]
    return confirmed(game, [(track.starts[start], *reversed(points))])[0]


def _in_par(
    solver: Solver, progress: Ints, x: Ints, y: Ints, across: Ints, up: Ints, left: int
) -> tuple[Ints, Flags]:
    """The progress after each move, and whether exactly `left` more are then needed."""
    space = solver.masks.space
    moves = space.locate(x, y, across, up)
    after, keep = progress.copy(), np.zeros(len(x), dtype=np.bool_)
    for before in set(progress.tolist()):
        for reached, mask in solver.masks.exits(before).items():
            if (reached == solver.game.goal) != (left == 0):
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


def _nearness(track: Track) -> NDArray[np.uint8]:
    """A fine map of the board whose values rise steeply towards the walls."""
    near = np.zeros([side * FINE + 1 for side in reversed(track.size)], dtype=np.bool_)
    for ring in track.rings:
        wall = curves.resample(curves.as_curve(ring) * FINE, 0.5)
        near[np.rint(wall.imag).astype(int), np.rint(wall.real).astype(int)] = True
    count = np.zeros(near.shape, dtype=np.uint8)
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
