"""Simulated photos of the real blank sheet, with a design from `designs` drawn on it.

    drawn = design("blob", 1, board())
    photo(drawn, 1, tilt=30, turn=90, table="wood", shadow=0.5, pen="pencil")

`blank` holds the options of the sheet, such as `{"paper": "letter"}`, for both calls.
"""

import io
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import printouts
import pypdfium2
import shapely
from making import output_of
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from paperrace.circuits import curves
from paperrace.importers.bitmaps import grown
from paperrace.importers.design import PIXELS
from paperrace.importers.midline import find_midline

FINE = 8  # pixels to a millimetre of the page
# The colour, the width in mm, and how much of the colour the paper's grain can leave out.
PENS = {
    "black": ((25, 25, 30), 0.5, 0),
    "blue": ((40, 60, 170), 0.4, 0.2),
    "red": ((215, 50, 50), 0.5, 0.1),
    "orange": ((250, 160, 40), 0.9, 0),
    "felt": ((20, 110, 60), 1.4, 0),
    "pencil": ((110, 110, 115), 0.5, 0.5),
}
# On other paper: the colour, the width in squares, and the least that a light hand leaves of it.
THIN_PENS = {
    "ballpoint": ((70, 80, 160), 0.09, 0.5),
    "black": ((50, 50, 55), 0.09, 0.6),
    "pencil": ((135, 135, 138), 0.12, 0.55),
    "felt": ((30, 120, 70), 0.25, 0.9),
}
TABLES = {"wood": (140, 95, 55), "white": (240, 240, 238), "dark": (35, 35, 40)}


class Sheet(NamedTuple):
    """`origin` is the board's bottom left corner. It and `square` are in mm."""

    page: Image.Image
    size: tuple[int, int]
    origin: complex
    square: float

    def pixels(self, places):
        return (self.origin + np.conj(places) * self.square) * FINE


def sheet(blank=None):
    return _sheet(tuple(({"paper": "a4"} | (blank or {})).items()))


@cache
def _sheet(options):
    """The grid is measured in the PDF, so that nothing here trusts the corner marks."""
    (file,) = output_of("blank", **dict(options)).files.values()
    with pypdfium2.PdfDocument(file.data) as pdf:
        page = pdf[0].render(scale=FINE * 25.4 / 72).to_pil().convert("RGB")
        height = pdf[0].get_height() * 25.4 / 72
    with TemporaryDirectory() as folder:
        (path := Path(folder, "blank.pdf")).write_bytes(file.data)
        xs, ys = printouts.squared_paper(path)
    size = (len(xs) - 1, len(ys) - 1)
    return Sheet(page, size, complex(xs[0], height - ys[0]), (xs[-1] - xs[0]) / size[0])


def board(blank=None):
    """The columns and rows."""
    return sheet(blank).size


def strokes(design, seed, *, snapped=False, marks=("start", "arrow")):
    """The pen's paths in squares. Other `marks` are "rings", "finish", "letters", "doodles"
    and the "trails" of a race."""
    chance = np.random.default_rng([seed, 1])
    road, paths = design.road, []
    for ring in shapely.get_rings(road):
        points = shapely.get_coordinates(ring.simplify(0.45) if snapped else ring)
        paths.append((points.round() if snapped else points) @ (1, 1j))
    if design.start is not None:
        start, way = design.start, design.heading
        if snapped:
            start, way = np.round(start), 1j ** round(np.angle(way) / (np.pi / 2))
        a, b = _across(road, start, way)
        tip = (a + b) / 2 + 3 * design.heading
        barbs = tip - 0.8 * design.heading * np.exp([0.5j, -0.5j])
        circle = 0.25 * np.exp(1j * np.linspace(0, 2 * np.pi, 13))
        drawn = {
            "start": [(a, b)],
            "arrow": [(tip - 2.1 * design.heading, tip), (barbs[0], tip, barbs[1])],
            "finish": [_across(road, start - way, way)],
            "trails": _trails(road, start, chance) if "trails" in marks else [],
            "rings": [a + (b - a) * n / 5 + circle for n in range(1, 5)],
        }
        paths += [path for name in marks for path in drawn.get(name, ())]
    spots = chance.uniform((1.5, 1.5), np.subtract(design.size, 1.5), (200, 2))
    free = iter(spots[shapely.distance(road, shapely.points(spots)) > 1.6] @ (1, 1j))
    letter = np.array([-0.4 - 0.5j, 0.5j, 0.4 - 0.5j, 0.25 - 0.1j, -0.25 - 0.1j])
    t = np.linspace(0, 2 * np.pi, 60)
    flower = np.exp(1j * t) * (0.7 + 0.3 * np.cos(5 * t))
    shapes = [letter] * 4 * ("letters" in marks) + [flower] * 3 * ("doodles" in marks)
    paths += [spot + shape for shape, spot in zip(shapes, free, strict=False)]
    return [_wobbly(path, 0.02 if snapped else 0.07, chance) for path in paths]


def _trails(road, start, chance):
    """Two cars' laps, which weave about the road, with a cross at the end of each move."""
    middle = curves.starting_near(find_midline(road).points, start)
    sideways, paths = 1j * curves.headings(middle), []
    for lane in (-0.6, 0.6):
        stops = np.append(0, chance.integers(4, 9, len(middle)).cumsum())
        stops = np.append(stops[stops < len(middle) - 3], [0, 4])
        points = middle[stops] + sideways[stops] * (lane + chance.uniform(-0.8, 0.8, len(stops)))
        arms = 0.25 * np.array([[-1 - 1j, 1 + 1j], [-1 + 1j, 1 - 1j]])
        paths += [points, *(point + arm for point in points for arm in arms)]
    return paths


def _across(road, place, way):
    ends = [(end.real, end.imag) for end in (place - 9j * way, place + 9j * way)]
    parts = shapely.get_parts(road.intersection(shapely.LineString(ends)))
    line = min(parts, key=shapely.Point(place.real, place.imag).distance)
    return shapely.get_coordinates(line)[[0, -1]] @ (1, 1j)


def _wobbly(path, wobble, chance):
    along = np.abs(np.diff(path, prepend=path[0])).cumsum()
    t = np.union1d(along, np.arange(0, along[-1], 0.25))
    waves = np.sin(t[:, None] * chance.uniform(0.4, 2.5, 4) + chance.uniform(0, 7, 4))
    return np.interp(t, along, path) + wobble * waves @ (0.7, 0.7j, 0.7, 0.7j)


def traced(paths, size, width):
    """Paths as a mask like a `Drawing`'s ink, `width` squares wide."""
    mask = Image.new("1", (size[0] * PIXELS, size[1] * PIXELS))
    for path in paths:
        points = (np.conj(path) + 1j * size[1]) * PIXELS
        _line(mask, points - 0.5 - 0.5j, 1, max(round(width * PIXELS), 1))
    return np.asarray(mask)


def _line(image, points, ink, width):
    ImageDraw.Draw(image).line([(p.real, p.imag) for p in points], ink, width, "curve")


def scribble(seed):
    """Two words in loops, in mm from the middle of the title's box."""
    chance = np.random.default_rng([seed, 2])
    t = np.linspace(0, 1, 240)
    words = []
    for left in (-28, 2):
        turns, heights = 2 * np.pi * chance.integers(5, 8) * t, chance.uniform(1.2, 2.7, 7)
        tall = np.interp(t, np.linspace(0, 1, 7), heights)
        words.append(left + 24 * t + 1.5 * np.sin(turns) + 1j * tall * np.cos(turns))
    return words


def page(design, seed, *, blank=None, pen="black", copied=False, title=True, **drawing):
    """The sheet as it leaves the pupil's hands. `drawing` is for `strokes`."""
    chance, own = np.random.default_rng([seed, 3]), sheet(blank)
    assert design.size == own.size
    paper = _copied(own.page, chance) if copied else own.page
    paths = [own.pixels(path) for path in strokes(design, seed, **drawing)]
    if title:
        middle = own.pixels(complex(own.size[0] / 2, own.size[1] + own.size[0] * 5.2 / 190))
        paths += [middle + word * FINE for word in scribble(seed)]
    colour, width, grain = PENS[pen]
    mask = Image.new("L", paper.size)
    for path in paths:
        _line(mask, path, 255, round(width * FINE))
    for cell in (2, 40) * bool(grain):  # the tooth of the paper, and the weight of the hand
        mask = ImageChops.multiply(mask, _noise(paper.size, cell, 255 * (1 - grain), 255, chance))
    return Image.composite(
        ImageChops.multiply(paper, Image.new("RGB", paper.size, colour)), paper, mask
    )


def _noise(size, cell, low, high, chance):
    values = chance.integers(int(low), high + 1, (size[1] // cell, size[0] // cell), np.uint8)
    return Image.fromarray(values).resize(size, Image.Resampling.BILINEAR)


def _copied(paper, chance):
    """All black or white, with fattened lines and specks of toner."""
    soft = paper.convert("L").filter(ImageFilter.GaussianBlur(0.7))
    soft = ImageChops.subtract(soft, _noise(paper.size, 60, 0, 20, chance))
    copy = soft.point(lambda level: 255 if level > 205 else 20)
    for x, y, radius in chance.uniform((0, 0, 0.5), (*paper.size, 3), (400, 3)):
        ImageDraw.Draw(copy).circle((x, y), radius, 20)
    return copy.convert("RGB")


class Camera(NamedTuple):
    """Angles are in degrees. `curl` is the mm by which the paper's edges rise, and `fill` the
    share of the picture that the page takes. `stretch` is a copier's, down the page."""

    size: tuple[int, int] = (1500, 2000)
    tilt: float = 0
    turn: float = 0
    curl: float = 0
    fill: float = 0.92
    stretch: float = 1

    def lens(self, paper, seed):
        """From pixels of the paper to those of the photo."""
        towards, bend = np.exp(1j * np.random.default_rng([seed, 4]).uniform(0, 7, 2))
        middle, tilt = complex(*paper.size) / 2, np.radians(self.tilt)

        def seen(places):
            flat = (places - middle) / abs(middle)
            rise = self.curl * FINE / abs(middle) * ((flat / bend).real / 0.7) ** 2
            flat = (flat.real + 1j * flat.imag * self.stretch) / towards
            depth = 2.2 + flat.real * np.sin(tilt) - rise * np.cos(tilt)
            slanted = flat.real * np.cos(tilt) + rise * np.sin(tilt) + 1j * flat.imag
            return slanted / depth * towards * np.exp(1j * np.radians(self.turn))

        rim = seen(np.array([0, 2 * middle.real, 2j * middle.imag, 2 * middle]))
        centre = complex(rim.real.max() + rim.real.min(), rim.imag.max() + rim.imag.min()) / 2
        zoom = self.fill * min(self.size[0] / np.ptp(rim.real), self.size[1] / np.ptp(rim.imag))
        return lambda places: (seen(places) - centre) * zoom + complex(*self.size) / 2


def photo(design, seed, *, table="wood", shadow=0, blur=0.6, sharpened=0, thumbs=(), **conditions):
    """`conditions` are for `Camera`, `page` and `strokes`. `shadow` is the share of the light
    that a hard shadow takes, and `thumbs` lie on the marks of those corners, from 0 to 3."""
    chance = np.random.default_rng([seed, 5])
    camera = Camera(**{key: conditions.pop(key) for key in Camera._fields if key in conditions})
    paper, own = page(design, seed, **conditions), sheet(conditions.get("blank"))
    for corner in thumbs:
        place = own.pixels(complex(corner % 2 * own.size[0], (corner < 2) * own.size[1]))
        ImageDraw.Draw(paper).circle((place.real, place.imag), 11 * FINE, (205, 150, 125))
    size = camera.size
    grain = _noise((size[0], 40), 5, 225 if table == "white" else 150, 255, chance).resize(size)
    image = ImageChops.multiply(Image.new("RGB", size, TABLES[table]), grain.convert("RGB"))
    paper = paper.filter(ImageFilter.BoxBlur(0.4))
    paper.putalpha(255)
    laid = _warped(paper, camera.lens(paper, seed), size)
    image.paste(laid, mask=laid)
    light = _noise(size, min(size) // 2, 190, 245, chance)
    if shadow:
        middle, way = complex(*size) * chance.uniform(0.35, 0.5), np.exp(7j * chance.random())
        shade = Image.new("L", size, 255)
        corners = middle + way * max(size) * np.array([0, 2 + 0.5j, 2 + 2j, -1 + 2j])
        ImageDraw.Draw(shade).polygon([(p.real, p.imag) for p in corners], int(255 * (1 - shadow)))
        light = ImageChops.multiply(light, shade)
    warm = Image.merge("RGB", [light.point(lambda v, k=k: v * k) for k in (1, 0.97, 0.88)])
    image = ImageChops.multiply(image, warm).filter(ImageFilter.GaussianBlur(blur))
    image = ImageChops.add(image, _noise(size, 1, 0, 12, chance).convert("RGB"), offset=-6)
    if sharpened:  # in per cent
        image = image.filter(ImageFilter.UnsharpMask(1.5, sharpened, 0))
    image.save(packed := io.BytesIO(), "JPEG", quality=80)
    return Image.open(packed).convert("RGB")


def _warped(paper, lens, size, step=40):
    """Pillow asks where each pixel comes from, so the lens is undone by Newton's method."""
    xs, ys = (np.arange(0, side + step, step) for side in size)
    goal = xs[:, None] + 1j * ys
    at = np.full(goal.shape, complex(*paper.size) / 2)
    for _ in range(12):
        here = lens(at)
        dx, dy, miss = lens(at + 1) - here, lens(at + 1j) - here, goal - here
        move = (miss.conj() * dy).imag + 1j * (dx.conj() * miss).imag
        at = at + move / (dx.conj() * dy).imag
        at = at.real.clip(-300, paper.width + 300) + 1j * at.imag.clip(-300, paper.height + 300)
    quads = np.stack([at[:-1, :-1], at[:-1, 1:], at[1:, 1:], at[1:, :-1]], axis=2).view(float)
    mesh = [
        ((x * step, y * step, (x + 1) * step, (y + 1) * step), quads[x, y].tolist())
        for x, y in np.ndindex(quads.shape[:2])
    ]
    return paper.transform(size, Image.Transform.MESH, mesh, Image.Resampling.BILINEAR)


def on_other_paper(paper, room, design, seed, pen, marks):
    """The paper with a design drawn in the box `room`, and the way from squares to pixels."""
    chance = np.random.default_rng([seed, 6])
    left, top, right, bottom = room
    turn = (1 if right - left > bottom - top else 1j) * np.exp(1j * chance.uniform(-0.05, 0.05))
    square = max(right - left, bottom - top) / (design.size[0] + 2)

    def pixels(places):
        from_middle = np.conj(places - complex(*design.size) / 2)
        return complex(left + right, top + bottom) / 2 + from_middle * turn * square

    colour, width, lightest = THIN_PENS[pen]
    mask = Image.new("L", (2 * paper.width, 2 * paper.height))
    for path in strokes(design, seed, marks=marks):
        _line(mask, 2 * pixels(path), 255, round(2 * width * square))
    mask = mask.reduce(2).filter(ImageFilter.GaussianBlur(0.9))
    mask = ImageChops.multiply(mask, _noise(paper.size, 150, 255 * lightest, 255, chance))
    mask = ImageChops.multiply(mask, _noise(paper.size, 2, 200, 255, chance))
    inked = ImageChops.multiply(paper, Image.new("RGB", paper.size, colour))
    return Image.composite(inked, paper, mask), pixels


def judged(drawing, paths):
    """The share of the paths that has ink, and the share of the ink that is on no path."""
    kept = grown(drawing.ink, 2)[traced(paths, drawing.size, 0)].mean()
    stray = ~grown(traced(paths, drawing.size, 0), 6)[drawing.ink]
    return kept, stray.mean()
