"""Which track each sheet of a pack gets, so that no two are mixed up or the same."""

from collections import deque
from collections.abc import Sequence
from math import prod

from paperrace.errors import PaperraceError
from paperrace.jobs import remake
from paperrace.jobs.circuit import track_name
from paperrace.jobs.plan import Plan
from paperrace.jobs.sheet import DrawnSheet, Group, draw_sheet
from paperrace.language import tables
from paperrace.options import GRADES, RISING

MOST_RETRIES = 30
SPARE_SEEDS = 2
CLASSROOM = 40  # sheets in a row that should also differ clearly
PATIENCE = 5.0
MOST_OVERLAP = 0.83  # of their road points


def groups_for(
    plan: Plan, seed: str, seats: Sequence[tuple[str, ...]], same_track: bool
) -> list[Group]:
    options = plan.options
    taken: set[str] = set()
    half_of_names = prod(map(len, tables("names").values())) // 2
    groups = []
    for n, names in enumerate(seats):
        grade = options.difficulty
        if grade == RISING:
            grade = GRADES[2 * n if len(seats) == 2 else len(GRADES) * n // len(seats)]
        if same_track:
            own, players = None if plan.source else seed, len(seats[0]) or options.players
        else:
            taken = taken if len(taken) < half_of_names else set()
            own = _seed_with_new_name(f"{seed}-{n + 1}", taken)
            players = len(names) or options.players
        groups.append(Group(own, players, grade, n + 1, names))
    return groups


def persistently(plan: Plan, group: Group) -> DrawnSheet:
    """One unlucky seed must not sink a pack. The first sheet shows whether the options can work."""
    for _ in range(SPARE_SEEDS if group.seed and group.number != 1 else 0):
        try:
            return draw_sheet(plan, group)
        except PaperraceError:
            group = group._replace(seed=f"{group.seed}r")
    return draw_sheet(plan, group)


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

    def __init__(self, plan: Plan, groups: Sequence[Group]) -> None:
        self._plan = plan
        self._names = {_name(group.seed or "") for group in groups}
        self._all: set[int] = set()
        self._recent: deque[int] = deque(maxlen=CLASSROOM - 1)
        # On a cramped board all roads are alike, so only a few are turned down for that.
        self._patience = PATIENCE

    def different(self, drawn: DrawnSheet) -> DrawnSheet:
        """The sheet itself or, if an earlier one is too like it, one from a later seed."""
        group = drawn.group
        self._patience = min(self._patience + 0.03, PATIENCE)
        for retry in range(MOST_RETRIES):
            road = sum(row << 256 * y for y, row in enumerate(drawn.track.road))
            if self._patience >= 1 and any(_overlap(road, r) > MOST_OVERLAP for r in self._recent):
                self._patience -= 1
            elif hash(drawn.track.road) not in self._all:
                self._all.add(hash(drawn.track.road))
                self._recent.append(road)
                return drawn
            seed = _seed_with_new_name(f"{group.seed}x{retry or ''}", self._names)
            drawn = persistently(self._plan, group._replace(seed=seed))
        raise PaperraceError.of("fit.too_few", option="count", count=len(self._all))


def _overlap(one: int, other: int) -> float:
    return (one & other).bit_count() / (one | other).bit_count()
