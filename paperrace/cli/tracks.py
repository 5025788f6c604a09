"""The commands for tracks that are not random: tracks and import."""

from typing import Any

import click

from paperrace.cli.parsing import UNTAKEN, command
from paperrace.cli.reporting import facts, report, table, wrote
from paperrace.options import ImportOptions, Options


@command("tracks", "Also draw a catalogue, in a .pdf or .png; - is standard output.")
def tracks(options: Options, values: dict[str, Any]) -> None:
    """List the built-in tracks. Times are for four players.

    \b
    Examples:
      paperrace tracks
      paperrace tracks -o catalogue.pdf
    """
    from paperrace import disk
    from paperrace.jobs.tracks import tracks

    paths = disk.Paths(values, disk.PDF_OR_PNG)
    made = tracks(options, paths.suffix)
    rows = [
        (t["name"], t["difficulty"], str(t["par"][0]), f"{t['minutes']} min")
        for t in made.report["tracks"]
    ]
    lines = table([("Name", "Grade", "Par", "Time"), *rows], left=(0, 1))
    if files := paths.write(made.files):
        lines.append(f"{wrote(files)}.")
    report(values, made.report | {"files": files}, lines)


@command("import", f"The track file, a .json; - is standard output. {UNTAKEN}")
@click.argument("file")
@click.option("--preview", metavar="FILE", help="Also draw the track over its source, in a .png.")
def import_(options: Options, values: dict[str, Any]) -> None:
    """Turn a drawing or a circuit's outline into a track file.

    FILE is a picture of one closed loop, a GeoJSON outline, or a CSV of x and y in metres.

    \b
    Examples:
      paperrace import photo.jpg -o ours.json --preview ours.png
      paperrace import monaco.geojson --width 4 -o monaco.json
      paperrace make --track monaco.json --key
    """
    own = ImportOptions.among(values)
    from paperrace import disk
    from paperrace.jobs.import_track import import_track

    paths = disk.Paths(values, (".json",))
    made = import_track(options, own, paths.files["file"], preview=bool(values["preview"]))
    files = paths.write(made.files)
    data = {"files": files, **made.report, "notices": made.notices}
    report(values, data, [f"{wrote(files)}: {facts(made.report)}."], made.notices)
