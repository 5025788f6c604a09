"""The order in which mixed left-to-right and right-to-left text is seen."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import accumulate, groupby
from typing import TypeVar

import bidi

T = TypeVar("T")

_ORDERED = ("L", "R", "AL", "EN", "ES", "ET", "AN", "CS", "NSM", "ON")
_PAIR = re.compile(r"\(\s?[-+−]?\d+\s?[,;|]\s?[-+−]?\d+\s?\)")


def reads_backward(text: str) -> bool:
    """Whether the first letter belongs to a right-to-left script."""
    kinds = () if text.isascii() else map(unicodedata.bidirectional, text)
    return next((kind != "L" for kind in kinds if kind in ("L", "R", "AL")), False)


def tied(text: str) -> str:
    """With no-break spaces in its vectors, or a PDF reader may swap the two numbers."""
    return _PAIR.sub(lambda pair: pair[0].replace(" ", "\u00a0"), text)


def levels(text: str, backward: bool) -> list[int]:
    """Each character's level by the Unicode algorithm; an odd one runs from right to left."""
    text = _PAIR.sub(lambda pair: "0" * len(pair[0]), text)  # A vector is one number.
    if not hasattr(bidi, "get_display"):
        return _pure_levels(text, backward)
    # Shaping needs the levels and not the turned text, and only this report has them, by byte.
    report = str(bidi.get_display(text, base_dir="R" if backward else "L", debug=True))
    found = re.findall(r"\d+", report.rpartition("levels:")[2])
    return [int(found[end - 1]) for end in accumulate(len(c.encode()) for c in text)]


def _pure_levels(text: str, backward: bool) -> list[int]:
    """Windows on ARM has only the older python-bidi, which knows no isolates or bracket pairs."""
    from bidi import algorithm

    state = algorithm.get_empty_storage() | {"base_level": +backward, "base_dir": "LR"[backward]}
    seen = (" " if unicodedata.bidirectional(c) not in _ORDERED else c for c in text)
    algorithm.get_embedding_levels("".join(seen), state)
    algorithm.explicit_embed_and_overrides(state, False)
    algorithm.resolve_weak_types(state, False)
    algorithm.resolve_neutral_types(state, False)
    algorithm.resolve_implicit_levels(state, False)
    return [own["level"] for own in state["chars"]]


def seen_order(pieces: Sequence[tuple[int, T]]) -> list[tuple[int, T]]:
    """Pieces of a line, each with its level, from left to right."""
    ordered = list(pieces)
    for least in (2, 1):
        groups = groupby([(piece[0] >= least, piece) for piece in ordered], key=lambda p: p[0])
        ordered = [
            piece for flip, group in groups for _, piece in list(group)[:: -1 if flip else 1]
        ]
    return ordered
