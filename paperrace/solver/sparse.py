"""The search on a large board: each level takes only the words that hold its cars.

It first drives forward from the starts, to find the cars that there can be. Then it goes backward
from the finish among those, as the dense search does, but keeps each level as a thin set.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from paperrace.solver.bitboards import Bits, Flags, Index, Pairs, ThinSet, holds
from paperrace.solver.masks import Masks

FEW_WORDS = 500  # so few that to sort them is quicker than to mark them on a board
_FORWARD, _BACKWARD = 1, -1
_NO_CARS = np.zeros(0, dtype=np.uint64)


class _Desk:
    """One whole board, on which thin sets are laid to be joined and changed.

    `board` is flat, and `grid` is the same memory with the four axes of a bit board.
    """

    def __init__(self, masks: Masks) -> None:
        self.masks = masks
        space, rules = masks.space, masks.game.rules
        # How many words on each change of vector lies. The margin lets all of them be read.
        shifts = [up * space.side + across for across, up in rules.changes]
        self._shifts = np.array(shifts, dtype=np.intp)
        self._margin = rules.most_change * (space.side + 1)
        self._padded = np.zeros(masks.cars.size + 2 * self._margin, dtype=np.uint64)
        self.board = self._padded[self._margin : -self._margin]
        self.grid = self.board.reshape(space.shape)
        self._laid: list[Index] = []
        # The moves that a car on grass has, as indices along `across` and `up`.
        self.walks = np.array(rules.grip("grass").changes).T + space.reach
        self._next_column = masks.cars[0].size  # the words from x to x + 64
        # For each way and vector: by how many words a pair jumps, and by how many bits it shifts.
        across, up = (part.ravel() for part in np.broadcast_arrays(space.across, space.up))
        self._jumps = {}
        for way in (_FORWARD, _BACKWARD):
            columns, bits = np.divmod(way * across, 64)
            jumps = columns * self._next_column + way * up * space.side**2
            self._jumps[way] = jumps.astype(np.intp), bits.astype(np.uint64)

    def lay(self, sets: Sequence[ThinSet]) -> None:
        """Clear the board, and put these on it."""
        for at in self._laid:
            self.board[at] = 0
        for n, (at, bits) in enumerate(sets):
            if n == 0:
                self.board[at] = bits
            else:
                self.board[at] = self.board.take(at) | bits
        self._laid = [at for at, _ in sets]

    def laid(self) -> ThinSet:
        """What is on the board, in no order, and some words twice."""
        at = np.concatenate(self._laid)
        return ThinSet(at, self.board.take(at))

    def words_near(self) -> Index:
        """In order, the words that are one change from those laid. Some are noise."""
        at = np.concatenate(self._laid)
        if len(at) < FEW_WORDS:
            near = np.sort((at + self._shifts[:, None]).ravel())
            differs = near[1:] != near[:-1]
            near = np.concatenate((near[:1], near[1:][differs]))
        else:
            first = at.min() - 2 * self._margin
            flags = np.zeros(at.max() + 2 * self._margin + 1 - first, dtype=np.bool_)
            flags[at - first] = True
            side = self.masks.space.side
            for step in (1, 1, side, side) * self.masks.game.rules.most_change:
                flags = flags[:-step] | flags[step:]
            near = flags.nonzero()[0] + (first + self._margin)
        return near[near.searchsorted(0) : near.searchsorted(len(self.board))]

    def spread(self, at: Index) -> Bits:
        """These words of the board, with each vector widened by the changes."""
        first, *others = (self._padded[self._margin + shift :] for shift in self._shifts.tolist())
        bits = first.take(at)
        for shifted in others:
            bits |= shifted.take(at)
        return bits

    def moved(self, pairs: ThinSet, way: int) -> list[ThinSet]:
        """Forward, the cars that moves end as; backward, the moves that end as these cars.

        All must stay on the board. A shifted word lies across two, so there are two sets.
        """
        jumps, shifts = self._jumps[way]
        vector = pairs.at - pairs.at // len(jumps) * len(jumps)  # quicker than %
        at = pairs.at + jumps.take(vector)
        shift = shifts.take(vector)
        low, high = pairs.bits << shift, pairs.bits >> (64 - shift)
        return [
            ThinSet(at, low).with_bits(low),
            ThinSet(at + self._next_column, high).with_bits(high),
        ]


def _reachable_cars(desk: _Desk, openings: Pairs) -> Bits:
    """The cars that the openings can lead to, whatever their progress."""
    unseen = desk.masks.sound.flatten()
    reachable = desk.masks.space.empty().reshape(-1)
    words, opening_bits = openings
    # Openings may share a word, so each is laid as a set by itself.
    desk.lay([ThinSet(words[n : n + 1], opening_bits[n : n + 1]) for n in range(len(words))])
    choices = [desk.laid()]
    while True:
        cars = []
        for moves in choices:
            new = moves.among(unseen)
            if len(new.at):
                unseen[new.at] ^= new.bits
                cars += desk.moved(new, _FORWARD)
        if not cars:
            return reachable
        for at, bits in cars:
            reachable[at] |= bits
        choices = _choices_of(desk, cars, unseen)


def _choices_of(desk: _Desk, cars: list[ThinSet], unseen: Bits) -> list[ThinSet]:
    """The moves that the cars can choose. Those that are not `unseen` may be left out."""
    masks = desk.masks
    choices = []
    if masks.oil is not None:  # H4
        steering = []
        for at, bits in cars:
            sliding = bits & masks.oil.take(at)
            choices.append(ThinSet(at, sliding))
            steering.append(ThinSet(at, bits ^ sliding))
        cars = steering
    desk.lay(cars)
    if masks.grass is not None:  # V3
        stopped = np.bitwise_or.reduce(desk.grid, axis=(2, 3), keepdims=True) & masks.grass
        rows, bits = ThinSet.of(stopped)
        across, up = desk.walks
        walks = (up * masks.space.side + across).astype(np.intp)
        at = rows[:, None] * masks.space.side**2 + walks
        choices.append(ThinSet(at.ravel(), bits.repeat(len(walks))))
        desk.grid &= masks.road
    near = desk.words_near()
    near = near[unseen.take(near) != 0]
    choices.append(ThinSet(near, desk.spread(near)))
    return choices


class _SparseLayer:
    """The cars of one progress. `levels` holds them by the moves that they still need."""

    def __init__(self, road_cars: Bits, grass: Bits | None, depth: int) -> None:
        self.unseen = road_cars.copy()
        self.unseen_grass = None if grass is None else grass.copy()  # points, at any speed
        self.seen_count = 0
        self.levels: dict[int, list[ThinSet]] = {}
        self.first_depth = depth
        self.last_depth: int | None = None  # after which an impatient search gives it up


class SparseSearch:
    """A search among the cars that the `openings`, the first moves from the starts, can lead to.

    With `patience`, it gives up a progress some levels after it has found the first way into it,
    and takes all other ways in to be as good as they still could be. Its counts are then lower
    bounds, and are right for every car that can be driven home in its count.
    """

    def __init__(self, masks: Masks, openings: Pairs, patience: int | None = None) -> None:
        self.masks = masks
        self._openings = openings
        self._patience = patience
        self._desk = _Desk(masks)
        cars = _reachable_cars(self._desk, openings).reshape(masks.space.shape)
        if masks.grass is not None:
            self._on_grass = ThinSet.of(cars & masks.grass)
            self._grass_rows = self._on_grass.at // masks.space.side**2
        # A layer keeps only the words that hold cars on the road, each in its slot. All other
        # words share slot 0, which is empty.
        at, bits = ThinSet.of(cars & masks.road)
        self._road_cars = np.concatenate((np.zeros(1, dtype=np.uint64), bits))
        self._slots = np.zeros(cars.size, dtype=np.intp)
        self._slots[at] = np.arange(1, len(at) + 1)
        self._road_car_count = int(np.bitwise_count(bits).sum())
        self._entries: dict[int, list[tuple[int, ThinSet]]] = {}
        self._stored_levels: dict[tuple[int, int], ThinSet] = {}
        self.depth = 0
        self.layers: dict[int, _SparseLayer] = {}
        # By progress, the moves after which `depth` more are needed.
        self.frontier = {before: [moves] for before, moves in self._entries_to(masks.game.goal)}

    def _entries_to(self, progress: int) -> list[tuple[int, ThinSet]]:
        """`Masks.entries`, worked out once."""
        if progress not in self._entries:
            self._entries[progress] = self.masks.entries(progress)
        return self._entries[progress]

    @property
    def share_done(self) -> float:
        """A guess at how much of the search is done, from the earliest layer that it has begun."""
        if not self.layers:
            return 0
        goal = self.masks.game.goal
        earliest = max(min(self.layers), 0)
        share_seen = 0.0
        if earliest in self.layers:
            share_seen = self.layers[earliest].seen_count / max(self._road_car_count, 1)
        return (goal - 1 - earliest + share_seen) / goal

    def deepen(self) -> Index:
        """Go one move further back. Return the openings that begin a lap of `depth` moves."""
        self.depth += 1
        opened = np.zeros(0, dtype=np.intp)
        earlier: dict[int, list[ThinSet]] = defaultdict(list)  # the next frontier
        for progress, moves in self.frontier.items():
            if progress not in self.layers:
                self.layers[progress] = _SparseLayer(self._road_cars, self.masks.grass, self.depth)
            layer = self.layers[progress]
            if layer.last_depth is not None and self.depth > layer.last_depth:
                if len(layer.unseen):  # Give it up, and assume the best of every way into it.
                    layer.unseen = _NO_CARS
                    for before, entry in self._entries_to(progress):
                        earlier[before].append(entry)
                continue
            self._desk.lay(moves)
            if progress == 0:
                (opened,) = holds(self._desk.board, self._openings).nonzero()
            level = [cars for cars in self._take_new_cars(layer) if len(cars.at)]
            if level:
                layer.levels[self.depth] = [self._stored(cars) for cars in level]
                self._add_moves_to(level, progress, earlier)
        if self.masks.game.gated:  # Progress is never lost, so no more can come of later layers.
            for progress in range(max(earlier, default=0) + 1, max(self.frontier, default=0) + 1):
                if progress in self.layers:
                    self.layers[progress].unseen = _NO_CARS
        self.frontier = earlier
        return opened

    def _add_moves_to(
        self, level: list[ThinSet], progress: int, frontier: dict[int, list[ThinSet]]
    ) -> None:
        """Add the moves that end as the cars of a level to a frontier, by their progress before."""
        desk = self._desk
        layer = self.layers[progress]
        desk.lay([moves for cars in level for moves in desk.moved(cars, _BACKWARD)])
        for before, entry in self._entries_to(progress):
            entering = entry.among(desk.board)
            if len(entering.at):
                frontier[before].append(entering)
                if self._patience is not None and layer.last_depth is None:
                    levels_so_far = self.depth - layer.first_depth
                    layer.last_depth = self.depth + levels_so_far + self._patience
        for at, bits in self.masks.passing(progress).values():
            desk.board[at] &= ~bits
        frontier[progress].insert(0, desk.laid())

    def _stored(self, cars: ThinSet) -> ThinSet:
        """A small copy to keep. One lap soon repeats the levels of the next, and shares them."""
        cars = ThinSet(cars.at.astype(np.int32), cars.bits)
        fingerprint = len(cars.at), int(cars.bits.sum())
        twin = self._stored_levels.setdefault(fingerprint, cars)
        return twin if twin is cars or all(map(np.array_equal, twin, cars)) else cars

    def _take_new_cars(self, layer: _SparseLayer) -> list[ThinSet]:
        """Return the unseen cars that can choose a move on the desk, and mark them as seen."""
        desk = self._desk
        near = desk.words_near()
        slots = self._slots.take(near)
        kept, unseen = ThinSet.of(layer.unseen.take(slots))
        near = near.take(kept)
        bits = desk.spread(near)
        if self.masks.oil is not None:  # H4: on oil, a car's one choice is its last move again.
            bits ^= (bits ^ desk.board.take(near)) & self.masks.oil.take(near)
        bits &= unseen
        layer.unseen[slots.take(kept)] = unseen ^ bits
        on_road = ThinSet(near, bits).with_bits(bits)
        layer.seen_count += int(np.bitwise_count(on_road.bits).sum())
        new_cars = [on_road]
        if layer.unseen_grass is not None:  # V3: on grass, any car has the eight single steps.
            across, up = desk.walks
            walking = np.bitwise_or.reduce(desk.grid[..., up, across], axis=2)[..., None, None]
            walking &= layer.unseen_grass
            if walking.any():
                layer.unseen_grass ^= walking
                on_grass = self._on_grass
                new_cars.append(on_grass.with_bits(on_grass.bits & walking.take(self._grass_rows)))
        return new_cars

    def needed(self, progress: int, word: int, bit: int, depths: range) -> int | None:
        """The moves that one car needs, if that is among `depths`."""
        if progress not in self.layers:
            return None
        levels = self.layers[progress].levels
        for depth in depths:
            for cars in levels.get(depth, ()):
                if cars.has(word, bit):
                    return depth
        return None

    def need_exactly(self, progress: int, cars: Pairs, depth: int) -> Flags:
        """Which of the cars need exactly `depth` moves."""
        words, bits = cars
        found = np.zeros(len(words), dtype=np.bool_)
        for level in self.layers[progress].levels.get(depth, ()):
            found |= (level.read(words) & bits) != 0
        return found
