"""What is asked for a whole class, with its list read and its absences marked."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from paperrace.errors import OptionError, about
from paperrace.file import File, Files
from paperrace.formats.class_list import ClassList, Pupil, parse_class_list
from paperrace.formats.text import folded
from paperrace.jobs import remake
from paperrace.messages import Message
from paperrace.options import COLUMNS, Options, PackOptions, options_of


class Order(NamedTuple):
    """A sample is only the first pages, as SVG. With no class list, there are no `pupils`."""

    options: Options
    own: PackOptions
    files: Files
    seed: str
    pupils: list[Pupil]
    notices: list[Message]
    sample: bool

    @property
    def suffix(self) -> str:
        return ".svg" if self.sample else ".pdf"

    def everyone(self, usual: int) -> list[Pupil]:
        """The class, or so many pupils with no names."""
        return self.pupils or [Pupil("")] * (self.own.count or usual)

    def present(self) -> list[tuple[int, Pupil]]:
        """Each with the number of their own version, which no absence changes."""
        found = [(n, own) for n, own in enumerate(self.everyone(1), 1) if not own.absent]
        return found[:1] if self.sample else found


def order_of(
    command: str,
    options: Options,
    own: PackOptions,
    files: Files,
    pupils: Sequence[Pupil] = (),
    *,
    sample: bool = False,
) -> Order:
    """`pupils` may stand for a class list."""
    notices = list[Message]()
    if (pupils or own.class_list is not None) and own.count is not None:
        raise OptionError.of("option.two_counts", option="count")
    if file := files.get("class_list"):
        found = class_list_for(command, own, file)
        pupils, notices = found.pupils, list(found.notes)
    for name in () if pupils else ("name_column", "shuffle", "absent", *COLUMNS):
        if getattr(own, name):
            raise OptionError.of("seating.no_list", option=name)
    away = {_place_of(name, pupils) for name in own.absent}
    pupils = [pupil._replace(absent=True) if n in away else pupil for n, pupil in enumerate(pupils)]
    if absent := sum(pupil.absent for pupil in pupils):
        notices.append(Message("seating.absent", n=absent, total=len(pupils)))
        if absent == len(pupils):
            raise OptionError.of("server.nobody", option="class_list")
    keyed = replace(options, key=options.key is not False)
    return Order(keyed, own, files, remake.settled_seed(options.seed), pupils, notices, sample)


def class_list_for(command: str, own: PackOptions, file: File) -> ClassList:
    columns = {name: getattr(own, name) for name in COLUMNS if name in options_of(command)}
    with about("class_list"):
        return parse_class_list(file, own.name_column, columns)


def _place_of(name: str, pupils: Sequence[Pupil]) -> int:
    """A part of a name is enough, where it fits only one pupil."""
    wanted, known = set(folded(name).split()), [set(folded(own.name).split()) for own in pupils]
    fitting = [n for n, words in enumerate(known) if words == wanted]
    fitting = fitting or [n for n, words in enumerate(known) if wanted and words >= wanted]
    if len(fitting) != 1:
        names = [pupils[n].name for n in fitting[:5]]
        key = "seating.several" if names else "seating.unknown"
        raise OptionError.of(key, option="absent", name=name, names=names)
    return fitting[0]
