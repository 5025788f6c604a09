"""Oil patches where they force a decision, and leave the start fair (H4)."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from paperrace.chance import Chance
from paperrace.circuits import curves
from paperrace.circuits.proof import Circuit, Proof
from paperrace.circuits.survey import Survey
from paperrace.game.driving import Game
from paperrace.game.geometry import NINE, REST, Line, Move, Point
from paperrace.game.race import confirmed, finishes
from paperrace.solver.search import Solver, solve

Patch = frozenset[Point]

# Rough ovals, as rows from the top. The racing line runs through the O.
_OVALS = ("xx. xOx .xx", ".xx xOx xx.", ".x. xOx xx.", "xx. xOx", "xOx .xx", "x. Ox xx", "xO xx")
SMALLEST = 4  # points
APART = 2.8  # squares between a patch and any other, or the start
AMPLE_ROOM = 12  # squares from those, beyond which a place is no better
CROSSING_ARM = 4  # squares each way from a crossing, where its arrows must stay in sight
LEAST_SPEED = 2  # of a car that is worth oiling
TRIES_A_PATCH = 6
SPARE_TRIES = 2


def oiled(
    circuit: Circuit, count: int, chance: Chance, accept: Callable[[Proof], bool]
) -> Circuit | None:
    """The circuit with `count` patches of oil, or None if they find no place.

    Each patch spoils a lap that would be the fastest without it, and `accept` must pass it.
    """
    game = circuit.game
    gap = max(circuit.pars) - min(circuit.pars)
    crossing = _crossing_points(circuit.lie)
    patches: list[Patch] = []
    solver = circuit.solver
    tries_left = TRIES_A_PATCH * count + SPARE_TRIES
    while len(patches) < count:
        for patch in _likely_patches(solver, [*patches, crossing], chance):
            if tries_left == 0:
                return None
            tries_left -= 1
            proof = Proof(_with_oil(game, [*patches, patch]).track, game.rules, len(circuit.pars))
            if accept(proof) and _is_as_fair(proof.solver, gap):
                patches.append(patch)
                solver = proof.solver
                break
        else:
            return None
        if len(patches) == count:  # A later patch may have led the line away from an earlier one.
            for patch in patches[:-1]:
                without = solve(_with_oil(game, [other for other in patches if other is not patch]))
                if not _spoils_fastest_lap(solver.game, without):
                    patches.remove(patch)
                    solver = without
                    break
    return proof.circuit(keep_starts=True)


def _crossing_points(survey: Survey) -> frozenset[Point]:
    """The grid points along the arms of each crossing."""
    places = [place for pair in survey.crossings for place in pair]
    arms = [survey.middle[max(n - CROSSING_ARM, 0) : n + CROSSING_ARM + 1] for n in places]
    return frozenset(curves.grid_point(point) for arm in arms for point in arm)


def _with_oil(game: Game, patches: Sequence[Patch]) -> Game:
    return Game(replace(game.track, oil=frozenset().union(*patches)), game.rules)


def _is_as_fair(solver: Solver, gap: int) -> bool:
    """Whether every start point has a lap, and their pars differ by `gap` at most."""
    pars = [par for par in solver.pars if par is not None]
    return len(pars) == len(solver.pars) and max(pars) - min(pars) <= gap


def _spoils_fastest_lap(oily: Game, without: Solver) -> bool:
    """Whether the fastest lap without some patch no longer finishes with it."""
    lap = without.fastest_lap(0)
    return lap is not None and not finishes(oily, lap)


def _likely_patches(solver: Solver, others: Sequence[Patch], chance: Chance) -> Iterator[Patch]:
    """Patches where the fastest lap must brake or steer, the most telling first."""
    game, track = solver.game, solver.game.track
    lap = solver.fastest_lap(0)
    assert lap
    taken = [*track.start.points(), *track.finish.points()]
    for patch in others:
        taken += patch

    def room_at(point: Point) -> float:
        return min(point.to(other).length for other in taken)

    (result,) = confirmed(game, [lap])
    ranked = []
    for turn in result.log:
        last = turn.car.last or REST
        if game.surface(turn.car) == "road" and turn.move != last and last.length >= LEAST_SPEED:
            room = min(room_at(turn.car.point), AMPLE_ROOM)
            braking = last.length - turn.move.length
            ranked.append((room / 4 + 2 * braking + 2 * chance.share(), turn.car.point))
    for _, centre in sorted(ranked, reverse=True):
        free = [
            point
            for point in _oval_round(centre, chance.pick(_OVALS))
            if track.on_road(point)
            and track.first_touch(centre, point) is None
            and room_at(point) > APART
            and not any(_is_beside(gate, point) for gate in game.gates)
        ]
        if centre in free:
            patch = _joined_to(centre, free)
            if len(patch) >= SMALLEST:
                yield patch


def _oval_round(centre: Point, oval: str) -> list[Point]:
    """The points of one of the ovals, with its O on the centre."""
    rows = oval.split()
    o_row, o_column = next((n, row.index("O")) for n, row in enumerate(rows) if "O" in row)
    return [
        centre.after(Move(column - o_column, o_row - n))
        for n, row in enumerate(rows)
        for column, letter in enumerate(row)
        if letter != "."
    ]


def _is_beside(gate: Line, point: Point) -> bool:
    """Whether a gate is less than one step from a point."""
    shares = (gate.touch(point, point.after(step)) for step in NINE)
    return any(share is not None and share < 1 for share in shares)


def _joined_to(centre: Point, points: Sequence[Point]) -> Patch:
    """The points that hang on the centre side by side, so that they are seen as one patch."""
    core = {point for point in points if centre.to(point).length <= 1}
    return frozenset(point for point in points if any(point.to(near).length <= 1 for near in core))
