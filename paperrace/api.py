"""The calls of the Python API. Each is the typed face of a product."""

import json
from collections.abc import Callable, Sequence
from dataclasses import fields
from os import PathLike
from typing import Any, TypeVar

from paperrace import idle, local
from paperrace.call import unheard
from paperrace.options import FilePath, Options, chosen
from paperrace.product_list import PRODUCTS
from paperrace.results import Imported, LeagueRound, Marks, Printed, Sheet, Solution, Verdict

__all__ = [
    "Imported",
    "LeagueRound",
    "Marks",
    "Printed",
    "Sheet",
    "Solution",
    "Verdict",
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

Result = TypeVar("Result", bound=Printed | Marks | Imported | Solution | Verdict)


def make(
    options: Options | None = None,
    output: FilePath | None = None,
    *,
    save_track: FilePath | None = None,
) -> Printed:
    """Write one proven sheet to a .pdf or .png file, as `paperrace make` does."""
    return _run("make", locals(), Printed)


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
    large_print_column: str | None = None,
) -> Printed:
    """Write a PDF of proven sheets and one of their keys, as `paperrace pack` does.

    `progress` is called with the number of sheets made so far, and the number in all.
    """
    return _run("pack", locals(), Printed)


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
    difficulty_column: str | None = None,
    lang_column: str | None = None,
    kind: Sequence[str] = (),
    versions: int | None = None,
    large_print_column: str | None = None,
) -> Printed:
    """Write a version of the exercises for each pupil, as `paperrace exercises` does."""
    return _run("exercises", locals(), Printed)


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
    lang_column: str | None = None,
    large_print_column: str | None = None,
) -> Printed:
    """Write pages of solo puzzles and their solutions, as `paperrace puzzles` does."""
    return _run("puzzles", locals(), Printed)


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
    difficulty_column: str | None = None,
    large_print_column: str | None = None,
) -> Printed:
    """Write four lessons for the pupils, and the teacher's notes, as `paperrace unit` does."""
    return _run("unit", locals(), Printed)


def league(
    options: Options | None = None,
    output: FilePath | None = None,
    *,
    class_list: FilePath | None = None,
    rounds: int | None = None,
    file: FilePath | None = None,
    results: FilePath | None = None,
    round: int | None = None,
    absent: Sequence[str] = (),
    add: Sequence[str] = (),
    remove: Sequence[str] = (),
    leaders: int | None = None,
    name_columns: Sequence[str] = (),
    difficulty_column: str | None = None,
    lang_column: str | None = None,
    large_print_column: str | None = None,
    absent_column: str | None = None,
    duplex: bool | None = None,
    jobs: int | None = None,
    seating: FilePath | None = None,
) -> LeagueRound:
    """Write a league's first round, or from a teacher's `file` and its `results` the next."""
    return _run("league", locals(), LeagueRound)


def reprint(
    file: FilePath,
    output: FilePath | None = None,
    *,
    only: Sequence[str] = (),
    absent: Sequence[str] = (),
    add: Sequence[str] = (),
    paper: str | None = None,
    style: str | None = None,
    lang: str | None = None,
    large_print: bool | None = None,
    duplex: bool | None = None,
    notation: str | None = None,
    scenery: bool | None = None,
    font: FilePath | None = None,
    key: bool | None = None,
    jobs: int | None = None,
    seating: FilePath | None = None,
) -> Printed:
    """Write the set in a PDF again, as `paperrace reprint` does. None leaves a thing as it was."""
    return _run("reprint", locals(), Printed)


def marks(
    file: FilePath,
    output: FilePath | None = None,
    *,
    part: str | None = None,
    round: int | None = None,
) -> Marks:
    """Write a sheet to fill in with marks or results, as `paperrace marks` does."""
    return _run("marks", locals(), Marks)


def feedback(
    file: FilePath,
    marks: FilePath,
    output: FilePath | None = None,
    *,
    part: str | None = None,
    paper: str | None = None,
    style: str | None = None,
    lang: str | None = None,
    large_print: bool | None = None,
    duplex: bool | None = None,
    notation: str | None = None,
    font: FilePath | None = None,
    encoding: str | None = None,
) -> Marks:
    """Write a slip for each pupil and the class's results, as `paperrace feedback` does."""
    return _run("feedback", locals(), Marks)


def import_track(
    drawings: FilePath | Sequence[FilePath],
    options: Options | None = None,
    output: FilePath | None = None,
    *,
    name: str | None = None,
    reverse: bool = False,
    preview: FilePath | None = None,
) -> Imported:
    """Turn drawings or an outline into a track file or a pack, as `paperrace import` does."""
    if isinstance(drawings, str | PathLike):
        drawings = [drawings]
    return _run("import", locals(), Imported)


def solve(track: FilePath, options: Options | None = None) -> Solution:
    """Find par and a fastest lap from each start point, as `paperrace solve` does."""
    return _run("solve", locals(), Solution)


def referee(
    track: FilePath,
    moves: FilePath,
    options: Options | None = None,
    output: FilePath | None = None,
) -> Verdict:
    """Judge a race from the file of its moves, as `paperrace referee` does."""
    return _run("referee", locals(), Verdict)


def _run(name: str, arguments: dict[str, Any], kind: type[Result]) -> Result:
    """Run the product of this name with the arguments of its call, and return its report."""
    product = PRODUCTS[name]
    wishes = chosen(vars(_options_in(arguments)))
    foreign = [option for option in wishes if option not in product.options]
    values = {**arguments, "name_column": arguments.get("name_columns")}
    values |= {option: value for option, value in wishes.items() if option not in foreign}
    files, output = local.carry_out(product, values, arguments.get("progress") or unheard)
    if output.failure:
        raise output.failure
    notices = [*idle.not_taken(wishes, foreign, name), *output.notices]
    report = output.report | {"files": files, "notices": notices}
    wanted = [field.name for field in fields(kind) if field.name in report]
    return kind(**{key: _as_in_json(key, report[key]) for key in wanted})


def _as_in_json(key: str, value: Any) -> Any:
    """Return a part of a report without any type of ours. Only its sheets stay as they are."""
    return value if key == "sheets" else json.loads(json.dumps(value))


def _options_in(arguments: dict[str, Any]) -> Options:
    options = arguments.get("options")
    if not isinstance(options, Options | None):
        raise TypeError(
            f"The options must be paperrace.Options, not {type(options).__name__}. "
            "A file's name comes after them, or as output=."
        )
    return options or Options()
