"""One picture or outline as a proven circuit, or the reasons why it is none."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import NamedTuple

from PIL import Image

from paperrace.chance import Chance
from paperrace.circuits.curves import Curve, as_curve
from paperrace.circuits.oil import oiled
from paperrace.circuits.proof import Circuit
from paperrace.circuits.request import Request
from paperrace.errors import PaperraceError
from paperrace.file import File
from paperrace.formats.outlines import parse_outline
from paperrace.formats.pictures import is_picture, read_picture
from paperrace.formats.text import one_line
from paperrace.formats.track_source import is_track
from paperrace.game.track import Handwriting
from paperrace.importers.design import Design, Flaw
from paperrace.importers.ink.reading import read_design
from paperrace.importers.loops.building import circuit_along
from paperrace.importers.loops.cleaning import sound_loop
from paperrace.importers.photos.any_paper import trace
from paperrace.importers.photos.sheet import read_sheet
from paperrace.importers.placing import on_board
from paperrace.importers.walls.building import build
from paperrace.jobs.circuit import flaws
from paperrace.jobs.plan import Plan
from paperrace.jobs.refusals import no_circuit, refusal, too_tight
from paperrace.messages import Message
from paperrace.options import GRADES, LONGEST_NAME, ImportOptions

OIL_TRIES = 4


class ImportEntry(NamedTuple):
    """A file, or one `page` of several in it, counted from 1."""

    file: File
    page: int | None = None

    @property
    def label(self) -> str:
        name = self.file.label
        return Message("import.page", file=name, page=self.page) if self.page else name

    @property
    def stem(self) -> str:
        return f"{PurePath(self.file.name).stem} {self.page or ''}".strip()


class Traced(NamedTuple):
    """`found` is what was read, in squares. The `picture` covers just the board."""

    size: tuple[int, int]
    circuit: Circuit | None
    found: Sequence[Curve]
    picture: Image.Image | None
    flaws: Sequence[Flaw]
    notices: Sequence[Message]
    handwriting: Handwriting = ()


def traced(plan: Plan, own: ImportOptions, entry: ImportEntry) -> Traced:
    file, request = entry.file, plan.request(plan.players, GRADES[0])
    name = one_line(own.name or entry.stem.replace("_", " "))[:LONGEST_NAME]
    if is_track(file):
        raise PaperraceError.of("import.is_track", file=entry.label)
    if is_picture(file):
        picture = read_picture(file, (entry.page or 1) - 1)
        if drawing := read_sheet(picture.fine):
            found = _as_drawn(plan, own, name, read_design(drawing, request.width))
        elif (line := trace(picture, entry.label, request.size)).design:
            found = _as_drawn(plan, own, name, line.design)
        else:
            found = _along(plan, own, name, entry, line.loop, line.crossing, picture.image)
            if not line.walled:  # Scribble, too, can pass for a line.
                advice = Message("design.one_line", width=request.width)
                found = found._replace(notices=[advice, *found.notices])
    else:
        outline = parse_outline(file)
        name = one_line(own.name or outline.name or name)[:LONGEST_NAME]
        found = _along(plan, own, name, entry, *sound_loop(outline, file.name), None)
        found = found._replace(notices=[*outline.notes, *found.notices])
    if found.circuit and request.oil:
        return found._replace(circuit=_oiled(found.circuit, request, entry))
    return found


def _as_drawn(plan: Plan, own: ImportOptions, name: str, design: Design) -> Traced:
    circuit, marked, notices = build(design, plan.rules, plan.players, name, reverse=own.reverse)
    if circuit:
        notices += (note for note in flaws(circuit) if note.key != "note.unfair")  # It is marked.
    walls = (design.road.exterior, *design.road.interiors) if design.road else ()
    found = [as_curve(wall.coords) for wall in walls]
    return Traced(design.size, circuit, found, design.picture, marked, notices, design.handwriting)


def _along(
    plan: Plan,
    own: ImportOptions,
    name: str,
    entry: ImportEntry,
    loop: Curve,
    crossing: bool,
    image: Image.Image | None,
) -> Traced:
    """A single line has no width or scale of its own."""
    request = replace(plan.request(plan.players, GRADES[0]), crossing=crossing).on(plan.paper)
    if not request.has_room():
        raise no_circuit(request, plan.paper)
    found = circuit_along(loop[::-1] if own.reverse else loop, request, name, upright=bool(image))
    if found is None:
        raise too_tight(entry.label, request, plan.paper)
    circuit, placing = found
    size, line = circuit.track.size, loop * placing.turn + placing.shift
    picture = image and on_board(image, placing, size)
    return Traced(size, circuit, [line], picture, (), flaws(circuit))


def _oiled(circuit: Circuit, request: Request, entry: ImportEntry) -> Circuit:
    for n in range(OIL_TRIES):
        oily = oiled(circuit, request.oil, Chance(circuit.track.name, n), lambda _: True)
        if oily and oily.race:
            return oily
    raise refusal("fit.no_oil", [{"oil": request.oil // 2}], file=entry.label, n=request.oil)
