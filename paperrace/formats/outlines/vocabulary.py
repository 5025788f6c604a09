"""What a column's heading means. The words are data in `templates/outline.toml`."""

import re
from functools import cache
from math import pi
from typing import NamedTuple

from paperrace.formats.text import folded, mentions
from paperrace.language import tables

METRES = {"m": 1, "km": 1000, "cm": 0.01, "mm": 0.001, "ft": 0.3048, "yd": 0.9144, "mi": 1609.344}
DEGREES = {"deg": 1, "rad": 180 / pi, "semicircles": 180 / 2**31, "e7": 1e-7}
COMPASS = {"east": 1, "north": 1j, "west": -1, "south": -1j}


class Heading(NamedTuple):
    axis: complex  # the way that its numbers grow: 1 is east, and 1j north
    kind: str  # "degrees", "compass" or "letter"
    unit: str | None
    doubt: int  # how many of its words are unknown


@cache
def _meanings(table: str) -> dict[str, str]:
    own = tables("outline")[table]
    return {folded(word): name for name, words in own.items() for word in words.split(",")}


def meaning(table: str, word: str) -> str | None:
    return _meanings(table).get(folded(word))


def is_pit_lane(name: str) -> bool:
    return mentions(folded(name), _meanings("line"))


def read_heading(text: str) -> Heading | None:
    """None unless it names a coordinate."""
    spaced = re.sub(
        r"(?<=[a-z])(?=[A-Z])|(?<=[XY])(?=[A-Z][a-z])", " ", text[:80].replace("°", " deg ")
    )
    words = folded(spaced).split()
    roles = [meaning("heading", word) for word in words]
    letters = [meaning("point", word) for word in words]
    units = [meaning("unit", word) for word in words]
    unit = next(filter(None, units), None)
    doubt = sum(not any(known) for known in zip(roles, letters, units, strict=True))
    named = next((COMPASS[role] for role in roles if role in COMPASS), None)
    lettered = next((COMPASS[point] for point in letters if point in COMPASS), None)
    if "other" in roles:
        return None
    for role, axis in (("longitude", 1), ("latitude", 1j)):
        if role in roles and unit not in METRES:
            backward = -axis in (named, lettered)
            return Heading(-axis if backward else axis, "degrees", unit, doubt)
    # A surveyor's X points north, and the heading may say so.
    if named:
        return Heading(named, "compass", unit, doubt)
    for role, axis in (("x", 1), ("y", -1j if "down" in roles else 1j)):
        if role in roles:
            return Heading(axis, "letter", unit, doubt)
    if "z" in roles:  # In many games, y is the height.
        return Heading(1j, "letter", unit, doubt + 2)
    # Alone, s is as likely a distance and w a width.
    return Heading(lettered, "compass", unit, 1) if lettered in (1, 1j) and not doubt else None
