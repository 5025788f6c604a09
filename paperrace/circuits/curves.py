"""Closed curves as arrays of complex numbers, without a repeated last point."""

from typing import NamedTuple, TypeVar

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

Curve = NDArray[np.complex128]
Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
_Kind = TypeVar("_Kind", bound=np.generic)


def as_curve(pairs: ArrayLike) -> Curve:
    xy = np.asarray(pairs, dtype=np.float64)
    return (xy[:, 0] + 1j * xy[:, 1]).astype(np.complex128)


def as_pairs(curve: Curve) -> Floats:
    return np.column_stack([curve.real, curve.imag])


def as_ring(curve: Curve) -> shapely.LinearRing:
    return shapely.LinearRing(as_pairs(curve))


def shifted(values: NDArray[_Kind], by: int) -> NDArray[_Kind]:
    """The value that lies `by` places further on. `np.roll` takes five times as long."""
    by %= len(values) or 1
    return np.concatenate([values[by:], values[:by]])


def steps(curve: Curve) -> Curve:
    """The vector from each point to the next."""
    return shifted(curve, 1) - curve


def length(curve: Curve) -> float:
    return float(np.abs(steps(curve)).sum())


def area(curve: Curve) -> float:
    """Positive for a curve that runs anticlockwise."""
    return float((curve.conj() * steps(curve)).imag.sum() / 2)


def resample(curve: Curve, spacing: float, *, closed: bool = True) -> Curve:
    """Points at equal distances along the curve, about `spacing` apart."""
    path = np.append(curve, curve[0]) if closed else curve
    along = np.concatenate([[0], np.abs(np.diff(path)).cumsum()])
    places = np.linspace(0, along[-1], max(round(along[-1] / spacing), 4), endpoint=not closed)
    return np.interp(places, along, path).astype(np.complex128)


def headings(curve: Curve) -> Curve:
    """The unit tangent at each point."""
    chords = shifted(curve, 1) - shifted(curve, -1)
    return (chords / np.maximum(np.abs(chords), 1e-12)).astype(np.complex128)


def turns(curve: Curve) -> Floats:
    """The angle turned at each point; left is positive."""
    ahead = steps(curve)
    return np.angle(ahead * shifted(ahead, -1).conj())


def smooth(curve: Curve, spread: float) -> Curve:
    """A Gaussian blur along the curve; `spread` counts points."""
    frequencies = 2 * np.pi * np.fft.fftfreq(len(curve))
    return np.fft.ifft(np.fft.fft(curve) * np.exp(-((frequencies * spread) ** 2) / 2))


class Run(NamedTuple):
    """Consecutive points of a curve, which may wrap round its end."""

    first: int
    points: int

    def indices(self, total: int) -> Indices:
        return (self.first + np.arange(self.points, dtype=np.intp)) % total


def runs(flags: NDArray[np.bool_]) -> list[Run]:
    """The stretches of a closed curve on which `flags` is true."""
    if flags.all():
        return [Run(0, len(flags))]
    firsts = np.flatnonzero(flags & ~shifted(flags, -1))
    ends = np.flatnonzero(~flags & shifted(flags, -1))
    if len(ends) and ends[0] < firsts[0]:
        ends = shifted(ends, 1)
    return [Run(int(a), int(b - a) % len(flags)) for a, b in zip(firsts, ends, strict=True)]


def crossings(curve: Curve) -> list[tuple[int, int]]:
    """The pairs of steps that cross, the earlier step first. The steps must be alike in length."""
    ahead = steps(curve)
    left = ((curve - curve[:, None]) * ahead[:, None].conj()).imag > 0
    parts = left != np.roll(left, -1, axis=1)
    pairs = np.argwhere(np.triu(parts & parts.T, 2))
    # Steps along one straight line can seem to part each other, through rounding.
    near = np.abs(curve[pairs[:, 0]] - curve[pairs[:, 1]]) <= 2 * np.abs(ahead).max()
    return [(one, other) for one, other in pairs[near].tolist() if 2 < other - one < len(curve) - 2]
