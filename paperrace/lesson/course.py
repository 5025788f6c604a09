"""A proven track as plain data: all that its pages show, with no solver behind it."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from paperrace.circuits import grading
from paperrace.circuits.proof import Circuit
from paperrace.circuits.survey import Bend, Survey, headings_along
from paperrace.game.driving import Game
from paperrace.game.geometry import Move, Point
from paperrace.game.race import Lap, confirmed, moves_of
from paperrace.game.rules import Rules
from paperrace.game.track import Track
from paperrace.lesson.debrief import Braking, Debrief, Trap

FINE = 50  # parts of a square, in which a road's middle is kept


class Road(NamedTuple):
    """A survey in few figures. The middle is its steps from the origin, in fine parts."""

    steps: tuple[Move, ...]
    width: float
    bends: tuple[Bend, ...]


class Pace(NamedTuple):
    """What a lesson allows for a race, since beginners are slower than usual."""

    seconds_a_move: int
    minutes: int  # without the log, which has a step of its own


@dataclass(frozen=True)
class Findings:
    """A debrief, with each drive as its points."""

    start: int
    lap: Lap
    brakings: tuple[Braking, ...]
    trap: Trap | None
    trick: Lap | None


@dataclass(frozen=True)
class Course:
    """A track under its rules, with what was proven of it. Only a key needs the `findings`."""

    track: Track
    rules: Rules
    grade: str
    pars: tuple[int, ...]  # from each start point
    clean_pars: tuple[int | None, ...] | None
    top_speed: float  # of a fastest lap, which the graph of a log must hold
    road: Road
    findings: Findings | None
    pace: Pace | None = None

    @cached_property
    def game(self) -> Game:
        return Game(self.track, self.rules)

    @cached_property
    def lie(self) -> Survey:
        middle = np.array(list(accumulate(complex(*step) for step in self.road.steps))) / FINE
        return Survey(middle, headings_along(middle), self.road.width, self.road.bends)

    @cached_property
    def debrief(self) -> Debrief:
        """The findings, with their drives replayed by the engine."""
        found = self.findings
        assert found
        (lap,) = confirmed(self.game, [found.lap])
        trick = confirmed(self.game, [found.trick])[0] if found.trick else None
        return Debrief(found.start, lap, found.brakings, found.trap, trick)

    def time(self, *, logged: bool) -> int:
        """Return the minutes that a game takes."""
        if self.pace:
            return self.pace.minutes
        minutes = grading.minutes(max(self.pars), len(self.pars), self.rules, logged)
        return max(round(minutes), 1)


def course_of(circuit: Circuit, debrief: Debrief | None = None) -> Course:
    """Return what the pages need of a circuit."""
    clean_pars = circuit.clean_pars
    return Course(
        track=replace(circuit.track),  # a copy without its caches, which are large
        rules=circuit.game.rules,
        grade=circuit.grade,
        pars=tuple(circuit.pars),
        clean_pars=tuple(clean_pars) if clean_pars else None,
        top_speed=round(max(move.length for move in moves_of(circuit.laps[0])), 2),
        road=_road_of(circuit.lie),
        findings=_findings_of(debrief) if debrief else None,
    )


def _road_of(lie: Survey) -> Road:
    points = [Point(round(place.real), round(place.imag)) for place in lie.middle * FINE]
    bends = tuple(bend._replace(turn=round(bend.turn, 2)) for bend in lie.bends)
    return Road(moves_of([Point(0, 0), *points]), round(lie.width, 2), bends)


def _findings_of(debrief: Debrief) -> Findings:
    trick = debrief.trick.points if debrief.trick else None
    return Findings(debrief.start, debrief.lap.points, debrief.brakings, debrief.trap, trick)
