"""Who is in a league's next round: some are away, some join, and some leave."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from paperrace.call import Call
from paperrace.errors import OptionError
from paperrace.formats.class_list import Pupil
from paperrace.messages import Message
from paperrace.options import wished
from paperrace.season.record import Season
from paperrace.sets.changing import checked_name
from paperrace.sets.content import Roster
from paperrace.sets.roster import listed_pupils, place_of, places_called

MOST_DRIVERS = 1000


class Drivers(NamedTuple):
    """Everyone who has ever been in the league. Leavers are absent."""

    pupils: tuple[Pupil, ...]
    leavers: tuple[int, ...]


def drivers_of(roster: Roster, season: Season) -> Drivers:
    """Return the drivers of a printed round. A leaver whom a reprint brought back is none now."""
    leavers = tuple(place for place in season.leavers if roster.pupils[place].absent)
    return Drivers(roster.pupils, leavers)


def drivers_for(call: Call, before: Drivers) -> tuple[Drivers, list[Message]]:
    """Return the drivers with a call's changes, and notes on them.

    A class list brings in new names, and today's needs and absences. Nobody leaves by it.
    """
    # An absent driver need not be on the list, and the heats need no list to be shown.
    wishes = {name: value for name, value in call.wishes.items() if name != "absent"}
    listed, notices = listed_pupils(replace(call, wishes=wishes, outputs={}))
    added = [Pupil(checked_name(name)) for name in wished(call.wishes, "add")]
    if len(listed) + len(added) > MOST_DRIVERS:
        raise OptionError.of("league.many", option="class_list", most=MOST_DRIVERS)
    if any(pupil.difficulty for pupil in listed):
        notices.append(Message("league.no_levels"))

    pupils = [pupil._replace(absent=False) for pupil in before.pupils]
    leavers = set(before.leavers)
    places = {pupil.shown: place for place, pupil in enumerate(pupils)}
    for pupil in listed:
        place = places.get(pupil.shown)
        if place is None:
            place = _place_in(before.pupils, pupil.shown, "class_list")
        _enter(pupils, place, pupil._replace(group="", difficulty=None))
    for pupil in added:
        place = _place_in(pupils, pupil.name, "add")
        if place is not None and place not in leavers:
            notices.append(Message("stored.known", name=pupil.name))
        place = _enter(pupils, place, pupil)
        leavers.discard(place)  # A leaver who is added is back in the league.
    if before.pupils and (newcomers := pupils[len(before.pupils) :]):
        notices.append(Message("league.joined", names=[pupil.shown for pupil in newcomers]))

    leavers.update(place_of(name, pupils, "remove") for name in wished(call.wishes, "remove"))
    away = {place_of(name, pupils, "absent") for name in wished(call.wishes, "absent")}
    for place in away | leavers:
        pupils[place] = pupils[place]._replace(absent=True)
    return Drivers(tuple(pupils), tuple(sorted(leavers))), notices


def _place_in(pupils: Sequence[Pupil], name: str, option: str) -> int | None:
    """Return the place of the driver who has this name in full, or None if it is a new one."""
    if not places_called(name, pupils, in_full=True):
        return None
    return place_of(name, pupils, option)


def _enter(pupils: list[Pupil], place: int | None, pupil: Pupil) -> int:
    """Add a pupil, or bring the one at `place` up to date. Return their place."""
    if place is None:
        pupils.append(pupil)
        return len(pupils) - 1
    known = pupils[place]
    pupils[place] = known._replace(
        absent=pupil.absent,
        lang=pupil.lang or known.lang,
        large_print=pupil.large_print or known.large_print,
    )
    return place
