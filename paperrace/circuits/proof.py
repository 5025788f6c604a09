"""The proof that a track gets before it is printed: laps, fair starts and a race for all."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from paperrace.circuits import grading
from paperrace.circuits.checkpoints import LEAST_SHARE, with_checkpoints
from paperrace.circuits.survey import Survey, survey
from paperrace.engine.field import find_race
from paperrace.engine.race import Lap, confirm
from paperrace.engine.rules import Classic, Rules, Vector
from paperrace.engine.solver import Solver
from paperrace.engine.track import Track

MOST_CHECKPOINT_SETS = 7


@dataclass(frozen=True)
class Circuit:
    """A track on which the engine has replayed a lap in par from every start point."""

    solver: Solver
    laps: tuple[Lap, ...]
    race: tuple[Lap, ...] | None
    crash_rate: float
    road_lap: Lap  # one that keeps to the road, if the track has any
    classic_par: int  # the greatest, or 0 if there is none

    @property
    def rules(self) -> Rules:
        return self.solver.rules

    @property
    def track(self) -> Track:
        return self.rules.track

    @property
    def pars(self) -> list[int]:
        return [len(lap) - 1 for lap in self.laps]

    @property
    def fair(self) -> bool:
        return len(set(self.pars)) == 1

    @property
    def has_short_cut(self) -> bool:
        return isinstance(self.rules, Vector) and min(self.pars) < LEAST_SHARE * self.classic_par

    @property
    def grade(self) -> str:
        return grading.grade(self.crash_rate)

    @property
    def minutes(self) -> int:
        return max(round(grading.minutes(max(self.pars), len(self.pars))), 1)

    @cached_property
    def lie(self) -> Survey:
        return survey(self.track, self.road_lap)


def greatest_par(solver: Solver) -> int:
    return max(par or 0 for par in solver.pars)


def fairest(pars: Sequence[int | None], players: int) -> list[int] | None:
    """The start points, by index, whose pars are closest together. Neighbours are preferred."""
    ranked = sorted((par, n) for n, par in enumerate(pars) if par is not None)

    def unfairness(group: list[tuple[int, int]]) -> tuple[float, ...]:
        places = [n for _, n in group]
        off_centre = abs(sum(places) / players - (len(pars) - 1) / 2)
        return group[-1][0] - group[0][0], max(places) - min(places), off_centre

    groups = [ranked[n : n + players] for n in range(len(ranked) - players + 1)]
    return sorted(n for _, n in min(groups, key=unfairness)) if groups else None


def spread(pars: Sequence[int | None], players: int) -> int | None:
    """By how many moves the fairest start points differ; None if too few have a lap."""
    if (chosen := fairest(pars, players)) is None:
        return None
    kept = [pars[n] or 0 for n in chosen]
    return max(kept) - min(kept)


def prove(classic: Solver, rules: str, players: int, crash_rate: float) -> Circuit | None:
    """Keep the fairest start points and replay their laps; None if too few of them have a lap.

    Under `vector`, a track that has no checkpoints gets them here.
    """
    road_lap = next(filter(None, map(classic.fastest_lap, range(len(classic.pars)))), None)
    solver = classic if rules == Classic.name else _vector_solver(classic, road_lap, players)
    if (chosen := fairest(solver.pars, players)) is None:
        return None
    solver = solver.with_starts(chosen)
    laps = tuple(lap for n in range(players) if (lap := solver.fastest_lap(n)))
    race = find_race(solver)
    confirm(solver.rules, laps, race)
    return Circuit(solver, laps, race, crash_rate, road_lap or laps[0], greatest_par(classic))


def _vector_solver(classic: Solver, road_lap: Lap | None, players: int) -> Solver:
    track = classic.rules.track
    if track.checkpoints or road_lap is None:
        return Solver(Vector(track))
    sets = with_checkpoints(track, survey(track, road_lap), greatest_par(classic))
    best, least = None, None
    for solver in islice(sets, MOST_CHECKPOINT_SETS):
        gap = spread(solver.pars, players)
        if gap is not None and (least is None or gap < least):
            best, least = solver, gap
        if gap == 0:
            break
    return best or Solver(Vector(replace(track, checkpoints=())))
