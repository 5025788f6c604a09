"""The commands that print for pupils: make, pack, blank, and template for their words."""

from typing import Any

import click

from paperrace.cli import shared
from paperrace.cli.progress import progress_bar
from paperrace.options import Options


@click.command()
@shared.options(*shared.SHEET)
@click.option(
    "--key/--no-key", default=False, help="Write the answer key to NAME-key.pdf. [default: no]"
)
@click.option("--save-track", metavar="FILE", help="Also write the track file.")
@shared.output("A .pdf, or a .png preview", shared.UNTAKEN)
@shared.json_option
def make(output: str | None, save_track: str | None, as_json: bool, **values: Any) -> None:
    """Print one race sheet.

    \b
    Examples:
      paperrace make --players 4 --width 5
      paperrace make --rules vector --key --log --exercises -o lesson.pdf
      paperrace make --track first-oval --style photocopy
    """
    options = Options(**values)
    shared.check_json(as_json, output, save_track)
    from paperrace.printing import single

    printed = single.make(options, output, save_track=save_track)
    (sheet,) = printed.sheets
    facts = shared.facts(sheet.track["name"], sheet.difficulty, sheet.par, sheet.minutes)
    shared.warn(printed.notices)
    line = f"{shared.wrote(printed.files)}: {facts}."
    shared.report(printed, [line], as_json, output, save_track)


@click.command()
@click.option("--count", type=int, metavar="N", help="How many sheets, up to 10,000.")
@click.option("--class-list", metavar="FILE", help="Seat these pupils: text, CSV, TSV or .xlsx.")
@click.option(
    "--name-column",
    "name_columns",
    multiple=True,
    metavar="COLUMN",
    help="The heading or number of the column with the names; twice for first and last names.",
)
@click.option("--shuffle", is_flag=True, help="Mix the class list, by the seed.")
@click.option("--same-track", is_flag=True, help="Give every group the same track.")
@click.option("--duplex", is_flag=True, help="Pad, so that no two groups share a piece of paper.")
@shared.options(*shared.SHEET)
@click.option(
    "--key/--no-key", default=None, help="Write the answer keys to NAME-key.pdf. [default: yes]"
)
@click.option(
    "--jobs", type=int, metavar="N", help="Worker processes. [default: one for each core]"
)
@shared.output("A .pdf", shared.UNTAKEN)
@shared.json_option
def pack(output: str | None, as_json: bool, **values: Any) -> None:
    """Print many sheets in one PDF, and their keys in another.

    \b
    Examples:
      paperrace pack --count 30
      paperrace pack --class-list 7b.xlsx --shuffle --exercises --duplex
      paperrace pack --count 9 --difficulty rising -o week.pdf
    """
    own = {name: values.pop(name) for name in list(values) if name not in (*shared.SHEET, "key")}
    options = Options(**values)
    shared.check_json(as_json, output)
    from paperrace.printing import packs

    with progress_bar() as progress:
        printed = packs.pack(options, output, progress=progress, **own)
    shared.warn(printed.notices)
    line = f"{shared.wrote(printed.files)}: {shared.counted(len(printed.sheets), 'sheet')}."
    shared.report(printed, [line], as_json, output)


@click.command()
@shared.options("players", "rules", *shared.PAGE)
@shared.output("A .pdf, or a .png preview", shared.UNTAKEN)
@shared.json_option
def blank(output: str | None, as_json: bool, **values: Any) -> None:
    """Print squared paper with the rules, to draw a track on.

    \b
    Example:
      paperrace blank --square 1/4in -o blank.pdf
    """
    options = Options(**values)
    shared.check_json(as_json, output)
    from paperrace.printing import single

    printed = single.blank(options, output)
    shared.warn(printed.notices)
    shared.report(printed, [f"{shared.wrote(printed.files)}."], as_json, output)


@click.command()
@shared.options("rules", "lang")
@shared.output("A .md file", shared.UNTAKEN)
@shared.json_option
def template(output: str | None, as_json: bool, **values: Any) -> None:
    """Write out the built-in card, to edit and use with --template.

    A card changes the printed words, and not the rules behind par.

    \b
    Example:
      paperrace template --lang de -o card.md
    """
    options = Options(**values)
    shared.check_json(as_json, output)
    from paperrace.printing import extras

    printed = extras.write_card(options, output)
    shared.report({"files": printed}, [f"{shared.wrote(printed)}."], as_json, output)
