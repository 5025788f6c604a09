"""Oil patches where they force a decision, and leave the start fair (H4)."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from paperrace.chance import Chance
from paperrace.circuits.proof import Circuit, Proof
from paperrace.game.driving import Game
from paperrace.game.geometry import NINE, REST, Line, Move, Point
from paperrace.game.race import confirmed, finishes
from paperrace.solver.search import Solver, solve

Patch = frozenset[Point]

# Rough ovals, as rows from the top. The racing line runs through the O.
_SHAPES = ("xx. xOx .xx", ".xx xOx xx.", ".x. xOx xx.", "xx. xOx", "xOx .xx", "x. Ox xx", "xO xx")
SMALLEST = 4  # points
APART = 2.8  # squares between a patch and any other, or the start
TRIES_A_PATCH = 6


def oiled(
    circuit: Circuit, count: int, chance: Chance, accept: Callable[[Proof], bool]
) -> Circuit | None:
    """Each patch spoils a lap that would be the fastest without it. None if they find no place."""
    game, players = circuit.game, len(circuit.pars)
    gap = max(circuit.pars) - min(circuit.pars)
    patches: list[Patch] = []
    # The arrows through a crossing must stay in sight.
    lie = circuit.lie
    arms = (lie.middle[max(n - 4, 0) : n + 5] for both in lie.crossings for n in both)
    crossing = frozenset(Point(round(p.real), round(p.imag)) for arm in arms for p in arm)
    solver, tries = circuit.solver, iter(range(TRIES_A_PATCH * count + 2))

    def game_with(own: Sequence[Patch]) -> Game:
        return Game(replace(game.track, oil=frozenset().union(*own)), game.rules)

    while len(patches) < count:
        for patch, _ in zip(_patches(solver, [*patches, crossing], chance), tries, strict=False):
            proof = Proof(game_with([*patches, patch]).track, game.rules, players)
            if not accept(proof):
                continue
            pars = (trial := proof.solver).pars
            if all(pars) and max(filter(None, pars)) - min(filter(None, pars)) <= gap:
                patches, solver = [*patches, patch], trial
                break
        else:
            return None
        if len(patches) == count:  # A later patch may have led the line away from an earlier one.
            for patch in patches[:-1]:
                without = solve(game_with([own for own in patches if own is not patch]))
                if not _spoils(solver.game, without):
                    patches.remove(patch)
                    solver = without
                    break
    return proof.circuit(keep_starts=True)


def _spoils(oily: Game, without: Solver) -> bool:
    lap = without.fastest_lap(0)
    return bool(lap and not finishes(oily, lap))


def _patches(solver: Solver, others: Sequence[Patch], chance: Chance) -> Iterator[Patch]:
    """Round the points where the fastest lap must brake or steer, the most telling first."""
    game, lap = solver.game, solver.fastest_lap(0)
    assert lap
    track = game.track
    taken = [*track.start.points(), *track.finish.points(), *(p for patch in others for p in patch)]
    ranked = []
    for turn in confirmed(game, [lap])[0].log:
        point, last = turn.car.point, turn.car.last or REST
        if game.surface(turn.car) == "road" and turn.move != last and last.length >= 2:
            room = min(point.to(other).length for other in taken)
            braking = last.length - turn.move.length
            ranked.append((min(room, 12) / 4 + 2 * braking + 2 * chance.share(), point))
    for _, point in sorted(ranked, reverse=True):
        shape = chance.pick(_SHAPES).split()
        y0, x0 = next((y, row.index("O")) for y, row in enumerate(shape) if "O" in row)
        cells = (
            Move(x - x0, y0 - y)
            for y, row in enumerate(shape)
            for x, c in enumerate(row)
            if c != "."
        )
        free = [
            own
            for own in map(point.after, cells)
            if track.on_road(own)
            and not (own != point and track.first_touch(point, own) is not None)
            and min(own.to(other).length for other in taken) > APART
            and not any(_near(gate, own) for gate in game.gates)
        ]
        if point in free and len(patch := _joined(point, free)) >= SMALLEST:
            yield patch


def _near(gate: Line, point: Point) -> bool:
    return any(gate.touch(point, point.after(step)) not in (None, 1) for step in NINE)


def _joined(centre: Point, points: Sequence[Point]) -> Patch:
    """Those that hang together side by side, so that they are seen as one patch."""
    beside = {p for p in points if centre.to(p).length <= 1}
    return frozenset(p for p in points if any(p.to(own).length <= 1 for own in beside))
