"""The teacher's own columns: groups, levels, languages, large print and absences."""

import re
from collections.abc import Mapping, Sequence

from paperrace.errors import PaperraceError
from paperrace.formats.class_list.candidates import PossiblePupil
from paperrace.formats.class_list.columns import MOST_LISTED, Column
from paperrace.formats.class_list.pupil import Pupil
from paperrace.formats.class_list.vocabulary import meaning
from paperrace.formats.text import folded
from paperrace.formats.workbooks import UNSTORED
from paperrace.language import LANGUAGES
from paperrace.messages import Message

QUOTED = 30  # characters of a cell, in a message
_JUDGED = 60  # characters of a cell
_LONGEST_CODE = 3  # letters, of a language
_OPTION_BY_ROLE = {
    "group": "group_column",
    "level": "difficulty_column",
    "language": "lang_column",
    "large_print": "large_print_column",
    "absent": "absent_column",
    "present": "absent_column",
    "status": "absent_column",
}
_TICKS = set("✓✔☑✅√+*")
_CROSSES = set("xXхХ×✗✘❌")


def pupils_of(
    candidates: Sequence[PossiblePupil], attendance_role: str | None, source: str
) -> tuple[list[Pupil], list[Message]]:
    """The pupils with what the teacher's columns say, and a note on languages that we lack.

    `attendance_role` is that of the heading over the absences.
    """
    marks = [_cell(candidate, "absent_column") for candidate in candidates]
    if attendance_role != "status":
        marks = _with_crosses_read(marks)
    sizes = _with_crosses_read([_cell(candidate, "large_print_column") for candidate in candidates])
    # Under "Present" an empty cell is an absence, once anybody has been ticked.
    empty_means_absent = attendance_role == "present" and any(
        _means_absent(mark, attendance_role) is False for mark in marks
    )
    pupils = []
    unprinted: dict[str, str] = {}  # languages as first typed, by their folded names
    for candidate, mark, size in zip(candidates, marks, sizes, strict=True):
        place = {"file": source, "line": candidate.row.line}
        if UNSTORED in candidate.option_cells.values():
            raise PaperraceError.of("names.formula", **place)

        level = _cell(candidate, "difficulty_column")
        difficulty = _difficulty_of(level)
        if level and not difficulty:
            raise PaperraceError.of(
                "names.level", option="difficulty_column", value=level[:QUOTED], **place
            )

        absent = _means_absent(mark, attendance_role) if mark else empty_means_absent
        if absent is None:
            is_yes_or_no = _means_absent(mark, "absent") is not None
            key = "names.unclear" if is_yes_or_no else "names.absence"
            raise PaperraceError.of(key, option="absent_column", value=mark[:QUOTED], **place)

        language = _cell(candidate, "lang_column")
        lang = _language_code(language)
        if language and not lang:
            unprinted.setdefault(folded(language), language[:QUOTED])

        large_print = _means_large_print(size)
        if large_print is None:
            raise PaperraceError.of(
                "names.large_print", option="large_print_column", value=size[:QUOTED], **place
            )

        group = _cell(candidate, "group_column")
        pupils.append(
            Pupil(candidate.name, group, difficulty, lang, absent, large_print=large_print)
        )
    notes = []
    if unprinted:
        others = list(unprinted.values())[:MOST_LISTED]
        notes.append(Message("read.languages", others=others, known=list(LANGUAGES)))
    return pupils, notes


def _cell(candidate: PossiblePupil, option: str) -> str:
    return _tidied(candidate.option_cells.get(option, ""))


def _tidied(cell: str) -> str:
    """A cell as it was meant: 2 for a spreadsheet's 2.0, and nothing for a dash."""
    if not cell.strip("-–—"):
        return ""
    cell = cell.replace("\ufe0f", "")  # which only asks for an emoji in colour
    return re.sub(r"^(\d+)[.,]0+$", r"\1", cell)


def _difficulty_of(cell: str) -> str | None:
    """The difficulty that a word, a number or a row of stars stands for."""
    if stars := re.fullmatch("([*★⭐🌶]{1,3})☆*", cell.replace(" ", "")):
        cell = str(len(stars[1]))
    # "Level 2" is 2, and "2 - core" says one thing twice.
    difficulties = {
        meaning("level", word)
        for word in folded(cell[:_JUDGED]).split()
        if meaning("heading", word) != "level"
    }
    return difficulties.pop() if len(difficulties) == 1 else None


def _language_code(cell: str) -> str | None:
    """The code of the language that a cell names, if it is one that we print."""
    code = re.fullmatch(r"([a-z]{2})(?:[-_]\w+)*", cell.lower())
    if code and code[1] in LANGUAGES:
        return code[1]
    long_words = [word for word in folded(cell[:_JUDGED]).split() if len(word) > _LONGEST_CODE]
    for name in (cell, *long_words):
        if lang := meaning("language", name):
            return lang
    return None


def _with_crosses_read(cells: list[str]) -> list[str]:
    """The cells of a column, with "no" for each cross if the column also has ticks."""
    if any(cell in _TICKS for cell in cells):
        return ["no" if cell in _CROSSES else cell for cell in cells]
    return cells


def _answer_in(cell: str) -> str | None:
    """What a tick, a box or a word says: "yes", "no", "absent" or "present"."""
    if cell in _TICKS or cell in _CROSSES:
        return "yes"
    if cell == "☐":
        return "no"
    return meaning("attendance", cell.partition("(")[0])


def _means_large_print(cell: str) -> bool | None:
    """Whether a cell asks for large print, or None if it does not tell."""
    if meaning("heading", cell) == "large_print":
        return True
    answer = meaning("print", cell) or _answer_in(cell)
    if not cell or answer == "no":
        return False
    return True if answer == "yes" else None


def _means_absent(cell: str, heading_role: str | None) -> bool | None:
    """Whether a cell under a heading of this role marks an absence, or None if it does not tell."""
    said = _answer_in(cell)
    if said in ("absent", "present"):
        return said == "absent"
    if said is None or heading_role == "status":
        return None
    if heading_role == "present":
        return said != "yes"
    return said == "yes"


def suggest_columns(columns: Sequence[Column], option_columns: Mapping[str, int]) -> dict[str, int]:
    """For each option not given, the first free column whose heading and values suit it."""
    suggested: dict[str, int] = {}
    for column in columns:
        option = _OPTION_BY_ROLE.get(column.role or "")
        if option is None or option in option_columns or column.number in option_columns.values():
            continue
        if _values_suit_role(column):
            suggested.setdefault(option, column.number)
    return suggested


def _values_suit_role(column: Column) -> bool:
    values = set(filter(None, map(_tidied, column.values)))
    if column.role == "group":
        return len(values) > 1
    if column.role == "level":
        return any(map(_difficulty_of, values))
    if column.role == "large_print":
        return any(map(_means_large_print, values))
    if column.role == "status":
        return any(_means_absent(value, column.role) for value in values)
    return bool(values)
