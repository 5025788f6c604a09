"""An imported track over its source, as a PNG."""

import io
from collections.abc import Iterable

from PIL import Image, ImageDraw

from paperrace.circuits.curves import Curve
from paperrace.game.track import Track
from paperrace.importers.fitting import Placing

UNIT = 56  # pixels to a square, before the picture is halved to smooth its lines
ROAD, WALL, SOURCE, GRID = (30, 110, 220, 45), (10, 60, 150, 255), (200, 30, 30, 255), (0, 0, 0, 28)


def overlay(track: Track, loop: Curve, placing: Placing, picture: Image.Image | None) -> bytes:
    """The source lies as it was placed on the board; the loop that was found in it is red."""
    columns, rows = track.size
    size = (columns * UNIT, rows * UNIT)

    def pixels(points: Iterable[complex]) -> list[tuple[float, float]]:
        return [(point.real * UNIT, (rows - point.imag) * UNIT) for point in points]

    image = Image.new("RGB", size, "white")
    if picture is not None:
        # Where the top left pixel comes from, and how that moves with a pixel across and down.
        first = ((rows * 1j - placing.shift) / placing.turn).conjugate()
        across, down = ((step / UNIT / placing.turn).conjugate() for step in (1, -1j))
        terms = (across.real, down.real, first.real, across.imag, down.imag, first.imag)
        source = picture.transform(
            size, Image.Transform.AFFINE, terms, Image.Resampling.BILINEAR, fillcolor="white"
        )
        image = Image.blend(image, source, 0.55)

    rings = [pixels(complex(*point) for point in ring) for ring in track.rings]
    road = Image.new("RGBA", size)
    for n, ring in enumerate(rings):
        ImageDraw.Draw(road).polygon(ring, fill=(0, 0, 0, 0) if n else ROAD)
    image.paste(road, mask=road)
    pen = ImageDraw.Draw(image, "RGBA")
    for n in range(max(track.size)):
        pen.line([(n * UNIT, 0), (n * UNIT, size[1])], GRID, 2)
        pen.line([(0, n * UNIT), (size[0], n * UNIT)], GRID, 2)
    found = pixels(loop * placing.turn + placing.shift)
    for path, colour, width in ((found, SOURCE, 5), *((ring, WALL, 8) for ring in rings)):
        pen.line([*path, *path[:2]], colour, width, joint="curve")
    for line, width in (
        (track.finish, 18),
        (track.start, 5),
        *((gate, 4) for gate in track.checkpoints),
    ):
        pen.line(pixels(complex(*end) for end in line), "black", width)
    for x, y in pixels(complex(*point) for point in track.oil):
        pen.circle((x, y), UNIT / 3, "black")
    middle, ahead = sum(complex(*end) for end in track.start) / 2, complex(*track.start.forward)
    pen.polygon(
        pixels(middle + ahead * corner for corner in (0.5 + 0.6j, 1.7, 0.5 - 0.6j)), "black"
    )
    image.reduce(2).save(data := io.BytesIO(), "PNG")
    return data.getvalue()
