"""How alike two roads look, however they are turned, mirrored or stretched."""

from functools import cached_property

import numpy as np
import shapely
from shapely.affinity import affine_transform

from paperrace.game.track import Track

SAMPLES = 64  # along each side of the square
SAMPLING_ERROR = 0.05
DENT_DEPTH = 1.5  # squares
_SYMMETRIES = [
    (0, a, b, 0, 0, 0) if swap else (a, 0, 0, b, 0, 0)
    for swap in (False, True)
    for a in (1, -1)
    for b in (1, -1)
]


class Shape:
    """A road, with its bounding box stretched over the square from -1 to 1."""

    def __init__(self, track: Track) -> None:
        road, field = shapely.Polygon(track.outer, track.holes), shapely.Polygon(track.outer)
        bays = shapely.get_parts(field.convex_hull - field)
        self.dents = sum(not bay.buffer(-DENT_DEPTH / 2).is_empty for bay in bays)
        low, high = np.reshape(road.bounds, (2, 2))
        self._road = shapely.transform(road, lambda xy: (2 * xy - low - high) / (high - low))
        along = (2 * np.arange(SAMPLES) + 1) / SAMPLES - 1
        inside = shapely.contains_xy(self._road, along[:, None], along)
        self._samples = [  # in the order of the symmetries
            int.from_bytes(np.packbits(own[::a, ::b]).tobytes())
            for own in (inside, inside.T)
            for a in (1, -1)
            for b in (1, -1)
        ]

    @cached_property
    def _turned(self) -> list[shapely.Polygon]:
        return [affine_transform(self._road, symmetry) for symmetry in _SYMMETRIES]

    def likeness(self, other: "Shape", near: float) -> float:
        """The greatest intersection ÷ union. It is exact where samples put it close to `near`."""
        found, theirs = [], other._samples[0]
        for n, own in enumerate(self._samples):
            share = (own & theirs).bit_count() / (own | theirs).bit_count()
            if abs(share - near) < SAMPLING_ERROR:
                both = (self._turned[n] & other._road).area
                share = both / (self._road.area + other._road.area - both)
            found.append(share)
        return max(found)
