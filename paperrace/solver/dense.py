"""The search on a board that is one word wide: each level takes every car at once."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from paperrace.solver.bitboards import Bits, Flags, Index, Place, holds
from paperrace.solver.masks import Masks


def _gray(number: int) -> int:
    return number ^ (number >> 1)


def _any(bits: Bits) -> bool:
    flags = bits.view(np.bool_)
    return bool(flags[flags.argmax()])  # Unlike `any`, it stops at the first.


class _Layer:
    """The moves still needed by the cars of one progress.

    Each car's count is kept in Gray code, one bit board for each digit. Only one digit changes
    from a depth to the next, so a level costs one XOR and the table stays small.
    """

    def __init__(self, cars: Bits, depth: int) -> None:
        self.unseen = cars.copy()
        self.first_depth = self.depth = depth
        self.digits: list[Bits] = []

    def add(self, cars: Bits, depth: int) -> None:
        changed = _gray(self.depth - self.first_depth) ^ _gray(depth - self.first_depth)
        for digit in range(changed.bit_length()):
            if digit == len(self.digits):
                self.digits.append(np.zeros(len(cars), dtype=np.uint64))
            if changed >> digit & 1:
                self.digits[digit] ^= self.unseen
        self.unseen ^= cars
        self.depth = depth

    def needed(self, word: int, bit: int) -> int | None:
        if self.unseen.item(word) >> bit & 1:
            return None
        number = 0
        for digit in reversed(self.digits):
            number = number << 1 | (number ^ digit.item(word) >> bit) & 1
        return self.first_depth + number

    def need_exactly(self, place: Place, depth: int) -> Flags:
        code = _gray(depth - self.first_depth)
        found = ~holds(self.unseen, place) & (self.first_depth <= depth <= self.depth)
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


class DenseSearch:
    """Its boards are flat, in the order (up, across, y), and cut to the moves that a lap can have.

    Blank columns part one `up` from the next, so a change of vector is a shift of the whole board.
    """

    def __init__(self, masks: Masks, openings: Place) -> None:
        self.masks, space, rules = masks, masks.space, masks.game.rules
        acrosses, ups = _speeds(masks, 0), _speeds(masks, 1)
        ys = np.flatnonzero(masks.cars[0, :, space.reach, space.reach])
        self._window: tuple[int | slice, ...] = (
            0,
            slice(ys[0], ys[-1] + 1),
            *(slice(own.start + space.reach, own.stop + space.reach) for own in (ups, acrosses)),
        )
        rows, columns = int(ys[-1] - ys[0]) + 1, len(acrosses) + rules.most_change
        self._shape, self._columns = (len(ups), columns, rows), len(acrosses)
        plane = columns * rows
        size, self._margin = len(ups) * plane, rules.most_change * (plane + rows)
        self._padded = np.zeros(size + 2 * self._margin, dtype=np.uint64)
        self._moves = self._padded[self._margin : -self._margin]
        self._shifts = [up * plane + across * rows for across, up in rules.changes]
        self._steps = (rows, rows, plane, plane) * rules.most_change
        # `_ends` shows, in the place of each move, the row on which it ends.
        padded = np.zeros(size + 2 * space.side, dtype=np.uint64)
        self._new = padded[space.side : -space.side]
        self._ends = padded[space.side + ups.start :][: size + len(ups)].reshape(len(ups), -1)[
            :, :-1
        ]
        across = np.arange(acrosses.start, acrosses.start + columns).repeat(rows)
        self._right, self._left = (
            np.maximum(n, 0).astype(np.uint64)[None].repeat(len(ups), 0) for n in (across, -across)
        )
        self._cars = self._cut(masks.cars)
        self._oil = None if masks.oil is None else self._cut(masks.oil)
        self._grass = None if masks.grass is None else self._cut(masks.grass & masks.cars)
        self._walks = np.array(rules.grip("grass").changes).T - [[acrosses.start], [ups.start]]
        self._openings = self._slots.take(openings[0]), openings[1]
        self._entries: dict[int, list[tuple[int, Bits]]] = {}
        self.depth = 0
        self.layers: dict[int, _Layer] = {}
        # By progress, the moves after which `depth` more are needed if they lead to it.
        self.frontier = {masks.game.goal: ~np.zeros(size, dtype=np.uint64)}

    def _cut(self, board: Bits) -> Bits:
        cut = np.zeros(self._shape, dtype=np.uint64)
        cut[:, : self._columns] = board[self._window].transpose(1, 2, 0)
        return cut.reshape(-1)

    @cached_property
    def _slots(self) -> Index:
        """Where each word of the masks is kept here, or -1."""
        slots = np.full(self.masks.space.shape, -1, dtype=np.intp)
        own = np.arange(len(self._moves)).reshape(self._shape)[:, : self._columns]
        slots[self._window] = own.transpose(2, 0, 1)
        return slots

    def _ways(self) -> Iterator[tuple[int, Bits, Bits]]:
        """For each progress before a move: the frontier that it may join, and by which moves."""
        masks = self.masks
        for reached, arriving in self.frontier.items():
            if reached not in self._entries:
                sources = masks.sources(reached) + [reached] * (reached < masks.game.goal)
                self._entries[reached] = [(n, self._cut(masks.board(n, reached))) for n in sources]
            for source, mask in self._entries[reached]:
                yield source, arriving, mask

    def deepen(self) -> Index:
        """Go one move further back. Which openings begin a lap of that many moves?"""
        ways: dict[int, list[tuple[Bits, Bits]]] = {}
        for source, arriving, mask in self._ways():
            ways.setdefault(source, []).append((arriving, mask))
        self.depth += 1
        self.frontier, moves, new = {}, self._moves, self._new
        opened = self._openings[0][:0]
        for progress, (first, *others) in ways.items():
            np.bitwise_and(*first, out=moves)
            for arriving, mask in others:
                moves |= arriving & mask
            if (layer := self.layers.get(progress)) is None:
                if not _any(moves):
                    continue
                layer = self.layers[progress] = _Layer(self._cars, self.depth)
            if progress == 0:
                (opened,) = (moves.take(self._openings[0]) & self._openings[1]).nonzero()
            np.bitwise_and(self._cars_choosing(), layer.unseen, out=new)
            if _any(new):
                layer.add(new, self.depth)
                arriving = self._ends >> self._right
                arriving <<= self._left
                self.frontier[progress] = arriving.ravel()
        return opened

    def _cars_choosing(self) -> Bits:
        """As `Masks.cars_choosing`, for `_moves`."""
        cars, moves = self._padded, self._moves
        if len(self._shifts) == 5:
            cars = moves.copy()
            for shift in filter(None, self._shifts):
                cars |= self._padded[self._margin + shift :][: len(moves)]
        else:
            for step in self._steps:
                cars = cars[:-step] | cars[step:]
        if self._oil is not None:  # H4
            cars ^= (cars ^ moves) & self._oil
        if self._grass is not None:  # V3
            across, up = self._walks
            walking = np.bitwise_or.reduce(moves.reshape(self._shape)[up, across])
            cars ^= (cars.reshape(self._shape) ^ walking).ravel() & self._grass
        return cars

    def needed(self, progress: int, word: int, bit: int, depths: range) -> int | None:
        layer, slot = self.layers.get(progress), self._slots.item(word)
        needed = layer.needed(slot, bit) if layer and slot >= 0 else None
        return needed if needed is not None and needed in depths else None

    def need_exactly(self, progress: int, place: Place, depth: int) -> Flags:
        slots = self._slots.take(place[0])
        return self.layers[progress].need_exactly((slots, place[1]), depth) & (slots >= 0)
