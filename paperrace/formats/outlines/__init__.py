"""A circuit's outline. Each format gives lines, and one lap is chosen from them."""

from dataclasses import dataclass

from paperrace.errors import PaperraceError
from paperrace.file import File
from paperrace.formats.outlines import drawings, maps, markup
from paperrace.formats.outlines.joining import longest_loop
from paperrace.formats.outlines.lines import Chart, Points, Projection, end_gap, length
from paperrace.formats.outlines.table import from_table
from paperrace.formats.text import decode, parse_json
from paperrace.messages import Message

_READER_BY_ROOT = {"gpx": maps.from_gpx, "kml": maps.from_kml, "svg": drawings.from_svg}


@dataclass(frozen=True)
class Outline:
    """A loop with x to the east and y to the north. `notes` tell what was chosen or assumed."""

    points: Points
    projection: Projection
    name: str = ""
    notes: tuple[Message, ...] = ()


def parse_outline(file: File) -> Outline:
    """The lap in a GeoJSON, GPX, KML, KMZ or SVG file, or in a table of points."""
    chart = _read_chart(markup.with_declared_encoding(markup.unzipped(file)))
    if not chart.lines:
        raise PaperraceError.of("outline.no_line", file=file.name)
    loop, notes = longest_loop(chart, file.name)
    if not loop.closed:
        raise PaperraceError.of(
            "outline.open",
            file=file.name,
            place=chart.projection.describe(loop.points[-1]),
            share=end_gap(loop.points) / length(loop.points),
        )
    return Outline(loop.points, chart.projection, loop.name, (*chart.notes, *notes))


def _read_chart(file: File) -> Chart:
    """A file's lines. Its first character shows its format."""
    text = decode(file, "advice.outline")
    first_character = text.lstrip()[:1]
    if first_character in ("{", "["):
        return maps.from_geojson(parse_json(file), file.name)
    if first_character != "<":
        return from_table(text, file.name)
    root = markup.parse(text, file.name)
    read = _READER_BY_ROOT.get(markup.tag(root))
    if read is None:
        raise PaperraceError.of("outline.other", file=file.name)
    return read(root, file.name)
