"""Each pupil's own version of the exercises, with the marking table and the working."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from paperrace.call import Progress, unheard
from paperrace.pages.exercises import Version, exercise_pages, reported, solution_pages
from paperrace.pages.marking import marking_pages
from paperrace.pages.parts.frame import Frame
from paperrace.printing.document import Handout, Medium
from paperrace.printing.layout import Layout
from paperrace.printing.printout import Printout
from paperrace.sets.content import Worksheet


def versions_of(printout: Printout, worksheets: Iterable[Worksheet]) -> dict[int, Version]:
    """Return the worksheets that are printed this time, by their pupils' places."""
    pupils = printout.roster.pupils
    return {
        sheet.place: Version(sheet.version, pupils[sheet.place].shown, sheet.code, sheet.exercises)
        for sheet in worksheets
        if sheet.place in printout.served
    }


def draw_version(layout: Layout, medium: Medium, frame: Frame, version: Version) -> Handout:
    return medium.encode(exercise_pages(layout.setup, frame, version))


def draw_answers(printout: Printout, frame: Frame, versions: Sequence[Version]) -> Handout:
    """Return the teacher's pages on the exercises that have this frame."""
    layout = printout.layout
    if not layout.spec.key:
        return []
    words = layout.words
    pages = []
    if len(versions) > 1:
        table_frame = printout.teachers_frame(words.text("exercises.marking"), frame.name)
        pages += marking_pages(layout.setup, table_frame, versions)
    title = f"{frame.title}: {words.text('exercises.worked')}"
    pages += solution_pages(layout.setup, printout.teachers_frame(title, frame.name), versions)
    return printout.medium.encode(pages)


def add_versions(
    printout: Printout, title: str, versions: Sequence[Version], progress: Progress = unheard
) -> list[int]:
    """Add the worksheets and their answers to the files. Return the first page of each."""
    layout = printout.layout
    frame = Frame(title)
    first_pages: list[int] = []
    for handout in printout.map(partial(draw_version, layout, printout.medium, frame), versions):
        first_pages.append(printout.pupils.add(handout, None if first_pages else title))
        progress(len(first_pages), len(versions))
    bookmark = layout.words.text("exercises.answers")
    printout.teacher.add(draw_answers(printout, frame, versions), bookmark)
    return first_pages


def exercises_report(layout: Layout, versions: Iterable[Version]) -> list[dict[str, Any]]:
    return [
        reported(layout.words, exercise)
        | {"version": version.number, "name": version.name, "code": version.code}
        for version in versions
        for exercise in version.exercises
    ]
