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
from paperrace.sets.seating import split_evenly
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
    for name in map(one_line, names):
        if not name or len(name) > LONGEST_NAME:
            raise OptionError.of("stored.bad_name", option="add", most=LONGEST_NAME)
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


def _with_newcomers(paper_set: PaperSet, newcomers: Sequence[Pupil]) -> PaperSet:
    spec, old = paper_set.spec, paper_set.roster
    places = range(len(old.pupils), len(old.pupils) + len(newcomers))
    groups = _new_groups(paper_set, places)
    roster = Roster((*old.pupils, *newcomers), (*old.groups, *groups))
    parts: list[Part] = []
    for part in paper_set.parts:
        parts.append(_with_own_papers(part, roster, places, parts))
    first = paper_set.parts[0]
    if first.races and first.races[0].group.places:  # Each group has a sheet of its own.
        # The seeds of the new sheets are those of this release.
        todays_spec = replace(first.spec, version=VERSION)
        races = [newcomers_race(todays_spec, first.races, group) for group in groups]
        parts.append(Part(todays_spec, tuple(races)))
    # No command but reprint can make this set again.
    return replace(paper_set, spec=replace(spec, class_options={}), roster=roster, parts=(*parts,))


def _new_groups(paper_set: PaperSet, places: Sequence[int]) -> list[Group]:
    """Return the newcomers in groups that are no larger than the others, if there are groups."""
    groups = paper_set.roster.groups
    if not groups:
        return []
    rings = max(len(race.course.pars) for race in paper_set.parts[0].races)
    last_number = max(group.number or 1 for group in groups)
    tables = split_evenly(places, rings)
    return [Group(number, table) for number, table in enumerate(tables, last_number + 1)]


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
