"""The marks at the corners of a blank sheet's board, for the page that prints them and its reader.

A mark is two wheels with two rows of chequers between them. Lengths are in units, of which a
board is `WIDTH` wide, so that a unit is about a millimetre on A4. Places are across and down
from the board's top left corner.
"""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

WIDTH = 190
HUB, GAP, WHEEL = 0.75, 1.65, 2.3  # the radii at which black, white and black end
FIELDS = (2, 7, 7, 6)  # bits for the corner, the columns, the rows and the square
CHECK = 8
BITS = sum(FIELDS) + CHECK
CHEQUER = 1.2 + 1.3j
AXLES = BITS * CHEQUER.real + 2 * (WHEEL + 0.8)  # from hub to hub
ABOVE, BELOW = 3.1, 5.9  # from the board to the hubs
TITLE = (AXLES + 2 * WHEEL + 2 - 9.6j, WIDTH - AXLES - 2 * WHEEL - 2 - 0.8j)  # its box's corners
_FLIPS = int("01" * (BITS // 2), 2)  # so that a run of noughts is chequered too


class Ruling(NamedTuple):
    """What the marks say of a board. `square` is in tenths of a millimetre."""

    columns: int
    rows: int
    square: int

    @property
    def unit(self) -> float:
        """In squares."""
        return self.columns / WIDTH

    def hubs(self, corner: int) -> tuple[complex, complex]:
        """The left and the right one. Corners count from 0, in the order of reading."""
        x = WIDTH - WHEEL - AXLES if corner % 2 else WHEEL
        y = self.rows / self.unit + BELOW if corner // 2 else -ABOVE
        return complex(x, y), complex(x + AXLES, y)

    def bits(self, corner: int) -> list[bool]:
        """From left to right, whether the upper chequer is the black one."""
        word = 0
        values = (corner, self.columns, self.rows, self.square - 40)
        for value, length in zip(values, FIELDS, strict=True):
            word = word << length | value
        word = (word << CHECK | zlib.crc32(word.to_bytes(3)) % 2**CHECK) ^ _FLIPS
        return [bool(word >> n & 1) for n in reversed(range(BITS))]


def chequer(n: int) -> float:
    """How far the middle of a column of chequers is from the left hub."""
    return AXLES / 2 + (n - (BITS - 1) / 2) * CHEQUER.real


def decoded(bits: Sequence[bool]) -> tuple[Ruling, int] | None:
    """The ruling and the corner, unless the check fails."""
    word = (sum(bit << n for n, bit in enumerate(reversed(bits))) ^ _FLIPS) >> CHECK
    values = []
    for length in reversed(FIELDS):
        word, value = divmod(word, 2**length)
        values.append(value)
    square, rows, columns, corner = values
    ruling = Ruling(columns, rows, square + 40)
    return (ruling, corner) if min(columns, rows) > 3 and ruling.bits(corner) == [*bits] else None
