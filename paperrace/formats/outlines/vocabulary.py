"""What a column's heading means. The words are data in `templates/outline.toml`."""

import re
from functools import cache
from math import pi
from typing import Literal, NamedTuple

from paperrace.formats.text import folded, mentions
from paperrace.language import tables

EAST, NORTH, WEST, SOUTH = 1, 1j, -1, -1j
COMPASS = {"east": EAST, "north": NORTH, "west": WEST, "south": SOUTH}
# What each unit is worth.
METRES = {"m": 1, "km": 1000, "cm": 0.01, "mm": 0.001, "ft": 0.3048, "yd": 0.9144, "mi": 1609.344}
DEGREES = {"deg": 1, "rad": 180 / pi, "semicircles": 180 / 2**31, "e7": 1e-7}
_LONGEST_HEADING = 80  # characters that are looked at
_WITHIN_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[XY])(?=[A-Z][a-z])")


class Axis(NamedTuple):
    """The coordinate that a column holds."""

    direction: complex  # in which its numbers grow
    kind: Literal["degrees", "compass", "letter"]  # headed as "Latitude", "Northing" or "y"
    unit: str | None = None
    doubt: int = 0  # how many words of its heading are unknown

    @property
    def is_east_west(self) -> bool:
        return self.direction in (EAST, WEST)


@cache
def _meanings(table: str) -> dict[str, str]:
    entries = tables("outline")[table]
    return {folded(word): name for name, words in entries.items() for word in words.split(",")}


def meaning(table: str, word: str) -> str | None:
    """The key of the table under which the word stands."""
    return _meanings(table).get(folded(word))


def is_pit_lane(name: str) -> bool:
    return mentions(folded(name), _meanings("line"))


def axis_of(heading: str) -> Axis | None:
    """The coordinate that a heading names, if any."""
    spaced = _WITHIN_CAMEL_CASE.sub(" ", heading[:_LONGEST_HEADING].replace("°", " deg "))
    words = folded(spaced).split()
    roles = [meaning("heading", word) for word in words]
    if "other" in roles:
        return None
    letters = [meaning("point", word) for word in words]  # N, E, S or W
    units = [meaning("unit", word) for word in words]
    unit = next(filter(None, units), None)
    doubt = sum(not any(meanings) for meanings in zip(roles, letters, units, strict=True))
    by_word = next((COMPASS[role] for role in roles if role in COMPASS), None)
    by_letter = next((COMPASS[letter] for letter in letters if letter in COMPASS), None)

    if unit not in METRES:
        if "longitude" in roles:
            return Axis(WEST if WEST in (by_word, by_letter) else EAST, "degrees", unit, doubt)
        if "latitude" in roles:
            return Axis(SOUTH if SOUTH in (by_word, by_letter) else NORTH, "degrees", unit, doubt)
    if by_word:  # A surveyor's X points north, and the heading may say so.
        return Axis(by_word, "compass", unit, doubt)
    if "x" in roles:
        return Axis(EAST, "letter", unit, doubt)
    if "y" in roles:
        return Axis(SOUTH if "down" in roles else NORTH, "letter", unit, doubt)
    if "z" in roles:  # In many games, y is the height. But z is the less likely of the two.
        return Axis(NORTH, "letter", unit, doubt + 2)
    # Alone, s is as likely a distance and w a width.
    if by_letter and by_letter in (EAST, NORTH) and doubt == 0:
        return Axis(by_letter, "compass", unit, doubt=1)
    return None
