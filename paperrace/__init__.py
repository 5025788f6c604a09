"""Printable sheets for the pencil games Racetrack and Vector race.

The names in `__all__` are the whole public API.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from paperrace.errors import OptionError, PaperraceError
from paperrace.options import Options
from paperrace.version import VERSION

if TYPE_CHECKING:
    from paperrace.printing.packs import pack
    from paperrace.printing.results import Printed, Sheet
    from paperrace.printing.single import make

__version__ = VERSION
__all__ = [
    "OptionError",
    "Options",
    "PaperraceError",
    "Printed",
    "Sheet",
    "__version__",
    "make",
    "pack",
]

# Loaded on first use, so that --help need not wait for numpy and reportlab.
_HOMES = {"make": "single", "pack": "packs", "Printed": "results", "Sheet": "results"}

if not TYPE_CHECKING:

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'paperrace' has no attribute {name!r}")
        return getattr(import_module(f"paperrace.printing.{_HOMES[name]}"), name)

    def __dir__():
        return __all__
