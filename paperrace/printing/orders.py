"""One sheet from its order to its pages. This is what the workers of a pack do."""

from dataclasses import replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from paperrace.circuits.proof import Circuit
from paperrace.engine.track import Track
from paperrace.files.track_file import track_to_json
from paperrace.lesson.debrief import Debrief, debrief
from paperrace.lesson.exercises import Exercise, exercises
from paperrace.options import USUAL_PLAYERS, USUAL_WIDTH
from paperrace.printing import remake
from paperrace.printing.choosing import given_circuit, random_circuit
from paperrace.printing.job import Job
from paperrace.printing.results import Sheet
from paperrace.sheets.exercise_page import exercise_page
from paperrace.sheets.key_page import key_page
from paperrace.sheets.log_page import log_pages
from paperrace.sheets.page import Marks
from paperrace.sheets.race_sheet import Race, race_sheet

OVERFLOW = "The words do not all fit under the board, so they go on to a second page."


class Order(NamedTuple):
    """What sets one sheet of a job apart. A given track has no seed."""

    seed: str | None
    players: int | None
    grade: str | None
    number: int | None = None
    names: tuple[str, ...] = ()


class Made(NamedTuple):
    order: Order
    sheet: Sheet
    track: Track
    pages: list[Marks]
    key_pages: list[Marks]
    notices: list[str]


class _Study:
    """A circuit with all that is worked out about it, which groups on the same track share."""

    def __init__(self, job: Job, order: Order) -> None:
        self.circuit: Circuit
        if job.source:
            self.circuit, self.notices = given_circuit(job.source, job.rules, order.players)
            picked = job.options.sheet
            leading = {
                "track": job.source.label,
                "sheet": picked,
                "players": len(self.circuit.pars),
            }
        else:
            seed, players = remake.printable(order.seed or ""), order.players or USUAL_PLAYERS
            self.circuit, self.notices = random_circuit(job, seed, players, order.grade)
            leading = {"seed": seed, "players": players, "width": job.options.width or USUAL_WIDTH}
            leading |= {"difficulty": self.circuit.grade}
        minutes = {} if job.source else {"minutes": job.options.minutes}
        self.command = remake.command(job, "make", {**leading, **minutes})

    @cached_property
    def debrief(self) -> Debrief:
        return debrief(self.circuit)

    @cached_property
    def exercises(self) -> list[Exercise]:
        return exercises(self.circuit.solver, self.debrief.lap)


_study = lru_cache(maxsize=1)(_Study)


def produce(job: Job, order: Order) -> Made:
    study = _study(job, Order(order.seed, order.players, order.grade))
    options, look, circuit = job.options, job.look, study.circuit
    race = Race(circuit, study.command, order.number, order.names)
    notices = list(study.notices)
    pages = race_sheet(look, race, job.card)
    if len(pages) > 1:
        notices.append(OVERFLOW)
    keys = key_page(look, race, study.debrief) if options.key else []
    if options.log:
        pages += log_pages(look, race)
    if options.exercises:
        pages.append(exercise_page(look, race, study.exercises, solved=False))
        keys += [exercise_page(look, race, study.exercises, solved=True)] if options.key else []
        if len(study.exercises) < 5:
            notices.append(
                f"This track is so small that it gives only {len(study.exercises)} exercises."
            )
    track = replace(circuit.track)  # without its caches, which are large
    sheet = Sheet(
        page=1,
        seed=order.seed,
        remake=study.command,
        rules=job.rules,
        difficulty=circuit.grade,
        par=circuit.pars,
        minutes=circuit.minutes,
        names=list(order.names),
        track=track_to_json(track),
    )
    return Made(order, sheet, track, [p.marks for p in pages], [p.marks for p in keys], notices)
