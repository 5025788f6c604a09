"""The built-in tracks, as a list and as a catalogue."""

from functools import lru_cache

from paperrace import idle
from paperrace.call import Call, Output
from paperrace.circuits.proof import Circuit
from paperrace.formats.track_source import BUILT_IN, built_in
from paperrace.game.rules import Rules
from paperrace.options import GRADES
from paperrace.pages.overview import Thumbnail, overview_pages, picture
from paperrace.pages.parts.frame import Frame
from paperrace.printing.document import Medium, named, one_document
from paperrace.printing.layout import Layout
from paperrace.sets.proving import given_circuit
from paperrace.sets.settling import settle
from paperrace.terminal import aligned

CATALOGUE_ACROSS = 4


def run(call: Call) -> Output:
    """List them, the easiest first. A .pdf or .png is a catalogue, and .svg a picture of each."""
    spec, look, _ = settle(call)
    circuits = _proven(spec.track.rules)
    listed = [
        {
            "name": name,
            "title": circuit.track.name,
            "difficulty": circuit.grade,
            "par": circuit.pars,
            "minutes": circuit.minutes,
        }
        for name, circuit in circuits.items()
    ]
    rows = [
        (name, circuit.grade, str(circuit.pars[0]), f"{circuit.minutes} min")
        for name, circuit in circuits.items()
    ]
    lines = aligned([("Name", "Grade", "Par", "Time"), *rows], left=(0, 1))
    if call.suffix is None:
        notices = idle.without_pages(call.wishes, ("paper", "lang", "style"))
        return Output({}, {"tracks": listed}, notices, lines=lines)
    layout = Layout(spec, look)
    catalogue = _catalogue(layout, circuits, call.suffix)
    files = catalogue.files
    if call.suffix == ".svg":
        files = {
            name: named(name, ".svg", picture(layout.setup, circuit.track))
            for name, circuit in circuits.items()
        }
    return Output(files, {"tracks": listed, **catalogue.report}, lines=lines)


def _catalogue(layout: Layout, circuits: dict[str, Circuit], suffix: str) -> Output:
    thumbnails = []
    for name, circuit in circuits.items():
        track = circuit.track
        thumbnails.append(
            Thumbnail(
                track, track.name, circuit.grade, circuit.pars, circuit.minutes, f"--track {name}"
            )
        )
    title = layout.words.text("overview.catalogue")
    frame = Frame(title, layout.card.title)
    pages = overview_pages(layout.setup, frame, thumbnails, CATALOGUE_ACROSS)
    return one_document(layout.setup, Medium(suffix, title), pages, "racetrack catalogue")


@lru_cache(maxsize=1)
def _proven(rules: Rules) -> dict[str, Circuit]:
    """Return the tracks by their names, in the order of their grades and pars."""
    circuits = {}
    for name in BUILT_IN:
        source = built_in(name)
        circuits[name] = given_circuit(source, rules, len(source.track.starts))

    def ease(name: str) -> tuple[int, list[int]]:
        return GRADES.index(circuits[name].grade), circuits[name].pars

    return {name: circuits[name] for name in sorted(circuits, key=ease)}
