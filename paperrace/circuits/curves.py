"""Closed curves as arrays of complex numbers, without a repeated last point."""

from typing import NamedTuple, TypeVar

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

from paperrace.game.geometry import Point

Curve = NDArray[np.complex128]
Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
_Kind = TypeVar("_Kind", bound=np.generic)


def as_curve(pairs: ArrayLike) -> Curve:
    """The curve through (x, y) pairs."""
    xy = np.asarray(pairs, dtype=np.float64)
    return (xy[:, 0] + 1j * xy[:, 1]).astype(np.complex128)


def as_pairs(curve: Curve) -> Floats:
    """One row of (x, y) for each point."""
    return np.column_stack([curve.real, curve.imag])


def as_ring(curve: Curve) -> shapely.LinearRing:
    return shapely.LinearRing(as_pairs(curve))


def from_ring(ring: shapely.LinearRing) -> Curve:
    """The curve through a ring's corners."""
    return as_curve(ring.coords)[:-1]


def grid_point(point: complex) -> Point:
    """The grid point that is nearest."""
    return Point(round(point.real), round(point.imag))


def shifted(values: NDArray[_Kind], by: int) -> NDArray[_Kind]:
    """The value that lies `by` places further on. `np.roll` takes five times as long."""
    by %= max(len(values), 1)
    return np.concatenate([values[by:], values[:by]])


def nearest(curve: Curve, point: complex) -> int:
    """The index of the curve's point that is nearest to this one."""
    return int(np.abs(curve - point).argmin())


def starting_near(curve: Curve, point: complex) -> Curve:
    """The same curve, beginning where it is nearest to a point."""
    return shifted(curve, nearest(curve, point))


def steps(curve: Curve) -> Curve:
    """The vector from each point to the next."""
    return shifted(curve, 1) - curve


def length(curve: Curve) -> float:
    return float(np.abs(steps(curve)).sum())


def area(curve: Curve) -> float:
    """The area inside the curve: positive if it runs anticlockwise, and else negative."""
    return float((curve.conj() * steps(curve)).imag.sum() / 2)


def resample(curve: Curve, spacing: float, *, closed: bool = True) -> Curve:
    """Points at equal distances along the curve: about `spacing` apart, and at least four."""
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
    """The curve after a Gaussian blur along it; `spread` counts points."""
    frequencies = 2 * np.pi * np.fft.fftfreq(len(curve))
    return np.fft.ifft(np.fft.fft(curve) * np.exp(-((frequencies * spread) ** 2) / 2))


class Stretch(NamedTuple):
    """Consecutive points of a curve, which may wrap round its end."""

    first: int
    points: int

    def indices(self, total: int) -> Indices:
        """Its points' indices in a curve of `total` points."""
        return (self.first + np.arange(self.points, dtype=np.intp)) % total


def runs(flags: NDArray[np.bool_]) -> list[Stretch]:
    """The stretches of a closed curve on which `flags` is true."""
    if flags.all():
        return [Stretch(0, len(flags))]
    firsts = np.flatnonzero(flags & ~shifted(flags, -1))
    ends = np.flatnonzero(~flags & shifted(flags, -1))
    if len(ends) and ends[0] < firsts[0]:  # The last stretch wraps round.
        ends = shifted(ends, 1)
    return [
        Stretch(int(first), int(end - first) % len(flags))
        for first, end in zip(firsts, ends, strict=True)
    ]


def crossings(curve: Curve) -> list[tuple[int, int]]:
    """The pairs of steps that cross, the earlier step first. The steps must be alike in length."""
    ahead = steps(curve)
    # Two steps cross if each has the ends of the other on different sides of it.
    is_left = ((curve - curve[:, None]) * ahead[:, None].conj()).imag > 0
    separates = is_left != np.roll(is_left, -1, axis=1)
    pairs = np.argwhere(np.triu(separates & separates.T, 2))
    # Steps along one straight line can seem to do so, through rounding.
    near = np.abs(curve[pairs[:, 0]] - curve[pairs[:, 1]]) <= 2 * np.abs(ahead).max()
    return [(one, other) for one, other in pairs[near].tolist() if 2 < other - one < len(curve) - 2]
