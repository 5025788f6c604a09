"""One group's sheet, from its seed to its marks. This is what the workers of a pack do."""

from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from paperrace.circuits import grading
from paperrace.formats.cards import Card
from paperrace.formats.track_file import track_to_json
from paperrace.game.track import Track
from paperrace.jobs import remake
from paperrace.jobs.circuit import flaws, given_circuit, random_circuit
from paperrace.jobs.pile import FOR_PDF, Writer
from paperrace.jobs.plan import Plan
from paperrace.jobs.results import Sheet
from paperrace.jobs.worksheets import Worksheets, as_json, worksheets
from paperrace.lesson.course import course_of
from paperrace.lesson.study import Study
from paperrace.messages import Message
from paperrace.options import GENERATING, OPTIONS, Options
from paperrace.pages.booklet import PARTS
from paperrace.pages.parts.frame import Frame
from paperrace.pages.parts.heat import Heat
from paperrace.pages.race_sheet import race_sheet

STUDIES = 6  # that are kept, each with its solver


class Group(NamedTuple):
    """What sets one sheet of a plan apart. A given track has no seed."""

    seed: str | None
    players: int | None
    grade: str | None
    number: int | None = None
    names: tuple[str, ...] = ()
    first_version: int = 1  # of the exercises
    label: str = ""
    langs: tuple[str, ...] = ()  # in which it gets the rules as well


class DrawnSheet(NamedTuple):
    """The pages are as the `writer` of `draw_sheet` left them."""

    group: Group
    sheet: Sheet
    track: Track
    pages: list[Any]
    key_pages: list[Any]
    worksheets: Worksheets | None
    notices: list[Message]
    remembered: Options


def study_of(plan: Plan, group: Group) -> tuple[Study, list[Message]]:
    """A change of words, or another group on the same track, needs no second search."""
    own = {
        name: getattr(plan.options, name, None) for name, o in OPTIONS.items() if o.part == "track"
    }
    bare = replace(
        plan,
        options=Options.among(own | {"log": bool(plan.options.minutes) and plan.options.log}),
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


def draw_sheet(plan: Plan, group: Group, writer: Writer = FOR_PDF) -> DrawnSheet:
    langs = (lang for lang in group.langs if lang != plan.options.lang)
    options = replace(plan.options, also_lang=(*plan.options.also_lang, *langs))
    plan = replace(plan, options=options)
    study, notices = study_of(plan, group)
    command = remake.command(plan, "make", _settled(plan, group, study))
    course = course_of(study.circuit, study.debrief if options.key else None)
    heat = Heat(
        course, plan.instructions, command, group.number, group.names, options.log, group.label
    )
    pupils, teacher, notices = list[object](), list[object](), notices.copy()
    for draw, needs in PARTS:
        if all(getattr(options, name) for name in needs):
            pages = draw(plan.setup, heat)
            (teacher if "key" in needs else pupils).extend(writer(pages))
            notices += plan.overflow(len(pages)) if draw is race_sheet else ()
    sheet, own = sheet_of(plan, group, study, command), None
    if options.exercises:
        names = group.names or ("",) * len(sheet.par)
        frame = exercise_frame(plan, group, study, group.first_version + len(names) - 1)
        numbered = enumerate(names, group.first_version)
        own = worksheets(plan, study, seed_of(plan, group), numbered, frame, writer)
        sheet = replace(sheet, exercises=as_json(plan, own.versions))
    track = replace(study.circuit.track)  # without its caches, which are large
    return DrawnSheet(group, sheet, track, pupils, teacher, own, notices, plan.remembered)


def sheet_of(plan: Plan, group: Group, study: Study, command: str) -> Sheet:
    circuit = study.circuit
    return Sheet(
        page=1,
        seed=group.seed,
        remake=command,
        difficulty=circuit.grade,
        par=circuit.pars,
        minutes=circuit.time(logged=plan.options.log),
        names=list(group.names),
        track=track_to_json(circuit.track),
        group=group.label or None,
        clean_par=circuit.clean_pars,
        **plan.ruling,
    )


def seed_of(plan: Plan, group: Group) -> str:
    """On a given track, the seed still varies the exercises."""
    return remake.printable((plan.options.seed if plan.source else group.seed) or "")


def exercise_frame(plan: Plan, group: Group, study: Study, versions: int) -> Frame:
    """Its command makes the first `versions` on this track again."""
    options, title = plan.options, plan.setup.words.text("exercises.title")
    settled = _settled(plan, group, study) | {"seed": seed_of(plan, group), "count": versions}
    if options.minutes and options.log:  # That command has no log to allow time for.
        times = [grading.minutes(1, 1, plan.rules, logged) for logged in (False, True)]
        settled["minutes"] = round(options.minutes * times[0] / times[1] + 0.0005, 3)
    command = remake.command(plan, "exercises", settled)
    return Frame(
        title, study.circuit.track.name, number=group.number, command=command, label=group.label
    )


def _settled(plan: Plan, group: Group, study: Study) -> dict[str, object]:
    """The choices that were left open, as they came out."""
    options, circuit = plan.options, study.circuit
    settled: dict[str, object] = {"players": len(circuit.pars), "seed": seed_of(plan, group)}
    if plan.source:
        settled |= dict.fromkeys(GENERATING)
        settled["seed"] = (options.exercises and settled["seed"]) or None
    else:
        settled |= {"difficulty": circuit.grade, "width": options.settled("width")}
    if options.first_game:  # Its usual values are other ones.
        settled |= {"crash": plan.ruling["crash"], "square": plan.paper.square, "age": options.age}
    return settled
