"""Random streams that a seed fixes on every machine."""

import hashlib
import random
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")

# No 0, 1, i, l or o, which are hard to tell apart on paper, and no vowels, which make words.
SEED_LETTERS = "23456789bcdfghjkmnpqrstvwxz"
SEED_LENGTH = 5


class Chance:
    """A stream of random numbers that its key fixes.

    It is built on `random()` alone, the one method that Python keeps stable.
    """

    def __init__(self, *key: object) -> None:
        digest = hashlib.sha256("\n".join(map(str, key)).encode()).digest()
        # `share()` gives the next number, from 0 up to but not including 1.
        self.share = random.Random(int.from_bytes(digest)).random

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.share()

    def below(self, count: int) -> int:
        """A whole number from 0 to `count` - 1."""
        return int(self.share() * count)

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self.share())


def fresh_seed() -> str:
    """A short seed that is easy to read off paper."""
    return "".join(random.SystemRandom().choices(SEED_LETTERS, k=SEED_LENGTH))
