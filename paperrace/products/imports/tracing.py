"""One picture or outline as a proven circuit, or the reasons why it is none."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import NamedTuple, Self

from PIL import Image

from paperrace.call import Call
from paperrace.chance import Chance
from paperrace.circuits.curves import Curve, as_curve
from paperrace.circuits.oil import oiled
from paperrace.circuits.proof import Circuit
from paperrace.circuits.request import Request
from paperrace.errors import PaperraceError
from paperrace.file import File, Files
from paperrace.formats.outlines import parse_outline
from paperrace.formats.pictures import DecodedPicture, is_picture, page_count, read_picture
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
from paperrace.messages import Message
from paperrace.options import LONGEST_NAME, MOST_DRAWINGS, wished
from paperrace.printing.layout import Layout
from paperrace.products.imports.found import unmarked_flaws
from paperrace.sets.proving import flaws
from paperrace.sets.refusals import no_room, refusal, too_tight
from paperrace.sets.settling import settle
from paperrace.sets.spec import EASY

OIL_TRIES = 4


class Drawing(NamedTuple):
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

    def picture(self) -> DecodedPicture:
        return read_picture(self.file, (self.page or 1) - 1)


def drawings_in(files: Files) -> list[Drawing]:
    """Return every page of the files whose roles are `file`, `file 2` and so on."""
    drawings = list[Drawing]()
    for role, file in files.items():
        if role.partition(" ")[0] != "file":
            continue
        pages = _pages_in(file)
        if pages > 1:
            drawings += [Drawing(file, page) for page in range(1, pages + 1)]
        else:
            drawings.append(Drawing(file))
        if len(drawings) > MOST_DRAWINGS:
            raise PaperraceError.of("import.many", option="file", most=MOST_DRAWINGS)
    return drawings


def _pages_in(file: File) -> int:
    try:
        return page_count(file) if is_picture(file) and not is_track(file) else 1
    except PaperraceError:  # A damaged file says so when it is read.
        return 1


class Traced(NamedTuple):
    """`found` is what was read, in squares. The `picture` covers just the board."""

    size: tuple[int, int]
    circuit: Circuit | None
    found: Sequence[Curve]
    picture: Image.Image | None
    flaws: Sequence[Flaw]
    notices: Sequence[Message]
    handwriting: Handwriting = ()


@dataclass(frozen=True)
class Importer:
    """The settled options of an import. `name` is the teacher's for the track, or ""."""

    layout: Layout
    name: str
    reverse: bool

    @classmethod
    def of(cls, call: Call) -> Self:
        spec, look, _ = settle(call)
        return cls(Layout(spec, look), call.wishes.get("name", ""), wished(call.wishes, "reverse"))

    @property
    def request(self) -> Request:
        spec = self.layout.spec
        return spec.track.request(spec.players, EASY)

    def trace(self, drawing: Drawing) -> Traced:
        if is_track(drawing.file):
            raise PaperraceError.of("import.is_track", file=drawing.label)
        if is_picture(drawing.file):
            traced = self._from_picture(drawing)
        else:
            traced = self._from_outline(drawing)
        if traced.circuit and self.request.oil:
            return traced._replace(circuit=_with_oil(traced.circuit, self.request.oil, drawing))
        return traced

    def _track_name(self, drawing: Drawing, in_the_file: str = "") -> str:
        return one_line(self.name or in_the_file or drawing.stem.replace("_", " "))[:LONGEST_NAME]

    def _from_picture(self, drawing: Drawing) -> Traced:
        name, request = self._track_name(drawing), self.request
        picture = drawing.picture()
        if sheet := read_sheet(picture.fine):
            return self._as_drawn(name, read_design(sheet, request.width))
        line = trace(picture, drawing.label, request.size)
        if line.design:
            traced = self._as_drawn(name, line.design)
        else:
            traced = self._along(name, drawing, line.loop, line.crossing, picture.image)
        warnings = []
        if line.unsure:
            warnings.append(Message("picture.unsure"))
        if not line.walled:
            warnings.append(Message("design.one_line", width=request.width))
        return traced._replace(notices=[*warnings, *traced.notices])

    def _from_outline(self, drawing: Drawing) -> Traced:
        outline = parse_outline(drawing.file)
        loop, crossing, notes = sound_loop(outline, drawing.file.name)
        traced = self._along(self._track_name(drawing, outline.name), drawing, loop, crossing, None)
        return traced._replace(notices=[*outline.notes, *notes, *traced.notices])

    def _as_drawn(self, name: str, design: Design) -> Traced:
        """Return the track between a design's own walls."""
        request = self.request
        circuit, marked, notices = build(
            design, request.rules, request.players, name, reverse=self.reverse
        )
        if circuit:
            notices += unmarked_flaws(circuit)
        walls = (design.road.exterior, *design.road.interiors) if design.road else ()
        found = [as_curve(wall.coords) for wall in walls]
        return Traced(
            design.size, circuit, found, design.picture, marked, notices, design.handwriting
        )

    def _along(
        self, name: str, drawing: Drawing, loop: Curve, crossing: bool, image: Image.Image | None
    ) -> Traced:
        """Return a track along a single line, which has no width or scale of its own."""
        paper = self.layout.spec.track.paper
        request = replace(self.request, crossing=crossing).on(paper)
        if not request.has_room():
            raise no_room(request, paper)
        driven = loop[::-1] if self.reverse else loop
        fitted = circuit_along(driven, request, name, upright=image is not None)
        if fitted is None:
            raise too_tight(drawing.label, request, paper)
        circuit, placing = fitted
        size = circuit.track.size
        line = loop * placing.turn + placing.shift
        picture = on_board(image, placing, size) if image else None
        return Traced(size, circuit, [line], picture, (), flaws(circuit))


def _with_oil(circuit: Circuit, patches: int, drawing: Drawing) -> Circuit:
    for n in range(OIL_TRIES):
        oily = oiled(circuit, patches, Chance(circuit.track.name, n), lambda _: True)
        if oily and oily.race:
            return oily
    raise refusal("fit.no_oil", [{"oil": patches // 2}], file=drawing.label, n=patches)
