"""Find and read the corner marks of a blank sheet in a picture."""

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

import numpy as np
from PIL import Image

from paperrace.formats import corner_marks as marks
from paperrace.importers import bitmaps
from paperrace.importers.photos.shades import Places, Shades, darkness, sampled

WIDEST_HUB = 24  # pixels
MOST_HUBS, MOST_WHEELS = 4000, 48
_SPOKES = np.exp(2j * np.pi * np.arange(12) / 12)
_ALONG = np.array([marks.chequer(n) for n in range(marks.BITS)]) / marks.AXLES
# Seen at a slant, the nearer chequers are the wider.
_SLANTS = _ALONG + np.linspace(-0.16, 0.16, 17)[:, None] * _ALONG * (1 - _ALONG)


class Sighting(NamedTuple):
    ruling: marks.Ruling
    corner: int
    hubs: tuple[complex, complex]  # in pixels


def sightings(grey: Image.Image) -> list[Sighting]:
    dark = darkness(grey, WIDEST_HUB // 2)
    return [
        found
        for (left, one), (right, other) in permutations(_wheels(dark), 2)
        if all(0.6 < abs(right - left) / marks.AXLES / unit < 1.6 for unit in (one, other))
        for found in dict.fromkeys(_read(dark, left, right))
    ]


def _wheels(dark: Shades) -> list[tuple[complex, float]]:
    """Spots with white and then black all round them: each place, and the pixels to a unit."""
    # A small hub is pale, and a blurred one joins its tyre, so no one threshold finds all.
    spots = np.concatenate([_spots(dark, level) for level in (0.3, 0.45, 0.6)])
    units = spots[:, 1:].real / marks.HUB * np.array([0.65, 0.8, 0.95, 1.12, 1.35, 1.65])
    gap, tyre = (
        sampled(dark, spots[:, :1, None] + units[..., None] * radius * _SPOKES)
        for radius in ((marks.HUB + marks.GAP) / 2, (marks.GAP + marks.WHEEL) / 2)
    )
    spokes = np.minimum(tyre, sampled(dark, spots[:, :1, None])) - gap
    # At a slant a wheel is oval, so each spoke may have either of two lengths.
    scores = np.maximum(spokes[:, 1:], spokes[:, :-1]).min(axis=2)
    best = scores.max(axis=1)
    wheels = list[tuple[complex, float]]()
    for n in np.argsort(-best)[: 3 * MOST_WHEELS]:
        if best[n] > 0.03 and all(abs(spots[n, 0] - place) > 3 for place, _ in wheels):
            wheels.append((complex(spots[n, 0]), float(units[n, scores[n].argmax() :][:2].mean())))
    return wheels[:MOST_WHEELS]


def _spots(dark: Shades, level: float) -> Places:
    """The middle and the radius of each small, round patch."""
    found = bitmaps.patches(dark > level)
    areas, (left, top, right, bottom) = found.areas, found.boxes.T
    side = np.maximum(right - left, bottom - top)
    chosen = np.flatnonzero((areas > 4) & (side <= WIDEST_HUB) & (areas > 0.45 * side**2))
    chosen = chosen[np.argsort(-areas[chosen])[:MOST_HUBS]]
    lengths = found.ends - found.starts
    x, y = (
        np.bincount(found.owners, lengths * part)[chosen] / areas[chosen]
        for part in ((found.starts + found.ends) / 2, found.rows + 0.5)
    )
    return np.column_stack([x + 1j * y, np.sqrt(areas[chosen] / np.pi)])


def _read(dark: Shades, left: complex, right: complex) -> Iterator[Sighting]:
    middles = left + (right - left) * _SLANTS
    down = 0.5j * (right - left) / marks.AXLES * marks.CHEQUER.imag
    contrasts = sampled(dark, middles - down) - sampled(dark, middles + down)
    # A wrong slant can look as crisp as the right one, so the check decides.
    for contrast in contrasts[np.quantile(np.abs(contrasts), 0.1, axis=1) > 0.12]:
        for bits in (contrast > 0, contrast < 0):  # as printed, or in a mirror
            if said := marks.decoded(bits.tolist()):
                yield Sighting(*said, (left, right))
