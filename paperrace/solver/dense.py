"""The search on a board that is one word wide: each level takes every car at once.

It goes backward from the finish. The frontier holds the moves after which `depth` more will do.
To go a level deeper, it finds the cars that can choose one of those moves, and then the moves that
end as one of those cars. Each progress has a layer, which records when it first saw each car.
"""

from functools import lru_cache

import numpy as np

from paperrace.solver.bitboards import ALL, Bits, Flags, Index, Pairs, ThinSet, holds
from paperrace.solver.masks import Masks

CHECK_EVERY = 4  # levels between two looks at whether a layer still grows
_NO_OPENINGS = np.zeros(0, dtype=np.intp)


def _gray(number: int) -> int:
    """A number's Gray code, which differs from that of the next number in one digit."""
    return number ^ (number >> 1)


class _DenseLayer:
    """The moves still needed by the cars of one progress.

    Each car's count is kept in Gray code, one bit board for each digit, as its difference from the
    code of `depth`. Only one digit changes from a depth to the next, so a level costs one XOR.
    """

    def __init__(self, staying: Bits, ups: range, depth: int) -> None:
        self.staying = staying  # the sound moves that keep this progress
        self.first_depth = self.depth = depth
        self.digits: list[Bits] = []
        padded = np.zeros(len(staying) + len(ups), dtype=np.uint64)
        self.seen = padded[-ups.start :][: len(staying)]
        # Another view of `seen`. With one word more to each `up`, a move's place in it shows the
        # row on which the move ends.
        self.ends = padded.reshape(len(ups), -1)[:, :-1]

    def add(self, cars: Bits, depth: int) -> None:
        """Record that those of the cars which are new need `depth` moves."""
        changed = _gray((self.depth - self.first_depth) ^ (depth - self.first_depth))
        while changed:
            lowest = changed & -changed
            changed ^= lowest
            digit = lowest.bit_length() - 1
            while digit >= len(self.digits):
                self.digits.append(np.zeros(len(cars), dtype=np.uint64))
            self.digits[digit] ^= self.seen
        self.seen |= cars
        self.depth = depth

    def needed(self, word: int, bit: int) -> int | None:
        """The moves that one car needs, or None if it has not been seen."""
        if not self.seen.item(word) >> bit & 1:
            return None
        difference = 0
        for digit in reversed(self.digits):  # out of Gray code, from the highest digit down
            difference = (difference << 1) | ((difference ^ (digit.item(word) >> bit)) & 1)
        return self.first_depth + (difference ^ (self.depth - self.first_depth))

    def need_exactly(self, cars: Pairs, depth: int) -> Flags:
        """Which of the cars need exactly `depth` moves."""
        found = holds(self.seen, cars)
        if not self.first_depth <= depth <= self.depth:
            return np.zeros_like(found)
        code = _gray((depth - self.first_depth) ^ (self.depth - self.first_depth))
        for n, digit in enumerate(self.digits):
            found &= holds(digit, cars) == bool(code >> n & 1)
        return found


def _possible_speeds(masks: Masks, axis: int) -> range:
    """The parts along an axis that the moves of a lap can have."""
    track = masks.game.track
    change = masks.game.rules.most_change
    if masks.grass is None:
        corners = [point[axis] for point in track.outer]
        low, high = min(corners) + 1, max(corners) - 1
    else:
        low, high = 0, track.size[axis]
    forward = track.finish.forward

    def top_speed(way: int, edge: int) -> int:
        """For a car that sets off from `edge`: after its run-up, it must finish or brake."""
        can_finish = way * forward[axis] >= 0 or forward[1 - axis] != 0
        to_finish = max(way * (point[axis] - edge) for point in track.finish)
        for speed in range(change + 1, masks.space.reach + 1):
            run_up = sum(range(speed - change, 0, -change))
            if can_finish and run_up <= to_finish:
                continue
            braking = run_up if masks.grass is None else 0  # Grass stops a car at once.
            if run_up + speed + braking > high - low:
                return speed - 1
        return masks.space.reach

    return range(-top_speed(-1, high), top_speed(1, low) + 1)


@lru_cache(maxsize=32)
def _sideways_shifts(acrosses: range, rows: int, planes: int) -> tuple[Bits, Bits]:
    """How far right and left each word is shifted, to take a car back to where it came from."""
    across = np.tile(np.repeat(acrosses, rows), planes)
    return np.maximum(across, 0).astype(np.uint64), np.maximum(-across, 0).astype(np.uint64)


def _spreading_steps(source: Bits, shifts: tuple[int, ...]) -> list[tuple[Bits, Bits, Bits]]:
    """The ORs that widen a board by each shift in turn: two operands, and where the result goes.

    Each step writes on the other of two boards, so that none is made anew.
    """
    boards = np.empty((2, len(source)), dtype=np.uint64)
    steps = []
    for n, shift in enumerate(shifts):
        target = boards[n % 2, : len(source) - shift]
        steps.append((source[:-shift], source[shift:], target))
        source = target
    return steps


class DenseSearch:
    """A search whose boards are flat, in the order (up, across, y), and cut to a lap's moves.

    Blank columns part one `up` from the next, so a change of vector is a shift of the whole board.
    A word's index in this layout is its slot. The `openings` are the first moves from the starts.
    """

    def __init__(self, masks: Masks, openings: Pairs) -> None:
        self.masks = masks
        space, rules = masks.space, masks.game.rules
        acrosses = _possible_speeds(masks, axis=0)
        self._ups = ups = _possible_speeds(masks, axis=1)
        ys = masks.cars[0, :, space.reach, space.reach].nonzero()[0].tolist()
        window = (  # the part of the masks that is kept
            0,
            slice(ys[0], ys[-1] + 1),
            slice(ups.start + space.reach, ups.stop + space.reach),
            slice(acrosses.start + space.reach, acrosses.stop + space.reach),
        )
        rows = ys[-1] - ys[0] + 1
        columns = len(acrosses) + rules.most_change
        plane = columns * rows  # the words of one `up`
        size = len(ups) * plane
        self._shape = (len(ups), columns, rows)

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

        # The moves of the level in hand, with a margin so that they can be read at any shift.
        self._margin = rules.most_change * (plane + rows)
        self._padded = np.zeros(size + 2 * self._margin, dtype=np.uint64)
        self._moves = self._padded[self._margin : -self._margin]
        self._shifts = [up * plane + across * rows for across, up in rules.changes]
        self._steps = _spreading_steps(self._padded, (plane, plane, rows, rows) * rules.most_change)
        walks = rules.grip("grass").changes
        self._walks = (  # the planes and the columns of the moves that a car on grass has
            [walk.up - ups.start for walk in walks],
            [walk.across - acrosses.start for walk in walks],
        )
        self._right, self._left = _sideways_shifts(
            range(acrosses.start, acrosses.start + columns), rows, len(ups)
        )
        opening_words, self._opening_bits = openings
        self._opening_slots = self._slots.take(opening_words)
        self._entries: dict[int, list[tuple[int, ThinSet]]] = {}
        self.depth = 0
        self.layers: dict[int, _DenseLayer] = {}
        # By progress, the moves after which at most `depth` more are needed if they lead to it.
        self.frontier = {masks.game.goal: np.full(size, ALL)}

    def _in_slots(self, moves: ThinSet) -> ThinSet:
        """A set of the masks in this search's layout, less the moves that no lap has."""
        slots = self._slots.take(moves.at)
        kept = slots >= 0
        return ThinSet(slots[kept], moves.bits[kept])

    def _entries_to(self, progress: int) -> list[tuple[int, ThinSet]]:
        """`Masks.entries`, in this search's layout."""
        if progress not in self._entries:
            entries = self.masks.entries(progress)
            self._entries[progress] = [(before, self._in_slots(moves)) for before, moves in entries]
        return self._entries[progress]

    def _add_layer(self, progress: int) -> _DenseLayer:
        staying = self._sound.copy()
        for at, bits in map(self._in_slots, self.masks.passing(progress).values()):
            staying[at] &= ~bits
        self.layers[progress] = _DenseLayer(staying, self._ups, self.depth)
        return self.layers[progress]

    def deepen(self) -> Index:
        """Go one move further back. Return the openings that begin a lap of at most `depth`."""
        later = self.frontier
        goal = self.masks.game.goal
        # By the progress before: the moves of the frontier that get there by crossing a line.
        leaving: dict[int, list[tuple[Index, Bits]]] = {
            progress: [] for progress in later if progress < goal
        }
        for reached, arriving in later.items():
            for before, (at, bits) in self._entries_to(reached):
                found = arriving.take(at) & bits
                if np.count_nonzero(found):
                    leaving.setdefault(before, []).append((at, found))
        self.depth += 1
        self.frontier = {}
        moves = self._moves
        opened = _NO_OPENINGS
        for progress, over_lines in leaving.items():
            layer = self.layers.get(progress) or self._add_layer(progress)
            if progress in later:
                np.bitwise_and(later[progress], layer.staying, moves)
            else:
                moves.fill(0)
            for at, bits in over_lines:
                moves[at] |= bits
            if progress == 0:
                (opened,) = (moves.take(self._opening_slots) & self._opening_bits).nonzero()
            cars = self._cars_choosing()
            if self.depth % CHECK_EVERY == 0 and (cars & ~layer.seen).max() == 0:
                continue  # The layer has stopped growing.
            layer.add(cars, self.depth)
            arriving = layer.ends.flatten()
            arriving >>= self._right
            arriving <<= self._left
            self.frontier[progress] = arriving
        return opened

    def _cars_choosing(self) -> Bits:
        """The cars that have one of `_moves` among their choices. The next call writes over it."""
        moves = self._moves
        if len(self._shifts) == 5:  # The changes make a cross, and not a square.
            cars = moves.copy()
            for shift in self._shifts:
                if shift != 0:
                    cars |= self._padded[self._margin + shift :][: len(moves)]
        else:
            for one, other, cars in self._steps:
                np.bitwise_or(one, other, cars)
        # `a ^= (a ^ b) & mask` puts b in the place of a, wherever the mask is set.
        if self._oil is not None:  # H4
            cars ^= (cars ^ moves) & self._oil
        if self._grass is not None:  # V3
            walking = np.bitwise_or.reduce(moves.reshape(self._shape)[self._walks])
            cars ^= (cars.reshape(self._shape) ^ walking).ravel() & self._grass
        return cars

    def needed(self, progress: int, word: int, bit: int, depths: range) -> int | None:
        """The moves that one car needs, if that is among `depths`."""
        layer = self.layers.get(progress)
        slot = self._slots.item(word)
        if layer is None or slot < 0:
            return None
        needed = layer.needed(slot, bit)
        return needed if needed is not None and needed in depths else None

    def need_exactly(self, progress: int, cars: Pairs, depth: int) -> Flags:
        """Which of the cars need exactly `depth` moves."""
        words, bits = cars
        slots = self._slots.take(words)
        return self.layers[progress].need_exactly((slots, bits), depth) & (slots >= 0)
