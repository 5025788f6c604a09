"""The debrief questions, answered for one track."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np

from paperrace.circuits import curves
from paperrace.circuits.proof import Circuit
from paperrace.game.geometry import REST, Line, Move
from paperrace.game.race import Result, laps_of
from paperrace.game.rules import Rules
from paperrace.language import for_band
from paperrace.lesson.model_lap import model_lap
from paperrace.lesson.rule_card import rule_card
from paperrace.solver.foresight import moves_until_off, on_the_road
from paperrace.solver.search import Solver

TRAP_SITES = 6  # the fastest turns that are searched; slower ones only if these have no trap

Topic = Literal["braking", "trap", "closer", "trick", "doubling"]
# What the built-in questions ask about, in the order that they have in `words.toml`.
_TOPICS: dict[str, tuple[Topic, ...]] = {
    "rules.questions_crash": ("braking", "trap", "closer"),
    "rules.questions_grass": ("braking", "trap", "closer"),
    "rules.questions_crash_young": ("braking", "trap"),
    "rules.questions_grass_young": ("braking", "trap"),
    "rules.questions_crash_older": ("braking", "trap", "doubling"),
    "rules.questions_grass_older": ("braking", "trick", "doubling"),
}


class Braking(NamedTuple):
    """How the first lap takes a bend. `turn` is its first slower move."""

    way: Literal["brake", "flat_out", "cut"]
    turn: int = 0
    speed_before: float = 0
    slowest: float = 0

    @property
    def after_move(self) -> int:
        """The last move before it. Its number is the one that the key prints, wherever it does."""
        return self.turn - 1


class Trap(NamedTuple):
    """A sound-looking move in place of the lap's, after which the car must leave the road."""

    turn: int
    move: Move
    moves_later: int


@dataclass(frozen=True)
class Debrief:
    """The model lap, and what the key says about it."""

    start: int  # the start point of the lap, counted from 0
    lap: Result
    brakings: tuple[Braking, ...]  # one for each bend
    trap: Trap | None
    trick: Result | None  # a faster drive that uses the grass

    @property
    def brakes_after(self) -> list[int]:
        """The moves after which the car begins to brake for some bend."""
        return sorted({braking.after_move for braking in self.brakings if braking.way == "brake"})

    def about(self, topics: Collection[Topic]) -> "Debrief":
        """Return the drives, with only the brakings and the trap that these topics call for."""
        return replace(
            self,
            brakings=self.brakings if "braking" in topics else (),
            trap=self.trap if "trap" in topics else None,
        )


def question_topics(rules: Rules, lang: str, band: str) -> dict[str, Topic]:
    """Return what each built-in question asks about, by its text."""
    questions = rule_card(rules, lang, band=band).questions.items
    topics = _TOPICS[for_band(f"rules.questions_{rules.mishap}", band)]
    return dict(zip(questions, topics, strict=True))


def debrief(circuit: Circuit) -> Debrief:
    """Answer the questions for a lap from the best start point.

    Where grass is a free brake, only the clean lap has any braking to teach (V7).
    """
    start = circuit.pars.index(min(circuit.pars))
    solver = circuit.solver
    if circuit.clean and circuit.clean.pars[start]:
        solver = circuit.clean
    lap = model_lap(solver, start)
    trick = None
    if lap.turns > circuit.pars[start]:
        trick = model_lap(circuit.solver, start)
    return Debrief(start, lap, _find_brakings(circuit, lap), _find_trap(solver, lap), trick)


def _find_brakings(circuit: Circuit, lap: Result) -> tuple[Braking, ...]:
    """Return for each bend the greatest fall in speed since the apex of the bend before."""
    lie = circuit.lie
    speeds = [0.0, *lap.speeds]  # by the turn, from rest
    first_lap_turns = laps_of(circuit.game, lap)[0].stop
    points = lap.points[: first_lap_turns + 1]
    places = lie.places(points)  # how far along the road the car is after each turn
    path = curves.resample(curves.as_curve(points), 1, closed=False)
    brakings = []
    first = 0
    for bend in lie.bends:
        last = next(turn for turn, place in enumerate(places) if turn > 0 and place >= bend.apex)
        first = min(first, last)
        entry = next(turn for turn, place in enumerate(places) if place >= bend.entry)
        fastest, slowest = _greatest_fall(speeds, first, entry, last)
        # The slowest move may be the one after the apex.
        if fastest == slowest and last < first_lap_turns and places[last + 1] <= bend.exit:
            last += 1
            fastest, slowest = _greatest_fall(speeds, first, entry, last)
        distance_from_apex = np.abs(path - lie.middle[bend.apex]).min()
        if distance_from_apex > lie.width + 1:
            brakings.append(Braking("cut"))
        elif fastest < slowest:
            brakings.append(Braking("brake", fastest + 1, speeds[fastest], speeds[slowest]))
        else:
            brakings.append(Braking("flat_out"))
        first = last
    return tuple(brakings)


def _greatest_fall(speeds: list[float], first: int, entry: int, last: int) -> tuple[int, int]:
    """Return the two turns, from `first` to `last`, between which the speed falls most.

    The fall ends on the turn `entry` or later. If the speed never falls, both turns are the same.
    """

    def merit(fall: tuple[int, int]) -> tuple[float, int, int]:
        """Of equal falls, the one that begins last and ends first is best."""
        begin, end = fall
        return speeds[begin] - speeds[end], begin, -end

    ends = range(min(max(first, entry), last), last + 1)
    return max(((begin, end) for end in ends for begin in range(first, end + 1)), key=merit)


def _find_trap(solver: Solver, lap: Result) -> Trap | None:
    """Return the best trap, if there is any.

    The best passes over no wall, is not hidden under the lap's own line, takes longest to spring,
    and then stands out most from the lap.
    """
    track = solver.game.track
    speeds = lap.speeds
    points = lap.points
    ranked: list[tuple[bool, bool, int, int, Trap]] = []
    # By the speed at which the car comes into the turn.
    fastest_first = sorted(range(2, lap.turns + 1), key=lambda turn: -speeds[turn - 2])
    for searched, turn in enumerate(fastest_first):
        if searched >= TRAP_SITES and ranked:
            break
        driven = lap.log[turn - 1]
        if not track.on_road(driven.car.point):
            continue
        for moved in on_the_road(solver, driven.car):
            move = moved.last or REST
            if move == driven.move:
                continue
            moves_later = moves_until_off(solver, moved)
            if moves_later:
                clear = track.first_touch(driven.car.point, moved.point) is None
                aside = abs(Line(points[turn - 1], points[turn]).lead(moved.point))
                ranked.append((clear, aside > 0, moves_later, aside, Trap(turn, move, moves_later)))
    if not ranked:
        return None
    *_, best = max(ranked)
    return best
