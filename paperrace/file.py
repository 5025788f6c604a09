"""Named bytes: all that a product knows of a file."""

from dataclasses import dataclass, field
from pathlib import PurePath


@dataclass(frozen=True)
class File:
    """`name` is for messages. `encoding` is that of text which is not Unicode."""

    name: str
    data: bytes = field(repr=False)
    encoding: str | None = None

    @property
    def label(self) -> str:
        """The name without its folders."""
        return PurePath(self.name).name


Files = dict[str, File]  # by the option that names each
