"""The order in which mixed left-to-right and right-to-left text is seen."""

import re
from collections.abc import Sequence
from itertools import accumulate, groupby
from typing import TypeVar

import bidi

T = TypeVar("T")

_PAIR = re.compile(r"\(\s?[-+−]?\d+\s?[,;|]\s?[-+−]?\d+\s?\)")


def reads_backward(text: str) -> bool:
    """Whether the first letter belongs to a right-to-left script."""
    return not text.isascii() and bool(bidi.get_base_level(text))


def tied(text: str) -> str:
    """With no-break spaces in its vectors, or a PDF reader may swap the two numbers."""
    return _PAIR.sub(lambda pair: pair[0].replace(" ", "\u00a0"), text)


def levels(text: str, backward: bool) -> list[int]:
    """Each character's level by the Unicode algorithm; an odd one runs from right to left."""
    text = _PAIR.sub(lambda pair: "0" * len(pair[0]), text)  # A vector is one number.
    # Shaping needs the levels and not the turned text, and only this report has them, by byte.
    report = str(bidi.get_display(text, base_dir="R" if backward else "L", debug=True))
    found = re.findall(r"\d+", report.rpartition("levels:")[2])
    return [int(found[end - 1]) for end in accumulate(len(c.encode()) for c in text)]


def seen_order(pieces: Sequence[tuple[int, T]]) -> list[tuple[int, T]]:
    """Pieces of a line, each with its level, from left to right."""
    ordered = list(pieces)
    for least in (2, 1):
        groups = groupby([(piece[0] >= least, piece) for piece in ordered], key=lambda p: p[0])
        ordered = [
            piece for flip, group in groups for _, piece in list(group)[:: -1 if flip else 1]
        ]
    return ordered
