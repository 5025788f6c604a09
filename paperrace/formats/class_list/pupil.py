"""A pupil, as a class list tells of them."""

from typing import NamedTuple


class Needs(NamedTuple):
    """How a paper is printed for its reader. It changes nothing that is asked."""

    lang: str | None = None  # which stands beside that of the class
    large_print: bool = False


class Pupil(NamedTuple):
    name: str
    group: str = ""
    difficulty: str | None = None
    lang: str | None = None
    absent: bool = False
    number: int = 0  # among namesakes, or among pupils who have no names
    large_print: bool = False

    @property
    def needs(self) -> Needs:
        return Needs(self.lang, self.large_print)

    @property
    def shown(self) -> str:
        """The name as it is printed, which no other pupil has."""
        return f"{self.name} ({self.number})" if self.name and self.number else self.name

    @property
    def identity(self) -> str:
        """What the pupil's questions come from. A namesake who joins does not change it."""
        if not self.name:
            return str(self.number)
        return (self.shown if self.number > 1 else self.name).casefold()

    @property
    def is_present(self) -> bool:
        """Whether the pupil gets papers. With no name and no number, it is a free ring."""
        return not self.absent and bool(self.name or self.number)
