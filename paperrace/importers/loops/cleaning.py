"""An outline as a loop, without its slips and its jitter."""

from typing import NamedTuple

import numpy as np
import shapely

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve, Indices
from paperrace.errors import PaperraceError
from paperrace.formats.outlines import Outline
from paperrace.formats.outlines.lines import span
from paperrace.messages import Message

POINTS = 900
SLIP = 0.025  # of the lap: a shorter curl is a slip of the pen or of a satellite fix
CURL = 0.15  # of the loop's span: a smaller lobe could hold no road, so it is a long slip
LEAST_AREA = 1e-3  # against the square of the length
SWERVE = np.radians(6)  # the least turn to one side that counts
# Changes between left and right in a lap:
JITTERY = 40
STEADY = 16
BLURS = (3, 4, 6, 8, 11, 14)  # in points
LAST_BLUR = 18


class SoundLoop(NamedTuple):
    points: Curve
    crosses_itself: bool
    notes: list[Message]


def sound_loop(outline: Outline, source: str) -> SoundLoop:
    """The outline without its slips and curls. It may cross itself once."""
    loop = outline.points
    if len(loop) > 4 * POINTS:
        # Averaging first keeps the jitter of a dense recording from counting as length.
        firsts = np.arange(0, len(loop), len(loop) // (2 * POINTS))
        means = np.add.reduceat(loop, firsts) / np.diff(firsts, append=len(loop))
        loop = means.astype(loop.dtype)
    length = curves.length(loop)
    no_loop = PaperraceError.of("outline.flat", file=source)
    if length < 1e-6:
        raise no_loop
    loop = _steadied(curves.resample(loop, length / POINTS))
    keep = np.ones(len(loop), dtype=np.bool_)
    crossings: list[int] = []
    notes = []
    for first, second in curves.crossings(loop):
        lobe = _shorter_lobe(first, second, len(loop))
        # The two ends of a lap overlap further than a pen slips.
        slip = SLIP if lobe[0] == first + 1 else 2 * SLIP
        if len(lobe) <= slip * len(loop):
            keep[lobe] = False
        elif span(loop[lobe]) <= CURL * span(loop):
            keep[lobe] = False
            place = outline.projection.describe(loop[first])
            notes = [Message("outline.curl", file=source, place=place)]
        elif not crossings or first - crossings[-1] > SLIP * len(loop):
            crossings.append(first)
    if keep.sum() <= POINTS / 4:
        raise no_loop
    ground = shapely.make_valid(shapely.Polygon(curves.as_pairs(loop[keep])))
    if ground.area < LEAST_AREA * length**2:
        raise no_loop
    if len(crossings) > 1:
        extra = crossings[1]
        place = outline.projection.describe(loop[extra])
        raise PaperraceError.of(
            "outline.crossing", file=source, place=place, share=extra / len(loop)
        )
    return SoundLoop(loop[keep], bool(crossings), notes)


def _shorter_lobe(first: int, second: int, count: int) -> Indices:
    """The points on the shorter way between two steps that cross, in a loop of `count` points."""
    if second - first <= count / 2:
        return np.arange(first + 1, second + 1)
    return np.arange(second + 1, count + first + 1) % count


def _steadied(loop: Curve) -> Curve:
    """The loop, blurred if it is a jittery recording, whose jitter would be taken for chicanes."""
    if _count_swerves(curves.smooth(loop, spread=1.5)) <= JITTERY:
        return loop
    for spread in BLURS:
        blurred = curves.smooth(loop, spread)
        if _count_swerves(blurred) <= STEADY:
            return blurred
    return curves.smooth(loop, LAST_BLUR)


def _count_swerves(loop: Curve) -> int:
    """How often the loop changes between clearly turning left and clearly turning right."""
    turns = curves.turns(loop)
    bend_of_point = np.cumsum(np.diff(turns > 0, prepend=False))
    angles = np.bincount(bend_of_point, weights=turns)
    is_left = angles[np.abs(angles) > SWERVE] > 0
    return int(np.count_nonzero(np.diff(is_left)))
