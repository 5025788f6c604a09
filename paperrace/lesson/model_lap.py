"""Of all the fastest laps, one that keeps well clear of the walls.

It is a beam search: each turn keeps only the cars that have come at the least cost, where to pass
near a wall, to land on grass and to swerve all cost something.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paperrace.circuits import curves
from paperrace.circuits.curves import Floats
from paperrace.game.driving import Car, Game
from paperrace.game.geometry import Point
from paperrace.game.race import Result, confirmed
from paperrace.game.track import Track
from paperrace.solver.bitboards import Flags, Ints, holds
from paperrace.solver.masks import Masks
from paperrace.solver.search import Solver

CELLS_A_SQUARE = 5  # on the map of wall costs
WELL_CLEAR = 6  # cells from a wall at which it costs nothing
BEAM_WIDTH = 100  # cars kept after each move; any of them can still finish in par
GRASS_COST = 60
SWERVE_COST = 0.3  # for each square of change
_SHARES_OF_MOVE = np.linspace(0, 1, 21)[1:]  # at which the map is read
_DIGITS = 1000 ** np.arange(5, dtype=np.int64)  # to make one number of a car


class _Moves(NamedTuple):
    """The moves that are tried on one turn. Each array has an entry for every move."""

    x: Ints  # where it begins
    y: Ints
    across: Ints
    up: Ints
    progress: Ints
    cost: Floats  # of the drive so far
    parent: Ints  # its car's place in the last beam


class _Beam(NamedTuple):
    """The cars that are kept after one turn, the cheapest first."""

    x: Ints
    y: Ints
    across: Ints  # the speed that the car keeps
    up: Ints
    progress: Ints
    cost: Floats
    parent: Ints
    open_changes: Flags  # for each car, which of `Masks.changes` it may make


def model_lap(solver: Solver, start: int) -> Result:
    """Return a lap in par from a start point that has one, as the engine replays it."""
    game = solver.game
    par = solver.pars[start]
    assert par is not None
    start_point = game.track.starts[start]
    wall_costs = _map_wall_costs(game.track)
    swerve_costs = SWERVE_COST * np.hypot(*solver.masks.changes)
    moves = _first_moves(game, start_point)
    beams = []
    for moves_left in reversed(range(par)):
        moves = _keep_in_par(solver, moves, moves_left)
        beams.append(_cheapest_cars(solver.masks, moves, wall_costs))
        moves = _next_moves(solver.masks, beams[-1], swerve_costs)
    return confirmed(game, [(start_point, *_trace_cheapest(beams))])[0]


def _first_moves(game: Game, start: Point) -> _Moves:
    across, up = np.array(game.choices(Car(start)), dtype=np.intp).T
    zeros = np.zeros(len(across), dtype=np.intp)
    return _Moves(zeros + start.x, zeros + start.y, across, up, zeros, np.zeros(len(zeros)), zeros)


def _next_moves(masks: Masks, beam: _Beam, swerve_costs: Floats) -> _Moves:
    """Return every choice of every car in the beam."""
    parent, change = np.nonzero(beam.open_changes)
    change_across, change_up = masks.changes[:, change]
    return _Moves(
        x=beam.x[parent],
        y=beam.y[parent],
        across=beam.across[parent] + change_across,
        up=beam.up[parent] + change_up,
        progress=beam.progress[parent],
        cost=beam.cost[parent] + swerve_costs[change],
        parent=parent,
    )


def _keep_in_par(solver: Solver, moves: _Moves, moves_left: int) -> _Moves:
    """Return the moves after which exactly `moves_left` are needed, with their new progress."""
    x, y, across, up, progress, cost, parent = moves
    space = solver.masks.space
    located = space.locate(x, y, across, up)
    progress_after = progress.copy()
    keep = np.zeros(len(x), dtype=np.bool_)
    must_finish = moves_left == 0
    for before in set(progress.tolist()):
        for reached, mask in solver.masks.exits(before).items():
            finishes = reached == solver.game.goal
            if finishes != must_finish:
                continue
            found = np.flatnonzero(holds(mask, located) & (progress == before))
            if not finishes and len(found):
                cars = space.locate((x + across)[found], (y + up)[found], across[found], up[found])
                found = found[solver.need_exactly(reached, cars, moves_left)]
            progress_after[found] = reached
            keep[found] = True
    return _Moves(
        x[keep], y[keep], across[keep], up[keep], progress_after[keep], cost[keep], parent[keep]
    )


def _cheapest_cars(masks: Masks, moves: _Moves, wall_costs: NDArray[np.uint8]) -> _Beam:
    """Make the moves, and return the cheapest way to each of the cheapest cars."""
    x = moves.x + moves.across
    y = moves.y + moves.up
    moving = (moves.across != 0) | (moves.up != 0)
    keeps_speed, open_changes = masks.grip(y * len(masks.space.xs) + x, moving)
    cost = moves.cost + _wall_cost_of(moves, wall_costs) + np.where(keeps_speed, 0, GRASS_COST)
    cars = _DIGITS @ np.array([moves.progress, x, y, moves.across, moves.up])
    by_cost = cost.argsort(kind="stable")
    _, first_of_each = np.unique(cars[by_cost], return_index=True)
    best = by_cost[np.sort(first_of_each)[:BEAM_WIDTH]]
    across, up = np.where(keeps_speed, (moves.across, moves.up), 0)[:, best]
    return _Beam(
        x=x[best],
        y=y[best],
        across=across,
        up=up,
        progress=moves.progress[best],
        cost=cost[best],
        parent=moves.parent[best],
        open_changes=open_changes[best],
    )


def _wall_cost_of(moves: _Moves, wall_costs: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Return the highest cost on the map that each move passes over."""

    def cells_passed(origin: Ints, step: Ints) -> Ints:
        passed = origin[:, None] + step[:, None] * _SHARES_OF_MOVE
        return np.rint(passed * CELLS_A_SQUARE).astype(np.intp)

    columns = cells_passed(moves.x, moves.across)
    rows = cells_passed(moves.y, moves.up)
    costs = wall_costs.take(rows * wall_costs.shape[1] + columns, mode="clip")
    return np.asarray(costs.max(axis=1))


def _trace_cheapest(beams: list[_Beam]) -> list[Point]:
    """Return the points on which the cheapest car of the last beam has landed."""
    points = []
    car = 0
    for beam in reversed(beams):
        points.append(Point(int(beam.x[car]), int(beam.y[car])))
        car = beam.parent[car]
    return points[::-1]


def _map_wall_costs(track: Track) -> NDArray[np.uint8]:
    """Return a fine map of the board, whose values rise steeply towards the walls."""
    columns, rows = track.size
    near = np.zeros((rows * CELLS_A_SQUARE + 1, columns * CELLS_A_SQUARE + 1), dtype=np.bool_)
    for ring in track.rings:
        wall = curves.resample(curves.as_curve(ring) * CELLS_A_SQUARE, 0.5)
        near[np.rint(wall.imag).astype(int), np.rint(wall.real).astype(int)] = True
    nearness = np.zeros(near.shape, dtype=np.uint8)
    for step in range(WELL_CLEAR):
        nearness += near
        # Growing by a cross and by a square in turn keeps the distances roughly round.
        near = _grow(near, diagonally=step % 2 == 1)
    return nearness**2


def _grow(cells: Flags, *, diagonally: bool) -> Flags:
    """Return the cells together with their neighbours."""
    grown = cells.copy()
    grown[1:] |= cells[:-1]
    grown[:-1] |= cells[1:]
    to_widen = grown.copy() if diagonally else cells
    grown[:, 1:] |= to_widen[:, :-1]
    grown[:, :-1] |= to_widen[:, 1:]
    return grown
