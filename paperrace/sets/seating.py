"""Who sits with whom. Absent pupils keep their seats, so that an absence changes no track."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from math import ceil
from typing import TypeVar

from paperrace.chance import Chance
from paperrace.formats.class_list import Pupil
from paperrace.formats.text import folded
from paperrace.messages import Message
from paperrace.options import GRADES
from paperrace.sets.content import Group, Roster
from paperrace.sets.roster import nameless
from paperrace.sets.spec import Spec

T = TypeVar("T")
MOST_NAMED = 20  # sheets, in one note


def seat(spec: Spec, pupils: Sequence[Pupil], *, shuffle: bool) -> tuple[Roster, list[Message]]:
    """Return the class in groups: first the teacher's own, and then the others by their level."""
    notices = []
    tables: list[tuple[str, tuple[int, ...]]] = []
    for places in _teachers_groups(pupils):
        label = pupils[places[0]].group
        parts = split_evenly(places, spec.most_players)
        tables += [(label, part) for part in parts]
        if len(parts) > 1:
            notices.append(
                Message("seating.split", group=label, n=len(parts), most=spec.most_players)
            )
    everyone = list(range(len(pupils)))
    if shuffle:
        everyone = Chance(spec.seed, "groups").shuffled(everyone)
    ungrouped = [place for place in everyone if not pupils[place].group]
    if tables and ungrouped:
        notices.append(Message("seating.ungrouped", n=len(ungrouped)))
    for level in (*GRADES, None):
        alike = [place for place in ungrouped if pupils[place].difficulty == level]
        tables += [("", part) for part in split_evenly(alike, spec.players)]
    groups = [group_of(pupils, n, table, label) for n, (label, table) in enumerate(tables, 1)]
    roster = Roster(tuple(pupils), tuple(groups))
    return roster, notices + _notices(roster, spec.players)


def group_of(
    pupils: Sequence[Pupil], number: int, places: tuple[int, ...], label: str = ""
) -> Group:
    """Return the group of the pupils at these places. Its sheet meets the needs of each."""
    members = [pupils[place] for place in places]
    langs = dict.fromkeys(pupil.lang for pupil in members if pupil.lang)
    large_print = any(pupil.large_print for pupil in members)
    return Group(number, places, label, tuple(langs), large_print)


def nameless_groups(count: int, players: int) -> Roster:
    groups = [Group(n + 1, tuple(range(n * players, (n + 1) * players))) for n in range(count)]
    return Roster(nameless(count * players), tuple(groups))


def levels_of(roster: Roster, group: Group) -> list[str]:
    """Return the levels of a group's pupils, the easiest first."""
    levels = {pupil.difficulty for pupil in roster.members(group)}
    return [grade for grade in GRADES if grade in levels]


def groups_report(roster: Roster) -> list[dict[str, object]]:
    """Return the groups as the browser shows them."""
    if not roster.is_named:
        return []
    return [
        {
            "label": group.label,
            "places": group.places,
            "difficulty": next(iter(levels_of(roster, group)), None),
        }
        for group in roster.groups
    ]


def split_evenly(pupils: Sequence[T], most: int) -> list[tuple[T, ...]]:
    """Return the fewest groups of at most `most`, as even as can be, in the order of the list."""
    if not pupils:
        return []
    count = ceil(len(pupils) / most)
    size, larger = divmod(len(pupils), count)
    waiting = iter(pupils)
    return [tuple(islice(waiting, size + 1 if n < larger else size)) for n in range(count)]


def _teachers_groups(pupils: Sequence[Pupil]) -> list[list[int]]:
    """Return the places in each group that the list names. Numbered groups come in order."""
    by_label = defaultdict[str, list[int]](list)
    for place, pupil in enumerate(pupils):
        if pupil.group:
            by_label[folded(pupil.group) or pupil.group].append(place)
    labels = list(by_label)
    if all(label.isdecimal() and len(label) < 9 for label in labels):
        labels.sort(key=int)
    return [by_label[label] for label in labels]


def _notices(roster: Roster, players: int) -> list[Message]:
    sheets: dict[str, list[int | None]] = {
        "seating.mixed": [],
        "seating.alone": [],
        "seating.empty": [],
    }
    for group in roster.groups:
        present = len(roster.present(group))
        if len(levels_of(roster, group)) > 1:
            sheets["seating.mixed"].append(group.number)
        if present == 1 and players > 1:
            sheets["seating.alone"].append(group.number)
        if present == 0:
            sheets["seating.empty"].append(group.number)
    return [Message(key, sheets=numbers[:MOST_NAMED]) for key, numbers in sheets.items() if numbers]
