"""The proven circuit for a sheet: a random one, or the one that was given."""

from dataclasses import replace

from paperrace.circuits import grading
from paperrace.circuits.chance import Chance
from paperrace.circuits.generator import generate
from paperrace.circuits.proof import Circuit, prove, spread
from paperrace.circuits.request import Request
from paperrace.engine.masks import ClassicMasks
from paperrace.engine.rules import RULE_SETS, Classic
from paperrace.engine.solver import Solver
from paperrace.errors import PaperraceError
from paperrace.files.sources import Source
from paperrace.language import name_parts
from paperrace.options import GRADES, PLAYERS, USUAL_GRADE, USUAL_PLAYERS, USUAL_WIDTH
from paperrace.printing.advice import no_circuit
from paperrace.printing.job import Job
from paperrace.printing.judging import no_lap


def track_name(seed: str) -> str:
    chance = Chance(seed, "name")
    return " ".join(chance.pick(words) for words in name_parts())


def random_circuit(
    job: Job, seed: str, players: int, grade: str | None
) -> tuple[Circuit, list[str]]:
    """With no grade asked for, the nearest to the usual one that the board and the time allow."""
    options = job.options
    size = job.paper.board(players, job.rules)
    request = Request(size, options.width or USUAL_WIDTH, players, job.rules, "", options.minutes)
    for tried in (grade,) if grade else (USUAL_GRADE, GRADES[0]):
        request = replace(request, grade=tried)
        if circuit := generate(request, seed, track_name(seed)):
            if tried == (grade or USUAL_GRADE):
                return circuit, []
            roomy = replace(request, grade=USUAL_GRADE).has_room()
            limit = "in that time" if roomy and options.minutes else "on this board"
            return circuit, [f"No {USUAL_GRADE} track fits {limit}, so the grade is {tried}."]
    raise no_circuit(request, job.paper, seed)


def given_circuit(source: Source, rules: str, players: int | None) -> tuple[Circuit, list[str]]:
    track = source.track
    players = players or (len(track.starts) if len(track.starts) <= PLAYERS[1] else USUAL_PLAYERS)
    if players > len(track.starts):
        free = [
            p for p in track.start.points() if track.on_road(p) and p not in track.finish.points()
        ]
        if players > len(free):
            raise PaperraceError(
                f"The start line of {source.label} has room for {len(free)} cars, not {players}. "
                f"Try --players {len(free)}."
            )
        track = replace(track, starts=tuple(free))
    masks = ClassicMasks(Classic(track))
    classic = Solver(Classic(track), masks)
    if track is source.track and spread(classic.pars[:players], players) == 0:
        classic = classic.with_starts(range(players))  # so that the rings keep their numbers
    circuit = prove(classic, rules, players, grading.crash_rate(track, masks))
    if circuit is None:
        raise PaperraceError(no_lap(source, Solver(RULE_SETS[rules](track))))
    return circuit, flaws(circuit)


def flaws(circuit: Circuit) -> list[str]:
    """What a track that we did not generate may fall short in."""
    notices = []
    if not circuit.fair:
        pars = ", ".join(map(str, circuit.pars))
        notices.append(f"Par is not the same from every start point: {pars}.")
    if circuit.has_short_cut:
        notices.append(
            f"The grass gives a short cut: par is {min(circuit.pars)}, against "
            f"{circuit.classic_par} under the classic rules."
        )
    if circuit.race is None:
        notices.append(
            "No race was found in which all the cars finish together. Try fewer --players."
        )
    return notices
