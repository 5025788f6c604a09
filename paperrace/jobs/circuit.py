"""The proven circuit for a sheet: a random one, or the one that was given."""

from dataclasses import replace

from paperrace.chance import Chance
from paperrace.circuits.generator import generate
from paperrace.circuits.proof import Circuit, Proof
from paperrace.formats.track_source import Source
from paperrace.game.geometry import Point
from paperrace.game.rules import Rules
from paperrace.game.track import Track
from paperrace.jobs.plan import Plan
from paperrace.jobs.refusals import no_circuit, no_lap, refusal
from paperrace.language import tables
from paperrace.messages import Message
from paperrace.options import GRADES, MOST_PLAYERS, OPTIONS


def track_name(seed: str) -> str:
    chance = Chance(seed, "name")
    return " ".join(chance.pick(words) for words in tables("names").values())


def random_circuit(
    plan: Plan, seed: str, players: int, grade: str | None
) -> tuple[Circuit, list[Message]]:
    """With no grade asked for, the nearest to the usual one that the board and the time allow."""
    request = plan.request(players, grade or plan.grade)
    if circuit := generate(request, seed, track_name(seed)):
        return circuit, [Message("note.easier_laps")] * (request.grade != (grade or GRADES[1]))
    if not grade and request.grade != GRADES[0]:
        short = request.has_room() and request.minutes
        request = replace(request, grade=GRADES[0])
        if circuit := generate(request, seed, track_name(seed)):
            return circuit, [Message("note.easier_time" if short else "note.easier_board")]
    raise no_circuit(request, plan.paper, seed)


def given_circuit(source: Source, rules: Rules, players: int | None) -> Circuit:
    track, room = source.track, len(source.track.starts)
    players = players or (room if room <= MOST_PLAYERS else OPTIONS["players"].usual)
    if players > room:
        free = start_points(track)
        if players > (most := len(free)):
            raise refusal(
                "fit.start_line", [{"players": most}], file=source.label, most=most, players=players
            )
        track = replace(track, starts=tuple(free))
    proof = Proof(track, rules, players)
    if (circuit := proof.circuit(keep_starts=players <= room)) is None:
        raise no_lap(source, proof.solver)
    if track.gated and circuit.has_short_cut:
        return (
            Proof(track, rules, players, regate=True).circuit(keep_starts=players <= room)
            or circuit
        )
    return circuit


def start_points(track: Track) -> list[Point]:
    return [p for p in track.start.points() if track.on_road(p) and p not in track.finish.points()]


def flaws(circuit: Circuit) -> list[Message]:
    """What a track that we did not generate may fall short in."""
    found = {
        Message("note.unfair", pars=circuit.pars): not circuit.fair,
        Message(
            "note.short_cut", par=min(circuit.pars), walled=circuit.walled_par
        ): circuit.has_short_cut,
        Message("note.no_race"): circuit.race is None,
    }
    return [notice for notice, holds in found.items() if holds]
