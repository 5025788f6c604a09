"""Roads as a pupil might draw them on a board, with their true walls known. In squares."""

import numpy as np
import shapely
from PIL import Image, ImageDraw

from paperrace.circuits import curves
from paperrace.importers.design import PIXELS, Design, InkedBoard
from paperrace.importers.midline import find_midline

KINDS = ("blob", "island", "corners", "eight", "hairpin")


def design(kind, seed, size=(38, 29)):
    """With a start and a heading somewhere on it. Its width wanders from about 3 to 6."""
    chance = np.random.default_rng([KINDS.index(kind), seed])
    t = np.linspace(0, 2 * np.pi, 300, endpoint=False)

    def wave(*orders):
        return sum(np.sin(n * t + chance.uniform(0, 7)) for n in orders) / len(orders)

    if kind == "eight":
        line = np.cos(t) + 1j * np.sin(2 * t) * (1 + 0.2 * wave(1))
    elif kind in ("corners", "hairpin"):
        bay = (
            [3 + 3j, 2.2 + 3j, 2.2 + 1.2j, 1.3 + 1.2j, 1.3 + 3j]
            if kind == "hairpin"
            else [3 + 1.6j, 1.6 + 1.6j, 1.6 + 3j]
        )
        corners = np.array([0, 3, *bay, 3j, 0])
        along = np.abs(np.diff(corners, prepend=0)).cumsum()
        line = np.interp(t / (2 * np.pi) * along[-1], along, corners)
        line = line + (0.05 * wave(2, 3) + 0.05j * wave(2, 3)) * (kind == "hairpin")
    else:
        line = np.exp(1j * t) * (1 + 0.4 * wave(2, 3))
    parts = (
        4 + (part - part.min()) / np.ptp(part) * (side - 8)
        for part, side in zip((line.real, line.imag), size, strict=True)
    )
    points = np.column_stack(list(parts))
    widths = 4.6 + (1.6 if kind in ("blob", "island") else 0.9) * wave(1, 3)
    middle = points @ (1, 1j)
    first = int(chance.integers(5, 25)) + (0 if kind == "eight" else 20)
    widths += np.clip(5.4 - widths[first], 0, 9) * np.exp(-((t - t[first]) ** 2) / 0.15)
    away = (first + 150) % len(t)
    if kind == "island":
        widths += (7.6 - widths[away]) * np.exp(-((t - t[away]) ** 2) / 0.2)
    if kind == "corners":
        road = shapely.LinearRing(points).simplify(0.8).buffer(2.55, join_style="mitre")
    else:
        discs = shapely.buffer(shapely.points(points), widths / 2)
        road = shapely.union_all(shapely.convex_hull(shapely.union(discs, np.roll(discs, 1))))
    if kind == "island":
        road = road.difference(shapely.LineString(points[away - 4 : away + 5]).buffer(0.95))
    holes = [ring for ring in road.interiors if shapely.Polygon(ring).area > 1]
    heading = (middle[first + 2] - middle[first - 2]) * chance.choice((1, -1))
    return Design(
        size, shapely.Polygon(road.exterior, holes), middle[first], heading / abs(heading)
    )


def road_of(track):
    """From a track file's content."""
    return shapely.Polygon(track["outer"], track["holes"])


def overlap(one, other):
    return one.intersection(other).area / one.union(other).area


def farthest(one, other):
    """The most that a wall of either road lies from the other's walls."""
    return shapely.hausdorff_distance(one.boundary, other.boundary, densify=0.2)


def shared_wall(kind):
    """A road with a hairpin round a single line, which hangs from the outer or the inner wall."""
    if kind == "outer":
        outer, line = shapely.box(3, 3, 35, 26), [(19, 26), (19, 16)]
        inner = shapely.box(8, 8, 30, 21) - shapely.box(14, 11, 24, 21)
    else:
        outer = shapely.box(3, 3, 35, 26) - shapely.box(20, 14, 35, 26)
        inner, line = shapely.box(8, 8, 15, 21), [(15, 8.5), (30, 8.5)]
    road = outer - inner - shapely.LineString(line).buffer(0.02)
    return Design((38, 29), road, 5.5 + 14j, -1j)


class Pen:
    """Draws in squares, with a slight shake."""

    def __init__(self, size, seed=0, width=None):
        self.size, self.chance = size, np.random.default_rng(seed)
        self.width = width or int(self.chance.integers(1, 6))
        self.image = Image.new("1", (size[0] * PIXELS, size[1] * PIXELS))
        self.draw = ImageDraw.Draw(self.image)

    def pixels(self, points):
        return [(p.real * PIXELS, (self.size[1] - p.imag) * PIXELS) for p in points]

    def line(self, *points):
        shaken = np.array(points) + self.chance.normal(0, 0.025, (len(points), 2)) @ (1, 1j)
        self.draw.line(self.pixels(shaken), 1, self.width, joint="curve")

    def walls(self, shape):
        for ring in shapely.get_parts(shape.boundary):
            self.line(*shapely.get_coordinates(ring.simplify(0.03)) @ (1, 1j))

    def ring(self, middle, radius):
        self.line(*middle + radius * np.exp(1j * np.linspace(0, 2 * np.pi, 18)))

    def rub_out(self, place, gap):
        self.draw.circle(self.pixels([place])[0], gap / 2 * PIXELS, 0)

    def arrow(self, tail, way, head="open"):
        tip = tail + way * self.chance.uniform(1.8, 3.2)
        barb = self.chance.uniform(0.7, 1) * np.exp(1j * self.chance.uniform(0.45, 0.75))
        corners = (tip - way * barb, tip, tip - way * barb.conjugate())
        self.line(tail, tip)
        self.line(*corners)
        if head == "filled":
            self.draw.polygon(self.pixels(corners), 1)

    def across(self, road, place, heading, over=0.0):
        ends = place + np.array([-9j, 9j]) * heading
        pieces = shapely.get_parts(road & shapely.LineString([(e.real, e.imag) for e in ends]))
        chord = min(pieces, key=shapely.Point(place.real, place.imag).distance)
        a, b = shapely.get_coordinates(chord)[[0, -1]] @ (1, 1j)
        self.line(a - over * (b - a) / abs(b - a), b + over * (b - a) / abs(b - a))
        return a, b

    def drawing(self):
        return InkedBoard(self.size, np.asarray(self.image), self.image.convert("RGB"))


EXTRAS = ("rings", "finish", "chequers", "gate", "dashes", "doodles", "breaks", "gap", "through")


def inked(true, seed=0, extras=()):
    """The design as a pen leaves it: walls, a start line and an arrow, with some `EXTRAS`."""
    pen, road, start, ahead = Pen(true.size, seed), true.road, true.start, true.heading
    chance, way = pen.chance, find_midline(road)
    centre = np.roll(way.points, -np.abs(way.points - start).argmin())
    centre = centre if ((centre[1] - centre[0]) / ahead).real > 0 else np.roll(centre[::-1], 1)
    ways = curves.headings(centre)
    pen.walls(road)
    if "gap" in extras:
        wall = (road.exterior, way.infields[0].exterior)[seed % 2]
        pen.rub_out(complex(*wall.interpolate(chance.random(), normalized=True).coords[0]), 1.3)
    a, b = pen.across(road, start, ahead, chance.uniform(-0.2, 0.7))
    along = int(chance.choice((-1, 0, 3, len(centre) // 3)))
    pen.arrow(
        centre[along] + 0.5j * ways[along], ways[along + 2], ("open", "filled")[seed // 2 % 2]
    )
    if "rings" in extras:
        for n in range(1, int(abs(b - a))):
            pen.ring(a + n * (b - a) / abs(b - a), 0.33)
    if "finish" in extras or "chequers" in extras:
        a, b = pen.across(road, centre[-4], ways[-4])
        pen.across(
            road, centre[-4] - (1 if "chequers" in extras else seed % 2 / 3) * ways[-4], ways[-4]
        )
        cell = (b - a) / round(2 * abs(b - a))
        for n in range(round(2 * abs(b - a))) if "chequers" in extras else ():
            corner = a + n * cell - n % 2 * ways[-4] / 2
            pen.draw.polygon(
                pen.pixels(corner + np.array([0, cell, cell - ways[-4] / 2, -ways[-4] / 2])), 1
            )
    # With no rings and no finish line, nothing tells the start from a gate.
    if "gate" in extras and {"rings", "finish", "chequers"} & set(extras):
        n = len(centre) * 3 // 5
        pen.across(road, centre[n], ways[n], 0.3)
        pen.arrow(centre[n], ways[n + 2])
    for n in range(12, len(centre) - 12, 4) if "dashes" in extras else ():
        if road.contains(shapely.Point(centre[n].real, centre[n].imag).buffer(1.5)):
            pen.line(centre[n], centre[n + 2])
    if "doodles" in extras:
        for place in chance.random((60, 2)) * true.size:
            if (room := road.distance(shapely.Point(place))) > 0.6 and chance.random() < 0.5:
                pen.ring(place @ (1, 1j), min(room + 0.1, chance.uniform(0.5, 2.5)))
        for n in chance.integers(14, len(centre) - 14, 3):
            pen.draw.text(
                pen.pixels([centre[n] + 1j * ways[n]])[0],
                "ABCDTO"[n % 6],
                1,
                anchor="mm",
                font_size=26,
            )
    if "through" in extras and way.crossing is not None:
        outer = shapely.get_coordinates(road.exterior.segmentize(0.2)) @ (1, 1j)
        tips = shapely.get_coordinates(shapely.shortest_line(*way.infields)) @ (1, 1j)
        sides = [outer[((outer - way.crossing) / np.diff(tips)).imag * n > 0] for n in (1, -1)]
        for n, side in enumerate(sides):
            for tip in tips if seed % 2 else tips[n : n + 1]:
                pen.line(tip, side[np.abs(side - way.crossing).argmin()])
    if "breaks" in extras:
        for share in chance.random(25):
            pen.rub_out(complex(*road.boundary.interpolate(share, normalized=True).coords[0]), 0.4)
        for place in chance.random((150, 2)) * true.size @ (1, 1j):
            pen.draw.line(
                pen.pixels([place, place + chance.choice((0.05, 0.1j, 0.1, 0.5, 0.5j))]), 1
            )
    return pen
