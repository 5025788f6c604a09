"""A picture or an outline in, a proven track file out."""

from pathlib import Path
from typing import Any

from paperrace.circuits.adopting import adopt
from paperrace.circuits.request import Request
from paperrace.errors import OptionError
from paperrace.files.outlines import parse_outline
from paperrace.files.output import check_targets, target, write_all
from paperrace.files.pictures import is_picture, read_picture
from paperrace.files.text import LONGEST_NAME, one_line, read_text
from paperrace.files.track_file import track_bytes, track_to_json
from paperrace.options import GRADES, USUAL_PLAYERS, USUAL_RULES, USUAL_WIDTH, FilePath, Options
from paperrace.printing.advice import no_circuit, too_tight
from paperrace.printing.choosing import flaws
from paperrace.printing.job import paper_of
from paperrace.sheets import preview as previews
from paperrace.tracing.drawing import trace
from paperrace.tracing.loop import simple_loop


def import_track(
    file: FilePath,
    options: Options,
    output: FilePath | None,
    *,
    preview: FilePath | None = None,
    reverse: bool = False,
    name: str | None = None,
) -> dict[str, Any]:
    """Write the track file, and return the values of the JSON output."""
    source, paper = Path(file), paper_of(options)
    if name and len(name) > LONGEST_NAME:
        raise OptionError(f"--name may have at most {LONGEST_NAME} characters. Shorten it.")
    path = target(output, f"{source.stem} track", (".json",))
    shown = None if preview is None else target(preview, "", (".png",), "--preview")
    check_targets(filter(None, (path, shown)), [source])
    players, rules = options.players or USUAL_PLAYERS, options.rules or USUAL_RULES
    request = Request(
        paper.board(players, rules), options.width or USUAL_WIDTH, players, rules, GRADES[0]
    )
    if not request.has_room():
        raise no_circuit(request, paper)

    notices = []
    picture = read_picture(source) if is_picture(source) else None
    if picture:
        loop = trace(picture, str(source))
    else:
        outline = parse_outline(read_text(source), str(source))
        loop, name = simple_loop(outline, str(source)), name or outline.name
        if outline.others:
            notices.append(f"{source} holds several lines; the longest loop was taken.")
    name = one_line(name or source.stem.replace("_", " "))[:LONGEST_NAME]
    adopted = adopt(loop[::-1] if reverse else loop, request, name, upright=picture is not None)
    if adopted is None:
        raise too_tight(str(source), request, paper)
    circuit, placing = adopted

    contents = {path: track_bytes(circuit.track)}
    if shown:
        contents[shown] = previews.preview(
            circuit.track, loop, placing, picture.image if picture else None
        )
    write_all(contents)
    return {
        "files": list(map(str, contents)),
        "rules": rules,
        "difficulty": circuit.grade,
        "par": circuit.pars,
        "minutes": circuit.minutes,
        "track": track_to_json(circuit.track),
        "notices": notices + flaws(circuit),
    }
