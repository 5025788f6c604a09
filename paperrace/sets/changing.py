"""A stored set for another day: some pupils are away, and others have come.

Nobody else's paper changes. So a newcomer gets a new sheet, and never a ring on an old one.
"""

from collections.abc import Sequence
from dataclasses import replace

from paperrace.errors import OptionError
from paperrace.formats.class_list import Pupil
from paperrace.formats.text import one_line
from paperrace.messages import Message
from paperrace.options import LONGEST_NAME
from paperrace.sets.composing import newcomers_race, puzzle_page, worksheets_for
from paperrace.sets.content import Group, PaperSet, Part, Roster
from paperrace.sets.roster import places_called, places_meant
from paperrace.sets.seating import group_of, split_evenly
from paperrace.version import VERSION


def with_attendance(paper_set: PaperSet, places: Sequence[int], *, absent: bool) -> PaperSet:
    """Return the set with the pupils at these places away, or back."""
    pupils = list(paper_set.roster.pupils)
    for place in places:
        pupils[place] = pupils[place]._replace(absent=absent)
    return replace(paper_set, roster=replace(paper_set.roster, pupils=tuple(pupils)))


def with_absent(paper_set: PaperSet, names: Sequence[str]) -> PaperSet:
    places = [place for name in names for place in places_meant(name, paper_set.roster, "absent")]
    return with_attendance(paper_set, places, absent=True)


def with_added(paper_set: PaperSet, names: Sequence[str]) -> tuple[PaperSet, list[Message]]:
    """Return the set with these pupils in it, and a note on each.

    Whoever was absent gets the papers that were kept for them.
    """
    pupils = paper_set.roster.pupils
    notices = []
    newcomers: dict[str, Pupil] = {}
    for name in map(checked_name, names):
        places = places_called(name, pupils)
        away = [place for place in places if pupils[place].absent]
        if len(places) == 1 and away:
            paper_set = with_attendance(paper_set, away, absent=False)
            notices.append(Message("stored.back", name=pupils[away[0]].shown))
        elif places_called(name, pupils, in_full=True):
            notices.append(Message("stored.known", name=name))
        else:
            newcomers.setdefault(name.casefold(), Pupil(name))
    if newcomers:
        paper_set = _with_newcomers(paper_set, list(newcomers.values()))
        notices.append(Message("stored.added", names=[pupil.name for pupil in newcomers.values()]))
    return paper_set, notices


def checked_name(typed: str) -> str:
    """Return the name of a pupil who is to be added, as it is printed."""
    name = one_line(typed)
    if not name or len(name) > LONGEST_NAME:
        raise OptionError.of("stored.bad_name", option="add", most=LONGEST_NAME)
    return name


def _with_newcomers(paper_set: PaperSet, newcomers: Sequence[Pupil]) -> PaperSet:
    old = paper_set.roster
    places = range(len(old.pupils), len(old.pupils) + len(newcomers))
    grown = replace(paper_set, roster=replace(old, pupils=(*old.pupils, *newcomers)))
    grown = with_everyone_seated(grown)
    parts: list[Part] = []
    for part in grown.parts:
        parts.append(_with_own_papers(part, grown.roster, places, parts))
    # No command but reprint can make this set again.
    return replace(grown, spec=replace(grown.spec, class_options={}), parts=tuple(parts))


def with_everyone_seated(paper_set: PaperSet) -> PaperSet:
    """Return the set with new groups for those who are present but in none, if it has groups."""
    roster = paper_set.roster
    seated = {place for group in roster.groups for place in group.places}
    unseated = sorted(roster.present_places - seated)
    if not roster.groups or not unseated:
        return paper_set
    groups = _new_groups(paper_set, unseated)
    parts = list(paper_set.parts)
    first = parts[0]
    if first.races and first.races[0].group.places:  # Each group has a sheet of its own.
        # The seeds of the new sheets are those of this release.
        todays_spec = replace(first.spec, version=VERSION)
        races = [newcomers_race(todays_spec, first.races, group) for group in groups]
        parts.append(Part(todays_spec, tuple(races)))
    roster = replace(roster, groups=(*roster.groups, *groups))
    return replace(paper_set, roster=roster, parts=tuple(parts))


def _new_groups(paper_set: PaperSet, places: Sequence[int]) -> list[Group]:
    """Return the newcomers in groups that are no larger than the others."""
    pupils, groups = paper_set.roster.pupils, paper_set.roster.groups
    rings = max(len(race.course.pars) for race in paper_set.parts[0].races)
    last_number = max(group.number or 1 for group in groups)
    tables = split_evenly(places, rings)
    return [group_of(pupils, n, table) for n, table in enumerate(tables, last_number + 1)]


def _with_own_papers(
    part: Part, roster: Roster, places: Sequence[int], earlier: Sequence[Part]
) -> Part:
    """Return a part with the exercises and puzzles that the pupils at these places lack."""
    if part.worksheets:
        kinds = [exercise.kind for exercise in part.worksheets[0].exercises]
        worksheets = worksheets_for(part.spec, kinds, roster, places, earlier)
        part = replace(part, worksheets=(*part.worksheets, *worksheets))
    if part.puzzle_pages and part.puzzle_pages[0].place is not None:
        pages = [puzzle_page(part.spec, (place, roster.pupils[place])) for place in places]
        part = replace(part, puzzle_pages=(*part.puzzle_pages, *pages))
    return part
