"""The arrows that are drawn along a road.

Every spot of ink is tried as an arrow's tip, pointing in many directions. Places are then probed as
seen from that tip: -1 is a square back along the shaft, and 1j a square to its left.
"""

from typing import NamedTuple

import numpy as np

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve, Floats, Indices
from paperrace.importers import bitmaps
from paperrace.importers.bitmaps import Mask
from paperrace.importers.design import PIXELS
from paperrace.importers.ink.probing import SLANTS, probe

# Lengths are in squares.
MOST_TIPS = 3000
APART = 1.5  # between two tips, and between a tip and a chequered line
_COARSE = 5  # Only one in so many points of the centre line is measured against each tip.
_TURNS = np.concatenate([SLANTS[2:-2], -SLANTS[2:-2]])  # against the road: along it, or back
# One row for each angle at which a left barb may sweep back.
_BARBS = -np.exp(1j * np.radians(np.arange(22, 53, 5)))[:, None] * np.linspace(0.1, 0.6, 6)
_MID_SHAFT = -1.1
_SHORTEST_SHAFT = -np.linspace(0.7, 1.4, 8)
_LONGEST_SHAFT = -np.arange(0, 3, 0.1)
# Paper that should be bare, in pairs: ahead of the tip, level with it, and beside the shaft.
_BESIDE = np.array([0.3 + 0.3j, 0.3 - 0.3j, 0.05 + 0.4j, 0.05 - 0.4j, -1.5 + 0.3j, -1.5 - 0.3j])


class Arrows(NamedTuple):
    """One entry in each array for each arrow."""

    places: Indices  # the nearest point of the centre line
    senses: Floats  # 1 if it points the way that the centre line runs, or else -1
    weights: Floats  # greater for a longer and clearer one


def find_arrows(ink: Mask, tarmac: Mask, centre: Curve, lines: Curve, chequers: Curve) -> Arrows:
    """The arrows on the tarmac, given the points of the lines across it, and of the chequered."""
    tips = _spots_of(ink & tarmac)
    tips = tips[distances_to(tips, chequers) > APART]
    places = _COARSE * np.abs(tips[:, None] - centre[::_COARSE]).argmin(axis=1)
    near_ink = bitmaps.grown(ink, 1) & tarmac
    headings = curves.headings(centre)[places, None] * _TURNS
    tip_of_head, turn_of_head = _heads(near_ink, tips, headings)
    tips = tips[tip_of_head]
    places = places[tip_of_head]
    headings = headings[tip_of_head, turn_of_head]
    senses = np.sign(_TURNS[turn_of_head].real)

    def from_tips(offsets: Curve | Floats) -> Curve:
        return np.asarray(tips[:, None] + headings[:, None] * offsets)

    bare = ~probe(ink, from_tips(_BESIDE))
    is_arrow = probe(near_ink, from_tips(_SHORTEST_SHAFT)).mean(axis=1) > 0.8
    # Where the shaft is as wide as the barbs, it is only a thick line.
    is_arrow &= bare[:, :2].all(axis=1) & bare[:, 4:].any(axis=1)
    scores = probe(near_ink, from_tips(_LONGEST_SHAFT)).mean(axis=1) * bare.mean(axis=1) ** 3
    # A tail that leaves a line, or a ring on it, is rather like a head.
    scores[distances_to(tips, lines) < 1] *= 0.3
    kept: list[int] = []
    for n in np.flatnonzero(is_arrow)[np.argsort(-scores[is_arrow], kind="stable")].tolist():
        if all(abs(tips[n] - tips[other]) > APART for other in kept):
            kept.append(n)
    return Arrows(places[kept], senses[kept], scores[kept] ** 2)


def _spots_of(ink: Mask) -> Curve:
    """The middle of each block of 2 by 2 pixels that has ink; fewer, if there are very many."""
    half_ys, xs = np.nonzero(ink[::2] | ink[1::2])
    spots = np.unique(xs // 2 * 2 + 1 + 1j * (len(ink) - 2 * half_ys - 1)) / PIXELS
    return np.asarray(spots[:: len(spots) // MOST_TIPS + 1])


def _heads(ink: Mask, tips: Curve, headings: Curve) -> tuple[Indices, Indices]:
    """The pairs of a tip and one of its headings that have a shaft and two barbs behind them."""
    tip, turn = np.nonzero(probe(ink, tips[:, None] + _MID_SHAFT * headings))
    ends = _BARBS[:, -1:]  # These are tried first, since they rule out most.
    for barbs in (ends, ends.conj(), _BARBS, _BARBS.conj()):
        inked = probe(ink, tips[tip, None, None] + headings[tip, turn, None, None] * barbs)
        has_barb = np.any(np.all(inked, axis=2), axis=1)
        tip, turn = tip[has_barb], turn[has_barb]
    return tip, turn


def distances_to(places: Curve, points: Curve) -> Floats:
    """From each place to the nearest of the points, of which there may be none."""
    return np.asarray(np.abs(places[:, None] - points).min(axis=1, initial=np.inf))
