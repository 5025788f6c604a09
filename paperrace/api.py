"""The calls of the Python API, which the command line uses too."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace

from paperrace.disk import PDF, PDF_OR_PNG, Paths
from paperrace.jobs import make as making
from paperrace.jobs import pack as packing
from paperrace.jobs.results import Output, Printed, Sheet
from paperrace.options import FilePath, Options, PackOptions

__all__ = ["Printed", "Sheet", "make", "pack"]


def make(
    options: Options | None = None,
    output: FilePath | None = None,
    *,
    save_track: FilePath | None = None,
) -> Printed:
    """Write one proven sheet to a .pdf or .png file, as `paperrace make` does."""
    options = options or Options()
    values = vars(options) | {"output": output, "save_track": save_track}
    paths = Paths(values, PDF_OR_PNG, key=bool(options.key))
    return _printed(paths, making.make(options, paths.files, paths.suffix or ".pdf"))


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
) -> Printed:
    """Write a PDF of proven sheets and one of their keys, as `paperrace pack` does.

    `progress` is called with the number of sheets made so far, and the number in all.
    """
    own = PackOptions.among(locals() | {"name_column": name_columns})
    return write_pack(options or Options(), own, output, progress)


def write_pack(
    options: Options,
    own: PackOptions,
    output: FilePath | None,
    progress: Callable[[int, int], None] | None,
) -> Printed:
    notices = []
    if str(output) == "-" and options.key is None:
        options = replace(options, key=False)
        notices.append("The keys need a file of their own, so there are none with -o -.")
    paths = Paths(vars(options) | vars(own) | {"output": output}, PDF, key=options.key is not False)
    with closing(packing.pack(options, own, paths.files)) as steps:
        while not isinstance(step := next(steps), Output):
            if progress:
                progress(*step)
    return _printed(paths, step, *notices)


def _printed(paths: Paths, output: Output, *more: str) -> Printed:
    notices = [*more, *map(str, output.notices)]
    return Printed(
        paths.write(output.files), output.report["sheets"], notices, output.report["pages"]
    )
