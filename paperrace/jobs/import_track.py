"""A picture or an outline in, a proven track file out."""

from dataclasses import replace
from pathlib import PurePath

from paperrace.chance import Chance
from paperrace.circuits.oil import oiled
from paperrace.errors import about
from paperrace.file import File
from paperrace.formats.outlines import parse_outline
from paperrace.formats.pictures import is_picture, read_picture
from paperrace.formats.text import one_line
from paperrace.formats.track_file import track_bytes, track_to_json
from paperrace.importers.drawing import trace
from paperrace.importers.loop import sound_loop
from paperrace.importers.loop_track import circuit_along
from paperrace.importers.overlay import overlay
from paperrace.jobs.circuit import flaws
from paperrace.jobs.plan import read_plan
from paperrace.jobs.refusals import no_circuit, refusal, too_tight
from paperrace.jobs.results import Output, named
from paperrace.messages import Message
from paperrace.options import GRADES, LONGEST_NAME, ImportOptions, Options

OIL_TRIES = 4


def import_track(options: Options, own: ImportOptions, file: File, *, preview: bool) -> Output:
    plan, notices = read_plan(options, {})
    name, stem = own.name, PurePath(file.name).stem
    with about("file"):
        if picture := read_picture(file) if is_picture(file) else None:
            loop, crossing = trace(picture, file.name), False
        else:
            outline = parse_outline(file)
            (loop, crossing), name = sound_loop(outline, file.name), name or outline.name
            notices += [Message("note.several_lines", file=file.name)] * bool(outline.others)
    name = one_line(name or stem.replace("_", " "))[:LONGEST_NAME]
    request = replace(plan.request(options.settled("players"), GRADES[0]), crossing=crossing).on(
        plan.paper
    )
    if not request.has_room():
        raise no_circuit(request, plan.paper)
    found = circuit_along(loop[::-1] if own.reverse else loop, request, name, upright=bool(picture))
    if found is None:
        raise too_tight(file.name, request, plan.paper)
    circuit, placing = found
    if request.oil:
        tries = (
            oiled(circuit, request.oil, Chance(name, n), lambda _: True) for n in range(OIL_TRIES)
        )
        if (oily := next((own for own in tries if own and own.race), None)) is None:
            raise refusal("fit.no_oil", [{"oil": request.oil // 2}], file=file.name, n=request.oil)
        circuit = oily
    made = {"output": named(f"{stem} track", ".json", track_bytes(circuit.track))}
    if preview:
        shown = overlay(circuit.track, loop, placing, picture.image if picture else None)
        made["preview"] = named(f"{stem} track", ".png", shown)
    report: dict[str, object] = {
        "rules": plan.rules.name,
        "difficulty": circuit.grade,
        "par": circuit.pars,
    }
    report |= {
        "clean_par": circuit.clean_pars,
        "minutes": circuit.minutes,
        "track": track_to_json(circuit.track),
    }
    return Output(made, report, notices + flaws(circuit))
