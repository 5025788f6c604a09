"""A coordinate as people type it: 1 200,5 m, −33.9 or 50°12′03″N."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import normalize

from paperrace.formats.outlines.lines import LARGEST
from paperrace.formats.outlines.vocabulary import COMPASS, METRES, meaning

_SIGNS = str.maketrans("−–٫٬º˚′’″”", "--.,°°''\"\"")
_PARTS = re.compile(
    r"([^\W\d_]*)\.? ?([-+]?) ?([\d.,][\d.,°'\": ]*(?:[eE][-+]?\d+)?) ?([^\W\d_]*)\.?"
)


class Value(NamedTuple):
    number: float
    axis: complex | None = None  # where a compass letter points
    unit: str | None = None


def grouping_mark(cells: Sequence[str]) -> str:
    """Where both a comma and a point occur, the one that groups thousands."""
    text = "|".join(cells)
    if "," not in text or "." not in text:
        return ""
    marks = (mark for mark in ",." if not re.search(rf"[{mark}](?!\d{{3}}(?!\d))", text))
    possible = list(marks)
    if len(possible) == 2 and (both := re.search(r"([,.])\d{3}[,.]", text)):
        return both[1]
    return possible[0] if len(possible) == 1 else ""


def value_of(cell: str, grouping: str = "") -> Value | None:
    cell = cell.replace(grouping, "") if grouping else cell
    try:
        value: Value | None = Value(float(cell.replace(",", ".")))
    except ValueError:
        value = _worded(" ".join(normalize("NFKC", cell[:60].translate(_SIGNS)).split()))
    return value if value and abs(value.number) < 3 * LARGEST else None


def _worded(cell: str) -> Value | None:
    if not (found := _PARTS.fullmatch(cell)):
        return None
    before, sign, digits, after = found.groups()
    # Beside a number, m is a unit and S a point of the compass.
    unit = meaning("unit", after)
    word = before or ("" if unit else after)
    point = meaning("point", word) or meaning("heading", word)
    if (word and point not in COMPASS) or (before and after and not unit):
        return None
    axis = COMPASS[point] if point else None
    if "°" in digits or (axis and unit not in METRES and re.match(r"\d{1,3}[ :]\d\d?\b", digits)):
        parts, unit = re.split(r"[°'\": ]+", digits.strip("°'\": ")), "deg"
    else:
        parts = [re.sub(r"[ ']", "", digits)]
        if "," in digits and "." in digits:
            parts = [parts[0].replace(min(",.", key=digits.index), "")]
    try:
        numbers = [float(part.replace(",", ".")) for part in parts]
    except ValueError:
        return None
    if len(numbers) > 3 or max(numbers[1:], default=0) > 60:
        return None
    number = sum(part / 60**n for n, part in enumerate(numbers))
    # In −33.9 S the sign only says again what the letter does.
    return Value(-number if sign == "-" and axis not in (-1, -1j) else number, axis, unit)
