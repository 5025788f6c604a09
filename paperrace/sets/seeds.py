"""Seeds as they are printed, and the names that they give to tracks."""

import re

from paperrace.chance import SEED_LENGTH, SEED_LETTERS, Chance
from paperrace.formats.text import one_line
from paperrace.language import tables

LONGEST_SEED = 60
_TYPABLE = re.compile("[ -\u017f\u0386-\u045f]*")  # Latin, Greek and Cyrillic


def printable(seed: str) -> str:
    """Return the seed if it can be read off paper and typed; else letters that stand for it."""
    if len(seed) <= LONGEST_SEED and seed == one_line(seed) and _TYPABLE.fullmatch(seed):
        return seed
    chance = Chance(one_line(seed))
    return "".join(chance.pick(SEED_LETTERS) for _ in range(10))


def another_seed(seed: str) -> str:
    """Return a short seed to try in place of an unlucky one."""
    chance = Chance(printable(seed), "another")
    return "".join(chance.pick(SEED_LETTERS) for _ in range(SEED_LENGTH))


def track_name(seed: str) -> str:
    chance = Chance(printable(seed), "name")
    return " ".join(chance.pick(words) for words in tables("names").values())
