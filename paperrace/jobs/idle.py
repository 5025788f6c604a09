"""Notes on options that were given, and do nothing in this call."""

from collections.abc import Iterable

from paperrace.messages import Message, flag
from paperrace.options import GENERATING, Options


def on_given_track(options: Options) -> list[Message]:
    return [Message("note.idle", option=name) for name in GENERATING if getattr(options, name)]


def without_pages(options: Options, names: Iterable[str]) -> list[Message]:
    """`names` are the options that only a page would show."""
    flags = _flags(options, names)
    return [Message("note.no_pages", options=flags)] * bool(flags)


def not_taken(options: Options, names: Iterable[str], command: str) -> list[Message]:
    flags = _flags(options, names)
    return [Message("note.not_taken", command=command, options=flags)] * bool(flags)


def _flags(options: Options, names: Iterable[str]) -> list[str]:
    usual = Options()
    return [
        flag(f"no_{name}" if value is False else name)
        for name in names
        if (value := getattr(options, name)) != getattr(usual, name)
    ]
