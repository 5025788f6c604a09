"""Which track each sheet of a pack gets, so that no two are mixed up or the same."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import prod

from paperrace import language
from paperrace.circuits.likeness import Shape
from paperrace.circuits.request import GRASS
from paperrace.errors import PaperraceError
from paperrace.game.track import Track
from paperrace.jobs import remake
from paperrace.jobs.circuit import track_name
from paperrace.jobs.plan import Plan
from paperrace.jobs.seating import Table
from paperrace.jobs.sheet import DrawnSheet, Group, draw_sheet, study_of
from paperrace.options import GRADES, RISING

MOST_RETRIES = 60
SPARE_SEEDS = 2
CLASSROOM = 30  # sheets in a row that should also differ clearly
MOST_ALIKE = 0.72
MOST_PLAIN = 1 / 3  # the share of those sheets that may be a ring with one dent or none
# The seeds that a pack may turn down. On a cramped board all roads are alike, so only a few.
PATIENCE, CRAMPED_PATIENCE = 300.0, 8.0
PATIENCE_A_SHEET = 0.03
ROOMY = 12  # the least room for a classroom of different roads, in square pitches


def groups_for(plan: Plan, seed: str, tables: Sequence[Table], same_track: bool) -> list[Group]:
    """A table of mixed levels gets the easiest. With `same_track`, each level has one track."""
    options, taken, groups = plan.options, set[str](), list[Group]()
    half_of_names = prod(map(len, language.tables("names").values())) // 2
    largest, version = max(len(table.pupils) for table in tables), 1
    for n, table in enumerate(tables):
        grade = options.difficulty
        if grade == RISING:
            grade = GRADES[2 * n if len(tables) == 2 else len(GRADES) * n // len(tables)]
        if same_track:
            own, players = None if plan.source else seed, largest or options.players
        else:
            taken = taken if len(taken) < half_of_names else set()
            own = _seed_with_new_name(f"{seed}-{n + 1}", taken)
            players = len(table.pupils) or options.players
        grade = next(iter(table.levels), grade)
        groups.append(table.on(Group(own, players, grade, n + 1, first_version=version)))
        version += len(table.pupils) or plan.players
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
        self._recent: deque[Shape] = deque(maxlen=CLASSROOM - 1)
        self._most_plain = max(int(MOST_PLAIN * min(len(groups), CLASSROOM)), 1)
        request = plan.request(plan.options.settled("players"), plan.grade)
        room = prod(side - request.extra for side in request.room) / (request.width + GRASS) ** 2
        roomy = request.is_plain and request.minutes is None and room >= ROOMY
        self._patience, self._tries = (PATIENCE, MOST_RETRIES) if roomy else (CRAMPED_PATIENCE, 1)

    def different(self, drawn: DrawnSheet) -> DrawnSheet:
        """The sheet itself or, if an earlier one is too like it, one from a later seed."""
        if len(self._all) == CLASSROOM:  # A long pack is for many rooms, and must stay quick.
            self._patience, self._tries = min(self._patience, CRAMPED_PATIENCE), 1
        self._patience += PATIENCE_A_SHEET
        found: list[tuple[float, Group, Track, Shape]] = []
        for group, track in self._candidates(drawn):
            if hash(track.road) not in self._all:
                shape = Shape(track)
                found.append((excess := self._excess(shape), group, track, shape))
                if not excess or self._patience < 1 or len(found) > self._tries:
                    break
                self._patience -= 1
        if not found:
            raise PaperraceError.of("fit.too_few", option="count", count=len(self._all))
        _, group, track, shape = min(found, key=lambda own: own[0])
        self._all.add(hash(track.road))
        self._recent.append(shape)
        return drawn if group == drawn.group else draw_sheet(self._plan, group)

    def _candidates(self, drawn: DrawnSheet) -> Iterator[tuple[Group, Track]]:
        """The sheet's own track, and then those of later seeds, which are not yet drawn."""
        yield drawn.group, drawn.track
        for retry in range(MOST_RETRIES):
            seed = _seed_with_new_name(f"{drawn.group.seed}x{retry or ''}", self._names)
            group = drawn.group._replace(seed=seed)
            with suppress(PaperraceError):
                yield group, study_of(self._plan, group)[0].circuit.track

    def _excess(self, shape: Shape) -> float:
        """How far a road is from being different enough. One plain ring too many counts little."""
        alike = max((shape.likeness(other, MOST_ALIKE) for other in self._recent), default=0)
        plain = shape.dents < 2 and sum(s.dents < 2 for s in self._recent) >= self._most_plain
        return max(alike - MOST_ALIKE, 0) + 0.001 * plain
