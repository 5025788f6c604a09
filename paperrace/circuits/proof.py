"""The one way from a track to a proven circuit: a grade, fair starts, laps and a race for all."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from paperrace.circuits import grading
from paperrace.circuits.checkpoints import LEAST_SHARE, with_checkpoints
from paperrace.circuits.survey import Survey, survey
from paperrace.game.driving import Game
from paperrace.game.race import Lap, confirmed, laps_of
from paperrace.game.rules import Rules
from paperrace.game.track import Track
from paperrace.solver.field import find_race
from paperrace.solver.masks import Masks
from paperrace.solver.search import Solver, solve

MOST_CHECKPOINT_SETS = 7


@dataclass(frozen=True)
class Circuit:
    """A track on which the engine has replayed a lap in par from every start point."""

    solver: Solver
    laps: tuple[Lap, ...]
    race: tuple[Lap, ...] | None
    crash_rate: float
    lie: Survey
    walled_par: int  # the greatest between solid walls, or 0 if there is none

    @property
    def game(self) -> Game:
        return self.solver.game

    @property
    def track(self) -> Track:
        return self.game.track

    @property
    def pars(self) -> list[int]:
        return [len(lap) - 1 for lap in self.laps]

    @property
    def fair(self) -> bool:
        return len(set(self.pars)) == 1

    @property
    def has_short_cut(self) -> bool:
        return not self.game.rules.walls_crash and min(self.pars) < LEAST_SHARE * self.walled_par

    @property
    def grade(self) -> str:
        return grading.grade(self.crash_rate)

    @property
    def minutes(self) -> int:
        return self.time(logged=False)

    def time(self, *, logged: bool) -> int:
        minutes = grading.minutes(max(self.pars), len(self.pars), self.game.rules, logged)
        return max(round(minutes), 1)

    @cached_property
    def clean(self) -> Solver | None:
        return clean_solver(self.game)

    @property
    def clean_pars(self) -> list[int | None] | None:
        return list(self.clean.pars) if self.clean else None


class Proof:
    """Each step is taken when it is first asked for, so that a search can give up early."""

    def __init__(self, track: Track, rules: Rules, players: int, *, regate: bool = False) -> None:
        """With `regate`, the track's gates are for solid walls, and grass needs others."""
        self.track, self.rules, self.players, self.regate = track, rules, players, regate
        self._masks = Masks(Game(track, rules.walled))

    def on(self, track: Track) -> "Proof":
        return Proof(track, self.rules, self.players, regate=self.regate)

    @cached_property
    def crash_rate(self) -> float:
        return grading.crash_rate(self._masks)

    @cached_property
    def walled(self) -> Solver:
        return Solver(self._masks)

    @cached_property
    def solver(self) -> Solver:
        """For the track as it stands."""
        return self.walled if self.rules.walls_crash else solve(Game(self.track, self.rules))

    @property
    def gap(self) -> int | None:
        """By how many moves the fairest start points differ between solid walls."""
        return _gap(self.walled.pars, self.players)

    def circuit(self, *, keep_starts: bool = False) -> Circuit | None:
        """The fairest start points with their laps replayed; None if too few of them have a lap.

        With `keep_starts`, the first ones stay if they are fair, so that rings keep their numbers.
        """
        solver, players = self.walled, self.players
        if keep_starts and _gap(solver.pars[:players], players) == 0:
            solver = solver.with_starts(range(players))
        walled_par, lie = greatest_par(solver), _lie(solver)
        if not self.rules.walls_crash:
            solver = self._gated(solver.game.track, lie, walled_par)
        if (chosen := fairest(solver.pars, players)) is None:
            return None
        solver = solver.with_starts(chosen)
        laps, race = laps_and_race(solver)
        lie = lie or _lie(solver)
        assert lie
        # The simulated drivers follow a gated track's own gates.
        graded = self.on(solver.game.track) if self.regate and not self.rules.walls_crash else self
        return Circuit(solver, tuple(filter(None, laps)), race, graded.crash_rate, lie, walled_par)

    def _gated(self, track: Track, lie: Survey | None, walled_par: int) -> Solver:
        """Where cars may leave the road, a track that has no checkpoints gets them here."""
        found: list[tuple[int, int, Solver]] = []
        if lie and (self.regate or not track.checkpoints):
            sets = with_checkpoints(Game(track, self.rules), lie, walled_par)
            for solver in islice(sets, MOST_CHECKPOINT_SETS):
                if (gap := _gap(solver.pars, self.players)) == 0:
                    return solver
                found += [] if gap is None else [(gap, len(found), solver)]
        return min(found)[-1] if found else solve(Game(track, self.rules))


def laps_and_race(solver: Solver) -> tuple[list[Lap | None], tuple[Lap, ...] | None]:
    """A fastest lap from each start point, and a race that all finish, each replayed."""
    laps, race = [solver.fastest_lap(n) for n in range(len(solver.pars))], find_race(solver)
    for field in (*([lap] for lap in laps if lap), race or ()):
        confirmed(solver.game, field)
    return laps, race


def _lie(solver: Solver) -> Survey | None:
    lap = next(filter(None, map(solver.fastest_lap, range(len(solver.pars)))), None)
    if lap and solver.game.rules.laps > 1:
        lap = lap[: laps_of(solver.game, confirmed(solver.game, [lap])[0])[0].stop + 1]
    return survey(solver.game.track, lap) if lap else None


def clean_solver(game: Game) -> Solver | None:
    """For the laps that keep off the grass (V7), where the rules allow others."""
    return (
        None if game.rules.walls_crash else solve(Game(game.track, replace(game.rules, clean=True)))
    )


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


def _gap(pars: Sequence[int | None], players: int) -> int | None:
    """By how many moves the fairest start points differ; None if too few have a lap."""
    if (chosen := fairest(pars, players)) is None:
        return None
    kept = [pars[n] or 0 for n in chosen]
    return max(kept) - min(kept)
