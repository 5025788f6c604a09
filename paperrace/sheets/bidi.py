"""The order in which mixed left-to-right and right-to-left text is seen.

This is the part of the Unicode bidirectional algorithm that one line without embeddings needs.
"""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby
from typing import TypeVar

T = TypeVar("T")

# One letter for each class, so that the rules can be patterns.
_CLASSES = {"L": "L", "R": "R", "AL": "R", "EN": "1", "AN": "1", "ES": "+", "CS": "+", "ET": "%"}
_BRACKETS = {")": "(", "]": "[", "}": "{"}
_PAIR = re.compile(r"\(\s?[-+−]?\d+\s?[,;|]\s?[-+−]?\d+\s?\)")


def reads_backward(text: str) -> bool:
    """Whether the first letter belongs to a right-to-left script."""
    return next((k for c in text if (k := _class(c)) in "LR"), "L") == "R"


def levels(text: str, backward: bool) -> list[int]:
    """For each character: 0 for left to right, 1 for the reverse, 2 for text inside that."""
    base = "R" if backward else "L"
    kinds = base
    for character in text:
        follows = unicodedata.bidirectional(character) in ("NSM", "BN")
        kinds += kinds[-1] if follows else _class(character)
    for pair in _PAIR.finditer(text):  # A vector reads (across, up) in any script.
        kinds = kinds[: pair.start() + 1] + "1" * len(pair[0]) + kinds[pair.end() + 1 :]
    kinds = re.sub(r"%*1(?:\+?1)*%*", lambda found: "1" * len(found[0]), kinds)
    kinds = re.sub(r"L[^R]*", lambda found: found[0].replace("1", "L"), re.sub("[+%]", " ", kinds))
    kinds = _paired(" " + text, kinds, base) + base
    kinds = re.sub(r"(?<=L) +(?=L)", lambda found: "L" * len(found[0]), kinds)
    kinds = re.sub(r"(?<=[R1]) +(?=[R1])", lambda found: "R" * len(found[0]), kinds)
    level = {"R": 1, "1": 2, "L": 2 if backward else 0, " ": int(backward)}
    return [level[kind] for kind in kinds[1:-1]]


def seen_order(pieces: Sequence[tuple[int, T]]) -> list[tuple[int, T]]:
    """Pieces of a line, each with its level, from left to right."""
    ordered = list(pieces)
    for least in (2, 1):
        groups = groupby([(piece[0] >= least, piece) for piece in ordered], key=lambda p: p[0])
        ordered = [
            piece for flip, group in groups for _, piece in list(group)[:: -1 if flip else 1]
        ]
    return ordered


def _class(character: str) -> str:
    return _CLASSES.get(unicodedata.bidirectional(character), " ")


def _paired(text: str, kinds: str, base: str) -> str:
    """Give both brackets of a pair one direction."""
    result, opened = list(kinds), []
    for n, character in enumerate(text):
        if kinds[n] != " ":
            continue
        if character in _BRACKETS.values():
            opened.append(n)
        elif opened and _BRACKETS.get(character) == text[opened[-1]]:
            first = opened.pop()
            before, inside = (part.replace("1", "R") for part in (kinds[:first], kinds[first:n]))
            if inside.strip():
                result[first] = result[n] = base if base in inside else before.rstrip()[-1]
    return "".join(result)
