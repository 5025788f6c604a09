"""Find and read the corner marks of a blank sheet in a picture.

A mark is two wheels with chequers between them. A wheel is a dark hub, a white gap and a dark tyre.
So round spots are tried as hubs, and the chequers are read between each two wheels that are about
as far apart as their size says. The mark's check bits turn down all else.
"""

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

import numpy as np
from PIL import Image

from paperrace.circuits.curves import Floats
from paperrace.formats import corner_marks as marks
from paperrace.importers import bitmaps
from paperrace.importers.bitmaps import Mask
from paperrace.importers.photos.shades import Places, Shades, darkness, sampled

WIDEST_HUB = 24  # pixels
MOST_HUBS = 4000
MOST_WHEELS = 48
# A small hub is pale, and a blurred one joins its tyre, so no one threshold finds all.
HUB_DARKNESSES = (0.3, 0.45, 0.6)
HUB_SCALES = np.array([0.65, 0.8, 0.95, 1.12, 1.35, 1.65])  # its true size, against what is seen
LEAST_WHEEL_CONTRAST = 0.03
LEAST_CHEQUER_CONTRAST = 0.12  # in nine of ten columns
WHEELS_APART = 3  # pixels
_SPOKES = np.exp(2j * np.pi * np.arange(12) / 12)
# The share of the way from hub to hub at which each column of chequers lies. Seen at a slant, the
# nearer ones are the wider, so there is a row for each slant.
_SQUARE_ON = np.array([marks.chequer(n) for n in range(marks.BITS)]) / marks.AXLES
_COLUMNS = _SQUARE_ON + np.linspace(-0.16, 0.16, 17)[:, None] * _SQUARE_ON * (1 - _SQUARE_ON)


class Sighting(NamedTuple):
    """A corner mark that was read: what it says, and where its hubs are, in pixels."""

    ruling: marks.Ruling
    corner: int
    hubs: tuple[complex, complex]


class _Wheel(NamedTuple):
    hub: complex
    unit: float  # the pixels to one of the mark's units


def sightings(grey: Image.Image) -> list[Sighting]:
    """Every corner mark that can be read in a picture."""
    dark = darkness(grey, WIDEST_HUB // 2)
    seen: list[Sighting] = []
    for left, right in permutations(_find_wheels(dark), 2):
        unit = abs(right.hub - left.hub) / marks.AXLES
        if 0.6 < unit / left.unit < 1.6 and 0.6 < unit / right.unit < 1.6:
            seen += dict.fromkeys(_read_between(dark, left.hub, right.hub))  # each reading once
    return seen


def _find_wheels(dark: Shades) -> list[_Wheel]:
    """The spots that have white and then black all round them, the clearest first."""
    spots = [_round_spots(dark > threshold) for threshold in HUB_DARKNESSES]
    hubs = np.concatenate([middles for middles, _ in spots])
    radii = np.concatenate([radii for _, radii in spots])
    # The axes are: the spot, the scale, and the spoke.
    units = radii[:, None] / marks.HUB * HUB_SCALES

    def darkness_at(radius: float) -> Shades:
        return sampled(dark, hubs[:, None, None] + units[..., None] * radius * _SPOKES)

    gap = darkness_at((marks.HUB + marks.GAP) / 2)
    tyre = darkness_at((marks.GAP + marks.WHEEL) / 2)
    contrasts = np.minimum(tyre, sampled(dark, hubs[:, None, None])) - gap
    # At a slant a wheel is oval, so each spoke may have either of two neighbouring scales.
    scores = np.maximum(contrasts[:, 1:], contrasts[:, :-1]).min(axis=2)
    best = scores.max(axis=1)
    wheels: list[_Wheel] = []
    for n in np.argsort(-best)[: len(HUB_DARKNESSES) * MOST_WHEELS]:
        if best[n] <= LEAST_WHEEL_CONTRAST:
            break
        if all(abs(hubs[n] - wheel.hub) > WHEELS_APART for wheel in wheels):
            scale = scores[n].argmax()
            wheels.append(_Wheel(complex(hubs[n]), float(units[n, scale : scale + 2].mean())))
    return wheels[:MOST_WHEELS]


def _round_spots(mask: Mask) -> tuple[Places, Floats]:
    """The middle and the radius of each small, round blob, the largest first."""
    blobs = bitmaps.find_blobs(mask)
    areas = blobs.areas
    left, top, right, bottom = blobs.boxes.T
    sides = np.maximum(right - left, bottom - top)
    chosen = np.flatnonzero((areas > 4) & (sides <= WIDEST_HUB) & (areas > 0.45 * sides**2))
    chosen = chosen[np.argsort(-areas[chosen])[:MOST_HUBS]]
    lengths = blobs.ends - blobs.starts
    x_sums = np.bincount(blobs.owners, lengths * ((blobs.starts + blobs.ends) / 2))
    y_sums = np.bincount(blobs.owners, lengths * (blobs.rows + 0.5))
    x, y = x_sums[chosen] / areas[chosen], y_sums[chosen] / areas[chosen]
    return x + 1j * y, np.sqrt(areas[chosen] / np.pi)


def _read_between(dark: Shades, left: complex, right: complex) -> Iterator[Sighting]:
    """What the chequers between two hubs say, for each slant at which their check holds."""
    middles = left + (right - left) * _COLUMNS
    down = 0.5j * (right - left) / marks.AXLES * marks.CHEQUER.imag
    contrasts = sampled(dark, middles - down) - sampled(dark, middles + down)
    crisp = np.quantile(np.abs(contrasts), 0.1, axis=1) > LEAST_CHEQUER_CONTRAST
    # A wrong slant can look as crisp as the right one, so the check decides.
    for contrast in contrasts[crisp]:
        for bits in (contrast > 0, contrast < 0):  # as printed, or in a mirror
            if decoded := marks.decoded(bits.tolist()):
                ruling, corner = decoded
                yield Sighting(ruling, corner, (left, right))
