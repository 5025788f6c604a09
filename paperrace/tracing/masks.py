"""The little that tracing needs of image processing, on arrays of rows."""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Ints = NDArray[np.int64]


def grown(mask: Mask, radius: int) -> Mask:
    """Every pixel within a square of this radius."""
    mask = mask.copy()
    for view in (mask, mask.T):
        done = 0
        while done < radius:
            step = min(done + 1, radius - done)
            view[step:] |= view[:-step].copy()
            view[:-step] |= view[step:].copy()
            done += step
    return mask


def thick(mask: Mask, width: int) -> Mask:
    """Only the strokes in which a square of this width fits."""
    mask = mask.copy()
    for view in (mask, mask.T):
        for _ in range(width - 1):
            view[:-1] &= view[1:].copy()
            view[-1] = False
    for view in (mask, mask.T):
        for _ in range(width - 1):
            view[1:] |= view[:-1].copy()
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
        return np.bincount(self.owners, self.ends - self.starts).astype(np.int64)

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
        boxes = shapely.box(
            self.starts[runs], self.rows[runs], self.ends[runs], self.rows[runs] + 1
        )
        whole = max(shapely.get_parts(shapely.union_all(boxes)), key=lambda part: part.area)
        return shapely.Polygon(whole.exterior.simplify(1.2).coords)


def patches(mask: Mask, *, corners: bool = False) -> Patches:
    """With `corners`, pixels that touch only at a corner are connected too."""
    rows, columns = np.nonzero(np.diff(mask, axis=1, prepend=False, append=False))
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
