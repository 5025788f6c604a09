"""Who is in the class, and who sits with whom."""

from collections.abc import Sequence
from itertools import islice
from math import ceil

from paperrace.chance import Chance
from paperrace.errors import OptionError, about
from paperrace.file import Files
from paperrace.formats.class_list import parse_class_list
from paperrace.messages import Message
from paperrace.options import PackOptions


def class_of(
    own: PackOptions, files: Files, names: Sequence[str], seed: str
) -> tuple[list[str], list[Message]]:
    """The pupils' names, if there are any. `names` may stand for a class list."""
    listed, notices = bool(names or own.class_list is not None), []
    if listed and own.count is not None:
        raise OptionError.of("option.two_counts", option="count")
    if (own.name_column or own.shuffle) and not listed:
        raise OptionError.of("option.no_list", option="class_list")
    if file := files.get("class_list"):
        with about("class_list"):
            pupils = parse_class_list(file, own.name_column)
        names, notices = pupils.names, list(pupils.notes)
    return Chance(seed, "groups").shuffled(names) if own.shuffle else list(names), notices


def seated(names: Sequence[str], players: int) -> list[tuple[str, ...]]:
    """The fewest groups of at most `players`, as even as can be, in the order of the list."""
    count = ceil(len(names) / players)
    size, larger = divmod(len(names), count)
    waiting = iter(names)
    return [tuple(islice(waiting, size + (n < larger))) for n in range(count)]
