"""What is printed for letters that no font has: a line to write on, and a label to know it by."""

import re
import zlib
from functools import lru_cache

from paperrace.render.fonts import Fonts

LINE, GAP = "_" * 12, "__"
_LABEL_LETTERS = "ACEFGHJKLMNPRTUVWXYZ"  # None of them looks like a digit.
_NUMBERS_A_LETTER = 1000
# What may lie within one name. A comma may not, since it parts the names of a list.
_WITHIN_NAME = r"(?:[.·'’\u200c\u200d-]? ?)"


@lru_cache(maxsize=4096)
def printable(fonts: Fonts, text: str) -> str:
    """The text with a stand-in for each stretch that no font has."""
    missing = re.escape(fonts.missing(text))
    if not missing:
        return text
    return re.sub(f"[{missing}](?:{_WITHIN_NAME}[{missing}])*", _stand_in, text)


def _stand_in(stretch: re.Match[str]) -> str:
    """A labelled line for whole words, and a short gap for a sign or for one letter of a word."""
    text, lacking = stretch.string, stretch[0]
    neighbours = text[: stretch.start()][-1:] + text[stretch.end() :][:1]
    is_within_word = len(lacking) == 1 and any(map(str.isalpha, neighbours))
    if is_within_word or not any(map(str.isalpha, lacking)):
        return GAP
    return f"{LINE} {_label(lacking)}"


def _label(lacking: str) -> str:
    """A letter and three digits, which are the same for a name on every page and in every set."""
    letter, number = divmod(zlib.crc32(lacking.encode()), _NUMBERS_A_LETTER)
    return f"{_LABEL_LETTERS[letter % len(_LABEL_LETTERS)]}{number:03}"
