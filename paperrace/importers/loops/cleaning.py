"""An outline as a loop, without its slips and its jitter."""

import numpy as np
import shapely

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve
from paperrace.errors import PaperraceError
from paperrace.formats.outlines import Outline

POINTS = 900
SLIP = 0.025  # of the lap: a shorter curl is a slip of the pen or of a satellite fix
JITTERY, STEADY = 40, 16  # changes between left and right in a lap


def sound_loop(outline: Outline, source: str) -> tuple[Curve, bool]:
    """The outline without its slips. It may cross itself once, and this says if it does."""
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
    loop = _steadied(curves.resample(loop, length / POINTS))
    keep = np.ones(len(loop), dtype=np.bool_)
    true: list[int] = []
    for first, second in curves.crossings(loop):
        if second - first <= SLIP * len(loop):
            keep[first + 1 : second + 1] = False
        elif second - first >= (1 - 2 * SLIP) * len(loop):
            keep[: first + 1] = keep[second + 1 :] = False
        elif not true or first - true[-1] > SLIP * len(loop):
            true.append(first)
    ground = (
        shapely.make_valid(shapely.Polygon(curves.as_pairs(loop[keep])))
        if keep.sum() > POINTS / 4
        else None
    )
    if ground is None or ground.area < 1e-3 * length**2:
        raise no_loop
    if len(true) > 1:
        place = {"place": outline.projection.describe(loop[true[1]]), "share": true[1] / len(loop)}
        raise PaperraceError.of("outline.crossing", file=source, **place)
    return loop[keep], bool(true)


def _steadied(loop: Curve) -> Curve:
    """Blur a jittery recording, or its jitter would be taken for chicanes."""
    if _swerves(curves.smooth(loop, 1.5)) <= JITTERY:
        return loop
    blurred = (curves.smooth(loop, spread) for spread in (3, 4, 6, 8, 11, 14))
    return next((own for own in blurred if _swerves(own) <= STEADY), curves.smooth(loop, 18))


def _swerves(loop: Curve) -> int:
    turns = curves.turns(loop)
    angles = np.bincount(np.cumsum(np.diff(turns > 0, prepend=False)), weights=turns)
    return int(np.diff(angles[np.abs(angles) > np.radians(6)] > 0).sum())
