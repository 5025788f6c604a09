"""Sets of (point, vector) pairs, with one bit for each pair and 64 points to a word.

Such a bit board is an array with the axes (word, y, up, across), and bit n of word w stands for
x = 64 w + n. It holds either moves (from this point, by this vector) or cars (on this point, after
this vector). So one numpy operation applies a rule to all cars at once: AND keeps the moves that
touch no wall, a shift takes each car back to where its move began, and an OR of neighbouring
vectors gives the cars that can choose one of a set of moves.

Throughout the solver, `x >> 6` is the word that holds x, and `x & 63` is its bit.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paperrace.game.geometry import NINE, Move

Bits = NDArray[np.uint64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Index = NDArray[np.intp]  # On a 32-bit machine, numpy may refuse 64-bit indices.
Pairs = tuple[Index, Bits]  # single pairs: for each, its word's flat index and a mask of its bit

ALL = np.uint64(2**64 - 1)
FAR = np.array(2**50, dtype=np.int64)  # A 32-bit numpy would cut a plain number short.
_OFF_BOARD = 1024  # past every x, yet small enough that a scaled FAR fits in 64 bits
_SHIFTS = [np.array(n, dtype=np.uint64) for n in range(65)]  # quicker than plain numbers


class Band(NamedTuple):
    """The points with low <= a x + b y <= high. Each term may differ from move to move."""

    a: Ints | int
    b: Ints | int
    low: Ints | int
    high: Ints | int


class Stencil(NamedTuple):
    """A set of moves near the origin, whose first word and row begin at (left, bottom)."""

    bits: tuple[Bits, ...]
    left: int
    bottom: int


def stamp(target: Bits, stencils: Iterable[tuple[Stencil, int, int]]) -> None:
    """Add the moves of each stencil to `target`, with the stencil's origin on its (x, y)."""
    columns = dict(enumerate(target))
    height = target.shape[1]
    for (sources, left, bottom), x, y in stencils:
        word, shift = divmod(x + left, 64)
        low = y + bottom
        high = low + len(sources[0])
        if low < 0 or high > height:
            on_board = slice(max(-low, 0), height - low)
            sources = tuple([source[on_board] for source in sources])
            low = max(low, 0)
        for source in sources:  # Each word of the stencil lies across two of the target.
            if word in columns:
                part = columns[word][low:high]
                part |= source << _SHIFTS[shift]
            word += 1
            if word in columns:
                part = columns[word][low:high]
                part |= source >> _SHIFTS[64 - shift]


class ThinSet(NamedTuple):
    """A set that is too thin for a whole board: its words' flat indices, and their bits."""

    at: Index
    bits: Bits

    @staticmethod
    def of(board: Bits) -> "ThinSet":
        """The words of a board that are not empty, in order."""
        at = (board.ravel() != 0).nonzero()[0]
        return ThinSet(at, board.take(at))

    def with_bits(self, bits: Bits) -> "ThinSet":
        """The same words with other bits, less those that are then empty."""
        kept, bits = ThinSet.of(bits)
        return ThinSet(self.at.take(kept), bits)

    def among(self, board: Bits) -> "ThinSet":
        """The pairs that the board holds too."""
        return self.with_bits(self.bits & board.take(self.at))

    def has(self, word: int, bit: int) -> bool:
        """Whether it holds one pair. The words must be in order."""
        n = bisect_left(self.at.data, word)
        return n < len(self.at) and self.at.item(n) == word and bool(self.bits.item(n) >> bit & 1)

    def read(self, at: Index) -> Bits:
        """The bits of the given words, or 0 for one that it lacks. Its words must be in order."""
        if len(self.at) == 0:
            return np.zeros(len(at), dtype=np.uint64)
        nearest = self.at.searchsorted(at)
        bits: Bits = self.bits.take(nearest, mode="clip")
        bits[self.at.take(nearest, mode="clip") != at] = 0
        return bits


@lru_cache(maxsize=8)
def vectors(reach: int) -> tuple[Ints, Ints]:
    """The parts `across` and `up` of all moves within reach, shaped to fit the last two axes."""
    parts = np.arange(-reach, reach + 1, dtype=np.int64)
    return parts[None, :], parts[:, None]


def _ends_in_row(bands: Sequence[Band], y: Ints) -> tuple[Ints, Ints]:
    """For each row, the first and the last x that lie in every band."""
    first, last = -FAR, FAR
    for a, b, low, high in bands:
        # Solve for x. Where a is negative, all signs change, and the bounds swap. Where a is 0,
        # the band holds all of a row or none, so a large scale throws its ends off the board.
        negative = a < 0
        slack = np.where(a == 0, _OFF_BOARD, 0)
        scale = np.where(negative, -1, 1 + 2 * slack)
        least = np.where(negative, high, low) * scale - slack
        most = np.where(negative, low, high) * scale + slack
        rise = b * scale * y
        step = np.maximum(np.abs(a), 1)
        first = np.maximum(first, (least + (step - 1) - rise) // step)  # rounded up
        last = np.minimum(last, (most - rise) // step)
    return first, last


def moves_in_bands(bands: Sequence[Band], xs: range, ys: range) -> Bits:
    """The moves whose origin lies in `xs`, in `ys` and in every band."""
    rows = np.arange(ys.start, ys.stop, dtype=np.int64)[:, None, None]
    first, last = _ends_in_row(bands, rows)
    last = np.minimum(last, xs.stop - 1)
    return np.stack([_bits_between(first - x, last - x) for x in xs[::64]])


def _bits_between(first: Ints, last: Ints) -> Bits:
    """Words with the bits from `first` to `last`, either of which may lie outside the word."""
    clear_below = np.minimum(np.maximum(first, 0), 64).view(np.uint64)
    clear_above = np.minimum(np.maximum(63 - last, 0), 64).view(np.uint64)
    return (ALL << clear_below) & (ALL >> clear_above)


class Space:
    """All (point, vector) pairs of a board, for cars whose speed along an axis is at most `top`."""

    def __init__(self, size: tuple[int, int], top: int, most_change: int) -> None:
        columns, rows = size
        self.xs = range(columns + 1)
        self.ys = range(rows + 1)
        # The finishing move needs no room to land in (G6), so it may be faster still.
        self.reach = top + most_change
        self.side = 2 * self.reach + 1  # of the square of vectors
        self.shape = (columns // 64 + 1, len(self.ys), self.side, self.side)
        self.across, self.up = vectors(self.reach)
        slow_enough = (np.abs(self.across) <= top) & (np.abs(self.up) <= top)
        self.up_to_top_speed: Bits = np.where(slow_enough, ALL, np.uint64(0))

    def empty(self) -> Bits:
        return np.zeros(self.shape, dtype=np.uint64)

    def pack_rows(self, rows: Sequence[int]) -> Bits:
        """A board of points, from one number for each row, shaped to stand for all their moves."""
        packed = b"".join([row.to_bytes(8 * self.shape[0], "little") for row in rows])
        return np.frombuffer(packed, dtype="<u8").reshape(len(rows), -1).T.copy()[..., None, None]

    def within(self, moves: ThinSet, band: Callable[[Ints, Ints], Band]) -> ThinSet:
        """The moves whose origin lies in the band that is given for their vector."""
        word, y, up, across = np.array(np.unravel_index(moves.at, self.shape), dtype=np.int64)
        first, last = _ends_in_row([band(across - self.reach, up - self.reach)], y)
        return moves.with_bits(moves.bits & _bits_between(first - 64 * word, last - 64 * word))

    @cached_property
    def _way_back(self) -> tuple[Index, Bits, Bits]:
        """For each word of moves: the word of the row that they end on, and how far they go."""
        index = np.arange(np.prod(self.shape)).reshape(self.shape) + self.up * self.side**2
        across = np.broadcast_to(self.across, self.shape[1:])
        rightward = np.maximum(across, 0).astype(np.uint64)
        leftward = np.maximum(-across, 0).astype(np.uint64)
        return (index % index.size).astype(np.intp), rightward, leftward

    def moves_to(self, cars: Bits) -> Bits:
        """The moves that end as one of `cars`. Moves that leave the board come out as noise."""
        index, rightward, leftward = self._way_back
        ends = cars.take(index, mode="clip")
        moves = ends >> rightward
        moves <<= leftward
        if len(ends) > 1:  # Bits carry over from word to word.
            moves[:-1] |= ends[1:] << (64 - rightward)
            moves[1:] |= ends[:-1] >> (64 - leftward)
        return moves

    def spread(self, bits: Bits, changes: Sequence[Move]) -> Bits:
        """Widen each vector by the changes, a cross or a square. Those past `top` are noise."""
        farthest = max(changes)
        is_square = farthest.up != 0
        spread = original = bits.reshape(-1)
        # In the flat board, the next `across` is one word on, and the next `up` is `side` words on.
        for step in (1, self.side) * farthest.across:
            source = spread if is_square else original
            wider = np.empty_like(spread)
            wider[:step] = spread[:step]
            np.bitwise_or(spread[step:], source[:-step], out=wider[step:])
            wider[:-step] |= source[step:]
            spread = wider
        return spread.reshape(self.shape)

    def locate(self, x: Ints, y: Ints, across: Ints, up: Ints) -> Pairs:
        """The flat index and the bit of each pair, which must be on the board and within reach."""
        row = (x >> 6) * len(self.ys) + y
        index = (row * self.side + up + self.reach) * self.side + across + self.reach
        return index.astype(np.intp), np.left_shift(np.uint64(1), (x & 63).astype(np.uint64))

    def word_of(self, x: int, y: int, move: Move) -> int:
        """The flat index of one pair."""
        row = (x >> 6) * self.shape[1] + y
        return (row * self.side + move.up + self.reach) * self.side + move.across + self.reach

    @staticmethod
    def unpacked(bits: Bits) -> Flags:
        """One flag for each bit, which is quicker to look up many times."""
        octets = bits.astype("<u8", order="C", copy=False).view(np.uint8)
        return np.unpackbits(octets, bitorder="little").view(np.bool_)

    def flags_at_rest(self) -> Index:
        """For each point, row by row: which flag of `unpacked` stands for a car at rest there."""
        y, x = np.divmod(np.arange(len(self.ys) * len(self.xs)), len(self.xs))
        still = np.zeros_like(x)
        words, _ = self.locate(x, y, still, still)
        flags: Index = 64 * words + x % 64
        return flags

    def single_steps(self, moves: Bits) -> Ints:
        """For each point, row by row, a number whose bit n says whether NINE[n] is in `moves`."""
        short = slice(self.reach - 1, self.reach + 2)
        flags = self.unpacked(moves[..., short, short]).reshape(-1, len(self.ys), len(NINE), 64)
        numbers = (flags << np.arange(len(NINE), dtype=np.int64)[:, None]).sum(axis=2)
        return np.concatenate(numbers, axis=1)[:, : len(self.xs)].ravel()


def holds(board: Bits, pairs: Pairs) -> Flags:
    """Whether the board holds each of the pairs that `Space.locate` found."""
    index, bit = pairs
    found: Flags = (board.take(index) & bit) != 0
    return found
