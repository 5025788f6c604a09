"""A class's marks, checked against the set that they belong to."""

import re
from collections.abc import Container, Sequence
from typing import NamedTuple

from paperrace.errors import OptionError, PaperraceError
from paperrace.formats.class_list.pupil import Needs
from paperrace.formats.marks_sheet import FilledRow, FilledSheet
from paperrace.lesson.exercises import another, questions_of
from paperrace.lesson.exercises.exercise import Exercise
from paperrace.messages import Message
from paperrace.options import LONGEST_NAME
from paperrace.sets.content import PaperSet, Part, Roster, Worksheet
from paperrace.sets.roster import MOST_QUOTED, places_called

LONGEST_QUOTE = 40  # characters of a cell, in a message
_MARKS = re.compile(r"\d{1,3}([.,](0+|50*))?|[.,]5")  # whole or half


class Script(NamedTuple):
    """One pupil's paper, as it was marked. An absent pupil has no marks."""

    name: str
    worksheet: Worksheet
    marks: tuple[float, ...] | None
    retries: dict[int, Exercise]  # new questions, by the index of the one that each follows
    needs: Needs = Needs()

    @property
    def total(self) -> float | None:
        return None if self.marks is None else sum(self.marks)

    @property
    def missed(self) -> list[int]:
        """The index of each question in which marks were lost."""
        pairs = enumerate(zip(self.marks or (), self.worksheet.exercises, strict=False))
        return [n for n, (marks, exercise) in pairs if marks < exercise.marks]


def marked_part(paper_set: PaperSet, name: str | None, file: str) -> Part:
    """Return the exercises that are to be marked: those of this name, or else the last."""
    if not paper_set.spec.key:
        raise PaperraceError.of("marks.needs_key", file=file)
    parts = [part for part in paper_set.parts if part.worksheets]
    if not parts:
        raise PaperraceError.of("marks.no_exercises", file=file)
    if name is None:
        return parts[-1]
    names = [part.name for part in parts if part.name]
    if not names:
        raise OptionError.of("marks.no_parts", option="part", file=file)
    if name.lower() not in names:
        raise OptionError.of("option.choice", option="part", value=name, choices=names)
    return parts[names.index(name.lower())]


def label_of(roster: Roster, worksheet: Worksheet) -> str:
    """Return what stands for a paper's pupil on the sheet of marks."""
    pupil = roster.pupils[worksheet.place]
    return pupil.shown or str(pupil.number)


def scripts_of(
    roster: Roster, part: Part, sheet: FilledSheet, file: str
) -> tuple[list[Script], list[Message]]:
    """Return every pupil's paper in the order of the class, and a note on those with no row."""
    rows = rows_by_place(roster, part, sheet, file)
    scripts, unlisted = [], []
    for worksheet in part.worksheets:
        pupil = roster.pupils[worksheet.place]
        if row := rows.get(worksheet.place):
            marks = _marks_in(row, out_of_each(part), file)
            script = Script(row.name, worksheet, marks, {}, pupil.needs)
        else:
            script = Script(label_of(roster, worksheet), worksheet, None, {})
            unlisted.append(script.name)
        scripts.append(_with_retries(script, part, pupil.difficulty))
    if all(script.marks is None for script in scripts):
        raise PaperraceError.of("marks.empty", file=file)
    if not unlisted:
        return scripts, []
    names = unlisted[:MOST_QUOTED]
    return scripts, [Message("marks.unlisted", file=file, count=len(unlisted), names=names)]


def out_of_each(part: Part) -> list[int]:
    """Return the most marks for each question, which are the same on every paper."""
    return [exercise.marks for exercise in part.worksheets[0].exercises]


def rows_by_place(
    roster: Roster, part: Part, sheet: FilledSheet, file: str
) -> dict[int, FilledRow]:
    """Return the row of each pupil who has one, with their name as a slip is to show it."""
    _check_headings(sheet, out_of_each(part), file)
    rows: dict[int, FilledRow] = {}
    for row in sheet.rows:
        if not row.name and not any(row.marks):
            continue
        worksheet, name = _worksheet_of(row, roster, part, taken=rows, file=file)
        if worksheet.place in rows:
            first = rows[worksheet.place].line
            raise PaperraceError.of("marks.twice", file=file, line=row.line, name=name, first=first)
        rows[worksheet.place] = row._replace(name=name)
    return rows


def _check_headings(sheet: FilledSheet, out_of: Sequence[int], file: str) -> None:
    has_each_question = list(sheet.out_of) == list(range(1, len(out_of) + 1))
    pairs = zip(sheet.out_of.values(), out_of, strict=False)
    if not has_each_question or any(stated not in (None, true) for stated, true in pairs):
        raise PaperraceError.of(
            "marks.other_questions", file=file, line=sheet.line, count=len(out_of), marks=[*out_of]
        )


def _worksheet_of(
    row: FilledRow, roster: Roster, part: Part, taken: Container[int], file: str
) -> tuple[Worksheet, str]:
    """Return the paper that a row is about, and its pupil's name.

    Where papers were printed with no names, the code finds the paper, so any name may be typed.
    """
    by_place = {worksheet.place: worksheet for worksheet in part.worksheets}
    places = places_called(row.name, roster.pupils, in_full=True)
    nameless = [sheet for sheet in part.worksheets if not roster.pupils[sheet.place].name]
    if not places and row.code and nameless:
        with_code = [sheet.place for sheet in nameless if sheet.code == row.code]
        free = [place for place in with_code if place not in taken]
        numbered = [place for place in free if label_of(roster, by_place[place]) == row.name]
        places = (numbered or free or with_code)[:1]
    if not places:
        places = [sheet.place for sheet in nameless if label_of(roster, sheet) == row.name]
    quoted = {"file": file, "line": row.line, "name": row.name[:LONGEST_QUOTE]}
    if len(places) > 1:
        names = [roster.pupils[place].shown for place in places[:MOST_QUOTED]]
        raise PaperraceError.of("marks.several", **quoted, names=names)
    if not places:
        raise PaperraceError.of("marks.unknown", **quoted)
    worksheet = by_place[places[0]]
    if row.code and row.code != worksheet.code:
        code = row.code[:LONGEST_QUOTE]
        raise PaperraceError.of("marks.other_set", **quoted, code=code, right=worksheet.code)
    name = roster.pupils[worksheet.place].shown or row.name[:LONGEST_NAME]
    return worksheet, name or label_of(roster, worksheet)


def _marks_in(row: FilledRow, out_of: Sequence[int], file: str) -> tuple[float, ...] | None:
    """Return a row's marks, or None if it is empty."""
    if not any(row.marks):
        return None
    marks = []
    for number, (typed, most) in enumerate(zip(row.marks, out_of, strict=True), 1):
        cell = {"file": file, "line": row.line, "name": row.name[:LONGEST_QUOTE], "n": number}
        if not typed:
            raise PaperraceError.of("marks.gap", **cell)
        if not _MARKS.fullmatch(typed) or float(typed.replace(",", ".")) > most:
            raise PaperraceError.of("marks.wrong", **cell, typed=typed[:LONGEST_QUOTE], most=most)
        mark = float(typed.replace(",", "."))
        marks.append(int(mark) if mark.is_integer() else mark)
    return tuple(marks)


def _with_retries(script: Script, part: Part, level: str | None) -> Script:
    """Return a script with a new question for each that was missed, or else for the last."""
    if script.marks is None:
        return script
    spec, done = part.spec, script.worksheet.exercises
    kinds = [exercise.kind for exercise in done]
    questions = questions_of(kinds, spec.track.rules, spec.age, spec.seed, level)
    indices = script.missed or [len(done) - 1]
    code = script.worksheet.code
    return script._replace(retries={n: another(questions[n], done[n], code) for n in indices})
