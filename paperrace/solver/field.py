"""One race in which every car finishes, found car by car in turn order."""

from collections.abc import Sequence
from heapq import heappop, heappush

from paperrace.game.driving import Car
from paperrace.game.geometry import Point
from paperrace.game.race import Lap
from paperrace.solver.search import Solver

# Moves over par that a car may take to let others by; the larger ones are seldom needed.
DELAYS = (4, 10, 30)
MOST_TRIES = 20_000


def find_race(solver: Solver) -> tuple[Lap, ...] | None:
    """A lap for each start point such that no two cars collide, or None if none was found."""
    laps: list[Lap] = []
    for start, par in enumerate(solver.pars):
        if par is None:
            return None
        taken = _taken_points(laps, solver.game.track.starts[start + 1 :])
        attempts = (_lap_avoiding(solver, start, taken, par + delay) for delay in DELAYS)
        lap = next(filter(None, attempts), None)
        if lap is None:
            return None
        laps.append(lap)
    return tuple(laps)


def _taken_points(earlier: Sequence[Lap], waiting: Sequence[Point]) -> set[tuple[int, Point]]:
    """The (round, point) pairs on which the next car's move must not end."""
    taken = {(1, point) for point in waiting}
    for lap in earlier:
        for turn, point in enumerate(lap[:-1]):
            # An earlier car moves first, so its point must also be free at the end of the
            # round before.
            taken |= {(turn, point), (turn - 1, point)}
    return taken


def _lap_avoiding(
    solver: Solver, start: int, taken: set[tuple[int, Point]], most: int
) -> Lap | None:
    """A lap of at most `most` moves that avoids `taken`, trying the most advanced car first."""
    game = solver.game
    first = Car(game.track.starts[start])
    # Each entry has the moves still needed, the moves made, the lap so far, and its car.
    queue: list[tuple[int, int, Lap, Car]] = [(solver.pars[start] or 0, 0, (first.point,), first)]
    seen = set()
    for _ in range(MOST_TRIES):
        if not queue:
            break
        needed_before, turn, lap, car = heappop(queue)
        if game.finished(car):
            return lap
        turn += 1
        for moved in solver.onward(car):
            needed = solver.needed(moved, most=most - turn, least=needed_before - 1)
            if needed is None or (turn, moved) in seen:
                continue
            if needed == 0 or (turn, moved.point) not in taken:  # A finisher holds no point.
                seen.add((turn, moved))
                heappush(queue, (needed, turn, (*lap, moved.point), moved))
    return None
