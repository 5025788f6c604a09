"""A loop that was drawn on screen, as a proven track or as the flaws that prevent one."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve
from paperrace.circuits.road import BORDER, SPACING
from paperrace.errors import OptionError
from paperrace.formats.text import one_line
from paperrace.formats.track_file import track_bytes, track_to_json
from paperrace.game.rules import Rules
from paperrace.importers.design import Design
from paperrace.importers.sketch_road import SketchRoad
from paperrace.importers.walls.building import Built, build
from paperrace.jobs.circuit import flaws
from paperrace.jobs.paper_choice import paper_of
from paperrace.jobs.plan import read_plan
from paperrace.jobs.refusals import no_circuit
from paperrace.jobs.results import Output, named
from paperrace.messages import Message
from paperrace.options import GRADES, Options
from paperrace.pages.screen import MARGIN, screen_board
from paperrace.paper import Paper

MOST_POINTS, MOST_OIL = 1000, 12
LONGEST = 800  # squares
# What is said of walls on paper, as it is said of a loop on screen.
REWORDED = {
    "design.narrow": Message("sketch.close"),
    "design.moved": Message("sketch.moved"),
    "design.few": Message("sketch.few"),
}


class Sketch(NamedTuple):
    """Places run from 0 to 1 across and up the board. The race goes the way that the loop does."""

    loop: Curve
    start: Curve  # one place, or none to have it chosen
    oil: Curve

    @classmethod
    def read(cls, values: dict[str, Any]) -> "Sketch":
        limits = {"loop": MOST_POINTS, "start": 1, "patches": MOST_OIL}
        return cls(*(_places(values.get(key, ""), key, most) for key, most in limits.items()))


def _places(text: str, key: str, most: int) -> Curve:
    try:
        pairs = [(float(x), float(y)) for x, y in (p.split(",") for p in text.split(None, most))]
        if len(pairs) <= most and all(0 <= part <= 1 for pair in pairs for part in pair):
            return np.array([complex(*pair) for pair in pairs], np.complex128)
    except ValueError:
        pass
    raise OptionError.of("sketch.unread", option=key, most=most)


def sketch(options: Options, drawn: Sketch, name: str) -> Output:
    """With no loop, just the board to draw on."""
    plan, _ = read_plan(replace(options, track=None, sheet=None, style="colour"), {})
    paper, request = paper_of(options), plan.request(plan.players, GRADES[0])
    # The page keeps room for the rules of oil and gates, so that neither changes the board.
    size = replace(request, oil=1, crossing=True).on(paper).size
    if not (plain := replace(request, size=size, oil=0, crossing=False)).has_room():
        raise no_circuit(plain, paper)
    report: dict[str, Any] = {"size": size, "width": request.width, "margin": MARGIN}
    report |= {"edge": BORDER + request.width / 2, "most_oil": MOST_OIL, "flaws": []}
    if not len(drawn.loop):
        return Output({}, report)
    loop, start, oil = (curves.as_curve(curves.as_pairs(own) * size) for own in drawn)
    if curves.length(loop) > LONGEST:
        raise OptionError.of("sketch.long", option="loop", most=LONGEST)
    road = SketchRoad(curves.resample(loop, SPACING), size, request.width)
    design = road.design(complex(start[0]) if len(start) else None, tuple(oil.tolist()))
    circuit, found, _ = _with_room(road, design, plan.rules, plan.players, one_line(name))
    report["flaws"] = [
        {"place": [place.real, place.imag], "advice": REWORDED.get(advice.key, advice)}
        for place, advice in found
    ]
    if circuit is None:
        return Output({}, report)
    report |= {
        "difficulty": circuit.grade,
        "par": circuit.pars,
        "clean_par": circuit.clean_pars,
        "minutes": circuit.minutes,
        "track": track_to_json(circuit.track),
    }
    board = screen_board(replace(plan.setup, paper=Paper("a4", 5)), circuit)
    files = {
        "output": named(name, ".json", track_bytes(circuit.track)),
        "preview": named(name, ".svg", board),
    }
    return Output(files, report, [note for note in flaws(circuit) if note.key != "note.unfair"])


def _with_room(road: SketchRoad, design: Design, rules: Rules, players: int, name: str) -> Built:
    """The start is widened only as far as the cars need, which shows once the walls are snapped."""
    built = build(design, rules, players, name)
    for across in (players + 1.4, players + 2.2):
        if not built.circuit or len(built.circuit.pars) == players:
            break
        line = complex(curves.as_curve(built.circuit.track.starts).mean())
        start = line if design.start is None else design.start
        wider = build(road.design(start, design.oil, (line, across)), rules, players, name)
        built = wider if wider.circuit else built
    return built
