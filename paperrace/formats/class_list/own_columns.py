"""The teacher's own columns: groups, levels, languages and absences."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from paperrace.errors import PaperraceError
from paperrace.formats.class_list.columns import Column
from paperrace.formats.class_list.rows import Entry
from paperrace.formats.class_list.vocabulary import meaning
from paperrace.formats.text import folded
from paperrace.formats.workbooks import UNSTORED
from paperrace.language import LANGUAGES
from paperrace.messages import Message

_OPTIONS = {
    "group": "group_column",
    "level": "difficulty_column",
    "language": "lang_column",
    **dict.fromkeys(("absent", "present", "status"), "absent_column"),
}
_TICKS, _CROSSES = set("✓✔☑✅√+*"), set("xXхХ×✗✘❌")


class Pupil(NamedTuple):
    name: str
    group: str = ""
    difficulty: str | None = None
    lang: str | None = None
    absent: bool = False


def pupils_of(
    entries: Sequence[Entry], attendance: str | None, source: str
) -> tuple[list[Pupil], list[Message]]:
    """`attendance` is the role of the heading over the absences."""
    marks = [_cell(entry, "absent_column") for entry in entries]
    # Beside ticks, a cross means no.
    if _TICKS & set(marks) and attendance != "status":
        marks = ["no" if mark in _CROSSES else mark for mark in marks]
    # Under "Present" an empty cell is an absence, once anybody has been ticked.
    ticked = attendance == "present" and any(_absent(m, attendance) is False for m in marks)
    pupils, unprinted = [], dict[str, str]()
    for entry, mark in zip(entries, marks, strict=True):
        place = {"file": source, "line": entry.row.line}
        if UNSTORED in entry.own.values():
            raise PaperraceError.of("names.formula", **place)
        group, level, lang = (_cell(entry, _OPTIONS[r]) for r in ("group", "level", "language"))
        absent = _absent(mark, attendance) if mark else ticked
        if level and not _level(level):
            raise PaperraceError.of(
                "names.level", option="difficulty_column", value=level[:30], **place
            )
        if absent is None:
            key = "names.unclear" if _absent(mark, "absent") is not None else "names.absence"
            raise PaperraceError.of(key, option="absent_column", value=mark[:30], **place)
        if lang and not _language(lang):
            unprinted.setdefault(folded(lang), lang[:30])
        pupils.append(Pupil(entry.name, group, _level(level), _language(lang), absent))
    others = list(unprinted.values())[:20]
    note = Message("read.languages", others=others, known=list(LANGUAGES))
    return pupils, [note] if others else []


def _cell(entry: Entry, option: str) -> str:
    return _tidied(entry.own.get(option, ""))


def _tidied(cell: str) -> str:
    """2 for a spreadsheet's 2.0, and nothing for a dash."""
    return re.sub(r"^(\d+)[.,]0+$", r"\1", cell.replace("\ufe0f", "")) if cell.strip("-–—") else ""


def _level(cell: str) -> str | None:
    if stars := re.fullmatch("([*★⭐🌶]{1,3})☆*", cell.replace(" ", "")):
        cell = str(len(stars[1]))
    # "Level 2" is 2, and "2 - core" says one thing twice.
    own = [word for word in folded(cell[:60]).split() if meaning("heading", word) != "level"]
    levels = {meaning("level", word) for word in own}
    return levels.pop() if len(levels) == 1 else None


def _language(cell: str) -> str | None:
    code = re.fullmatch(r"([a-z]{2})(?:[-_]\w+)*", cell.lower())
    if code and code[1] in LANGUAGES:
        return code[1]
    names = (meaning("language", w) for w in folded(cell[:60]).split() if len(w) > 3)
    return meaning("language", cell) or next(filter(None, names), None)


def _absent(cell: str, heading: str | None) -> bool | None:
    """None if the cell does not tell."""
    word = "yes" if cell in _TICKS | _CROSSES else "no" if cell == "☐" else cell.partition("(")[0]
    said = meaning("attendance", word)
    if said in ("absent", "present"):
        return said == "absent"
    if said is None or heading == "status":
        return None
    return (said == "yes") != (heading == "present")


def suggestions(columns: Sequence[Column], named: Mapping[str, int]) -> dict[str, int]:
    """The columns whose heading and values suit an option that was not given."""
    found: dict[str, int] = {}
    for column in columns:
        option = _OPTIONS.get(column.role or "")
        if (
            option
            and option not in named
            and column.number not in named.values()
            and _suits(column)
        ):
            found.setdefault(option, column.number)
    return found


def _suits(column: Column) -> bool:
    values = set(filter(None, map(_tidied, column.values)))
    if column.role == "group":
        return len(values) > 1
    if column.role == "level":
        return any(map(_level, values))
    if column.role == "status":
        return any(_absent(value, column.role) for value in values)
    return bool(values)
