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
FIELD_BITS = (2, 7, 7, 6)  # for the corner, the columns, the rows and the square
CHECK_BITS = 8
BITS = sum(FIELD_BITS) + CHECK_BITS
CHEQUER = 1.2 + 1.3j  # its width and height
_CLEARANCE = 0.8  # between a wheel and the chequers
AXLES = BITS * CHEQUER.real + 2 * (WHEEL + _CLEARANCE)  # from hub to hub
ABOVE, BELOW = 3.1, 5.9  # from the board to the hubs
# The top left and bottom right of the title's box, which keeps 2 units from the upper marks.
TITLE = (AXLES + 2 * WHEEL + 2 - 9.6j, WIDTH - AXLES - 2 * WHEEL - 2 - 0.8j)
_SMALLEST_SQUARE = 40  # tenths of a millimetre, from which a mark counts the square
_FEWEST_SQUARES = 4  # across or down a board
_FLIPS = int("01" * (BITS // 2), 2)  # so that a run of noughts is chequered too


class Ruling(NamedTuple):
    """What the marks say of a board. `square` is in tenths of a millimetre."""

    columns: int
    rows: int
    square: int

    @property
    def unit(self) -> float:
        """The length of a unit, in squares."""
        return self.columns / WIDTH

    def hubs(self, corner: int) -> tuple[complex, complex]:
        """The places of a mark's left and right hubs. Corners count from 0, in reading order."""
        on_right = corner in (1, 3)
        at_bottom = corner in (2, 3)
        x = WIDTH - WHEEL - AXLES if on_right else WHEEL
        y = self.rows / self.unit + BELOW if at_bottom else -ABOVE
        return complex(x, y), complex(x + AXLES, y)

    def bits(self, corner: int) -> list[bool]:
        """A mark's bits from left to right. A bit is set where the upper chequer is black."""
        word = 0
        values = (corner, self.columns, self.rows, self.square - _SMALLEST_SQUARE)
        for value, bit_count in zip(values, FIELD_BITS, strict=True):
            word = word << bit_count | value
        check = zlib.crc32(word.to_bytes(3)) % 2**CHECK_BITS
        printed = (word << CHECK_BITS | check) ^ _FLIPS
        return [bool(printed >> n & 1) for n in reversed(range(BITS))]


def chequer(n: int) -> float:
    """How far the middle of a column of chequers is from the left hub."""
    return AXLES / 2 + (n - (BITS - 1) / 2) * CHEQUER.real


def decoded(bits: Sequence[bool]) -> tuple[Ruling, int] | None:
    """The ruling and the corner that a mark's bits stand for, or None if the check fails."""
    printed = sum(bit << n for n, bit in enumerate(reversed(bits)))
    word = (printed ^ _FLIPS) >> CHECK_BITS
    values = []
    for bit_count in reversed(FIELD_BITS):
        word, value = divmod(word, 2**bit_count)
        values.append(value)
    square, rows, columns, corner = values
    ruling = Ruling(columns, rows, square + _SMALLEST_SQUARE)
    if min(columns, rows) < _FEWEST_SQUARES or ruling.bits(corner) != list(bits):
        return None
    return ruling, corner
