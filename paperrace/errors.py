"""Failures that the user can mend. Each message names the cause and the way out."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Self

from paperrace.messages import Message, Way


class PaperraceError(Exception):
    """A file, a track or a request that paperrace cannot use."""

    option: str | None = None  # the one that the failure is about
    ways: Sequence[Way] = ()  # the nearest requests that can be met

    @classmethod
    def of(cls, key: str, /, **values: Any) -> Self:
        """Return the failure whose message stands under `key`."""
        error = cls(Message(key, **values))
        error.option = values.get("option")
        return error


class OptionError(PaperraceError):
    """A wrong call: an option is out of range, or two options clash."""


@contextmanager
def about(option: str) -> Iterator[None]:
    """Mark any failure inside as one about `option`, which a reader of files does not know."""
    try:
        yield
    except PaperraceError as error:
        error.option = error.option or option
        raise
