"""The proven track for a sheet: a random one, or the one that was given."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from paperrace.circuits.effort import FULL, Effort
from paperrace.circuits.generator import generate
from paperrace.circuits.proof import Circuit, Proof
from paperrace.formats.track_source import Source
from paperrace.game.geometry import Point
from paperrace.game.rules import Rules
from paperrace.game.track import Track
from paperrace.lesson.course import Course, course_of
from paperrace.lesson.debrief import Debrief, debrief
from paperrace.messages import Message
from paperrace.sets.refusals import no_lap, no_track, refusal
from paperrace.sets.seeds import printable, track_name
from paperrace.sets.spec import EASY, FITTING, TrackSpec

STUDIES = 6  # that are kept, each with its solver


class Draw(NamedTuple):
    """What sets one track of a set apart from the others. A given track has no seed."""

    seed: str | None
    players: int
    difficulty: str
    effort: Effort = FULL


@dataclass(frozen=True)
class Study:
    """A proven circuit with its solver, and what the user should hear about it."""

    circuit: Circuit
    notices: list[Message]

    @cached_property
    def debrief(self) -> Debrief:
        return debrief(self.circuit)

    def course(self, *, for_key: bool) -> Course:
        return course_of(self.circuit, self.debrief if for_key else None)


@lru_cache(maxsize=STUDIES)
def study(track: TrackSpec, draw: Draw) -> Study:
    """Generate or prove a track. A change of words or of look needs no second search."""
    if track.source is None:
        return _generated(track, draw)
    circuit = given_circuit(track.source, track.rules, draw.players)
    notices = flaws(circuit)
    given_gates = track.source.track.checkpoints
    if given_gates and given_gates != circuit.track.checkpoints:
        notices.insert(0, Message("note.regated"))
    return Study(circuit, notices)


def _generated(track: TrackSpec, draw: Draw) -> Study:
    assert draw.seed is not None
    seed, name, effort = printable(draw.seed), track_name(draw.seed), draw.effort
    request = track.request(draw.players, draw.difficulty)
    notices = []
    if draw.difficulty == FITTING and request.grade == EASY:
        notices.append(Message("note.easier_laps"))
    elif draw.difficulty == FITTING:
        if request.has_room() and request.has_time():
            if circuit := generate(request, seed, name, effort):
                return Study(circuit, [])
            effort = effort.hasty()
        short_of_time = request.has_room() and request.minutes
        notices.append(Message("note.easier_time" if short_of_time else "note.easier_board"))
        request = replace(request, grade=EASY)
    if circuit := generate(request, seed, name, effort):
        return Study(circuit, notices)
    raise no_track(request, track.paper)


def given_circuit(source: Source, rules: Rules, players: int) -> Circuit:
    """Prove a given track. If it has too few start points, any on its start line may be used."""
    track = source.track
    has_starts = players <= len(track.starts)
    if not has_starts:
        track = replace(track, starts=tuple(start_points(track)))
        most = len(track.starts)
        if players > most:
            raise refusal(
                "fit.start_line", [{"players": most}], file=source.label, most=most, players=players
            )
    proof = Proof(track, rules, players)
    circuit = proof.circuit(keep_starts=has_starts)
    if circuit is None:
        raise no_lap(source, proof.solver)
    if track.gated and circuit.has_short_cut:
        regated = Proof(track, rules, players, regate=True).circuit(keep_starts=has_starts)
        return regated or circuit
    return circuit


def start_points(track: Track) -> list[Point]:
    """Return every point from which a car could start."""
    on_finish = track.finish.points()
    return [
        point for point in track.start.points() if track.on_road(point) and point not in on_finish
    ]


def flaws(circuit: Circuit) -> list[Message]:
    """Return what a track that we did not generate falls short in."""
    notices = []
    if not circuit.fair:
        notices.append(Message("note.unfair", pars=circuit.pars))
    if circuit.has_short_cut:
        notices.append(Message("note.short_cut", par=min(circuit.pars), walled=circuit.walled_par))
    if circuit.race is None:
        notices.append(Message("note.no_race"))
    return notices
