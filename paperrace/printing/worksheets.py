"""Each pupil's own version of the exercises, with the marking table and the mark scheme."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from paperrace.call import Progress, unheard
from paperrace.pages.exercises import Version, exercise_pages, scheme_pages
from paperrace.pages.marking import marking_pages
from paperrace.pages.parts.exercise_words import reported
from paperrace.pages.parts.frame import Frame
from paperrace.printing.document import Handout, Medium
from paperrace.printing.layout import Layout
from paperrace.printing.printout import Printout
from paperrace.sets.content import Worksheet


def versions_of(printout: Printout, worksheets: Iterable[Worksheet]) -> dict[int, Version]:
    """Return the worksheets that are printed this time, by their pupils' places."""
    shares_versions = printout.paper_set.spec.versions is not None
    versions = {}
    for sheet in worksheets:
        if sheet.place in printout.served:
            pupil = printout.roster.pupils[sheet.place]
            versions[sheet.place] = Version(
                sheet.version,
                pupil.shown,
                sheet.code,
                sheet.exercises,
                is_numbered=shares_versions or not pupil.name,
                extra=sheet.extra,
                needs=pupil.needs,
            )
    return versions


def draw_version(layout: Layout, medium: Medium, frame: Frame, version: Version) -> Handout:
    setup = layout.meeting(version.needs).text_setup
    return medium.encode(exercise_pages(setup, frame, version))


def draw_answers(printout: Printout, frame: Frame, versions: Sequence[Version]) -> Handout:
    """Return the marking table and the mark scheme of the exercises that have this frame."""
    layout = printout.layout
    if not layout.spec.key:
        return []
    words = layout.words
    setup = layout.text_setup
    about = ": ".join(filter(None, (frame.name, frame.title)))
    rows = list({(version.name, version.number): version for version in versions}.values())
    pages = []
    if len(rows) > 1:
        table_frame = printout.teachers_frame(words.text("exercises.marking"), about)
        pages += marking_pages(setup, table_frame, rows)
    scheme_frame = printout.teachers_frame(words.text("exercises.scheme"), about)
    pages += scheme_pages(setup, scheme_frame, versions)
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
