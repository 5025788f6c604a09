"""A request as it goes to a worker."""

import traceback
from typing import Any, NamedTuple

from paperrace.errors import OptionError
from paperrace.file import File, Files
from paperrace.option_kinds import Choice
from paperrace.options import OPTIONS, Options


class Call(NamedTuple):
    """`lang` is that of the screen, which need not be that of the paper."""

    values: dict[str, Any]
    files: Files
    lang: str

    @property
    def options(self) -> Options:
        return Options.among(self.values)

    @property
    def suffix(self) -> str:
        return f".{Choice(('pdf', 'png', 'svg')).read('format', self.values.get('format', 'pdf'))}"

    @property
    def track(self) -> str:
        """Calls that agree in this are most likely about one track."""
        return str([self.values.get(name) for name, own in OPTIONS.items() if own.part == "track"])

    def file(self, name: str) -> File:
        if name not in self.files:
            raise OptionError.of("server.no_file", option=name)
        return self.files[name]


class Fault(Exception):
    """A bug. It says where it happened, but nothing that might hold a pupil's name."""

    @classmethod
    def without_values(cls, error: Exception) -> "Fault":
        if isinstance(error, Fault):
            return error
        return cls("".join(traceback.format_tb(error.__traceback__)) + type(error).__name__)
