"""Guo and Hall's thinning, which wears a mask down to lines that are one pixel wide.

Each pass takes away edge pixels, first from two sides and then from the other two. A pixel stays if
it ends a line, or if its going would split its neighbours.
"""

from functools import cache

import numpy as np

from paperrace.importers.bitmaps import Mask


def thinned(mask: Mask, kept: Mask, most_passes: int) -> Mask:
    """The mask thinned, but for the pixels that are `kept`. It must have a bare border."""
    flat = mask.ravel().copy()
    as_numbers = flat.view(np.uint8)
    width = mask.shape[1]
    # How far on each neighbour is in the flat mask, clockwise from the one above.
    neighbours = (-width, 1 - width, 1, width + 1, width, width - 1, -1, -width - 1)
    remaining = np.flatnonzero(mask & ~kept)
    for _ in range(most_passes):
        count_before = len(remaining)
        for can_go in _can_go_tables():
            codes = sum(as_numbers[remaining + step] << n for n, step in enumerate(neighbours))
            going = can_go[codes]
            flat[remaining[going]] = False
            remaining = remaining[~going]
        if len(remaining) == count_before:
            break
    return flat.reshape(mask.shape)


@cache
def _can_go_tables() -> tuple[Mask, Mask]:
    """For each half of a pass: whether a pixel can go, by the eight bits of its neighbours."""
    around = (np.arange(256) >> np.arange(8)[:, None] & 1).astype(np.bool_)
    north, north_east, east, south_east, south, south_west, west, north_west = around
    sides, corners = around[::2], around[1::2]
    next_sides = np.roll(sides, -1, axis=0)
    in_one_piece = (~sides & (corners | next_sides)).sum(axis=0) == 1
    pairs = np.minimum((sides | corners).sum(axis=0), (corners | next_sides).sum(axis=0))
    spare = in_one_piece & (pairs >= 2) & (pairs <= 3)  # neither a line's end nor deep inside
    return (
        spare & ~((south | south_west | ~north_west) & west),
        spare & ~((north | north_east | ~south_east) & east),
    )
