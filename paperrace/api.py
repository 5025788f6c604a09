"""The calls of the Python API, which the command line uses too."""

from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from typing import Any

from paperrace.disk import PDF, PDF_OR_PNG, Paths
from paperrace.errors import OptionError
from paperrace.jobs import idle
from paperrace.jobs import make as making
from paperrace.jobs.classes import class_job
from paperrace.jobs.order import order_of
from paperrace.jobs.results import Output, Printed, Sheet, outcome
from paperrace.messages import Message
from paperrace.options import FilePath, Options, PackOptions, options_of

__all__ = ["Printed", "Sheet", "exercises", "make", "pack", "puzzles", "unit"]


def make(
    options: Options | None = None,
    output: FilePath | None = None,
    *,
    save_track: FilePath | None = None,
) -> Printed:
    """Write one proven sheet to a .pdf or .png file, as `paperrace make` does."""
    options = _checked(options)
    values = vars(options) | {"output": output, "save_track": save_track}
    paths = Paths(values, PDF_OR_PNG, key=bool(options.key))
    made = making.make(options, paths.files, paths.suffix or ".pdf")
    unseeded = options.track is not None and options.seed is not None and not options.exercises
    return _printed(paths, made, *[Message("note.idle", option="seed")] * unseeded)


def pack(
    options: Options | None = None,
    output: FilePath | None = None,
    *,
    count: int | None = None,
    class_list: FilePath | None = None,
    name_columns: Sequence[str] = (),
    shuffle: bool = False,
    same_track: bool = False,
    duplex: bool = False,
    jobs: int | None = None,
    progress: Callable[[int, int], None] | None = None,
    group_column: str | None = None,
    difficulty_column: str | None = None,
    lang_column: str | None = None,
    absent_column: str | None = None,
    absent: Sequence[str] = (),
    seating: FilePath | None = None,
) -> Printed:
    """Write a PDF of proven sheets and one of their keys, as `paperrace pack` does.

    `progress` is called with the number of sheets made so far, and the number in all.
    """
    return for_class("pack", options, _own(locals()), output, progress, seating)


def exercises(
    options: Options | None = None,
    output: FilePath | None = None,
    *,
    count: int | None = None,
    class_list: FilePath | None = None,
    name_columns: Sequence[str] = (),
    absent_column: str | None = None,
    absent: Sequence[str] = (),
    duplex: bool = False,
) -> Printed:
    """Write a version of the exercises for each pupil, as `paperrace exercises` does."""
    return for_class("exercises", options, _own(locals()), output)


def puzzles(
    options: Options | None = None,
    output: FilePath | None = None,
    *,
    count: int | None = None,
    class_list: FilePath | None = None,
    name_columns: Sequence[str] = (),
    difficulty_column: str | None = None,
    absent_column: str | None = None,
    absent: Sequence[str] = (),
    duplex: bool = False,
    jobs: int | None = None,
) -> Printed:
    """Write pages of solo puzzles and their solutions, as `paperrace puzzles` does."""
    return for_class("puzzles", options, _own(locals()), output)


def unit(
    options: Options | None = None,
    output: FilePath | None = None,
    *,
    count: int | None = None,
    class_list: FilePath | None = None,
    name_columns: Sequence[str] = (),
    group_column: str | None = None,
    lang_column: str | None = None,
    absent_column: str | None = None,
    absent: Sequence[str] = (),
    shuffle: bool = False,
    duplex: bool = False,
) -> Printed:
    """Write four lessons for the pupils, and the teacher's notes, as `paperrace unit` does."""
    return for_class("unit", options, _own(locals()), output)


def _checked(options: object) -> Options:
    if not isinstance(options, Options | None):
        raise TypeError(
            f"The first argument must be paperrace.Options, not {type(options).__name__}. "
            "A file's name comes second, or as output=."
        )
    return options or Options()


def _own(arguments: dict[str, Any]) -> PackOptions:
    return PackOptions.among(arguments | {"name_column": arguments["name_columns"]})


def for_class(
    command: str,
    options: Options | None,
    own: PackOptions,
    output: FilePath | None,
    progress: Callable[[int, int], None] | None = None,
    seating: FilePath | None = None,
) -> Printed:
    options, taken = _checked(options), options_of(command)
    notices = [
        *map(str, idle.not_taken(options, [n for n in vars(options) if n not in taken], command))
    ]
    options = Options.among({name: getattr(options, name, None) for name in taken})
    optional = "key" in taken  # A unit is nothing without its notes.
    if optional and str(output) == "-" and options.key is None:
        options = replace(options, key=False)
        notices.append("The keys need a file of their own, so there are none with -o -.")
    if seating is not None and own.class_list is None:
        raise OptionError.of("seating.no_list", option="seating")
    values = vars(options) | vars(own) | {"output": output, "seating": seating}
    paths = Paths(values, PDF, key=not optional or options.key is not False)
    steps = class_job(command)(order_of(command, options, own, paths.files))
    return _printed(paths, outcome(steps, progress), *notices)


def _printed(paths: Paths, output: Output, *more: str) -> Printed:
    report = paths.deliver(output.files, output.report, *map(str, (*more, *output.notices)))
    report["budget"] = [*map(str, report["budget"])]
    return Printed(**{own.name: report[own.name] for own in fields(Printed) if own.name in report})
