"""The parts of a unit: each lesson's race, papers and puzzles, and its questions for the class."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil, floor

from paperrace.call import Call
from paperrace.lesson.course import Pace
from paperrace.lesson.exercises.exercise import Exercise
from paperrace.lesson.exercises.pools import Question, pool_of
from paperrace.lesson.pace import Slot
from paperrace.lesson.unit import LESSONS, Lesson, Plan
from paperrace.options import RISING, SQUARES, checked
from paperrace.paper import PAPERS, Paper
from paperrace.sets.composing import only_draw, prove, shared_puzzle_page, worksheets_for
from paperrace.sets.content import Group, Part, Projected, RaceSheet, Roster
from paperrace.sets.roster import provided_for
from paperrace.sets.settling import settle
from paperrace.sets.spec import Spec

SQUARE = 6  # mm, on A4
POOLS = 4  # of one kind, in which to look for numbers that no pupil has
_EVERYONE = Group(None, ())  # All groups race on the track that is on the projector.


def lesson_specs(call: Call, unit_spec: Spec, roster: Roster) -> Iterator[tuple[Lesson, Spec]]:
    """Yield each lesson with its settled options."""
    players = max(len(group.places) for group in roster.groups)
    for number, lesson in enumerate(LESSONS, 1):
        shared = {"seed": f"{unit_spec.seed}-{number}", "age": unit_spec.age, "players": players}
        wishes = {**call.wishes, **shared, **checked(lesson.options, lesson.options)}
        if lesson.has_race and "first_game" not in lesson.options:
            wishes.setdefault("square", _square_on(unit_spec.track.paper))
        spec = settle(replace(call, wishes=wishes), to_scale=True).spec
        if lesson.has_race:
            spec = _with_time_limit(spec, race_slot(spec, lesson.plan_at(spec.age)))
        yield lesson, spec


def lesson_parts(call: Call, unit_spec: Spec, roster: Roster) -> list[Part]:
    """Return a part for each lesson."""
    parts: list[Part] = []
    for number, (lesson, spec) in enumerate(lesson_specs(call, unit_spec, roster), 1):
        plan = lesson.plan_at(spec.age)
        part = Part(spec)
        if lesson.has_race:
            part = Part(spec, races=(_race(spec, race_slot(spec, plan)),))
        if plan.paper:
            worksheets = worksheets_for(spec, plan.paper, roster, provided_for(roster, call), parts)
            name = "test" if "test" in lesson.for_pupils else f"lesson-{number}"
            part = replace(part, worksheets=worksheets, name=name)
        if "puzzles" in (*lesson.for_groups, *lesson.for_pupils):
            part = replace(part, puzzle_pages=(shared_puzzle_page(spec, lesson.puzzles or RISING),))
        parts.append(part)
    if call.sample:  # A preview has none of the teacher's pages.
        return parts
    return _with_projected(parts)


def _square_on(paper: Paper) -> float:
    """Return a size of square, to half a millimetre, at which a short track fills the page."""
    growth = paper.width / PAPERS["a4"][0]
    return min(floor(2 * SQUARE * growth) / 2, SQUARES.high)


def race_slot(spec: Spec, plan: Plan) -> Slot:
    return Slot(plan.steps["race"], spec.age, spec.track.rules)


def _with_time_limit(spec: Spec, slot: Slot) -> Spec:
    """Return the spec with a limit, at the generator's own pace, that keeps a race in its slot."""
    track = replace(spec.track, logged=spec.log)
    request = track.request(spec.players, track.difficulty)
    minutes = request.time(slot.most_par(request))
    return replace(spec, track=replace(track, minutes=ceil(100 * minutes) / 100))


def _race(spec: Spec, slot: Slot) -> RaceSheet:
    """Return a lesson's race, whose sheet gives the time that beginners take."""
    race = prove(spec, only_draw(spec)).race(_EVERYONE)
    par = max(race.course.pars)
    minutes = round(slot.time(par, slot.cars(par, spec.players)))
    return replace(race, course=replace(race.course, pace=Pace(slot.seconds_a_move, minutes)))


def _with_projected(parts: Sequence[Part]) -> list[Part]:
    """Return the parts with their starters, worked examples and exit questions."""
    on_papers = [own for part in parts for sheet in part.worksheets for own in sheet.exercises]
    shown: list[Exercise] = []
    completed = []
    for lesson, part in zip(LESSONS, parts, strict=True):
        plan = lesson.plan_at(part.spec.age)
        first = len(shown)
        for kind in (plan.starter, *plan.examples, plan.exit_question):
            shown.append(_least_used(kind, part.spec, shown, on_papers))
        starter, *examples, exit_question = shown[first:]
        projected = Projected(starter, tuple(examples), exit_question)
        completed.append(replace(part, projected=projected))
    return completed


def _least_used(
    kind: str, spec: Spec, shown: Sequence[Exercise], on_papers: Sequence[Exercise]
) -> Exercise:
    """Return the exercise that the fewest pupils have, with the fewest answers already shown."""
    seen = [answer for own in shown if own.kind == kind for answer in own.answers]
    handed_out = [exercise.answers for exercise in on_papers if exercise.kind == kind]

    def uses(exercise: Exercise) -> tuple[int, int]:
        return handed_out.count(exercise.answers), sum(map(seen.count, exercise.answers))

    candidates = []
    for repeat in range(POOLS):
        pool = pool_of(Question(kind, spec.track.rules, spec.age, spec.seed, repeat))
        candidates.append(min(pool, key=uses))
        if not any(uses(candidates[-1])):
            break
    return min(candidates, key=uses)
