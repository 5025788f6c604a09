"""An outline as a simple loop."""

import numpy as np

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve
from paperrace.errors import PaperraceError
from paperrace.formats.outlines import Outline

POINTS = 900
SLIP = 0.025  # of the lap: a shorter curl is a slip of the pen or of a satellite fix


def simple_loop(outline: Outline, source: str) -> Curve:
    """The outline without its slips. A true crossing is refused."""
    loop = outline.points
    if len(loop) > 4 * POINTS:
        # Averaging first keeps the jitter of a dense recording from counting as length.
        firsts = np.arange(0, len(loop), len(loop) // (2 * POINTS))
        loop = (np.add.reduceat(loop, firsts) / np.diff(firsts, append=len(loop))).astype(
            loop.dtype
        )
    length = curves.length(loop)
    no_loop = PaperraceError.of("outline.flat", file=source)
    if length < 1e-6:
        raise no_loop
    loop = curves.resample(loop, length / POINTS)
    keep = np.ones(len(loop), dtype=np.bool_)
    for first, second in _crossings(loop):
        if second - first <= SLIP * len(loop):
            keep[first + 1 : second + 1] = False
        elif second - first >= (1 - 2 * SLIP) * len(loop):
            keep[: first + 1] = keep[second + 1 :] = False
        elif (
            np.abs(np.linalg.svd(curves.as_pairs(loop - loop.mean()), compute_uv=False)).min()
            > 1e-4 * length
        ):
            raise PaperraceError.of(
                "outline.crossing",
                file=source,
                place=outline.describe(loop[first]),
                share=first / len(loop),
            )
    if keep.sum() < POINTS / 4 or abs(curves.area(loop[keep])) < 1e-3 * length**2:
        raise no_loop
    return loop[keep]


def _crossings(loop: Curve) -> list[list[int]]:
    """The pairs of steps that cross, the earlier step first."""
    steps = curves.steps(loop)
    left = ((loop - loop[:, None]) * steps[:, None].conj()).imag > 0
    parts = left != np.roll(left, -1, axis=1)
    pairs = np.argwhere(np.triu(parts & parts.T, 2))
    apart = np.abs(loop[pairs[:, 0]] - loop[pairs[:, 1]])
    # Steps along one straight line can seem to part each other, through rounding.
    return list(pairs[apart <= 2 * np.abs(steps).max()].tolist())
