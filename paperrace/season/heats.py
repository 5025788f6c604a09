"""Who races whom, and from which ring: rules L2 and L5.

Several rounds are planned together, since the best heats for one round alone may leave the next
ones no way out. The search swaps two drivers at a time. It takes some swaps that do harm, ever
more seldom, and keeps the best plan that it has seen.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import permutations
from math import comb, exp, inf
from typing import NamedTuple

from paperrace.chance import Chance

Heats = tuple[tuple[int, ...], ...]  # the drivers of each heat of a round, ring by ring

SWAPS_A_SEAT, LEAST_SWAPS = 150, 60_000  # that a search may try
FIRST_TEMPERATURE, LAST_TEMPERATURE = 0.3, 0.1  # Harm of 1 is taken once in e^(1/this) times.


def mixed(rounds: Sequence[Heats], earlier: Sequence[Heats], chance: Chance) -> list[Heats]:
    """Return the rounds with drivers swapped, so that few meet again and rings are shared out."""
    parted = _Plan(rounds, earlier).with_rivals_parted(chance)
    return _Plan(parted, earlier).with_rings_shared(chance, between_heats=0.1)


def with_rings_shared(heats: Heats, earlier: Sequence[Heats], chance: Chance) -> Heats:
    """Return the same heats, with each driver on a ring that they have seldom had."""
    (shared,) = _Plan([heats], earlier).with_rings_shared(chance, between_heats=0)
    return shared


class _Seat(NamedTuple):
    heat: list[int]
    ring: int


class _Plan:
    """The rounds to come, and how often each driver has then had each rival and each ring.

    The first time costs nothing, the second 1, the third 2 more, and so on.
    """

    def __init__(self, rounds: Sequence[Heats], earlier: Sequence[Heats]) -> None:
        self._rounds = [[list(heat) for heat in heats] for heats in rounds]
        self._seats = [
            [_Seat(heat, ring) for heat in heats for ring in range(len(heat))]
            for heats in self._rounds
        ]
        self._rivals = defaultdict[int, Counter[int]](Counter)
        self._rings = defaultdict[int, Counter[int]](Counter)
        for heats in (*earlier, *rounds):
            for heat in heats:
                for driver, rival in permutations(heat, 2):
                    self._rivals[driver][rival] += 1
                for ring, driver in enumerate(heat):
                    self._rings[driver][ring] += 1

    def with_rivals_parted(self, chance: Chance) -> list[Heats]:
        """Return the rounds in which drivers meet again least."""
        meetings = [count for rivals in self._rivals.values() for count in rivals.values()]
        cost = _cost(meetings) // 2  # Each meeting was counted for both drivers.
        return self._search(self._harm_to_rivals, cost, chance, between_heats=1)

    def with_rings_shared(self, chance: Chance, *, between_heats: float) -> list[Heats]:
        """Return the rounds with the fairest rings, and with no more meetings than these have."""

        def harm(one: _Seat, other: _Seat) -> float:
            if self._harm_to_rivals(one, other) > 0:
                return inf
            return self._harm_to_rings(one, other)

        cost = _cost(count for rings in self._rings.values() for count in rings.values())
        return self._search(harm, cost - self._least_for_rings(), chance, between_heats)

    def _least_for_rings(self) -> int:
        """Return what the rings would cost if each went round all the drivers evenly."""
        cost = 0
        for uses in sum(self._rings.values(), Counter[int]()).values():
            each, spare = divmod(uses, len(self._rings))
            cost += _cost([each + 1] * spare + [each] * (len(self._rings) - spare))
        return cost

    def _search(
        self,
        harm_of: Callable[[_Seat, _Seat], float],
        excess: float,
        chance: Chance,
        between_heats: float,
    ) -> list[Heats]:
        """Return the best rounds that are found. With no `excess` cost left, the search ends.

        `between_heats` is the share of swaps that are not kept within one heat.
        """
        best, least_excess = self._as_it_stands(), excess
        swaps = max(SWAPS_A_SEAT * sum(map(len, self._seats)), LEAST_SWAPS)
        for tried in range(swaps):
            if least_excess <= 0:
                break
            seats = chance.pick(self._seats)
            one = chance.pick(seats)
            if chance.share() < between_heats:
                other = chance.pick(seats)
            else:
                other = _Seat(one.heat, chance.below(len(one.heat)))
            harm = harm_of(one, other)
            temperature = FIRST_TEMPERATURE + (LAST_TEMPERATURE - FIRST_TEMPERATURE) * tried / swaps
            if harm <= 0 or chance.share() < exp(-harm / temperature):
                self._swap(one, other)
                excess += harm
                if excess < least_excess:
                    best, least_excess = self._as_it_stands(), excess
        return best

    def _as_it_stands(self) -> list[Heats]:
        return [tuple(map(tuple, heats)) for heats in self._rounds]

    def _harm_to_rivals(self, one: _Seat, other: _Seat) -> int:
        """Return how much more the meetings would cost if two drivers changed seats."""
        if one.heat is other.heat:
            return 0
        harm = 0
        for old, new in ((one, other), (other, one)):
            met = self._rivals[old.heat[old.ring]]
            harm += sum([met.get(rival, 0) for rival in new.heat]) - met.get(new.heat[new.ring], 0)
            harm -= sum([met.get(rival, 0) for rival in old.heat]) - (len(old.heat) - 1)
        return harm

    def _harm_to_rings(self, one: _Seat, other: _Seat) -> int:
        """Return how much more the rings would cost if two drivers changed seats."""
        if one.ring == other.ring:
            return 0
        harm = 0
        for old, new in ((one, other), (other, one)):
            had = self._rings[old.heat[old.ring]]
            harm += had.get(new.ring, 0) - (had[old.ring] - 1)
        return harm

    def _swap(self, one: _Seat, other: _Seat) -> None:
        for old, new in ((one, other), (other, one)):
            driver = old.heat[old.ring]
            self._rings[driver][old.ring] -= 1
            self._rings[driver][new.ring] += 1
            if old.heat is not new.heat:
                self._count_meetings(driver, old, -1)
                self._count_meetings(driver, new, +1)
        one.heat[one.ring], other.heat[other.ring] = other.heat[other.ring], one.heat[one.ring]

    def _count_meetings(self, driver: int, seat: _Seat, change: int) -> None:
        """Add or take away a driver's meetings with those who sit beside a seat."""
        for ring, rival in enumerate(seat.heat):
            if ring != seat.ring:
                self._rivals[driver][rival] += change
                self._rivals[rival][driver] += change


def _cost(counts: Iterable[int]) -> int:
    return sum(comb(count, 2) for count in counts)
