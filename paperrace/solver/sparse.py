"""The search on a large board: each level takes only the words that hold its cars."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from paperrace.solver.bitboards import Bits, Flags, Index, Place, Words, holds
from paperrace.solver.masks import Masks

FEW_WORDS = 500  # so few that to sort them is quicker than to mark them on a board
_NONE = np.zeros(0, dtype=np.uint64)


class _Desk:
    """One whole board, on which thin sets are laid to be joined and changed."""

    def __init__(self, masks: Masks) -> None:
        self.masks, space = masks, masks.space
        changes = masks.game.rules.changes
        self._shifts = np.array([up * space.side + across for across, up in changes], dtype=np.intp)
        self._margin = margin = masks.game.rules.most_change * (space.side + 1)
        self._padded = np.zeros(masks.cars.size + 2 * margin, dtype=np.uint64)
        self.board = self._padded[margin:-margin]
        self.grid = self.board.reshape(space.shape)
        self._laid: list[Index] = []
        self.walks = np.array(masks.game.rules.grip("grass").changes).T + space.reach
        across, up = (part.ravel() for part in np.broadcast_arrays(space.across, space.up))
        self._word = masks.cars[0].size
        self._jumps = {
            way: (
                ((way * across >> 6) * self._word + way * up * space.side**2).astype(np.intp),
                (way * across & 63).astype(np.uint64),
            )
            for way in (1, -1)
        }

    def lay(self, sets: Sequence[Words]) -> None:
        """Clear the board, and put these on it."""
        for at in self._laid:
            self.board[at] = 0
        for n, (at, bits) in enumerate(sets):
            self.board[at] = self.board.take(at) | bits if n else bits
        self._laid = [own.at for own in sets]

    def laid(self) -> Words:
        """What is on the board, in no order, and some words twice."""
        at = np.concatenate(self._laid)
        return Words(at, self.board.take(at))

    def near(self) -> Index:
        """In order, the words that are one change from those laid. Some are noise."""
        at = np.concatenate(self._laid)
        if len(at) < FEW_WORDS:
            near = np.sort((at + self._shifts[:, None]).ravel())
            near = np.concatenate((near[:1], near[1:][near[1:] != near[:-1]]))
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

    def moved(self, words: Words, way: int) -> list[Words]:
        """From moves to the cars that they end as (1), or back (-1). All must stay on the board."""
        jumps, shifts = self._jumps[way]
        vector = words.at - words.at // len(jumps) * len(jumps)
        at, shift = words.at + jumps.take(vector), shifts.take(vector)
        low, high = words.bits << shift, words.bits >> (64 - shift)
        return [Words(at, low).keeping(low), Words(at + self._word, high).keeping(high)]


def _reachable(desk: _Desk, openings: Place) -> Bits:
    """The cars that the openings can lead to, whatever their progress."""
    masks = desk.masks
    unseen, cars = masks.sound.flatten(), masks.space.empty().reshape(-1)
    desk.lay([Words(at, bit) for at, bit in zip(*(own[:, None] for own in openings), strict=True)])
    moves = [desk.laid()]
    while True:
        moved = []
        for own in moves:
            if len((new := own.among(unseen)).at):
                unseen[new.at] ^= new.bits
                moved += desk.moved(new, 1)
        if not moved:
            return cars
        moves = []
        for n, (at, bits) in enumerate(moved):
            cars[at] |= bits
            if masks.oil is not None:  # H4
                moves.append(Words(at, bits & masks.oil.take(at)))
                moved[n] = Words(at, bits ^ moves[-1].bits)
        desk.lay(moved)
        if masks.grass is not None:  # V3
            stopped = np.bitwise_or.reduce(desk.grid, axis=(2, 3), keepdims=True) & masks.grass
            rows, bits = Words.of(stopped)
            steps = (desk.walks[1] * masks.space.side + desk.walks[0]).astype(np.intp)
            at = rows[:, None] * masks.space.side**2 + steps
            moves.append(Words(at.ravel(), bits.repeat(len(steps))))
            desk.grid &= masks.road
        near = desk.near()
        near = near[unseen.take(near) != 0]
        moves.append(Words(near, desk.spread(near)))


class _Layer:
    """The cars of one progress, by the moves that they still need."""

    def __init__(self, cars: Bits, grass: Bits | None, depth: int) -> None:
        self.unseen, self.unseen_grass = cars.copy(), None if grass is None else grass.copy()
        self.levels: dict[int, list[Words]] = {}
        self.first_depth, self.seen = depth, 0
        self.last_depth: int | None = None


class SparseSearch:
    """It knows only the cars that the openings can lead to.

    With `patience`, it gives up a progress some levels after it has found the first way into it,
    and takes all other ways in to be as good as they still could be. Its counts are then lower
    bounds, and are right for every car that can be driven home in its count.
    """

    def __init__(self, masks: Masks, openings: Place, patience: int | None = None) -> None:
        self.masks, self._openings, self._patience = masks, openings, patience
        self._desk = _Desk(masks)
        self._reachable = cars = _reachable(self._desk, openings).reshape(masks.space.shape)
        if masks.grass is not None:
            self._on_grass = Words.of(cars & masks.grass)
            self._grass_rows = self._on_grass.at // masks.space.side**2
        # A layer keeps only the words that hold cars on the road, after one empty word.
        at, bits = Words.of(cars & masks.road)
        self._cars = np.concatenate((np.zeros(1, dtype=np.uint64), bits))
        self._slots = np.zeros(cars.size, dtype=np.intp)
        self._slots[at] = np.arange(1, len(at) + 1)
        self._count = int(np.bitwise_count(bits).sum())
        self._entries: dict[int, list[tuple[int, Words]]] = {}
        self._levels: dict[tuple[int, int], Words] = {}
        self.depth = 0
        self.layers: dict[int, _Layer] = {}
        # By progress, the moves after which `depth` more are needed.
        self.frontier = {source: [moves] for source, moves in self._into(masks.game.goal)}

    def _into(self, progress: int) -> list[tuple[int, Words]]:
        if progress not in self._entries:
            self._entries[progress] = self.masks.entries(progress)
        return self._entries[progress]

    @property
    def share_done(self) -> float:
        goal, lowest = self.masks.game.goal, max(min(self.layers, default=0), 0)
        seen = self.layers[lowest].seen / max(self._count, 1) if lowest in self.layers else 0
        return (goal - 1 - lowest + seen) / goal if self.layers else 0

    def deepen(self) -> Index:
        """Go one move further back. Which openings begin a lap of that many moves?"""
        self.depth += 1
        desk, opened = self._desk, self._openings[0][:0]
        earlier: dict[int, list[Words]] = defaultdict(list)
        for progress, moves in self.frontier.items():
            if (layer := self.layers.get(progress)) is None:
                layer = self.layers[progress] = _Layer(self._cars, self.masks.grass, self.depth)
            if layer.last_depth is not None and self.depth > layer.last_depth:
                if len(layer.unseen):
                    layer.unseen = _NONE
                    for source, entry in self._into(progress):
                        earlier[source].append(entry)
                continue
            desk.lay(moves)
            if progress == 0:
                (opened,) = holds(desk.board, self._openings).nonzero()
            if not (cars := [own for own in self._new_cars(layer) if len(own.at)]):
                continue
            layer.levels[self.depth] = [self._stored(own) for own in cars]
            desk.lay([moves for own in cars for moves in desk.moved(own, -1)])
            for source, entry in self._into(progress):
                if len((found := entry.among(desk.board)).at):
                    earlier[source].append(found)
                    if self._patience is not None and layer.last_depth is None:
                        layer.last_depth = 2 * self.depth - layer.first_depth + self._patience
            for at, bits in self.masks.passing(progress).values():
                desk.board[at] &= ~bits
            earlier[progress].insert(0, desk.laid())
        if self.masks.game.gated:  # Progress is never lost, so no more can come of later ones.
            for progress in range(max(earlier, default=0) + 1, max(self.frontier, default=0) + 1):
                if progress in self.layers:
                    self.layers[progress].unseen = _NONE
        self.frontier = earlier
        return opened

    def _stored(self, cars: Words) -> Words:
        """A small copy. One lap soon repeats the levels of the next, and then shares them."""
        cars = Words(cars.at.astype(np.int32), cars.bits)
        twin = self._levels.setdefault((len(cars.at), int(cars.bits.sum())), cars)
        return twin if twin is cars or all(map(np.array_equal, twin, cars)) else cars

    def _new_cars(self, layer: _Layer) -> list[Words]:
        """The unseen cars that can choose a move on the desk, which are then seen."""
        desk, oil = self._desk, self.masks.oil
        near = desk.near()
        slots = self._slots.take(near)
        kept, unseen = Words.of(layer.unseen.take(slots))
        near = near.take(kept)
        bits = desk.spread(near)
        if oil is not None:  # H4
            bits ^= (bits ^ desk.board.take(near)) & oil.take(near)
        bits &= unseen
        layer.unseen[slots.take(kept)] = unseen ^ bits
        cars = [Words(near, bits).keeping(bits)]
        layer.seen += int(np.bitwise_count(cars[0].bits).sum())
        if layer.unseen_grass is not None:  # V3
            across, up = desk.walks
            walking = np.bitwise_or.reduce(desk.grid[..., up, across], axis=2)[..., None, None]
            walking &= layer.unseen_grass
            if walking.any():
                layer.unseen_grass ^= walking
                on_grass = self._on_grass
                cars.append(on_grass.keeping(on_grass.bits & walking.take(self._grass_rows)))
        return cars

    def needed(self, progress: int, word: int, bit: int, depths: range) -> int | None:
        levels = self.layers[progress].levels if progress in self.layers else {}
        for depth in depths:
            for cars in levels.get(depth, ()):
                if cars.has(word, bit):
                    return depth
        return None

    def need_exactly(self, progress: int, place: Place, depth: int) -> Flags:
        found = np.zeros(len(place[0]), dtype=np.bool_)
        for cars in self.layers[progress].levels.get(depth, ()):
            found |= cars.read(place[0]) & place[1] != 0
        return found
