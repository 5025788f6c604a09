"""From a class's marks: a slip for each pupil, and for the teacher what to teach again."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from paperrace.call import Call, Output
from paperrace.errors import about
from paperrace.formats.class_list.pupil import Needs
from paperrace.pages.parts.frame import Frame
from paperrace.pages.parts.page import Page
from paperrace.pages.results import results_pages
from paperrace.pages.slips import slip_pages
from paperrace.printing.document import Document, Medium
from paperrace.printing.layout import Layout
from paperrace.products.marks import exercises_in, filled_sheet_in
from paperrace.sets.marking import Script, scripts_of
from paperrace.sets.results import question_results
from paperrace.sets.settling import look_changed_by
from paperrace.terminal import counted

SAMPLE_SLIPS = 4  # enough to fill the one page of a preview


def run(call: Call) -> Output:
    stored, part = exercises_in(call)
    sheet, read_notices = filled_sheet_in(call)
    with about("marks"):
        scripts, notices = scripts_of(stored.paper_set.roster, part, sheet, call.file("marks").name)
    notices += read_notices
    layout = Layout(part.spec, look_changed_by(call, stored.look))
    setup, words = layout.text_setup, layout.words
    about_what = part.spec.title or words.text(
        "unit.test" if part.name == "test" else "exercises.title"
    )
    frame = Frame(words.text("feedback.title"), about_what)
    medium = Medium(call.suffix or ".pdf", frame.title)

    slips = Document(setup, medium, duplex=layout.look.duplex)
    marked = [script for script in scripts if script.marks is not None]
    if call.sample:
        pages = _slip_pages(layout, frame, marked[:SAMPLE_SLIPS])[:1]
    else:
        pages = _slip_pages(layout, frame, marked)
    for done, page in enumerate(pages, 1):
        slips.add(medium.encode([page]))  # Nothing may be printed behind a slip.
        call.progress(done, len(pages))
    frame = replace(frame, title=words.text("feedback.results"))
    results = Document(setup, medium._replace(title=frame.title))
    results.add(medium.encode(results_pages(setup, frame, scripts)))

    name = f"{stored.paper_set.name} {part.name} feedback"
    files = slips.files("output", name) | results.files("key", name)
    notices += layout.unprintable(script.name for script in scripts)
    report = _report(scripts) | slips.budget(results.pages)
    return Output(files, report, notices, counted(len(marked), "slip"))


def _slip_pages(layout: Layout, frame: Frame, scripts: Sequence[Script]) -> list[Page]:
    """Return the pages of slips. Those in large print have pages of their own."""
    pages = []
    for large_print in (False, True):
        alike = [script for script in scripts if script.needs.large_print == large_print]
        setup = layout.meeting(Needs(large_print=large_print)).text_setup
        pages += slip_pages(setup, frame, alike)
    return pages


def _report(scripts: Sequence[Script]) -> dict[str, Any]:
    results = question_results(scripts)
    out_of = sum(result.exercise.marks for result in results)
    return {
        "pupils": [
            {"name": script.name, "marks": script.total, "out_of": out_of} for script in scripts
        ],
        "questions": [
            {
                "kind": result.exercise.kind,
                "marks": result.exercise.marks,
                "mean": round(result.mean, 2),
            }
            for result in results
        ],
    }
