"""Printable sheets for the pencil games Racetrack and Vector race.

The names in `__all__` are the whole public API.
"""

from paperrace.version import VERSION

# Not that of `typing`, which takes longer to load than all else before Ctrl-C is handled.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from paperrace.api import (
        Imported,
        LeagueRound,
        Marks,
        Printed,
        Sheet,
        Solution,
        Verdict,
        exercises,
        feedback,
        import_track,
        league,
        make,
        marks,
        pack,
        puzzles,
        referee,
        reprint,
        solve,
        unit,
    )
    from paperrace.errors import OptionError, PaperraceError
    from paperrace.options import Options

__version__ = VERSION
__all__ = [
    "Imported",
    "LeagueRound",
    "Marks",
    "OptionError",
    "Options",
    "PaperraceError",
    "Printed",
    "Sheet",
    "Solution",
    "Verdict",
    "__version__",
    "exercises",
    "feedback",
    "import_track",
    "league",
    "make",
    "marks",
    "pack",
    "puzzles",
    "referee",
    "reprint",
    "solve",
    "unit",
]

if not TYPE_CHECKING:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'paperrace' has no attribute {name!r}")
        # Loaded on first use, so that --help need not wait for numpy and reportlab.
        from importlib import import_module

        homes = {"Options": "options", "OptionError": "errors", "PaperraceError": "errors"}
        return getattr(import_module(f"paperrace.{homes.get(name, 'api')}"), name)

    def __dir__():
        return __all__
