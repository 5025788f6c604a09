"""The sheet on which a teacher enters the marks of a set's exercises."""

from paperrace.call import Call, Output
from paperrace.errors import PaperraceError, about
from paperrace.formats.marks_sheet import sheet_to_fill_in
from paperrace.pages.parts.exercise_words import kind_name
from paperrace.printing.document import named
from paperrace.printing.layout import Layout
from paperrace.sets.content import Part
from paperrace.sets.marking import label_of, marked_part
from paperrace.sets.storing import Stored, stored_in
from paperrace.terminal import counted


def run(call: Call) -> Output:
    stored, part = exercises_in(call)
    paper_set = stored.paper_set
    words = Layout(part.spec, stored.look).words
    exercises = part.worksheets[0].exercises
    pupils = [(label_of(paper_set.roster, sheet), sheet.code) for sheet in part.worksheets]
    data = sheet_to_fill_in(words.lang, [exercise.marks for exercise in exercises], pupils)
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
    file = named(f"{paper_set.name} {part.name} marks", ".csv", data)
    summary = f"{counted(len(pupils), 'pupil')} and {counted(len(exercises), 'question')}"
    return Output({"output": file}, report, summary=summary)


def exercises_in(call: Call) -> tuple[Stored, Part]:
    """Return the set in the call's teacher's file, and the part of it that is marked."""
    file = call.file("file")
    with about("file"):
        stored = stored_in(file)
        if stored is None:
            raise PaperraceError.of("marks.no_set", file=file.name)
        return stored, marked_part(stored.paper_set, call.wishes.get("part"), file.name)
