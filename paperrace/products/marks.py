"""The sheet on which a teacher enters the marks of a set's exercises."""

from collections.abc import Mapping

from paperrace.call import Call, Output
from paperrace.errors import PaperraceError, about
from paperrace.file import File
from paperrace.formats.marks_sheet import (
    FilledRow,
    FilledSheet,
    read_filled_sheet,
    sheet_to_fill_in,
)
from paperrace.formats.text import ZIP_MAGIC, encoding_notes
from paperrace.messages import Message
from paperrace.pages.parts.exercise_words import kind_name
from paperrace.printing.document import named
from paperrace.printing.layout import Layout
from paperrace.sets.content import Part
from paperrace.sets.marking import label_of, marked_part, out_of_each
from paperrace.sets.storing import Stored, stored_in
from paperrace.terminal import counted


def run(call: Call) -> Output:
    stored, part = exercises_in(call)
    paper_set = stored.paper_set
    words = Layout(part.spec, stored.look).words
    exercises = part.worksheets[0].exercises
    pupils = [(label_of(paper_set.roster, sheet), sheet.code) for sheet in part.worksheets]
    report = {
        "part": part.name or None,
        "parts": [other.name for other in paper_set.parts if other.name],
        "pupils": [{"name": name, "code": code} for name, code in pupils],
        "questions": [
            {
                "kind": exercise.kind,
                "title": kind_name(words, exercise.kind),
                "marks": exercise.marks,
            }
            for exercise in exercises
        ],
    }
    summary = f"{counted(len(pupils), 'pupil')} and {counted(len(exercises), 'question')}"
    return Output({"output": sheet_file(stored, part, {})}, report, summary=summary)


def sheet_file(stored: Stored, part: Part, filled: Mapping[int, FilledRow]) -> File:
    """Return the sheet of marks, with the rows that are `filled` already, by their places."""
    paper_set = stored.paper_set
    rows = []
    for worksheet in part.worksheets:
        empty = FilledRow(0, label_of(paper_set.roster, worksheet), worksheet.code, ())
        rows.append(filled.get(worksheet.place, empty)._replace(code=worksheet.code))
    data = sheet_to_fill_in(stored.look.lang, out_of_each(part), rows)
    return named(f"{paper_set.name} {part.name} marks", ".csv", data)


def filled_sheet_in(call: Call) -> tuple[FilledSheet, list[Message]]:
    """Return the call's sheet of marks, and any note on how its text was read."""
    file = call.file("marks")
    with about("marks"):
        sheet = read_filled_sheet(file)
        return sheet, [] if file.data.startswith(ZIP_MAGIC) else encoding_notes(file)


def exercises_in(call: Call) -> tuple[Stored, Part]:
    """Return the set in the call's teacher's file, and the part of it that is marked."""
    file = call.file("file")
    with about("file"):
        stored = stored_in(file)
        if stored is None:
            raise PaperraceError.of("marks.no_set", file=file.name)
        return stored, marked_part(stored.paper_set, call.wishes.get("part"), file.name)
