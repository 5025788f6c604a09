"""A picture or an outline in, a proven track file out."""

from dataclasses import replace
from typing import Any

from paperrace.call import Output
from paperrace.errors import PaperraceError, about
from paperrace.formats.track_file import track_bytes
from paperrace.messages import Message
from paperrace.printing.document import named
from paperrace.products.imports.found import circuit_report
from paperrace.products.imports.preview import preview_png
from paperrace.products.imports.tracing import Drawing, Importer
from paperrace.terminal import track_facts


def import_track(importer: Importer, drawing: Drawing, preview: str) -> Output:
    """Return a drawing's track. One that cannot be raced is a failure, and still has a preview.

    The `preview` is "none", "bare" or "worded".
    """
    with about("file"):
        traced = importer.trace(drawing)
    stem = f"{drawing.stem} track"
    files = {}
    if preview != "none":
        heading = drawing.label if preview == "worded" else ""
        files["preview"] = named(stem, ".png", preview_png(importer.layout, traced, heading))
    places = [(round(place.real), round(place.imag), advice) for place, advice in traced.flaws]
    report: dict[str, Any] = {
        "flaws": [{"point": [x, y], "advice": advice} for x, y, advice in places]
    }
    marked = [Message("import.at", x=x, y=y, advice=advice) for x, y, advice in places]
    circuit = traced.circuit
    if circuit is None:
        failure = PaperraceError.of("import.no_track", file=drawing.label, flaw=marked[0])
        return Output(files, report, [*marked[1:], *traced.notices], failure=failure)
    track = replace(circuit.track, handwriting=() if importer.name else traced.handwriting)
    files = {"output": named(stem, ".json", track_bytes(track))} | files
    report |= {"rules": circuit.game.rules.name, **circuit_report(circuit, track)}
    facts = track_facts(
        track.name, circuit.grade, circuit.pars, circuit.clean_pars, circuit.minutes
    )
    return Output(files, report, [*marked, *traced.notices], facts)
