"""The step in which chance is used: each group gets its track, and each pupil their questions."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from paperrace.call import Map
from paperrace.errors import OptionError, PaperraceError
from paperrace.formats.class_list import Pupil
from paperrace.lesson.course import Course
from paperrace.lesson.exercises import another, dealt, questions_of
from paperrace.lesson.exercises.exercise import Exercise
from paperrace.lesson.exercises.extras import extra_for
from paperrace.lesson.exercises.kinds import kinds_for
from paperrace.lesson.exercises.pools import Question
from paperrace.lesson.exercises.setter import EXTENSION
from paperrace.lesson.puzzles import puzzle_set
from paperrace.messages import Message
from paperrace.options import GRADES, RISING
from paperrace.sets.codes import exercises_code, puzzles_code, race_code
from paperrace.sets.content import Group, Part, PuzzlePage, RaceSheet, Roster, Worksheet
from paperrace.sets.proving import Draw, study
from paperrace.sets.seating import levels_of
from paperrace.sets.spec import FITTING, Spec
from paperrace.sets.variety import Roads, seeds_with_different_names

SPARE_SEEDS = 8
_BY_DEMAND = (FITTING, *GRADES)


class Proven(NamedTuple):
    draw: Draw
    course: Course
    notices: list[Message]

    def race(self, group: Group) -> RaceSheet:
        return RaceSheet(group, self.draw.seed, race_code(self.course), self.course)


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


def tracks_for(spec: Spec, roster: Roster, shared_map: Map) -> Iterator[Proven]:
    """Yield a track for each group in turn. No track depends on those that come after it."""
    draws = draws_for(spec, roster)
    for draw in one_of_each_kind(draws):  # They show whether the options can work at all.
        study(spec.track, draw)
    if spec.same_track:
        yield from shared_map(partial(prove, spec), draws)
        return
    roads = Roads(spec, [str(draw.seed) for draw in draws], len(draws))
    for proven in shared_map(partial(prove_with_spare_seeds, spec), draws):
        draw = roads.take(proven.draw, proven.course.track)
        yield proven if draw == proven.draw else prove(spec, draw)


def draws_for(spec: Spec, roster: Roster) -> list[Draw]:
    """Return each group's draw. With `same_track`, the groups of one level share theirs."""
    sizes = [len(group.places) for group in roster.groups]
    difficulties = _difficulties(spec, roster)
    if spec.same_track:
        seed = None if spec.track.source else spec.seed
        players = max(sizes)
        return [Draw(seed, players, difficulty) for difficulty in difficulties]
    seeds = seeds_with_different_names(spec.seed, len(sizes))
    return list(map(Draw, seeds, sizes, difficulties))


def one_of_each_kind(draws: Iterable[Draw]) -> list[Draw]:
    """Return the first draw of each difficulty and group size, those that ask the most first."""
    firsts: dict[tuple[int, int], Draw] = {}
    for draw in draws:
        firsts.setdefault((_BY_DEMAND.index(draw.difficulty), draw.players), draw)
    return [firsts[kind] for kind in sorted(firsts, reverse=True)]


def _difficulties(spec: Spec, roster: Roster) -> list[str]:
    """Return each group's difficulty. A group of mixed levels gets the easiest."""
    count = len(roster.groups)
    difficulties = []
    for n, group in enumerate(roster.groups):
        levels = levels_of(roster, group)
        if levels and not spec.track.source:
            difficulties.append(levels[0])
        elif spec.track.difficulty != RISING:
            difficulties.append(spec.track.difficulty)
        else:
            difficulties.append(rising_grade(n, count))
    return difficulties


def rising_grade(index: int, count: int) -> str:
    """Return the grade of one of `count` tracks that run from the easiest to the hardest."""
    if count == 2 and index == 1:
        return GRADES[-1]
    return GRADES[len(GRADES) * index // count]


def prove_with_spare_seeds(spec: Spec, draw: Draw, spares: int = SPARE_SEEDS) -> Proven:
    """Prove a track, and try other seeds if one fails: one unlucky seed must not sink a pack."""
    for _ in range(spares):
        try:
            return prove(spec, draw)
        except PaperraceError:
            draw = draw._replace(seed=f"{draw.seed}r")
    return prove(spec, draw)


def newcomers_race(spec: Spec, races: Sequence[RaceSheet], group: Group) -> RaceSheet:
    """Return a race for a group that joins a set. It has rings to spare, for company."""
    largest = max(races, key=lambda race: len(race.course.pars))
    if spec.same_track:
        return replace(largest, group=group)
    assert group.number
    seed = seeds_with_different_names(spec.seed, group.number)[-1]
    difficulty = FITTING if spec.track.difficulty == RISING else spec.track.difficulty
    draw = Draw(seed, len(largest.course.pars), difficulty)
    return prove_with_spare_seeds(spec, draw).race(group)


def worksheets_for(
    spec: Spec,
    kinds: Sequence[str],
    roster: Roster,
    places: Iterable[int],
    earlier: Sequence[Part] = (),
) -> tuple[Worksheet, ...]:
    """Return exercises for the pupils at these places.

    Only the seed and the pupil decide the numbers, unless the pupils share a few versions.
    Nobody gets the answers again that they had in an `earlier` part.
    """
    # Shared versions go round the tables, so that neighbours have different ones.
    seated = [place for group in roster.groups for place in group.places]
    turns = {place: turn for turn, place in enumerate(seated)}
    done = {
        (sheet.place, exercise.kind): exercise
        for part in earlier
        for sheet in part.worksheets
        for exercise in sheet.exercises
    }
    extras_done = [sheet.extra for part in earlier for sheet in part.worksheets if sheet.extra]
    worksheets = []
    for place in places:
        pupil = roster.pupils[place]
        questions = questions_of(kinds, spec.track.rules, spec.age, spec.seed, pupil.difficulty)
        version = turns.get(place, place) % spec.versions + 1 if spec.versions else place + 1
        whose = pupil.identity if pupil.name and not spec.versions else version
        exercises = tuple(
            _dealt_afresh(question, whose, done.get((place, question.kind)))
            for question in questions
        )
        extra = None
        if pupil.difficulty == EXTENSION:
            extra = extra_for(spec.age, spec.seed, extras_done)
        worksheets.append(Worksheet(place, version, exercises_code(exercises), exercises, extra))
    return tuple(worksheets)


def _dealt_afresh(question: Question, whose: str | int, done: Exercise | None) -> Exercise:
    """Return a pupil's numbers, or others if those have the answers of an exercise that is done."""
    exercise = dealt(question, whose)
    if done and done.answers == exercise.answers:
        return another(question, done, str(whose))
    return exercise


def usual_worksheets(spec: Spec, roster: Roster, places: Iterable[int]) -> tuple[Worksheet, ...]:
    """Return exercises of the kinds that the spec names, or else of some that suit it."""
    kinds = spec.kinds or kinds_for(spec.age, spec.topics, spec.seed)
    return worksheets_for(spec, kinds, roster, places)


def puzzle_page(spec: Spec, seat: tuple[int, Pupil]) -> PuzzlePage:
    """Return the puzzles of the pupil at a place. Their own level picks the grade."""
    place, pupil = seat
    return _puzzle_page(spec, place, pupil.identity, pupil.difficulty or spec.track.difficulty)


def shared_puzzle_page(spec: Spec, difficulty: str) -> PuzzlePage:
    return _puzzle_page(spec, None, "", difficulty)


def _puzzle_page(spec: Spec, place: int | None, identity: str, difficulty: str) -> PuzzlePage:
    grade = difficulty if difficulty in GRADES else None
    puzzles = puzzle_set((spec.seed, identity), spec.age, grade)
    return PuzzlePage(place, puzzles_code(puzzles), tuple(puzzles))
