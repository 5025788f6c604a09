"""A class's own drawings as one pack, with keys. A bad picture does not stop the rest."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import PurePath
from zlib import crc32

from paperrace.call import Call, Output, unheard
from paperrace.chance import SEED_LETTERS, Chance
from paperrace.errors import OptionError, PaperraceError
from paperrace.file import File
from paperrace.formats import track_source
from paperrace.formats.track_source import Source
from paperrace.messages import Message
from paperrace.printing.document import named
from paperrace.products.imports.preview import contact_sheet
from paperrace.products.imports.tracing import Drawing, Importer
from paperrace.products.imports.track import import_track
from paperrace.products.pack import print_set
from paperrace.sets.composing import only_draw, prove
from paperrace.sets.content import Group, PaperSet, Part
from paperrace.sets.paper_choice import drawn_square
from paperrace.sets.seating import nameless_groups
from paperrace.sets.settling import settle

_FOR_TRACING = ("players", "width", "oil")  # These have done their work once a track is read.


def import_pack(call: Call, drawings: Sequence[Drawing], preview: str) -> Output:
    importer = Importer.of(call)
    if importer.name and len(drawings) > 1:
        raise OptionError.of("import.one_name", option="name")
    stem = _stem(call, importer, drawings)
    # Each footer makes its sheet again from the pack's own file.
    label = PurePath(call.outputs.get("output", "")).name or named(stem, ".pdf", b"").name
    parts: list[Part] = []
    notices: list[str] = []
    previews, failed = [], []
    imports = call.map(partial(_tried, importer, preview), drawings)
    for done, (drawing, imported) in enumerate(zip(drawings, imports, strict=True), 1):
        if "preview" in imported.files:
            previews.append(imported.files["preview"].data)
        number = len(parts) + 1
        try:
            if imported.failure:
                raise imported.failure
            part, paper_notices = _part(call, importer, imported.files["output"], label, number)
        except PaperraceError as error:
            cause = error.args[0]
            failed.append({"file": drawing.file.name, "page": drawing.page, "cause": cause})
            notices.append(Message("import.left_out", file=drawing.label, cause=cause))
        else:
            parts.append(part)
            for note in imported.notices:
                notices.append(
                    Message("import.sheet", number=number, file=drawing.label, note=note)
                )
            notices += paper_notices
        call.progress(done, len(drawings))
    if parts:
        spec, look = importer.layout.spec, importer.layout.look
        roster = nameless_groups(len(parts), players=1)
        paper_set = PaperSet("pack", stem, replace(spec, seed=""), roster, tuple(parts))
        output = print_set(paper_set, look, replace(call, progress=unheard)).after(notices)
        output.report["failed"] = failed
    else:
        output = Output({}, notices=notices, failure=PaperraceError.of("import.none"))
    if previews:
        output.files["preview"] = named(stem, ".png", contact_sheet(previews))
    return output


def _stem(call: Call, importer: Importer, drawings: Sequence[Drawing]) -> str:
    """Return the pack's usual name. The footers name the file, so other tracks get another."""
    sums = (crc32(file.data) for file in dict.fromkeys(drawing.file for drawing in drawings))
    chance = Chance(sorted(call.wishes.items()), importer.layout.paper, *sums)
    return "racetrack drawings " + "".join(chance.pick(SEED_LETTERS) for _ in range(5))


def _tried(importer: Importer, preview: str, drawing: Drawing) -> Output:
    """Return a drawing's track or its failure. A track that was imported earlier joins as it is."""
    try:
        if track_source.is_track(drawing.file):
            with suppress(OptionError):  # A whole pack has no one track to give.
                track_source.load(drawing.file)
                return Output({"output": drawing.file})
        return import_track(importer, drawing, preview)
    except PaperraceError as error:
        return Output({}, failure=error)
    except Exception as error:  # Not even a fault of our own may cost the class its pack.
        return Output({}, failure=PaperraceError.of("import.fault", kind=type(error).__name__))


def _part(
    call: Call, importer: Importer, file: File, label: str, number: int
) -> tuple[Part, list[Message]]:
    """Return one drawing's sheet, with squares of its own, and notes about its paper."""
    track = track_source.load(file).track
    whole = importer.layout.spec.track
    square = call.wishes.get("square") or drawn_square(whole.paper, track, whole.rules)
    wishes = {name: value for name, value in call.wishes.items() if name not in _FOR_TRACING}
    wishes |= {"seed": "", "sheet": number, "square": square, "paper": whole.paper.name}
    spec, _, notices = settle(
        replace(call, wishes=wishes), to_scale=True, source=Source(track, label)
    )
    race = prove(spec, only_draw(spec)).race(Group(number, (number - 1,)))
    return Part(spec, (race,)), notices
