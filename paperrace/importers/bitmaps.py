"""The little that tracing needs of image processing, on masks: arrays of rows of flags."""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from paperrace.circuits.curves import Indices

Mask = NDArray[np.bool_]

STAIR = 1.2  # pixels by which an outline may stray, to lose the steps of its pixels


def painted(shape: shapely.Geometry, size: tuple[int, ...]) -> Mask:
    """The mask of a shape, which is in pixels across and down. The size is rows and columns."""
    rows, columns = size
    image = Image.new("1", (columns, rows))
    pen = ImageDraw.Draw(image)
    for part in shapely.get_parts(shape):
        for n, ring in enumerate(shapely.get_rings(part)):
            pen.polygon(list(ring.coords), fill=1 if n == 0 else 0)  # The later rings are holes.
    return np.asarray(image)


def grown(mask: Mask, radius: int) -> Mask:
    """The mask with each pixel grown to a square of this radius."""
    return _smeared(_smeared(mask, radius), -radius)


def thick_parts(mask: Mask, width: int) -> Mask:
    """Only the parts of a mask in which a square of this width fits."""
    bare = np.pad(~mask, (0, 1), constant_values=True)
    top_lefts = ~_smeared(bare, 1 - width)  # of the squares that fit
    return _smeared(top_lefts, width - 1)[:-1, :-1]


def near_bare(mask: Mask, radius: int) -> Mask:
    """The pixels within `radius` of one that is not in the mask, or of the picture's edge."""
    return grown(~np.pad(mask, 1), radius)[1:-1, 1:-1]


def _smeared(mask: Mask, reach: int) -> Mask:
    """The mask with each pixel drawn out down and right; up and left if `reach` is negative."""
    mask = mask.copy()
    done = 0
    while done < abs(reach):  # Each pass about doubles the smear.
        step = min(done + 1, abs(reach) - done)
        earlier, later = slice(None, -step), slice(step, None)
        source, target = (earlier, later) if reach > 0 else (later, earlier)
        mask[target] |= mask[source].copy()
        mask[:, target] |= mask[:, source].copy()
        done += step
    return mask


class Blobs(NamedTuple):
    """The connected parts of a mask, as runs of pixels along its rows, from the top left.

    Run n lies in `rows[n]`, from `starts[n]` to just before `ends[n]`, in the blob `owners[n]`.
    """

    shape: tuple[int, ...]
    rows: Indices
    starts: Indices
    ends: Indices
    owners: Indices

    @property
    def areas(self) -> Indices:
        """The number of pixels in each blob."""
        return np.bincount(self.owners, self.ends - self.starts).astype(np.intp)

    @property
    def boxes(self) -> Indices:
        """The left, top, right and bottom of each blob."""
        height, width = self.shape
        count = self.owners.max(initial=-1) + 1
        boxes = np.tile([width, height, 0, 0], (count, 1))
        np.minimum.at(boxes[:, 0], self.owners, self.starts)
        np.minimum.at(boxes[:, 1], self.owners, self.rows)
        np.maximum.at(boxes[:, 2], self.owners, self.ends)
        np.maximum.at(boxes[:, 3], self.owners, self.rows + 1)
        return boxes

    def mask(self, chosen: Indices | list[int]) -> Mask:
        """The pixels of some blobs, which are given by number."""
        height, width = self.shape
        runs = np.isin(self.owners, chosen)
        switches = np.zeros((height, width + 1), dtype=np.bool_)
        switches[self.rows[runs], self.starts[runs]] = True
        switches[self.rows[runs], self.ends[runs]] = True
        return np.logical_xor.accumulate(switches, axis=1)[:, :-1]

    def owners_of(self, pixels: Mask) -> Indices:
        """The blob that each of these pixels is in. All of them must be in one or another."""
        width = self.shape[1]
        runs = np.searchsorted(self.rows * width + self.starts, np.flatnonzero(pixels), "right") - 1
        return self.owners[runs]

    def outline(self, blob: int) -> shapely.Polygon:
        """A blob with its holes filled, in pixels across and down."""
        runs = self.owners == blob
        # Each run has four corners: the top and bottom of its left side, and then of its right.
        xs = np.column_stack([self.starts[runs], self.ends[runs]]).repeat(2, axis=1).ravel()
        ys = (self.rows[runs, None] + np.array([0, 1, 0, 1])).ravel()
        on_left = np.arange(len(xs)) % 4 < 2
        # Along a level line, the corners pair up from left to right.
        order = np.lexsort((on_left, xs, ys))
        partners = np.empty_like(order)
        partners[order[::2]] = order[1::2]
        partners[order[1::2]] = order[::2]
        # Walk round: level to a corner's partner, and then to the other end of that side.
        partner_of = partners.tolist()
        path = [0, 1]
        while (corner := partner_of[path[-1]]) != 0:
            path += (corner, corner ^ 1)
        rim = shapely.LinearRing(np.column_stack([xs[path], ys[path]])).simplify(STAIR)
        parts = shapely.get_parts(shapely.Polygon(rim.coords).buffer(0))
        return shapely.Polygon(max(parts, key=lambda part: part.area).exterior)


def find_blobs(mask: Mask, *, corners: bool = False) -> Blobs:
    """The connected parts of a mask. With `corners`, pixels that touch at a corner connect too."""
    switches = np.diff(mask, axis=1, prepend=False, append=False)
    rows, columns = np.divmod(np.flatnonzero(switches), switches.shape[1])  # quicker than nonzero
    rows, starts, ends = rows[::2], columns[::2], columns[1::2]
    # With the rows laid end to end, a binary search finds the runs below each run that touch it.
    row_length = mask.shape[1] + 3
    this_row, next_row = rows * row_length, (rows + 1) * row_length
    slack = 1 if corners else 0
    first_below = np.searchsorted(this_row + ends, next_row + starts - slack, "right")
    counts = np.searchsorted(this_row + starts, next_row + ends + slack) - first_below
    upper = np.repeat(np.arange(len(rows)), counts)
    lower = np.arange(len(upper)) + np.repeat(first_below - (counts.cumsum() - counts), counts)
    _, owners = np.unique(_least_connected(len(rows), upper, lower), return_inverse=True)
    return Blobs(mask.shape, rows, starts, ends, owners)


def _least_connected(count: int, ones: Indices, others: Indices) -> Indices:
    """For each of `count` things, the least that it is connected to, given the pairs that touch."""
    roots = np.arange(count)
    while True:
        one, other = roots[ones], roots[others]
        if np.array_equal(one, other):
            return roots
        np.minimum.at(roots, np.maximum(one, other), np.minimum(one, other))
        further = roots[roots]
        while not np.array_equal(roots, further):
            roots = further
            further = roots[roots]
