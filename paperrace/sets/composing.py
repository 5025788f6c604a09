"""The step in which chance is used: each group gets its track, and each pupil their questions."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from paperrace.call import Map
from paperrace.errors import OptionError, PaperraceError
from paperrace.lesson.course import Course
from paperrace.lesson.exercises import worksheet
from paperrace.lesson.puzzles import puzzle_set
from paperrace.messages import Message
from paperrace.options import GRADES, RISING
from paperrace.sets.content import Group, Practice, PuzzlePage, RaceSheet, Roster, Worksheet
from paperrace.sets.proving import Draw, study
from paperrace.sets.seating import levels_of
from paperrace.sets.seeds import printable
from paperrace.sets.spec import FITTING, Spec
from paperrace.sets.variety import Roads, seeds_with_different_names

SPARE_SEEDS = 2


class Proven(NamedTuple):
    draw: Draw
    course: Course
    notices: list[Message]

    def race(self, group: Group) -> RaceSheet:
        return RaceSheet(group, self.draw.seed, self.course)


def only_draw(spec: Spec) -> Draw:
    """Return the draw of a set that has one track."""
    if spec.track.difficulty == RISING:
        raise OptionError.of("option.rising", option="difficulty")
    if spec.track.source:
        return Draw(None, spec.players, FITTING)
    return Draw(spec.seed, spec.players, spec.track.difficulty)


def prove(spec: Spec, draw: Draw) -> Proven:
    studied = study(spec.track, draw)
    return Proven(draw, studied.course(for_key=spec.key), studied.notices)


def tracks_for(
    spec: Spec, roster: Roster, shared_map: Map, *, same_track: bool
) -> Iterator[Proven]:
    """Yield a track for each group in turn. No track depends on those that come after it.

    With `same_track`, each level has one track.
    """
    if same_track:
        seed = None if spec.track.source else spec.seed
        players = max(len(group.places) for group in roster.groups)
        draws = [Draw(seed, players, grade) for grade in _difficulties(spec, roster)]
        yield from shared_map(partial(prove, spec), draws)
        return
    seeds = seeds_with_different_names(spec.seed, len(roster.groups))
    sizes = [len(group.places) for group in roster.groups]
    draws = list(map(Draw, seeds, sizes, _difficulties(spec, roster)))
    roads = Roads(spec, seeds, len(draws))
    for proven in shared_map(partial(_prove_with_spare_seeds, spec, draws[0]), draws):
        draw = roads.take(proven.draw, proven.course.track)
        yield proven if draw == proven.draw else prove(spec, draw)


def _difficulties(spec: Spec, roster: Roster) -> list[str]:
    """Return each group's difficulty. A group of mixed levels gets the easiest."""
    count = len(roster.groups)
    difficulties = []
    for n, group in enumerate(roster.groups):
        if levels := levels_of(roster, group):
            difficulties.append(levels[0])
        elif spec.track.difficulty != RISING:
            difficulties.append(spec.track.difficulty)
        elif count == 2:
            difficulties.append(GRADES[0] if n == 0 else GRADES[-1])
        else:
            difficulties.append(GRADES[len(GRADES) * n // count])
    return difficulties


def _prove_with_spare_seeds(spec: Spec, first: Draw, draw: Draw) -> Proven:
    """Prove a track, and try other seeds if one fails: one unlucky seed must not sink a pack.

    The `first` sheet gets no others, since it shows whether the options can work at all.
    """
    for _ in range(0 if draw == first else SPARE_SEEDS):
        try:
            return prove(spec, draw)
        except PaperraceError:
            draw = draw._replace(seed=f"{draw.seed}r")
    return prove(spec, draw)


def exercise_seed(spec: Spec, race: RaceSheet) -> str:
    """Return the seed of a race's exercises. On a given track, the set's seed still varies them."""
    return spec.seed if race.seed is None else printable(race.seed)


def practice_on(
    spec: Spec, race: RaceSheet, versions: Iterable[tuple[int, int]], length: int | None = None
) -> Practice:
    """Return worksheets for pupils, each given as a place and the number of a version."""
    seed = exercise_seed(spec, race)
    worksheets = []
    for place, version in versions:
        exercises = worksheet(race.course.game, spec.age, spec.topics, (seed, version), length)
        worksheets.append(Worksheet(place, version, tuple(exercises)))
    return Practice(race, tuple(worksheets))


def practices_for(spec: Spec, roster: Roster, races: Sequence[RaceSheet]) -> tuple[Practice, ...]:
    """Return exercises for each race's drivers, if the spec has any."""
    if not spec.exercises:
        return ()
    practices = []
    first_version = 1
    for race in races:
        present = [place for place in race.group.places if not roster.pupils[place].absent]
        versions = [(place, first_version + n) for n, place in enumerate(present)]
        practices.append(practice_on(spec, race, versions))
        first_version += len(race.group.places)
    return tuple(practices)


def puzzle_page(spec: Spec, wanted: tuple[int | None, str]) -> PuzzlePage:
    """Return puzzles of a difficulty for the pupil at a place, or with None for everyone."""
    place, difficulty = wanted
    grade = difficulty if difficulty in GRADES else None
    puzzles = puzzle_set((spec.seed, (place or 0) + 1), spec.age, grade)
    return PuzzlePage(place, difficulty, tuple(puzzles))
