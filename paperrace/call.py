"""What every product is given, and what it gives back. Neither knows a path or a process."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Protocol, TypeVar

from paperrace.chance import fresh_seed
from paperrace.errors import OptionError, PaperraceError
from paperrace.file import File, Files
from paperrace.options import Wishes
from paperrace.product_list import Product

T = TypeVar("T")
R = TypeVar("R")

Progress = Callable[[int, int], None]  # It hears how many are done, and of how many.


class Map(Protocol):
    """Like the built-in `map`, but it may share the work among processes."""

    def __call__(self, function: Callable[[T], R], inputs: Sequence[T], /) -> Iterator[R]: ...


def one_by_one(function: Callable[[T], R], inputs: Sequence[T]) -> Iterator[R]:
    return map(function, inputs)


def unheard(done: int, total: int) -> None:
    """Take no notice of progress."""


@dataclass(frozen=True)
class Call:
    product: Product
    wishes: Wishes
    files: Files = field(default_factory=dict)
    suffix: str | None = None  # of the pages that are wanted; None if no output was named
    outputs: Mapping[str, str] = field(default_factory=dict)  # their names as given, by role
    fields: Mapping[str, str] = field(default_factory=dict)  # what a screen sends besides options
    sample: bool = False  # Only the first pupil's papers are wanted, as a preview.
    map: Map = one_by_one
    progress: Progress = unheard
    drawn_seed: str = field(default_factory=fresh_seed)  # It serves if none is wished for.

    @property
    def seed(self) -> str:
        return str(self.wishes.get("seed", self.drawn_seed))

    def file(self, name: str) -> File:
        """Return a file that the product cannot do without."""
        if name not in self.files:
            raise OptionError.of("server.no_file", option=name)
        return self.files[name]


@dataclass(frozen=True)
class Output:
    """A product's files by role, the values of its JSON, and notes for the user.

    The roles are `output`, `key` and those of the product's `besides`. A name is a suggestion.
    """

    files: Files
    report: dict[str, Any] = field(default_factory=dict)
    notices: Sequence[str] = ()
    summary: str = ""  # what the files hold, for a terminal
    lines: Sequence[str] = ()  # the report, for a terminal
    failure: PaperraceError | None = None  # It is raised once the rest has been delivered.

    def after(self, notices: Sequence[str]) -> "Output":
        """Return this output with earlier notes before its own. Each is told once."""
        return replace(self, notices=list(dict.fromkeys((*notices, *self.notices))))
