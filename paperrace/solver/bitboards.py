"""Sets of (point, move) pairs, packed 64 points to a word.

An array has the axes (word, y, up, across), and bit n of word w stands for x = 64 w + n.
It holds either moves (from this point, by this vector) or cars (on this point, after this vector).
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paperrace.game.geometry import Move

Bits = NDArray[np.uint64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Index = NDArray[np.intp]  # On a 32-bit machine, numpy may refuse 64-bit indices.
Place = tuple[Index, Bits]  # some pairs, each by its word and its bit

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
    columns, height = dict(enumerate(target)), target.shape[1]
    for (sources, left, bottom), x, y in stencils:
        word, shift = (x + left) >> 6, (x + left) & 63
        low = y + bottom
        high = low + len(sources[0])
        if low < 0 or high > height:
            sources = tuple([source[-low if low < 0 else 0 : height - low] for source in sources])
            low = max(low, 0)
        for source in sources:
            if word in columns:
                part = columns[word][low:high]
                part |= source << _SHIFTS[shift]
            word += 1
            if word in columns:
                part = columns[word][low:high]
                part |= source >> _SHIFTS[64 - shift]


class Words(NamedTuple):
    """A set that is too thin for a whole array: its words, by their flat index."""

    at: Index
    bits: Bits

    @staticmethod
    def of(bits: Bits) -> "Words":
        at = (bits.ravel() != 0).nonzero()[0]
        return Words(at, bits.take(at))

    def keeping(self, bits: Bits) -> "Words":
        """The same words with other bits, less those that are then empty."""
        kept, bits = Words.of(bits)
        return Words(self.at.take(kept), bits)

    def among(self, board: Bits) -> "Words":
        return self.keeping(self.bits & board.take(self.at))

    def has(self, word: int, bit: int) -> bool:
        """Whether it holds one pair, if the words are in order."""
        n = bisect_left(self.at.data, word)
        return n < len(self.at) and self.at.item(n) == word and bool(self.bits.item(n) >> bit & 1)

    def read(self, at: Index) -> Bits:
        """As `take` on the whole array, if the words are in order."""
        if not len(self.at):
            return np.zeros(len(at), dtype=np.uint64)
        near = self.at.searchsorted(at)
        bits: Bits = self.bits.take(near, mode="clip") * (self.at.take(near, mode="clip") == at)
        return bits


@lru_cache(maxsize=8)
def vectors(reach: int) -> tuple[Ints, Ints]:
    """The parts `across` and `up` of all moves within reach, shaped to fit the last two axes."""
    parts = np.arange(-reach, reach + 1, dtype=np.int64)
    return parts[None, :], parts[:, None]


def spans(bands: Sequence[Band], y: Ints) -> tuple[Ints, Ints]:
    """The first and the last x that lie in every band."""
    first, last = -FAR, FAR
    for a, b, low, high in bands:
        # Where a is 0, the band holds all of a row or none, so its ends are thrown off the board.
        flip, off = a < 0, (a == 0) * _OFF_BOARD
        scale, step = 1 - 2 * flip + 2 * off, np.maximum(np.abs(a), 1)
        swap = (high - low) * flip
        low, high, rise = (low + swap) * scale - off, (high - swap) * scale + off, b * scale * y
        first = np.maximum(first, (low + (step - 1) - rise) // step)
        last = np.minimum(last, (high - rise) // step)
    return first, last


def region(bands: Sequence[Band], xs: range, ys: range) -> Bits:
    """The moves whose origin lies in `xs`, in `ys` and in every band."""
    first, last = spans(bands, np.arange(ys.start, ys.stop, dtype=np.int64)[:, None, None])
    last = np.minimum(last, xs.stop - 1)
    return np.stack([_between(first - x, last - x) for x in xs[::64]])


def _between(first: Ints, last: Ints) -> Bits:
    """Words with the bits from `first` to `last`, either of which may lie outside the word."""
    below, above = (np.minimum(np.maximum(n, 0), 64).view(np.uint64) for n in (first, 63 - last))
    return ALL << below & ALL >> above


class Space:
    """All (point, move) pairs of a board, for cars whose speed along an axis is at most `top`."""

    def __init__(self, size: tuple[int, int], top: int, most_change: int) -> None:
        self.xs, self.ys = range(size[0] + 1), range(size[1] + 1)
        # The finishing move needs no room to land in (G6), so it may be faster still.
        self.top, self.reach = top, (reach := top + most_change)
        self.side = 2 * reach + 1
        self.shape = (size[0] // 64 + 1, len(self.ys), self.side, self.side)
        self.across, self.up = vectors(reach)
        inside = (np.abs(self.across) <= top) & (np.abs(self.up) <= top)
        self.within_reach: Bits = np.where(inside, ALL, np.uint64(0))

    def empty(self) -> Bits:
        return np.zeros(self.shape, dtype=np.uint64)

    def rows(self, rows: Sequence[int]) -> Bits:
        """Points that are given as one number for each row, shaped to stand for all their moves."""
        packed = b"".join([row.to_bytes(8 * self.shape[0], "little") for row in rows])
        return np.frombuffer(packed, dtype="<u8").reshape(len(rows), -1).T.copy()[..., None, None]

    def within(self, words: Words, band: Callable[[Ints, Ints], Band]) -> Words:
        """The moves whose origin lies in the band that is given for their vector."""
        word, y, up, across = np.array(np.unravel_index(words.at, self.shape), dtype=np.int64)
        first, last = spans([band(across - self.reach, up - self.reach)], y)
        return words.keeping(words.bits & _between(first - 64 * word, last - 64 * word))

    @cached_property
    def _rewind(self) -> tuple[Index, Bits, Bits]:
        index = np.arange(np.prod(self.shape)).reshape(self.shape) + self.up * self.side**2
        across = np.broadcast_to(self.across, self.shape[1:])
        rightward, leftward = (np.maximum(n, 0).astype(np.uint64) for n in (across, -across))
        return (index % index.size).astype(np.intp), rightward, leftward

    def moves_to(self, cars: Bits) -> Bits:
        """The moves that end as one of `cars`. Moves that leave the board come out as noise."""
        index, rightward, leftward = self._rewind
        rows = cars.take(index, mode="clip")
        moves = rows >> rightward
        moves <<= leftward
        if len(rows) > 1:
            moves[:-1] |= rows[1:] << (64 - rightward)
            moves[1:] |= rows[:-1] >> (64 - leftward)
        return moves

    def spread(self, bits: Bits, changes: Sequence[Move]) -> Bits:
        """Widen each vector by the changes, a cross or a square. Those past `top` are noise."""
        flat = first = bits.reshape(-1)
        most, corner = max(changes)
        for step in (1, self.side) * most:
            source, wider = flat if corner else first, np.empty_like(flat)
            wider[:step] = flat[:step]
            np.bitwise_or(flat[step:], source[:-step], out=wider[step:])
            wider[:-step] |= source[step:]
            flat = wider
        return flat.reshape(self.shape)

    def locate(self, x: Ints, y: Ints, across: Ints, up: Ints) -> Place:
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

    def unpacked_places(self) -> Index:
        """The flag of each point at rest, row by row."""
        y, x = np.divmod(np.arange(len(self.ys) * len(self.xs)), len(self.xs))
        places: Index = 64 * self.locate(x, y, 0 * x, 0 * y)[0] + x % 64
        return places

    def steps(self, moves: Bits) -> Ints:
        """For each point, row by row, a number whose bit n says whether NINE[n] is a move."""
        near = slice(self.reach - 1, self.reach + 2)
        flags = self.unpacked(moves[..., near, near]).reshape(len(moves), len(self.ys), 9, 64)
        sets = (flags << np.arange(9, dtype=np.int64)[:, None]).sum(axis=2)
        return np.concatenate(sets, axis=1)[:, : len(self.xs)].ravel()


def holds(bits: Bits, place: Place) -> Flags:
    """Whether `bits` holds each of the pairs that `Space.locate` found."""
    index, bit = place
    found: Flags = (bits.take(index) & bit) != 0
    return found
