"""Roads as a pupil might draw them on a board, with their true walls known. In squares."""

import numpy as np
import shapely

from paperrace.importers.design import Design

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
