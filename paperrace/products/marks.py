"""The sheet on which a teacher enters the marks of a set's exercises, or a round's results."""

from collections.abc import Mapping, Sequence

from paperrace.call import Call, Output
from paperrace.errors import OptionError, PaperraceError, about
from paperrace.file import File
from paperrace.formats.filled_sheets import reading_notes
from paperrace.formats.marks_sheet import (
    FilledRow,
    FilledSheet,
    read_filled_sheet,
    sheet_to_fill_in,
)
from paperrace.formats.results_sheet import ResultRow, results_csv
from paperrace.messages import Message
from paperrace.pages.parts.exercise_words import kind_name
from paperrace.printing.document import named
from paperrace.printing.layout import Layout
from paperrace.sets.content import Part
from paperrace.sets.marking import label_of, marked_part, out_of_each
from paperrace.sets.round_results import printed_rounds, round_meant, rows_to_fill_in, season_of
from paperrace.sets.storing import Stored, stored_in
from paperrace.terminal import counted


def run(call: Call) -> Output:
    stored = _set_in(call)
    if stored.paper_set.league:
        return _for_results(stored, call)
    if "round" in call.wishes:
        raise OptionError.of("league.no_league", option="round", file=call.file("file").name)
    return _for_exercises(stored, _part_in(stored, call))


def _for_results(stored: Stored, call: Call) -> Output:
    """Return the sheet of a league's round. That of an earlier round has its results in it."""
    paper_set = stored.paper_set
    season = season_of(paper_set, call.file("file").name)
    number = round_meant(season, call.wishes.get("round"))
    raced = printed_rounds(paper_set, season)[number - 1]
    rows = list(rows_to_fill_in(raced, paper_set.roster.pupils, stored.look.lang).values())
    pupils = [{"name": row.name, "code": row.code, "heat": int(row.heat)} for row in rows]
    report = {"round": number, "pupils": pupils, "questions": []}
    summary = (
        f"round {number}, {counted(len(rows), 'driver')} in {counted(len(raced.heats), 'heat')}"
    )
    file = results_file(stored, number, rows)
    return Output({"output": file}, report, summary=summary)


def results_file(stored: Stored, number: int, rows: Sequence[ResultRow]) -> File:
    stem = f"racetrack league round {number} {rows[0].code} results"
    return named(stem, ".csv", results_csv(stored.look.lang, rows))


def _for_exercises(stored: Stored, part: Part) -> Output:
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
        return read_filled_sheet(file), reading_notes(file)


def exercises_in(call: Call) -> tuple[Stored, Part]:
    """Return the set in the call's teacher's file, and the part of it that is marked."""
    stored = _set_in(call)
    return stored, _part_in(stored, call)


def _set_in(call: Call) -> Stored:
    file = call.file("file")
    with about("file"):
        stored = stored_in(file)
        if stored is None:
            raise PaperraceError.of("marks.no_set", file=file.name)
        return stored


def _part_in(stored: Stored, call: Call) -> Part:
    with about("file"):
        return marked_part(stored.paper_set, call.wishes.get("part"), call.file("file").name)
