"""The little that tracing needs of image processing, on arrays of rows."""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw

Mask = NDArray[np.bool_]
Ints = NDArray[np.intp]


def painted(shape: shapely.Geometry, size: tuple[int, ...]) -> Mask:
    """The shape is in pixels across and down, and the size in rows and columns."""
    image = Image.new("1", (size[1], size[0]))
    for part in shapely.get_parts(shape):
        for n, ring in enumerate(shapely.get_rings(part)):
            ImageDraw.Draw(image).polygon(list(ring.coords), int(n == 0))
    return np.asarray(image)


def grown(mask: Mask, radius: int) -> Mask:
    """Every pixel within a square of this radius."""
    return _smeared(_smeared(mask, radius), -radius)


def thick(mask: Mask, width: int) -> Mask:
    """Only the strokes in which a square of this width fits."""
    bare = np.pad(~mask, (0, 1), constant_values=True)
    return _smeared(~_smeared(bare, 1 - width), width - 1)[:-1, :-1]


def _smeared(mask: Mask, reach: int) -> Mask:
    """Each pixel drawn out down and to the right; up and to the left if `reach` is negative."""
    mask = mask.copy()
    done = 0
    while done < abs(reach):
        step = min(done + 1, abs(reach) - done)
        to, of = (np.s_[step:], np.s_[:-step])[:: 1 if reach > 0 else -1]
        mask[to] |= mask[of].copy()
        mask[:, to] |= mask[:, of].copy()
        done += step
    return mask


class Patches(NamedTuple):
    """The connected patches of a mask, as runs along its rows. A run ends before `ends`."""

    shape: tuple[int, ...]
    rows: Ints
    starts: Ints
    ends: Ints
    owners: Ints

    @property
    def areas(self) -> Ints:
        return np.bincount(self.owners, self.ends - self.starts).astype(np.intp)

    @property
    def boxes(self) -> Ints:
        """The left, top, right and bottom of each patch."""
        boxes = np.tile([self.shape[1], self.shape[0], 0, 0], (self.owners.max(initial=-1) + 1, 1))
        np.minimum.at(boxes[:, 0], self.owners, self.starts)
        np.minimum.at(boxes[:, 1], self.owners, self.rows)
        np.maximum.at(boxes[:, 2], self.owners, self.ends)
        np.maximum.at(boxes[:, 3], self.owners, self.rows + 1)
        return boxes

    def mask(self, chosen: Ints | list[int]) -> Mask:
        runs = np.isin(self.owners, chosen)
        edges = np.zeros((self.shape[0], self.shape[1] + 1), dtype=np.bool_)
        edges[self.rows[runs], self.starts[runs]] = edges[self.rows[runs], self.ends[runs]] = True
        return np.logical_xor.accumulate(edges, axis=1)[:, :-1]

    def outline(self, patch: int) -> shapely.Polygon:
        """A patch with its holes filled, in pixels across and down."""
        runs = self.owners == patch
        # Each run has two upright sides, and each side a top and a bottom corner.
        xs = np.column_stack([self.starts[runs], self.ends[runs]]).repeat(2, axis=1).ravel()
        ys = (self.rows[runs, None] + np.array([0, 1, 0, 1])).ravel()
        # Along a level line, the corners pair up from left to right.
        order = np.lexsort((np.arange(len(xs)) & 2 == 0, xs, ys))
        partners = np.empty_like(order)
        partners[order[::2]], partners[order[1::2]] = order[1::2], order[::2]
        onward, path = partners.tolist(), [0, 1]
        while corner := onward[path[-1]]:
            path += (corner, corner ^ 1)
        rim = shapely.LinearRing(np.column_stack([xs[path], ys[path]])).simplify(1.2)
        parts = shapely.get_parts(shapely.Polygon(rim.coords).buffer(0))
        return shapely.Polygon(max(parts, key=lambda part: part.area).exterior)


def patches(mask: Mask, *, corners: bool = False) -> Patches:
    """With `corners`, pixels that touch only at a corner are connected too."""
    edges = np.diff(mask, axis=1, prepend=False, append=False)
    rows, columns = np.divmod(np.flatnonzero(edges), edges.shape[1])  # quicker than `nonzero`
    rows, starts, ends = rows[::2], columns[::2], columns[1::2]
    pitch = mask.shape[1] + 3
    # The runs of the next row that touch each run lie between these two.
    first = np.searchsorted(rows * pitch + ends, (rows + 1) * pitch + starts - corners, "right")
    counts = np.searchsorted(rows * pitch + starts, (rows + 1) * pitch + ends + corners) - first
    upper = np.repeat(np.arange(len(rows)), counts)
    lower = np.arange(len(upper)) + np.repeat(first - (counts.cumsum() - counts), counts)
    roots = np.arange(len(rows))
    while not np.array_equal(one := roots[upper], other := roots[lower]):
        np.minimum.at(roots, np.maximum(one, other), np.minimum(one, other))
        while not np.array_equal(roots, jumped := roots[roots]):
            roots = jumped
    return Patches(mask.shape, rows, starts, ends, np.unique(roots, return_inverse=True)[1])
