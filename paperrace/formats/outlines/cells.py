"""A coordinate as people type it: 1 200,5 m, −33.9 or 50°12′03″N."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import normalize

from paperrace.formats.outlines.lines import LARGEST
from paperrace.formats.outlines.vocabulary import COMPASS, METRES, SOUTH, WEST, meaning

_LARGEST_NUMBER = 3 * LARGEST  # with room for degrees in semicircles, up to 2**31
_LONGEST_CELL = 60  # characters that are looked at
_PLAIN_SIGNS = str.maketrans("−–٫٬º˚′’″”", "--.,°°''\"\"")
# A word, a sign, the digits with all their marks, and another word.
_PARTS = re.compile(
    r"([^\W\d_]*)\.? ?([-+]?) ?([\d.,][\d.,°'\": ]*(?:[eE][-+]?\d+)?) ?([^\W\d_]*)\.?"
)
_DEGREES_AND_MINUTES = re.compile(r"\d{1,3}[ :]\d\d?\b")


class Coordinate(NamedTuple):
    number: float
    direction: complex | None = None  # where a compass letter points
    unit: str | None = None


def thousands_mark(cells: Sequence[str]) -> str:
    """Where both a comma and a point occur, the one that groups thousands; else nothing."""
    text = "|".join(cells)
    if "," not in text or "." not in text:
        return ""
    before_threes = [mark for mark in ",." if not re.search(rf"[{mark}](?!\d{{3}}(?!\d))", text)]
    if len(before_threes) == 1:
        return before_threes[0]
    first_of_two = re.search(r"([,.])\d{3}[,.]", text) if before_threes else None
    return first_of_two[1] if first_of_two else ""


def read_coordinate(cell: str, thousands: str = "") -> Coordinate | None:
    """The coordinate in a cell, if it holds one. `thousands` is the mark that groups digits."""
    if thousands:
        cell = cell.replace(thousands, "")
    try:
        coordinate: Coordinate | None = Coordinate(float(cell.replace(",", ".")))
    except ValueError:
        plain = normalize("NFKC", cell[:_LONGEST_CELL].translate(_PLAIN_SIGNS))
        coordinate = _read_with_words(" ".join(plain.split()))
    if coordinate and abs(coordinate.number) < _LARGEST_NUMBER:
        return coordinate
    return None


def _read_with_words(cell: str) -> Coordinate | None:
    """A coordinate that has a unit, a compass letter, or minutes and seconds."""
    parts = _PARTS.fullmatch(cell)
    if not parts:
        return None
    before, sign, digits, after = parts.groups()
    unit = meaning("unit", after)  # After a number, m is a unit and S a point of the compass.
    compass_words = [word for word in (before, "" if unit else after) if word]
    if len(compass_words) > 1:
        return None
    direction = None
    for word in compass_words:
        point = meaning("point", word) or meaning("heading", word)
        if point not in COMPASS:
            return None
        direction = COMPASS[point]
    is_angle = "°" in digits or (
        direction and unit not in METRES and _DEGREES_AND_MINUTES.match(digits)
    )
    try:
        number = _read_angle(digits) if is_angle else _read_grouped_number(digits)
    except ValueError:
        return None
    # In −33.9 S the sign only says again what the letter does.
    if sign == "-" and direction not in (WEST, SOUTH):
        number = -number
    return Coordinate(number, direction, "deg" if is_angle else unit)


def _read_angle(digits: str) -> float:
    """Degrees, for degrees with or without minutes and seconds."""
    parts = re.split(r"[°'\": ]+", digits.strip("°'\": "))
    numbers = [float(part.replace(",", ".")) for part in parts]
    if len(numbers) > 3 or any(sixtieths > 60 for sixtieths in numbers[1:]):
        raise ValueError(digits)
    return sum(number / 60**n for n, number in enumerate(numbers))


def _read_grouped_number(digits: str) -> float:
    """1200.5, for 1 200,5 or 1'200.5 or 1.200,5."""
    digits = re.sub(r"[ ']", "", digits)
    if "," in digits and "." in digits:
        first_mark = min(",.", key=digits.index)
        digits = digits.replace(first_mark, "")
    return float(digits.replace(",", "."))
