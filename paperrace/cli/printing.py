"""The commands that print for pupils: sheets, lessons, and a card for their words."""

from collections.abc import Callable
from typing import Any

import click

from paperrace.cli.parsing import UNTAKEN, command
from paperrace.cli.reporting import counted, facts, progress_bar, report, wrote
from paperrace.options import Options, PackOptions

PDF = f"A .pdf; - is standard output. {UNTAKEN}"
PDF_OR_PNG = f"A .pdf, or a .png preview; - is standard output. {UNTAKEN}"


@command("make", PDF_OR_PNG)
@click.option("--save-track", metavar="FILE", help="Also write the track file.")
def make(options: Options, values: dict[str, Any]) -> None:
    """Print one race sheet.

    \b
    Examples:
      paperrace make --players 4 --width 5
      paperrace make --rules vector --key --log --exercises -o lesson.pdf
      paperrace make --track first-oval --style photocopy
    """
    from paperrace import api

    printed = api.make(options, values["output"], save_track=values["save_track"])
    (sheet,) = printed.sheets
    line = f"{wrote(printed.files)}: {facts(vars(sheet))}."
    report(values, vars(printed), [line])


@command("pack", PDF)
@click.option("--seating", metavar="FILE", help="Also write who sits where, for the projector.")
def pack(options: Options, values: dict[str, Any]) -> None:
    """Print many sheets in one PDF, and their keys in another.

    \b
    Examples:
      paperrace pack --count 30
      paperrace pack --class-list 7b.xlsx --shuffle --exercises --duplex
      paperrace pack --class-list 7b.xlsx --group-column Table --absent Elif
      paperrace pack --count 9 --difficulty rising -o week.pdf
    """
    from paperrace.jobs.workers import head_start

    own = PackOptions.among(values)
    with head_start(own.count or 0, own.jobs, "paperrace.jobs.pack"):
        _for_class("pack", options, values, lambda printed: counted(len(printed.sheets), "sheet"))


@command("exercises", PDF)
def exercises(options: Options, values: dict[str, Any]) -> None:
    """Print exercises, a version for each pupil, and their key.

    \b
    Examples:
      paperrace exercises --count 30 --age 13
      paperrace exercises --class-list 7b.xlsx --topic vectors --topic lengths
    """
    _for_class("exercises", options, values, lambda own: counted(len(own.sheets), "version"))


@command("puzzles", PDF)
def puzzles(options: Options, values: dict[str, Any]) -> None:
    """Print pages of solo puzzles, and their solutions.

    \b
    Examples:
      paperrace puzzles
      paperrace puzzles --count 3 --age 9 --difficulty easy
    """
    _for_class("puzzles", options, values, lambda own: counted(len(own.puzzles), "puzzle"))


@command("unit", f"The pupils' .pdf. The teacher's is NAME-key.pdf. {UNTAKEN}")
def unit(options: Options, values: dict[str, Any]) -> None:
    """Print four lessons for a class, and the teacher's notes.

    With no class list and no count, the class has 30 pupils.

    \b
    Example:
      paperrace unit --class-list 7b.xlsx --age 12 --duplex
    """
    _for_class("unit", options, values, lambda _: "four lessons")


def _for_class(
    name: str, options: Options, values: dict[str, Any], what: Callable[[Any], str]
) -> None:
    own = PackOptions.among(values)
    from paperrace import api

    with progress_bar() as progress:
        printed = api.for_class(
            name, options, own, values["output"], progress, values.get("seating")
        )
    report(values, vars(printed), [f"{wrote(printed.files)}: {what(printed)}."])


@command("blank", PDF_OR_PNG)
def blank(options: Options, values: dict[str, Any]) -> None:
    """Print squared paper with the rules, to draw a track on.

    \b
    Example:
      paperrace blank --square 1/4in -o blank.pdf
    """
    from paperrace import disk
    from paperrace.jobs.blank import blank

    paths = disk.Paths(values, disk.PDF_OR_PNG)
    made = blank(options, paths.files, paths.suffix or ".pdf")
    data = paths.deliver(made.files, made.report, *made.notices)
    report(values, data, [f"{wrote(data['files'])}."])


@command("template", f"A .md file; - is standard output. {UNTAKEN}")
def template(options: Options, values: dict[str, Any]) -> None:
    """Write out the built-in card, to edit and use with --template.

    A card changes the printed words, and not the rules behind par.

    \b
    Example:
      paperrace template --lang de -o card.md
    """
    from paperrace import disk
    from paperrace.jobs.template import template

    files = disk.Paths(values, (".md", ".markdown", ".txt")).write(template(options, {}).files)
    report(values, {"files": files}, [f"{wrote(files)}."])
