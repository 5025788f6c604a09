"""Which track each sheet of a pack gets, so that no two are mixed up or the same."""

from collections import deque
from collections.abc import Sequence

from paperrace.errors import PaperraceError
from paperrace.language import name_parts
from paperrace.options import GRADES, RISING
from paperrace.printing import remake
from paperrace.printing.choosing import track_name
from paperrace.printing.job import Job
from paperrace.printing.orders import Made, Order, produce

MOST_RETRIES = 30
SPARE_SEEDS = 2
CLASSROOM = 40  # sheets in a row that should also differ clearly
PATIENCE = 5.0
MOST_OVERLAP = 0.83  # of their road points

Group = tuple[str, ...]


def orders_for(job: Job, seed: str, groups: Sequence[Group], same_track: bool) -> list[Order]:
    options = job.options
    taken: set[str] = set()
    half_of_names = len(name_parts()[0]) * len(name_parts()[1]) // 2
    orders = []
    for n, names in enumerate(groups):
        grade = options.difficulty
        if grade == RISING:
            grade = GRADES[2 * n if len(groups) == 2 else len(GRADES) * n // len(groups)]
        if same_track:
            own, players = None if job.source else seed, len(groups[0]) or options.players
        else:
            taken = taken if len(taken) < half_of_names else set()
            own = _seed_with_new_name(f"{seed}-{n + 1}", taken)
            players = len(names) or options.players
        orders.append(Order(own, players, grade, n + 1, names))
    return orders


def persistently(job: Job, order: Order) -> Made:
    """One unlucky seed must not sink a pack. The first sheet shows whether the options can work."""
    for _ in range(SPARE_SEEDS if order.seed and order.number != 1 else 0):
        try:
            return produce(job, order)
        except PaperraceError:
            order = order._replace(seed=f"{order.seed}r")
    return produce(job, order)


def _seed_with_new_name(first: str, taken: set[str]) -> str:
    """Two sheets of one name would be a trap when the keys are handed round."""
    seeds = (f"{first}.{n}" if n > 1 else first for n in range(1, MOST_RETRIES))
    seed = next((seed for seed in seeds if _name(seed) not in taken), first)
    taken.add(_name(seed))
    return seed


def _name(seed: str) -> str:
    return track_name(remake.printable(seed))


class Roads:
    """The roads that a pack has had so far."""

    def __init__(self, job: Job, orders: Sequence[Order]) -> None:
        self._job = job
        self._names = {_name(order.seed or "") for order in orders}
        self._all: set[int] = set()
        self._recent: deque[int] = deque(maxlen=CLASSROOM - 1)
        # On a cramped board all roads are alike, so only a few are turned down for that.
        self._patience = PATIENCE

    def different(self, made: Made) -> Made:
        """The sheet itself or, if an earlier one is too like it, one from a later seed."""
        order = made.order
        self._patience = min(self._patience + 0.03, PATIENCE)
        for retry in range(MOST_RETRIES):
            road = sum(row << 256 * y for y, row in enumerate(made.track.road))
            if self._patience >= 1 and any(_overlap(road, r) > MOST_OVERLAP for r in self._recent):
                self._patience -= 1
            elif hash(made.track.road) not in self._all:
                self._all.add(hash(made.track.road))
                self._recent.append(road)
                return made
            seed = _seed_with_new_name(f"{order.seed}x{retry or ''}", self._names)
            made = persistently(self._job, order._replace(seed=seed))
        raise PaperraceError(
            f"These options gave only {len(self._all):,} different tracks. Try a smaller --square, "
            "a narrower --width, more --minutes, or --same-track."
        )


def _overlap(one: int, other: int) -> float:
    return (one & other).bit_count() / (one | other).bit_count()
