"""Who sits with whom. Absent pupils keep their seats, so that an absence changes no track."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from math import ceil
from typing import NamedTuple, TypeVar

from paperrace.chance import Chance
from paperrace.formats.class_list import Pupil
from paperrace.formats.text import folded
from paperrace.jobs.order import Order
from paperrace.jobs.sheet import Group
from paperrace.messages import Message
from paperrace.options import GRADES, MOST_PLAYERS

T = TypeVar("T")


class Table(NamedTuple):
    """The pupils of one sheet, with their places in the class list."""

    label: str
    places: tuple[int, ...]
    pupils: tuple[Pupil, ...]

    @property
    def present(self) -> list[Pupil]:
        return [pupil for pupil in self.pupils if not pupil.absent]

    @property
    def levels(self) -> list[str]:
        return [grade for grade in GRADES if any(own.difficulty == grade for own in self.pupils)]

    @property
    def is_empty(self) -> bool:
        return bool(self.pupils) and not self.present

    def on(self, group: Group) -> Group:
        """The group's sheet, with this table's names and languages."""
        return group._replace(
            names=tuple(pupil.name for pupil in self.present if pupil.name),
            label=self.label,
            langs=tuple(dict.fromkeys(pupil.lang for pupil in self.present if pupil.lang)),
        )

    def as_json(self) -> dict[str, object]:
        level = next(iter(self.levels), None)
        return {"label": self.label, "places": self.places, "difficulty": level}


def tables_of(
    order: Order, pupils: Sequence[Pupil], usual: int, most: int = MOST_PLAYERS
) -> tuple[list[Table], list[Message]]:
    """The teacher's own groups, of up to `most`. Then the others by level, of up to `usual`."""
    places = list(range(len(pupils)))
    places = Chance(order.seed, "groups").shuffled(places) if order.own.shuffle else places
    own, others = defaultdict[str, list[int]](list), defaultdict[str | None, list[int]](list)
    for place, pupil in enumerate(pupils):
        if pupil.group:
            own[folded(pupil.group) or pupil.group].append(place)
    for place in places:
        if not pupils[place].group:
            others[pupils[place].difficulty].append(place)
    labels = sorted(own, key=int) if all(map(_is_number, own)) else list(own)
    most, notices, seats = order.options.players or most, list[Message](), []
    for members in map(own.__getitem__, labels):
        label, parts = pupils[members[0]].group, seated(members, most)
        seats += [(label, part) for part in parts]
        if parts[1:]:
            notices.append(Message("seating.split", group=label, n=len(parts), most=most))
    seats += [("", part) for level in (*GRADES, None) for part in seated(others[level], usual)]
    tables = [Table(label, part, tuple(pupils[n] for n in part)) for label, part in seats]
    if own and (left := sum(map(len, others.values()))):
        notices.append(Message("seating.ungrouped", n=left))
    numbered = list(enumerate(tables, 1))
    for key, sheets in {
        "seating.mixed": [n for n, table in numbered if table.levels[1:]],
        "seating.alone": [n for n, table in numbered if len(table.present) == 1 and usual > 1],
        "seating.empty": [n for n, table in numbered if table.is_empty],
    }.items():
        notices += [Message(key, sheets=sheets[:20])] * bool(sheets)
    return tables, notices


def _is_number(label: str) -> bool:
    return label.isdecimal() and len(label) < 9


def seated(pupils: Sequence[T], players: int) -> list[tuple[T, ...]]:
    """The fewest groups of at most `players`, as even as can be, in the order of the list."""
    count = ceil(len(pupils) / players)
    size, larger = divmod(len(pupils), count or 1)
    waiting = iter(pupils)
    return [tuple(islice(waiting, size + (n < larger))) for n in range(count)]
