"""The search on a board that is one word wide: each level takes every car at once."""

from functools import lru_cache

import numpy as np

from paperrace.solver.bitboards import ALL, Bits, Flags, Index, Place, Words, holds
from paperrace.solver.masks import Masks

CHECK_EVERY = 4  # levels between two looks at whether a layer still grows
_NO_OPENINGS = np.zeros(0, dtype=np.intp)


def _gray(number: int) -> int:
    return number ^ (number >> 1)


class _Layer:
    """The moves still needed by the cars of one progress.

    Each car's count is kept in Gray code, one bit board for each digit, as its difference from the
    code of `depth`. Only one digit changes from a depth to the next, so a level costs one XOR.
    """

    def __init__(self, staying: Bits, ups: range, depth: int) -> None:
        self.staying, self.first_depth, self.depth = staying, depth, depth
        self.digits: list[Bits] = []
        padded = np.zeros(len(staying) + len(ups), dtype=np.uint64)
        self.seen = padded[-ups.start :][: len(staying)]
        # With one word more to each `up`, a move's place shows the row on which it ends.
        self.ends = padded.reshape(len(ups), -1)[:, :-1]

    def add(self, cars: Bits, depth: int) -> None:
        changed = _gray((self.depth - self.first_depth) ^ (depth - self.first_depth))
        while changed:
            digit = (changed & -changed).bit_length() - 1
            changed &= changed - 1
            while digit >= len(self.digits):
                self.digits.append(np.zeros(len(cars), dtype=np.uint64))
            self.digits[digit] ^= self.seen
        self.seen |= cars
        self.depth = depth

    def needed(self, word: int, bit: int) -> int | None:
        if not self.seen.item(word) >> bit & 1:
            return None
        number = 0
        for digit in reversed(self.digits):
            number = number << 1 | (number ^ digit.item(word) >> bit) & 1
        return self.first_depth + (number ^ (self.depth - self.first_depth))

    def need_exactly(self, place: Place, depth: int) -> Flags:
        code = _gray((depth - self.first_depth) ^ (self.depth - self.first_depth))
        found = holds(self.seen, place) & (self.first_depth <= depth <= self.depth)
        for n, digit in enumerate(self.digits):
            found &= holds(digit, place) == bool(code >> n & 1)
        return found


def _speeds(masks: Masks, axis: int) -> range:
    """The parts along an axis that the moves of a lap can have."""
    track, change = masks.game.track, masks.game.rules.most_change
    places = [point[axis] for point in track.outer]
    low, high = min(places) + 1, max(places) - 1
    if masks.grass is not None:
        low, high = 0, track.size[axis]
    forward, tops = track.finish.forward, []
    for way, edge in ((-1, high), (1, low)):
        to_finish = max(way * (point[axis] - edge) for point in track.finish)
        if way * forward[axis] < 0 and not forward[1 - axis]:
            to_finish = -1
        speed = change + 1
        while speed <= masks.space.reach:
            # After its run-up a car must finish, or brake before the room ends. Grass is a brake.
            run_up = sum(range(speed - change, 0, -change))
            if run_up > to_finish and run_up * (1 + (masks.grass is None)) + speed > high - low:
                break
            speed += 1
        tops.append(speed - 1)
    return range(-tops[0], tops[1] + 1)


@lru_cache(maxsize=32)
def _sideways(acrosses: range, rows: int, planes: int) -> tuple[Bits, Bits]:
    """How far right and left each word is shifted, to take a car back to where it came from."""
    across = np.tile(np.repeat(acrosses, rows), planes)
    return np.maximum(across, 0).astype(np.uint64), np.maximum(-across, 0).astype(np.uint64)


class DenseSearch:
    """Its boards are flat, in the order (up, across, y), and cut to the moves that a lap can have.

    Blank columns part one `up` from the next, so a change of vector is a shift of the whole board.
    """

    def __init__(self, masks: Masks, openings: Place) -> None:
        self.masks, space, rules = masks, masks.space, masks.game.rules
        acrosses, self._ups = _speeds(masks, 0), _speeds(masks, 1)
        ys = masks.cars[0, :, space.reach, space.reach].nonzero()[0].tolist()
        up, across = (
            slice(own.start + space.reach, own.stop + space.reach) for own in (self._ups, acrosses)
        )
        window = (0, slice(ys[0], ys[-1] + 1), up, across)
        rows, columns = ys[-1] - ys[0] + 1, len(acrosses) + rules.most_change
        self._shape, plane = (len(self._ups), columns, rows), columns * rows
        size, self._margin = len(self._ups) * plane, rules.most_change * (plane + rows)

        def cut(board: Bits) -> Bits:
            part = np.zeros(self._shape, dtype=np.uint64)
            part[:, : len(acrosses)] = board[window].transpose(1, 2, 0)
            return part.reshape(-1)

        self._sound = cut(masks.sound)
        self._oil = None if masks.oil is None else cut(masks.oil)
        self._grass = None if masks.grass is None else cut(masks.grass & masks.cars)
        # Where each word of the masks is kept here, or -1.
        self._slots = np.full(space.shape, -1, dtype=np.intp)
        slots = np.arange(size).reshape(self._shape)[:, : len(acrosses)]
        self._slots[window] = slots.transpose(2, 0, 1)

        self._padded = np.zeros(size + 2 * self._margin, dtype=np.uint64)
        self._moves = self._padded[self._margin : -self._margin]
        self._shifts = [up * plane + across * rows for across, up in rules.changes]
        # Each step of a spread writes on the other of two boards, so that none is made anew.
        self._steps, source = list[tuple[Bits, Bits, Bits]](), self._padded
        boards = np.empty((2, len(source)), dtype=np.uint64)
        for n, step in enumerate((plane, plane, rows, rows) * rules.most_change):
            target = boards[n % 2, : len(source) - step]
            self._steps.append((source[:-step], source[step:], target))
            source = target
        self._walks = [
            (up - self._ups.start, across - acrosses.start)
            for across, up in rules.grip("grass").changes
        ]
        self._right, self._left = _sideways(
            range(acrosses.start, acrosses.start + columns), rows, len(self._ups)
        )
        self._openings = self._slots.take(openings[0]), openings[1]
        self._entries: dict[int, list[tuple[int, Words]]] = {}
        self.depth = 0
        self.layers: dict[int, _Layer] = {}
        # By progress, the moves after which at most `depth` more are needed if they lead to it.
        self.frontier = {masks.game.goal: np.full(size, ALL)}

    def _here(self, words: Words) -> Words:
        slots = self._slots.take(words.at)
        kept = slots >= 0
        return Words(slots[kept], words.bits[kept])

    def _into(self, progress: int) -> list[tuple[int, Words]]:
        if progress not in self._entries:
            ways = self.masks.entries(progress)
            self._entries[progress] = [(source, self._here(moves)) for source, moves in ways]
        return self._entries[progress]

    def _layer(self, progress: int) -> _Layer:
        staying = self._sound.copy()
        for at, bits in map(self._here, self.masks.passing(progress).values()):
            staying[at] &= ~bits
        self.layers[progress] = _Layer(staying, self._ups, self.depth)
        return self.layers[progress]

    def deepen(self) -> Index:
        """Go one move further back. Which openings begin a lap of that many moves, or fewer?"""
        later, goal = self.frontier, self.masks.game.goal
        leaving: dict[int, list[Place]] = {progress: [] for progress in later if progress < goal}
        for reached, arriving in later.items():
            for source, (at, bits) in self._into(reached):
                if np.count_nonzero(found := arriving.take(at) & bits):
                    leaving.setdefault(source, []).append((at, found))
        self.depth += 1
        self.frontier, moves, opened = {}, self._moves, _NO_OPENINGS
        for progress, others in leaving.items():
            layer = self.layers.get(progress) or self._layer(progress)
            if progress in later:
                np.bitwise_and(later[progress], layer.staying, moves)
            else:
                moves.fill(0)
            for at, bits in others:
                moves[at] |= bits
            if progress == 0:
                (opened,) = (moves.take(self._openings[0]) & self._openings[1]).nonzero()
            cars = self._cars_choosing()
            if self.depth % CHECK_EVERY or (cars & ~layer.seen).max():
                layer.add(cars, self.depth)
                self.frontier[progress] = arriving = layer.ends.flatten()
                arriving >>= self._right
                arriving <<= self._left
        return opened

    def _cars_choosing(self) -> Bits:
        """As `Masks.cars_choosing`, for `_moves`. The next call writes over it."""
        moves = self._moves
        if len(self._shifts) == 5:
            cars = moves.copy()
            for shift in filter(None, self._shifts):
                cars |= self._padded[self._margin + shift :][: len(moves)]
        else:
            for one, other, cars in self._steps:
                np.bitwise_or(one, other, cars)
        if self._oil is not None:  # H4
            cars ^= (cars ^ moves) & self._oil
        if self._grass is not None:  # V3
            walking = np.bitwise_or.reduce(
                moves.reshape(self._shape)[*zip(*self._walks, strict=True)]
            )
            cars ^= (cars.reshape(self._shape) ^ walking).ravel() & self._grass
        return cars

    def needed(self, progress: int, word: int, bit: int, depths: range) -> int | None:
        layer, slot = self.layers.get(progress), self._slots.item(word)
        needed = layer.needed(slot, bit) if layer and slot >= 0 else None
        return needed if needed is not None and needed in depths else None

    def need_exactly(self, progress: int, place: Place, depth: int) -> Flags:
        slots = self._slots.take(place[0])
        return self.layers[progress].need_exactly((slots, place[1]), depth) & (slots >= 0)
