"""A request as plain values, which is all that a handler knows of it."""

import traceback
from typing import Any, NamedTuple

from paperrace.call import Call
from paperrace.errors import OptionError
from paperrace.file import File, Files
from paperrace.option_kinds import Choice
from paperrace.options import OPTIONS, checked
from paperrace.product_list import PRODUCTS

_FORMATS = Choice(("pdf", "png", "svg"))


class Sent(NamedTuple):
    """What the page sent. `lang` is that of the screen, which need not be that of the paper."""

    values: dict[str, Any]
    files: Files
    lang: str

    def call(self, name: str) -> Call:
        """Return the call of a product, with those of the options that it takes."""
        if name not in PRODUCTS:
            raise OptionError.of("server.address")
        product = PRODUCTS[name]
        suffix = f".{_FORMATS.read('format', self.values.get('format', 'pdf'))}"
        fields = {field: text for field, text in self.values.items() if field not in OPTIONS}
        wishes = checked(self.values, product.options)
        return Call(product, wishes, self.files, suffix, fields=fields)

    @property
    def track(self) -> str:
        """Requests that agree in this are most likely about one track."""
        names = [name for name, option in OPTIONS.items() if option.part == "track"]
        return str([self.values.get(name) for name in names])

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
