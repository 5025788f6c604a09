"""A loop that was drawn on screen, as a proven track or as the flaws that prevent one.

Its `loop`, its `start` and its `patches` of oil are places from 0 to 1, across and up the board.
The race goes the way that the loop does. With no start, one is chosen.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from paperrace.call import Call, Output
from paperrace.circuits import curves
from paperrace.circuits.curves import Curve
from paperrace.circuits.request import Request
from paperrace.circuits.road import BORDER, SPACING
from paperrace.errors import OptionError
from paperrace.formats.text import one_line
from paperrace.formats.track_file import track_bytes
from paperrace.importers.design import Design
from paperrace.importers.sketch_road import SketchRoad
from paperrace.importers.walls.building import Built, build
from paperrace.messages import Message
from paperrace.pages.screen import MARGIN, screen_board
from paperrace.printing.document import named
from paperrace.printing.layout import Layout
from paperrace.products.imports.found import circuit_report, unmarked_flaws
from paperrace.sets.paper_choice import asked_paper
from paperrace.sets.refusals import no_room
from paperrace.sets.settling import settle
from paperrace.sets.spec import EASY

MOST_POINTS = 1000
MOST_OIL = 12
LONGEST = 800  # squares
START_MARGINS = (1.4, 2.2)  # squares by which a widened start is wider than its cars
# What is said of walls on paper, as it is said of a loop on screen.
REWORDED = {
    "design.narrow": Message("sketch.close"),
    "design.moved": Message("sketch.moved"),
    "design.few": Message("sketch.few"),
}


def run(call: Call) -> Output:
    """Prove the sketch. With no loop, return just the board to draw on."""
    loop = _places(call, "loop", MOST_POINTS)
    start = _places(call, "start", 1)
    oil = _places(call, "patches", MOST_OIL)
    spec, look, _ = settle(call)
    paper = asked_paper(call.wishes)
    request = spec.track.request(spec.players, EASY)
    # The page keeps room for the rules of oil and gates, so that neither changes the board.
    size = replace(request, oil=1, crossing=True).on(paper).size
    request = replace(request, size=size, oil=0, crossing=False)
    if not request.has_room():
        raise no_room(request, paper)
    report: dict[str, Any] = {
        "size": size,
        "width": request.width,
        "margin": MARGIN,
        "edge": BORDER + request.width / 2,
        "most_oil": MOST_OIL,
        "flaws": [],
    }
    if len(loop) == 0:
        return Output({}, report)
    name = call.wishes.get("name", "")
    built = _build(
        request, one_line(name), *(_in_squares(part, size) for part in (loop, start, oil))
    )
    circuit, flaws, _ = built
    report["flaws"] = [
        {"place": [place.real, place.imag], "advice": REWORDED.get(advice.key, advice)}
        for place, advice in flaws
    ]
    if circuit is None:
        return Output({}, report)
    files = {
        "output": named(name, ".json", track_bytes(circuit.track)),
        "preview": named(name, ".svg", screen_board(Layout(spec, look).screen_setup, circuit)),
    }
    return Output(files, report | circuit_report(circuit, circuit.track), unmarked_flaws(circuit))


def _places(call: Call, field: str, most: int) -> Curve:
    """Return the places in a field, which has pairs such as 0.2,0.75 with spaces between them."""
    unread = OptionError.of("sketch.unread", option=field, most=most)
    words = call.fields.get(field, "").split(maxsplit=most)
    try:
        pairs = [(float(x), float(y)) for x, y in (word.split(",") for word in words)]
    except ValueError:
        raise unread from None
    if len(pairs) > most or not all(0 <= x <= 1 and 0 <= y <= 1 for x, y in pairs):
        raise unread
    return np.array([complex(x, y) for x, y in pairs], np.complex128)


def _in_squares(places: Curve, size: tuple[int, int]) -> Curve:
    return curves.as_curve(curves.as_pairs(places) * size)


def _build(request: Request, name: str, loop: Curve, start: Curve, oil: Curve) -> Built:
    if curves.length(loop) > LONGEST:
        raise OptionError.of("sketch.long", option="loop", most=LONGEST)
    road = SketchRoad(curves.resample(loop, SPACING), request.size, request.width)
    design = road.design(complex(start[0]) if len(start) else None, tuple(oil.tolist()))
    return _with_room_for_all(road, design, request, name)


def _with_room_for_all(road: SketchRoad, design: Design, request: Request, name: str) -> Built:
    """Build the track, and widen its start only as far as the snapped walls show that it must."""
    rules, players = request.rules, request.players
    built = build(design, rules, players, name)
    for margin in START_MARGINS:
        if not built.circuit or len(built.circuit.pars) == players:
            break
        line = complex(curves.as_curve(built.circuit.track.starts).mean())
        start = line if design.start is None else design.start
        wider = build(
            road.design(start, design.oil, (line, players + margin)), rules, players, name
        )
        if wider.circuit:
            built = wider
    return built
