"""Words that a lesson names by their key, and a page puts into a language."""

from collections.abc import Mapping
from typing import NamedTuple

from paperrace.game.geometry import Move, Point

Value = str | int | float | Move | Point


class Phrase(NamedTuple):
    """Words from `templates/`, with what they fill in."""

    key: str
    values: Mapping[str, "Value | Phrase"] = {}
