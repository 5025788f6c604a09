"""The built-in tracks, as a list and as a catalogue."""

from functools import lru_cache

from paperrace.circuits.proof import Circuit
from paperrace.formats.track_source import BUILT_IN, built_in
from paperrace.game.rules import Rules
from paperrace.jobs.circuit import given_circuit
from paperrace.jobs.pile import bound
from paperrace.jobs.plan import read_plan
from paperrace.jobs.results import Output, named
from paperrace.options import GRADES, Options
from paperrace.pages.overview import Thumbnail, overview_pages, picture
from paperrace.pages.parts.frame import Frame

CATALOGUE_ACROSS = 4


def tracks(options: Options, suffix: str | None = None) -> Output:
    """The easiest first. A .pdf or .png is a catalogue, and .svg a picture of each."""
    plan, _ = read_plan(options, {})
    circuits = _proven(plan.rules)
    listed = [
        {
            "name": name,
            "title": c.track.name,
            "difficulty": c.grade,
            "par": c.pars,
            "minutes": c.minutes,
        }
        for name, c in circuits
    ]
    if suffix is None:
        return Output({}, {"tracks": listed})
    thumbnails = [
        Thumbnail(c.track, c.track.name, c.grade, c.pars, c.minutes, f"--track {name}")
        for name, c in circuits
    ]
    title = plan.setup.words.text("overview.catalogue")
    pages = overview_pages(plan.setup, Frame(title, plan.card.title), thumbnails, CATALOGUE_ACROSS)
    made = bound(plan, title, pages, "racetrack catalogue", suffix)
    files = made.files
    if suffix == ".svg":
        files = {name: named(name, suffix, picture(plan.setup, c.track)) for name, c in circuits}
    return Output(files, {"tracks": listed, **made.report})


@lru_cache(maxsize=1)
def _proven(rules: Rules) -> list[tuple[str, Circuit]]:
    circuits = [(name, given_circuit(built_in(name), rules, None)) for name in BUILT_IN]
    return sorted(circuits, key=lambda pair: (GRADES.index(pair[1].grade), pair[1].pars))
