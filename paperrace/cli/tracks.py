"""The commands for tracks that are not random: tracks and import."""

from typing import Any

import click

from paperrace.cli.parsing import UNTAKEN, command
from paperrace.cli.reporting import counted, facts, progress_bar, report, table, tell, wrote
from paperrace.errors import PaperraceError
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
    from paperrace.jobs import idle
    from paperrace.jobs.tracks import tracks

    paths = disk.Paths(values, disk.PDF_OR_PNG, optional=True)
    made = tracks(options, paths.suffix)
    rows = [
        (t["name"], t["difficulty"], str(t["par"][0]), f"{t['minutes']} min")
        for t in made.report["tracks"]
    ]
    lines = table([("Name", "Grade", "Par", "Time"), *rows], left=(0, 1))
    unused = idle.without_pages(options, () if paths.suffix else ("paper", "lang", "style"))
    data = paths.deliver(made.files, made.report, *unused)
    report(values, data, [*lines, f"{wrote(data['files'])}."] if made.files else lines)


@command("import", f"A track file, .json, or a pack, .pdf; - is standard output. {UNTAKEN}")
@click.argument("drawings", metavar="FILE...", nargs=-1, required=True)
@click.option("--preview", metavar="FILE", help="Also draw the track over its source, in a .png.")
def import_(options: Options, values: dict[str, Any]) -> None:
    """Turn drawings or a circuit's outline into tracks.

    FILE is a photo of a drawing, best on the sheet of 'paperrace blank', or an outline as GeoJSON,
    GPX, KML, SVG or CSV. Several files, a folder or a scanner's PDF become one pack with keys.

    \b
    Examples:
      paperrace import photo.jpg -o ours.json --preview ours.png
      paperrace import photos -o class.pdf --preview class.png
      paperrace import monaco.geojson --width 4 -o monaco.json
      paperrace make --track monaco.json --key
    """
    own, output = ImportOptions.among(values), values["output"] or ""
    from paperrace import disk
    from paperrace.jobs.imports import imports, names_a_pack
    from paperrace.jobs.results import outcome

    key = names_a_pack(output) and options.key is not False
    paths = disk.Paths(values, (".json", ".pdf"), key=key)
    with progress_bar() as progress:
        steps = imports(options, own, paths.files, output, preview=bool(values["preview"]))
        made = outcome(steps, progress)
    data = paths.deliver(made.files, made.report, *made.notices)
    if error := made.report.get("error"):
        tell([*made.notices, *(f"{file} marks the places to mend." for file in data["files"])])
        raise PaperraceError(error)
    what = counted(len(data["sheets"]), "sheet") if "sheets" in data else facts(data)
    report(values, data, [f"{wrote(data['files'])}: {what}."])
