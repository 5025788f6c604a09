"""The built-in tracks, as a list and as a catalogue."""

from paperrace.formats.track_source import BUILT_IN, built_in
from paperrace.jobs.binder import bound
from paperrace.jobs.circuit import given_circuit
from paperrace.jobs.plan import read_plan
from paperrace.jobs.results import Output
from paperrace.options import GRADES, Options
from paperrace.pages.overview import Thumbnail, overview_pages
from paperrace.pages.parts.frame import Frame

CATALOGUE_ACROSS = 4


def tracks(options: Options, suffix: str | None = None) -> Output:
    """The easiest first. With no suffix there is no catalogue."""
    plan, _ = read_plan(options, {})
    circuits = sorted(
        ((name, given_circuit(built_in(name), plan.rules, None)) for name in BUILT_IN),
        key=lambda pair: (GRADES.index(pair[1].grade), pair[1].pars),
    )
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
    return Output(bound(plan, title, pages, "racetrack catalogue", suffix), {"tracks": listed})
