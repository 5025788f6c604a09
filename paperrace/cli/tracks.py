"""The commands for tracks that are not random: tracks and import."""

from pathlib import PurePath
from typing import Any

import click

from paperrace.cli.parsing import UNTAKEN, command
from paperrace.cli.reporting import counted, facts, progress_bar, report, table, tell, wrote
from paperrace.errors import OptionError, PaperraceError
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

    paths = disk.Paths(values, disk.PDF_OR_PNG, optional=True)
    made = tracks(options, paths.suffix)
    rows = [
        (t["name"], t["difficulty"], str(t["par"][0]), f"{t['minutes']} min")
        for t in made.report["tracks"]
    ]
    lines = table([("Name", "Grade", "Par", "Time"), *rows], left=(0, 1))
    if files := paths.write(made.files):
        lines.append(f"{wrote(files)}.")
    report(values, made.report | {"files": files}, lines)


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
    own, output = ImportOptions.among(values), PurePath(values["output"] or "")
    from paperrace import disk
    from paperrace.jobs.import_pack import import_pack
    from paperrace.jobs.import_track import Preview, entries_of, import_track
    from paperrace.jobs.plan import read_plan
    from paperrace.jobs.results import outcome

    packed = output.suffix.lower() == ".pdf"
    paths = disk.Paths(values, (".json", ".pdf"), key=packed and options.key is not False)
    entries = entries_of(paths.files)
    preview: Preview = "worded" if values["preview"] else "none"
    if entries[1:] and paths.suffix == ".json":
        raise OptionError(f"{len(entries)} drawings make a pack. Give -o the name of a .pdf file.")
    if packed := packed or len(entries) > 1:
        steps = import_pack(options, own, paths.files, entries, label=output.name, preview=preview)
        with progress_bar() as progress:
            made = outcome(steps, progress)
    else:
        made = import_track(read_plan(options, paths.files)[0], own, entries[0], preview)
    data = paths.deliver(made.files, made.report, *made.notices)
    if error := made.report.get("error"):
        tell([*made.notices, *(f"{file} marks the places to mend." for file in data["files"])])
        raise PaperraceError(error)
    what = counted(len(made.report["sheets"]), "sheet") if packed else facts(made.report)
    report(values, data, [f"{wrote(data['files'])}: {what}."], data["notices"])
