"""The order in which mixed left-to-right and right-to-left text is seen."""

import re
import unicodedata
from typing import NamedTuple

import bidi

_VECTOR = re.compile(r"\(\s?[-+−]?\d+\s?[,;|]\s?[-+−]?\d+\s?\)")
_LAST_HYPHEN = re.compile(r"(?<=(\w))-$")
_ISOLATED_NAME = re.compile("\u2068[^\u2068\u2069]*\u2069")
_LEFT_TO_RIGHT_MARK, _RIGHT_TO_LEFT_MARK = "\u200e", "\u200f"

# Unicode's tag characters are invisible copies of ASCII, which its bidirectional algorithm ignores.
_TO_TAGS = {ord(character): 0xE0000 + ord(character) for character in "<0123456789>"}
_FROM_TAGS = {chr(tag): chr(code) for code, tag in _TO_TAGS.items()}
_TAGS_TO_JOINERS = dict.fromkeys(_TO_TAGS.values(), "\u2060")  # which it ignores too


class TextStretch(NamedTuple):
    """The characters of a line from `start` to before `stop`, which all run the same way."""

    start: int
    stop: int
    backward: bool


def reads_backward(text: str) -> bool:
    """Whether the first letter belongs to a right-to-left script. Isolated names do not count."""
    if text.isascii():
        return False
    for kind in map(unicodedata.bidirectional, _ISOLATED_NAME.sub("", text)):
        if kind in ("L", "R", "AL"):
            return kind != "L"
    return False


def with_unbroken_vectors(text: str) -> str:
    """The text with no-break spaces in its vectors, or a PDF reader may swap the two numbers."""
    return _VECTOR.sub(lambda vector: vector[0].replace(" ", "\u00a0"), text)


def stretches(line: str, backward: bool) -> list[TextStretch]:
    """The parts of a line that run one way, from left to right. `backward` is the line's way."""
    line = _VECTOR.sub(lambda vector: "0" * len(vector[0]), line)  # A vector is one number.
    line = _LAST_HYPHEN.sub(r"\1", line)  # It runs the way of the word that it breaks.
    found: list[TextStretch] = []
    for index, is_backward in _indices_as_seen(line, backward):
        start, stop = index, index + 1
        if found and found[-1].backward == is_backward:
            if is_backward and found[-1].start == stop:
                stop = found.pop().stop
            elif not is_backward and found[-1].stop == start:
                start = found.pop().start
        found.append(TextStretch(start, stop, is_backward))
    return found


def _indices_as_seen(line: str, backward: bool) -> list[tuple[int, bool]]:
    """From left to right, each character's index in the line, and whether it runs backward.

    The library returns only the reordered text. So each character takes an invisible label such
    as <12> along, which comes back as >21< if the character runs backward.
    """
    labelled = "".join(
        character + f"<{index}>".translate(_TO_TAGS)
        for index, character in enumerate(line.translate(_TAGS_TO_JOINERS))
    )
    # Without a mark after it, the last label would count as trailing space and leave its character.
    if backward:
        seen = bidi.get_display(labelled + _RIGHT_TO_LEFT_MARK, base_dir="R")
    else:
        seen = bidi.get_display(labelled + _LEFT_TO_RIGHT_MARK, base_dir="L")
    labels = "".join([_FROM_TAGS.get(character, "") for character in seen])
    return [
        (int(digits), False) if opening == "<" else (int(digits[::-1]), True)
        for opening, digits in re.findall(r"([<>])(\d+)[<>]", labels)
    ]
