"""Notes on options that were given, and do nothing in this call."""

from collections.abc import Iterable

from paperrace.messages import Message, flag
from paperrace.options import GENERATING, Wishes, chosen


def on_given_track(wishes: Wishes) -> list[Message]:
    return [Message("note.idle", option=name) for name in GENERATING if wishes.get(name)]


def without_pages(wishes: Wishes, names: Iterable[str]) -> list[Message]:
    """`names` are the options that only a page would show."""
    flags = _flags(wishes, names)
    return [Message("note.no_pages", options=flags)] if flags else []


def not_taken(wishes: Wishes, names: Iterable[str], command: str) -> list[Message]:
    flags = _flags(wishes, names)
    return [Message("note.not_taken", command=command, options=flags)] if flags else []


def _flags(wishes: Wishes, names: Iterable[str]) -> list[str]:
    """Return those of the options that were chosen, as the command line spells them."""
    given = chosen(wishes)
    return [flag(f"no_{name}" if given[name] is False else name) for name in names if name in given]
