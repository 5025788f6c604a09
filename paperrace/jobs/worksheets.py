"""Each pupil's own version of the exercises on one track."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from paperrace.jobs.pile import Writer
from paperrace.jobs.plan import Plan
from paperrace.lesson.exercises import worksheet
from paperrace.lesson.study import Study
from paperrace.pages.exercises import Version, exercise_pages, reported, solution_pages
from paperrace.pages.marking import marking_pages
from paperrace.pages.parts.frame import Frame
from paperrace.pages.parts.page import Page


class Worksheets(NamedTuple):
    """A handout for each version. The pages are as a `Writer` left them."""

    versions: list[Version]
    handouts: list[list[Any]]
    key_pages: list[Any]


def worksheets(
    plan: Plan,
    study: Study,
    seed: str,
    pupils: Iterable[tuple[int, str]],
    frame: Frame,
    writer: Writer,
    count: int | None = None,
) -> Worksheets:
    """A pupil is a version's number and a name. `count` makes a page shorter than usual."""
    setup, track, options = plan.setup, study.circuit.track, plan.options
    game, age = study.circuit.game, options.settled("age")
    versions = [
        Version(n, name, worksheet(game, age, options.topic, (seed, n), count))
        for n, name in pupils
    ]
    handouts = [writer(exercise_pages(setup, frame, track, version)) for version in versions]
    answers = f"{frame.title}: {setup.words.text('exercises.worked')}"
    worked = options.key and solution_pages(setup, replace(frame, title=answers), track, versions)
    return Worksheets(versions, handouts, writer(worked or []))


def marking_table(plan: Plan, about: str, versions: Sequence[Version]) -> list[Page]:
    """One version needs none."""
    frame = Frame(plan.setup.words.text("exercises.marking"), about)
    return marking_pages(plan.setup, frame, versions) if len(versions) > 1 else []


def as_json(plan: Plan, versions: Iterable[Version]) -> list[dict[str, Any]]:
    words = plan.setup.words
    return [
        reported(words, exercise) | {"version": version.number, "name": version.name}
        for version in versions
        for exercise in version.exercises
    ]
