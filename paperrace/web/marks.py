"""The sheet of marks as a grid, with what a filled sheet says for each of its rows."""

from dataclasses import replace

from paperrace.call import Call, Output
from paperrace.errors import about
from paperrace.formats.marks_sheet import FilledRow, headings_of
from paperrace.messages import Message
from paperrace.pages.parts.exercise_words import kind_name
from paperrace.pages.parts.words import Words
from paperrace.printing.layout import Layout
from paperrace.products.marks import filled_sheet_in, sheet_file
from paperrace.sets.content import PaperSet, Part, Worksheet
from paperrace.sets.marking import label_of, marked_part, rows_by_place
from paperrace.sets.storing import Stored
from paperrace.web.grid import Column, Grid, Row


def marks_grid(stored: Stored, call: Call, lang: str) -> Output:
    """Return the grid in the screen's language, and the same sheet as a file.

    The call's sheet of marks fills in both. Its cells stay as typed, for the grid to check.
    """
    paper_set = stored.paper_set
    with about("file"):
        part = marked_part(paper_set, call.wishes.get("part"), call.file("file").name)
    filled: dict[int, FilledRow] = {}
    notices: list[Message] = []
    if "marks" in call.files:
        sheet, notices = filled_sheet_in(call)
        with about("marks"):
            filled = rows_by_place(paper_set.roster, part, sheet, call.files["marks"].name)
    words = Layout(part.spec, replace(stored.look, lang=lang)).words
    entries = {}
    for worksheet in part.worksheets:
        if row := filled.get(worksheet.place):
            shown = _row_of(paper_set, worksheet)
            name = "" if row.name == shown.label else row.name
            entries[shown.key] = {"name": name, "cells": row.marks}
    report = {
        "grid": _grid_of(paper_set, part, words),
        "entries": entries,
        "part": part.name,
        "parts": [other.name for other in paper_set.parts if other.name],
    }
    return Output({"output": sheet_file(stored, part, filled)}, report, notices)


def _grid_of(paper_set: PaperSet, part: Part, words: Words) -> Grid:
    exercises = part.worksheets[0].exercises
    name, *questions, code = headings_of(words.lang, [exercise.marks for exercise in exercises])
    columns = [
        Column(heading, kind_name(words, exercise.kind), 0, exercise.marks, halves=True)
        for heading, exercise in zip(questions, exercises, strict=True)
    ]
    rows = [_row_of(paper_set, worksheet) for worksheet in part.worksheets]
    # Two classes that share a few versions have sets of one name.
    grid_id = f"{paper_set.name} {part.name} {rows[0].label}"
    return Grid(grid_id, name, columns, rows, note_heading=code, has_totals=True)


def _row_of(paper_set: PaperSet, worksheet: Worksheet) -> Row:
    label = label_of(paper_set.roster, worksheet)
    is_named = bool(paper_set.roster.pupils[worksheet.place].name)
    return Row(f"{worksheet.place} {label}", label, is_named, note=worksheet.code)
