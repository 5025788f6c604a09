"""The commands for tracks that are not random: tracks and import."""

from typing import Any

import click

from paperrace.cli import shared
from paperrace.options import Options


@click.command()
@shared.options("rules", "paper", "style", "lang")
@shared.output("Also draw a catalogue, in a .pdf or .png")
@shared.json_option
def tracks(output: str | None, as_json: bool, **values: Any) -> None:
    """List the built-in tracks. Times are for four players.

    \b
    Examples:
      paperrace tracks
      paperrace tracks -o catalogue.pdf
    """
    options = Options(**values)
    shared.check_json(as_json, output)
    from paperrace.printing import extras

    circuits = extras.built_in_circuits(options)
    listed = [
        {
            "name": name,
            "title": c.track.name,
            "difficulty": c.grade,
            "par": c.pars,
            "minutes": c.minutes,
        }
        for name, c in circuits.items()
    ]
    rows = [(name, c.grade, str(c.pars[0]), f"{c.minutes} min") for name, c in circuits.items()]
    lines = shared.table([("Name", "Grade", "Par", "Time"), *rows], left=(0, 1))
    if output is not None:
        extras.catalogue(options, circuits, output)
        lines.append(f"{shared.wrote([output])}.")
    shared.report({"tracks": listed, "files": [output] if output else []}, lines, as_json, output)


@click.command("import")
@click.argument("file")
@shared.options("players", "width", "rules", "paper", "square")
@click.option("--reverse", is_flag=True, help="Race the other way round.")
@click.option("--name", metavar="TEXT", help="The track's name. [default: from the file]")
@click.option("--preview", metavar="FILE", help="Also draw the track over its source, in a .png.")
@shared.output("The track file, a .json", shared.UNTAKEN)
@shared.json_option
def import_(
    file: str,
    output: str | None,
    preview: str | None,
    reverse: bool,
    name: str | None,
    as_json: bool,
    **values: Any,
) -> None:
    """Turn a drawing or a circuit's outline into a track file.

    FILE is a picture of one closed loop, a GeoJSON outline, or a CSV of x and y in metres.

    \b
    Examples:
      paperrace import photo.jpg -o ours.json --preview ours.png
      paperrace import monaco.geojson --width 4 -o monaco.json
      paperrace make --track monaco.json --key
    """
    options = Options(**values)
    shared.check_json(as_json, output, preview)
    from paperrace.printing.importing import import_track

    found = import_track(file, options, output, preview=preview, reverse=reverse, name=name)
    shared.warn(found["notices"])
    facts = shared.facts(
        found["track"]["name"], found["difficulty"], found["par"], found["minutes"]
    )
    shared.report(found, [f"{shared.wrote(found['files'])}: {facts}."], as_json, output, preview)
