"""A circuit's outline. Each format gives lines, and one lap is chosen from them."""

from dataclasses import dataclass

from paperrace.errors import PaperraceError
from paperrace.file import File
from paperrace.formats.outlines import maps, markup, svg
from paperrace.formats.outlines.joining import longest_loop
from paperrace.formats.outlines.lines import Chart, Points, Projection, gap, length
from paperrace.formats.outlines.table import from_table
from paperrace.formats.text import decode, parse_json
from paperrace.messages import Message

_MARKUP = {"gpx": maps.from_gpx, "kml": maps.from_kml, "svg": svg.from_svg}


@dataclass(frozen=True)
class Outline:
    """A loop with x to the east and y to the north. `notes` tell what was chosen or assumed."""

    points: Points
    projection: Projection
    name: str = ""
    notes: tuple[Message, ...] = ()


def parse_outline(file: File) -> Outline:
    chart = _chart(markup.unzipped(file))
    if not chart.lines:
        raise PaperraceError.of("outline.no_line", file=file.name)
    loop, notes = longest_loop(chart, file.name)
    if not loop.closed:
        raise PaperraceError.of(
            "outline.open",
            file=file.name,
            place=chart.projection.describe(loop.points[-1]),
            share=gap(loop.points) / length(loop.points),
        )
    return Outline(loop.points, chart.projection, loop.name, (*chart.notes, *notes))


def _chart(file: File) -> Chart:
    start = (text := decode(file)).lstrip()[:1]
    if start in ("{", "["):
        return maps.from_geojson(parse_json(file), file.name)
    if start != "<":
        return from_table(text, file.name)
    root = markup.parse(text, file.name)
    if (read := _MARKUP.get(markup.tag(root))) is None:
        raise PaperraceError.of("outline.other", file=file.name)
    return read(root, file.name)
