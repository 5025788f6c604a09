"""The lines that are printed on paper: long, straight, and many in each direction."""

import numpy as np
from numpy.typing import NDArray

from paperrace.importers.photos.shades import Shades, greatest_near, middle_of

Levels = NDArray[np.uint8]

STEPS = (4, 8, 16, 32, 64)  # pixels. A ruled line is straight for as long as their sum.
DIRECTIONS = 120
LEVELS = 200  # to a density of 1
FAINTEST = 6  # levels
COMMON = 0.15  # the least ruling in a direction, against the direction that has the most
USUAL = 0.85  # A ruled line is no darker than this share of them. The rest is ink on top.
UNEVEN = 1.35  # a line's usual density, against that of its palest place


def straight_lines(dark: Shades) -> Shades:
    """The density that long straight lines give to each pixel, and to those just beside them."""
    levels = greatest_near(np.minimum(dark * LEVELS, 255).astype(np.uint8), 1)
    levels[levels < FAINTEST] = 0
    turns = np.exp(1j * np.pi * np.arange(DIRECTIONS) / DIRECTIONS)
    margin = sum(STEPS)
    padded = np.pad(levels, margin)
    shifts = [_shifts(turn, padded.shape[1]) for turn in turns]
    amounts = [np.count_nonzero(_starts(padded, along)) for along in shifts]
    lines = np.zeros(padded.size, np.uint8)
    for along, amount in zip(shifts, amounts, strict=True):
        if amount > COMMON * max(amounts):
            np.maximum(lines, _lines_from(_starts(padded, along), along), out=lines)
    unpadded = lines.reshape(padded.shape)[margin:-margin, margin:-margin]
    return np.asarray(unpadded / LEVELS, np.float32)


def ruling_among(straight: Shades) -> Shades:
    """The density that the paper's ruling has, given that of all straight lines."""
    on_paper = middle_of(straight)
    darkest = np.quantile(on_paper[on_paper > 0], USUAL) if on_paper.any() else 0
    return np.asarray(UNEVEN * np.minimum(straight, darkest), np.float32)


def _shifts(turn: complex, width: int) -> list[int]:
    """Each step in a direction, as a distance in the picture's rows laid end to end."""
    return [abs(round(step * turn.imag) * width + round(step * turn.real)) for step in STEPS]


def _starts(levels: Levels, shifts: list[int]) -> Levels:
    """For each pixel, the palest level along the line that starts there."""
    palest = levels.ravel()
    for shift in shifts:
        palest = np.minimum(palest[:-shift], palest[shift:])
    return palest


def _lines_from(starts: Levels, shifts: list[int]) -> Levels:
    """The lines, drawn out again from their starts."""
    lines = np.pad(starts, (0, sum(shifts)))
    for shift in shifts:
        lines[shift:] = np.maximum(lines[shift:], lines[:-shift])
    return lines
