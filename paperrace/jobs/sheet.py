"""One group's sheet, from its seed to its marks. This is what the workers of a pack do."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from paperrace.formats.cards import Card
from paperrace.formats.track_file import track_to_json
from paperrace.game.track import Track
from paperrace.jobs import remake
from paperrace.jobs.circuit import flaws, given_circuit, random_circuit
from paperrace.jobs.plan import Plan
from paperrace.jobs.results import Sheet
from paperrace.lesson.study import Study
from paperrace.messages import Message
from paperrace.options import GENERATING, OPTIONS, Options
from paperrace.pages.booklet import PARTS
from paperrace.pages.parts.heat import Heat
from paperrace.pages.parts.page import Page
from paperrace.pages.race_sheet import race_sheet

FEW_EXERCISES = 5
STUDIES = 6  # that are kept, each with its solver


class Group(NamedTuple):
    """What sets one sheet of a plan apart. A given track has no seed."""

    seed: str | None
    players: int | None
    grade: str | None
    number: int | None = None
    names: tuple[str, ...] = ()


class DrawnSheet(NamedTuple):
    """The pages are as the `writer` of `draw_sheet` left them."""

    group: Group
    sheet: Sheet
    track: Track
    pages: list[Any]
    key_pages: list[Any]
    notices: list[Message]


def study_of(plan: Plan, group: Group) -> tuple[Study, list[Message]]:
    """A change of words, or another group on the same track, needs no second search."""
    own = {
        name: getattr(plan.options, name, None) for name, o in OPTIONS.items() if o.part == "track"
    }
    bare = replace(
        plan,
        options=Options.among(own),
        card=Card(),
        font=None,
        paper=replace(plan.paper, large_print=False),
    )
    return _study(bare, group.seed, group.players, group.grade)


@lru_cache(maxsize=STUDIES)
def _study(
    plan: Plan, seed: str | None, players: int | None, grade: str | None
) -> tuple[Study, list[Message]]:
    if plan.source:
        circuit = given_circuit(plan.source, plan.rules, players)
        gates = plan.source.track.checkpoints
        regated = bool(gates) and gates != circuit.track.checkpoints
        return Study(circuit), [Message("note.regated")] * regated + flaws(circuit)
    players = players or OPTIONS["players"].usual
    circuit, notices = random_circuit(plan, remake.printable(seed or ""), players, grade)
    return Study(circuit), notices


def draw_sheet(
    plan: Plan, group: Group, writer: Callable[[Page], object] = Page.for_pdf
) -> DrawnSheet:
    (study, notices), options = study_of(plan, group), plan.options
    circuit, notices = study.circuit, notices.copy()
    settled: dict[str, object] = {"players": len(circuit.pars)}
    if plan.source:
        settled |= dict.fromkeys(("seed", *GENERATING))
    else:
        settled |= {"seed": remake.printable(group.seed or ""), "difficulty": circuit.grade}
        settled |= {"width": options.settled("width")}
    if options.first_game:  # Its usual values are other ones.
        settled |= {"crash": plan.ruling["crash"], "square": plan.paper.square, "age": options.age}
    heat = Heat(
        study, plan.instructions, remake.command(plan, "make", settled), group.number, group.names
    )
    pupils, teacher = list[object](), list[object]()
    for draw, needs in PARTS:
        if all(getattr(options, name) for name in needs):
            pages = draw(plan.setup, heat)
            (teacher if "key" in needs else pupils).extend(map(writer, pages))
            notices += plan.overflow(len(pages)) if draw is race_sheet else ()
    young = plan.setup.words.young
    if options.exercises and (count := len(study.exercises_for(young))) < FEW_EXERCISES - 2 * young:
        notices.append(Message("note.few_exercises", count=count))
    track = replace(circuit.track)  # without its caches, which are large
    sheet = Sheet(
        page=1,
        seed=group.seed,
        remake=heat.command,
        difficulty=circuit.grade,
        par=circuit.pars,
        minutes=circuit.minutes,
        names=list(group.names),
        track=track_to_json(track),
        clean_par=circuit.clean_pars,
        **plan.ruling,
    )
    return DrawnSheet(group, sheet, track, pupils, teacher, notices)
