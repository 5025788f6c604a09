"""A picture or an outline in, a proven track file out."""

from dataclasses import replace
from typing import Any, Literal

from paperrace.errors import PaperraceError, about
from paperrace.file import Files
from paperrace.formats.pictures import is_picture, page_count
from paperrace.formats.track_file import track_bytes, track_to_json
from paperrace.formats.track_source import is_track
from paperrace.jobs.plan import Plan
from paperrace.jobs.preview import preview_png
from paperrace.jobs.results import Output, named
from paperrace.jobs.tracing import ImportEntry, traced
from paperrace.messages import Message
from paperrace.options import MOST_DRAWINGS, ImportOptions

Preview = Literal["none", "bare", "worded"]


def entries_of(files: Files) -> list[ImportEntry]:
    """Every page of `file`, `file 2` and so on. One that is damaged says so when it is read."""
    entries = list[ImportEntry]()
    for file in (file for role, file in files.items() if role.partition(" ")[0] == "file"):
        try:
            count = page_count(file) if is_picture(file) and not is_track(file) else 1
        except PaperraceError:
            count = 1
        entries += (
            [ImportEntry(file, n + 1) for n in range(count)] if count > 1 else [ImportEntry(file)]
        )
        if len(entries) > MOST_DRAWINGS:
            raise PaperraceError.of("import.many", option="file", most=MOST_DRAWINGS)
    return entries


def import_track(plan: Plan, own: ImportOptions, entry: ImportEntry, preview: Preview) -> Output:
    """A drawing that cannot be raced has an `error` in place of a track, and still a preview."""
    with about("file"):
        found = traced(plan, own, entry)
    files, stem, circuit = {}, f"{entry.stem} track", found.circuit
    if preview != "none":
        shown = preview_png(plan, found, entry.label if preview == "worded" else "")
        files["preview"] = named(stem, ".png", shown)
    places = [(round(place.real), round(place.imag), advice) for place, advice in found.flaws]
    report: dict[str, Any] = {
        "flaws": [{"point": [x, y], "advice": advice} for x, y, advice in places]
    }
    marked = [Message("import.at", x=x, y=y, advice=advice) for x, y, advice in places]
    if circuit is None:
        error = Message("import.no_track", file=entry.label, flaw=marked[0])
        return Output(files, report | {"error": error}, [*marked[1:], *found.notices])
    track = replace(circuit.track, handwriting=() if own.name else found.handwriting)
    files = {"output": named(stem, ".json", track_bytes(track))} | files
    report |= {
        "rules": plan.rules.name,
        "difficulty": circuit.grade,
        "par": circuit.pars,
        "clean_par": circuit.clean_pars,
        "minutes": circuit.minutes,
        "track": track_to_json(track),
    }
    return Output(files, report, [*marked, *found.notices])
