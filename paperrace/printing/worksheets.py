"""Each pupil's own version of the exercises, with the marking table and the working."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from paperrace.call import Progress, unheard
from paperrace.circuits import grading
from paperrace.game.track import Track
from paperrace.pages.exercises import Version, exercise_pages, reported, solution_pages
from paperrace.pages.marking import marking_pages
from paperrace.pages.parts.frame import Frame
from paperrace.printing import remake
from paperrace.printing.document import Handout, Medium
from paperrace.printing.layout import Layout
from paperrace.printing.printout import Printout
from paperrace.sets.composing import exercise_seed
from paperrace.sets.content import Practice, RaceSheet, Roster


class Batch(NamedTuple):
    """Versions that share a heading and a track."""

    frame: Frame
    track: Track
    versions: list[Version]


class DrawnBatch(NamedTuple):
    handouts: list[Handout]
    working: Handout


def batch_of(frame: Frame, roster: Roster, practice: Practice) -> Batch:
    versions = [
        Version(sheet.version, roster.pupils[sheet.place].name, list(sheet.exercises))
        for sheet in practice.worksheets
    ]
    return Batch(frame, practice.race.course.track, versions)


def exercise_frame(layout: Layout, race: RaceSheet, versions: int) -> Frame:
    """Return the heading of exercises. Its command makes the first so many versions again."""
    spec = layout.spec
    stated = remake.race_values(layout, race) | {
        "seed": exercise_seed(spec, race),
        "count": versions,
    }
    if spec.track.minutes and spec.log:  # That command has no log to allow time for.
        without_log = grading.minutes(1, 1, spec.track.rules, False)
        with_log = grading.minutes(1, 1, spec.track.rules, True)
        stated["minutes"] = round(spec.track.minutes * without_log / with_log + 0.0005, 3)
    return Frame(
        layout.words.text("exercises.title"),
        race.course.track.name,
        number=race.group.number,
        command=remake.command(layout, "exercises", stated),
        label=race.group.label,
    )


def draw_batch(layout: Layout, medium: Medium, batch: Batch) -> DrawnBatch:
    setup = layout.setup
    frame, track, versions = batch
    handouts = [medium.encode(exercise_pages(setup, frame, track, version)) for version in versions]
    if not layout.spec.key:
        return DrawnBatch(handouts, [])
    frame = replace(frame, title=f"{frame.title}: {layout.words.text('exercises.worked')}")
    return DrawnBatch(handouts, medium.encode(solution_pages(setup, frame, track, versions)))


def marking_table(
    layout: Layout, medium: Medium, about: str, versions: Sequence[Version]
) -> Handout:
    """Return the table of everyone's answers. One version needs none."""
    if len(versions) < 2:
        return []
    frame = Frame(layout.words.text("exercises.marking"), about)
    return medium.encode(marking_pages(layout.setup, frame, versions))


def add_batches(
    printout: Printout, batches: Sequence[Batch], progress: Progress = unheard
) -> list[int]:
    """Add the worksheets and their answers to the files. Return the first page of each."""
    layout = printout.layout
    title = layout.words.text("exercises.title")
    versions = [version for batch in batches for version in batch.versions]
    first_pages: list[int] = []
    working = []
    for drawn in printout.map(partial(draw_batch, layout, printout.medium), batches):
        for handout in drawn.handouts:
            first_pages.append(printout.pupils.add(handout, None if first_pages else title))
        working += drawn.working
        progress(len(first_pages), len(versions))
    if working:
        table = marking_table(layout, printout.medium, title, versions)
        printout.teacher.add([*table, *working], layout.words.text("exercises.answers"))
    return first_pages


def add_drivers_exercises(
    printout: Printout, roster: Roster, practices: Sequence[Practice]
) -> None:
    """Add the exercises of the races that have been added, and report them with their sheets.

    They come after all the sheets, so that each sheet has its log on its back.
    """
    layout = printout.layout
    batches = []
    for n, practice in enumerate(practices):
        frame = exercise_frame(layout, practice.race, practice.worksheets[-1].version)
        batches.append(batch_of(frame, roster, practice))
        printout.sheets[n].exercises.extend(exercises_report(layout, batches[-1].versions))
    add_batches(printout, batches)


def exercises_report(layout: Layout, versions: Sequence[Version]) -> list[dict[str, Any]]:
    return [
        reported(layout.words, exercise) | {"version": version.number, "name": version.name}
        for version in versions
        for exercise in version.exercises
    ]
