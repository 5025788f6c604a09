"""How alike two roads look, however they are turned, mirrored or stretched."""

from functools import cached_property
from itertools import product

import numpy as np
import shapely
from shapely.affinity import affine_transform

from paperrace.game.track import Track

SAMPLES = 64  # along each side of the square
SAMPLING_ERROR = 0.05
DENT_DEPTH = 1.5  # squares
# The eight ways to turn and mirror a square: whether x and y swap, and the signs that they take.
_SYMMETRIES = list(product((False, True), (1, -1), (1, -1)))


class Shape:
    """A road, with its bounding box stretched over the square from -1 to 1."""

    def __init__(self, track: Track) -> None:
        road = shapely.Polygon(track.outer, track.holes)
        outline = shapely.Polygon(track.outer)
        bays = shapely.get_parts(outline.convex_hull - outline)
        self.dents = sum(1 for bay in bays if not bay.buffer(-DENT_DEPTH / 2).is_empty)
        low, high = np.reshape(road.bounds, (2, 2))
        self._road = shapely.transform(road, lambda xy: (2 * xy - low - high) / (high - low))
        along = (2 * np.arange(SAMPLES) + 1) / SAMPLES - 1
        on_road = shapely.contains_xy(self._road, along[:, None], along)
        # For each symmetry, a number with one bit for each sample point that is on the road.
        self._samples = []
        for swap, x_sign, y_sign in _SYMMETRIES:
            turned = on_road.T if swap else on_road
            self._samples.append(int.from_bytes(np.packbits(turned[::x_sign, ::y_sign]).tobytes()))

    @cached_property
    def _turned_roads(self) -> list[shapely.Polygon]:
        """The road under each symmetry."""
        matrices = [
            (0, x_sign, y_sign, 0, 0, 0) if swap else (x_sign, 0, 0, y_sign, 0, 0)
            for swap, x_sign, y_sign in _SYMMETRIES
        ]
        return [affine_transform(self._road, matrix) for matrix in matrices]

    def likeness(self, other: "Shape", near: float) -> float:
        """The greatest intersection ÷ union. It is exact where samples put it close to `near`."""
        unturned = other._samples[0]
        shares = []
        for n, turned in enumerate(self._samples):
            share = (turned & unturned).bit_count() / (turned | unturned).bit_count()
            if abs(share - near) < SAMPLING_ERROR:
                common = (self._turned_roads[n] & other._road).area
                share = common / (self._road.area + other._road.area - common)
            shares.append(share)
        return max(shares)
