"""The set of a league's next round: its heats and its track."""

from collections.abc import Sequence
from dataclasses import replace

from paperrace.chance import Chance
from paperrace.errors import PaperraceError
from paperrace.formats.class_list import Pupil
from paperrace.messages import Message
from paperrace.options import GRADES
from paperrace.season.heats import Heats, mixed, with_rings_shared
from paperrace.season.league import league_of
from paperrace.season.record import Season
from paperrace.season.standings import standings_after
from paperrace.sets.composing import Proven, prove, prove_with_spare_seeds, rising_grade
from paperrace.sets.content import PaperSet, Part, Roster
from paperrace.sets.proving import Draw
from paperrace.sets.seating import group_of, split_evenly
from paperrace.sets.spec import Spec
from paperrace.sets.variety import Roads, seeds_with_different_names

PLANNED_TOGETHER = 4  # rounds
SPARE_SEEDS = 2  # for each grade


def next_set(spec: Spec, pupils: Sequence[Pupil], season: Season) -> tuple[PaperSet, list[Message]]:
    """Return the set that follows a season's scored rounds: a round, or else the certificates."""
    names = [pupil.shown for pupil in pupils]
    if season.round is None:
        everyone = Roster(tuple(pupil._replace(absent=False) for pupil in pupils))
        name = f"racetrack league end {season.scored[-1].code}"
        return PaperSet("league", name, spec, everyone, (Part(spec),), league_of(season, names)), []

    present = [place for place, pupil in enumerate(pupils) if pupil.is_present]
    members = [place for place in range(len(pupils)) if place not in season.leavers]
    heats, *planned = heats_to_come(season, present, members, spec.players, spec.seed)
    groups = [group_of(pupils, number, heat) for number, heat in enumerate(heats, 1)]
    proven = _new_track(spec, season, len(members))
    first = proven.race(groups[0])
    part = Part(spec, tuple(replace(first, group=group) for group in groups))
    league = league_of(replace(season, planned=tuple(planned)), names)
    name = f"racetrack league round {season.round} {first.code}"
    roster = Roster(tuple(pupils), tuple(groups))
    return PaperSet("league", name, spec, roster, (part,), league), proven.notices


def heats_to_come(
    season: Season, present: Sequence[int], members: Sequence[int], players: int, seed: str
) -> list[Heats]:
    """Return the next round's heats, and then those that are planned for all members after it."""
    done = len(season.scored)
    chance = Chance(seed, "heats", done)
    earlier = [raced.heats for raced in season.scored]
    if season.round == season.length:
        standings = standings_after(season.scored, max(present) + 1)
        totals = {standing.driver: standing.total for standing in standings}
        leaders_first = sorted(chance.shuffled(present), key=lambda driver: -totals[driver])
        return [with_rings_shared(tuple(split_evenly(leaders_first, players)), earlier, chance)]
    before_the_final = season.length - 1 - done
    rounds = []
    for n in range(min(PLANNED_TOGETHER - done % PLANNED_TOGETHER, before_the_final)):
        drivers = members if n else present
        planned = season.planned[n] if n < len(season.planned) else ()
        rounds.append(tuple(split_evenly(_in_order_of(planned, chance.shuffled(drivers)), players)))
    return mixed(rounds, earlier, chance)


def _in_order_of(planned: Heats, drivers: Sequence[int]) -> list[int]:
    """Return the drivers as a plan seats them, and after them any that it lacks."""
    seated = [driver for heat in planned for driver in heat]
    seats = {driver: seat for seat, driver in enumerate(seated)}
    return sorted(drivers, key=lambda driver: seats.get(driver, len(seats)))


def next_draw(spec: Spec, season: Season, members: int) -> Draw:
    """Return the draw of the next round's track.

    Its rings are not counted by today's heats, so that an absence changes no track.
    """
    done = len(season.scored)
    seed = seeds_with_different_names(spec.seed, season.length)[done]
    grade = spec.track.difficulty
    if grade not in GRADES:
        grade = rising_grade(done, season.length)
    return Draw(seed, min(spec.players, members), grade)


def _new_track(spec: Spec, season: Season, members: int) -> Proven:
    """Return a track of the next round's grade that is unlike those of the earlier rounds."""
    draw = next_draw(spec, season, members)
    is_first = not season.scored  # Then the teacher can still choose other options.
    if is_first and spec.track.difficulty in GRADES:
        return prove(spec, draw)
    proven = _of_nearest_grade(spec, draw, is_first=is_first)
    seeds = seeds_with_different_names(spec.seed, season.length)
    roads = Roads(spec, seeds, season.length, [raced.track for raced in season.scored])
    unlike = roads.take(proven.draw, proven.course.track)
    if unlike != proven.draw:
        proven = prove(spec, unlike)
    if unlike.difficulty != draw.difficulty:
        return proven._replace(notices=[*proven.notices, Message("league.other_grade")])
    return proven


def _of_nearest_grade(spec: Spec, draw: Draw, *, is_first: bool) -> Proven:
    """Prove a track of a grade, or of the nearest that fits: a season must not stop half way.

    The first round gives up sooner.
    """
    wanted = GRADES.index(draw.difficulty)
    spares = 0 if is_first else SPARE_SEEDS
    refusals = []
    for grade in sorted(GRADES, key=lambda grade: abs(GRADES.index(grade) - wanted)):
        try:
            return prove_with_spare_seeds(spec, draw._replace(difficulty=grade), spares)
        except PaperraceError as refusal:
            refusals.append(refusal)
        if is_first:
            draw = draw._replace(effort=draw.effort.hasty())
    raise refusals[0]
