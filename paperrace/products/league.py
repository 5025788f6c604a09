"""A league: its first round, each next one from the results of the last, and its end."""

from dataclasses import replace
from typing import NamedTuple

from paperrace.call import Call, Output
from paperrace.errors import OptionError, PaperraceError, about
from paperrace.file import File
from paperrace.formats.filled_sheets import reading_notes
from paperrace.formats.results_sheet import read_results
from paperrace.messages import Message
from paperrace.options import LOOK, OPTIONS, RISING, wished
from paperrace.printing.league import print_set
from paperrace.season.league import league_of
from paperrace.season.record import Season
from paperrace.sets.advice import advised
from paperrace.sets.content import PaperSet
from paperrace.sets.drivers import Drivers, drivers_for, drivers_of
from paperrace.sets.proving import Draw
from paperrace.sets.roster import nameless
from paperrace.sets.round_results import Results, printed_rounds, round_meant, season_of
from paperrace.sets.rounds import next_draw, next_set
from paperrace.sets.settling import Settled, look_changed_by, settle
from paperrace.sets.spec import Spec
from paperrace.sets.storing import Stored, stored_in
from paperrace.version import VERSION

__all__ = ["print_set", "run"]

_OF_EACH_ROUND = (*LOOK, "font", "encoding", "jobs")  # besides the options about the class
_CHANGING_DRIVERS = ("class_list", "absent", "add", "remove")


def run(call: Call) -> Output:
    if "file" not in call.files:
        return _first_round(call)
    with about("file"):
        stored = stored_in(call.files["file"])
        if stored is None:
            raise PaperraceError.of("league.no_league", file=call.files["file"].name)
    return _carry_on(stored, call)


class _Opening(NamedTuple):
    """A league before its first round."""

    settled: Settled
    drivers: Drivers
    season: Season


def _opening(call: Call) -> _Opening:
    if "round" in call.wishes:
        raise OptionError.of("league.not_begun", option="round")
    has_names = "class_list" in call.wishes or "names" in call.fields or "add" in call.wishes
    if not has_names and not call.sample:
        raise OptionError.of("league.no_list", option="class_list")
    drivers, notices = drivers_for(call, Drivers((), ()))
    rising = replace(call, wishes={"difficulty": RISING, **call.wishes})
    spec, look, settling_notices = settle(rising, to_scale=True)
    if not has_names:  # A preview needs none.
        drivers = Drivers(nameless(spec.players), ())
    # Only its own file leads to a later round, so no command for the class is kept.
    spec = replace(spec, same_track=True, class_options={})
    season = Season(wished(call.wishes, "rounds"), leaders=wished(call.wishes, "leaders"))
    return _Opening(Settled(spec, look, [*notices, *settling_notices]), drivers, season)


def _trial_sheets(call: Call) -> list[tuple[Spec, Draw]]:
    """Return the first round's track. The grade of a later one gives way if it must."""
    (spec, _, _), drivers, season = _opening(call)
    return [(spec, next_draw(spec, season, len(drivers.pupils) - len(drivers.leavers)))]


@advised(_trial_sheets)
def _first_round(call: Call) -> Output:
    (spec, look, notices), drivers, season = _opening(call)
    paper_set, track_notices = _next(spec, drivers, season)
    return print_set(paper_set, look, call).after([*notices, *track_notices])


def _carry_on(stored: Stored, call: Call) -> Output:
    """Score a round of a stored league, and print what follows from that."""
    paper_set = stored.paper_set
    season = season_of(paper_set, call.file("file").name)
    number = round_meant(season, call.wishes.get("round"))
    if "results" not in call.files:
        raise OptionError.of("league.no_results", option="results", round=number)
    with about("results"):
        results = results_in(call.files["results"], paper_set, season, number)
        scored = (*season.scored[: number - 1], results.scored(), *season.scored[number:])
    notices = [*results.notices, *_settled_already(call)]

    is_correction = number != season.round
    season = replace(season, scored=scored, leaders=call.wishes.get("leaders", season.leaders))
    if is_correction:
        paper_set = _scored_again(paper_set, season, call)
        notices.append(Message("league.put_right", round=number))
    else:
        drivers, drivers_notices = drivers_for(call, drivers_of(paper_set.roster, season))
        paper_set, track_notices = _next(replace(paper_set.spec, version=VERSION), drivers, season)
        notices += [*drivers_notices, *track_notices]
    return print_set(paper_set, look_changed_by(call, stored.look), call).after(notices)


def results_in(file: File, paper_set: PaperSet, season: Season, number: int) -> Results:
    """Return a filled sheet as the results of the round with this number."""
    rounds = printed_rounds(paper_set, season)
    results = Results(read_results(file), file.name, rounds, number, paper_set.roster.pupils)
    results.notices += reading_notes(file)
    return results


def _next(spec: Spec, drivers: Drivers, season: Season) -> tuple[PaperSet, list[Message]]:
    if season.round and not any(pupil.is_present for pupil in drivers.pupils):
        raise OptionError.of("stored.nobody", option="absent")
    return next_set(spec, drivers.pupils, replace(season, leavers=drivers.leavers))


def _scored_again(paper_set: PaperSet, season: Season, call: Call) -> PaperSet:
    """Return the set with the same heats, and the standings of a corrected season."""
    for name in _CHANGING_DRIVERS:
        if name in call.wishes:
            raise OptionError.of("league.heats_stay", option=name)
    names = [pupil.shown for pupil in paper_set.roster.pupils]
    return replace(paper_set, league=league_of(season, names))


def _settled_already(call: Call) -> list[Message]:
    """Return a note on each option that only the first round can set."""
    notices = []
    for name in call.wishes:
        is_about_the_class = OPTIONS[name].part == "pack" and name != "rounds"
        if not is_about_the_class and name not in _OF_EACH_ROUND:
            notices.append(Message("league.settled", option=name))
    return notices
