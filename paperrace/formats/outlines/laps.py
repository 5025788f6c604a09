"""One lap out of a line, which may go round several times, or lead to the start and away."""

import numpy as np
from numpy.typing import NDArray

from paperrace.formats.outlines.lines import Points, Polyline, gap, length, span

MOST_GAP = 0.04  # of the lap, between the ends of a line that counts as closed
MEETING = 0.015  # of the lap, between two passes of one place
LEAST_SHARE = 0.4  # of a line that goes round only once, that its lap must be
STEPS_ACROSS, MOST_STEPS, FEWEST_STEPS = 120, 1500, 24


def one_lap(line: Polyline, blur: float) -> tuple[Polyline, bool]:
    """The lap, and whether more was left out; or the line itself, still open.

    Two passes nearer than `blur` may be one path, taken there and back.
    """
    points = line.points
    if not (step := span(points) / STEPS_ACROSS):
        return line._replace(closed=True), False
    closed = line.closed or gap(points) <= MOST_GAP * length(points)
    walk, places = _walk(points, step)
    apart = np.abs(walk[:, None] - walk) / step
    whole = len(walk) < MOST_STEPS
    ends = _repeated(apart)
    if ends is None and whole:
        ends = (0, len(walk) - 1) if closed else _longest(apart)
        ends = ends and _without_stem(apart, *ends, blur / step)
    if ends is None or (closed and ends == (0, len(walk) - 1)):
        return line._replace(closed=closed), False
    first, last = places[list(ends)]
    lap = np.concatenate([walk[[ends[0]]], points[int(first) + 1 : int(np.ceil(last))]])
    lap = np.append(lap, walk[ends[1]])
    return Polyline(np.roll(lap, -int(np.abs(lap - points[0]).argmin())), line.name, True), True


def _walk(points: Points, step: float) -> tuple[Points, NDArray[np.float64]]:
    """Even steps along the line, each with its fractional index. Jitter on the spot is no step."""
    kept, last = [0], complex(points[0])
    for n, point in enumerate(points.tolist()):
        if abs(point - last) >= 2 * step or n == len(points) - 1:
            kept.append(n)
            last = point
    along = np.abs(np.diff(points[kept], prepend=points[0])).cumsum()
    count = round(along[-1] / step) + 2
    marks = np.arange(min(count, MOST_STEPS)) / (count - 1) * along[-1]
    walk = np.interp(marks, along, points[kept]).astype(np.complex128)
    return walk, np.interp(marks, along, kept)


def _meetings(apart: NDArray[np.float64]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The pairs of steps at which the line is back where it was, the earliest return first."""
    between = np.arange(len(apart))[:, None] - np.arange(len(apart))
    lasts, firsts = np.nonzero((between >= FEWEST_STEPS) & (apart <= MEETING * between + 0.6))
    return firsts, lasts


def _repeated(apart: NDArray[np.float64]) -> tuple[int, int] | None:
    """The first lap after which the line goes the same way again."""
    firsts, lasts = _meetings(apart)
    for share in (0.04, 0.08, 0.12):
        on = np.ceil(share * (lasts - firsts)).astype(int) + 1
        within = lasts + on < len(apart)
        firsts, lasts, on = firsts[within], lasts[within], on[within]
        alike = apart[firsts + on, lasts + on] <= 1.5 * MEETING * (lasts - firsts) + 0.6
        firsts, lasts = firsts[alike], lasts[alike]
    if not len(firsts):
        return None
    early = lasts <= lasts[0] + (lasts[0] - firsts[0]) / 4
    best = np.where(early, apart[firsts, lasts], np.inf).argmin()
    return int(firsts[best]), int(lasts[best])


def _longest(apart: NDArray[np.float64]) -> tuple[int, int] | None:
    """The longest stretch whose ends meet, and meet well."""
    firsts, lasts = _meetings(apart)
    worth = lasts - firsts - 8 * apart[firsts, lasts]
    if not len(worth) or worth.max() < LEAST_SHARE * len(apart):
        return None
    return int(firsts[worth.argmax()]), int(lasts[worth.argmax()])


def _without_stem(
    apart: NDArray[np.float64], first: int, last: int, blur: float
) -> tuple[int, int]:
    """Leave out a way to the lap that is also the way home."""
    lap, middle = last - first, (first + last) // 2
    out = apart[first:middle, middle : last + 1]
    near = out.min(axis=1, initial=np.inf) <= np.hypot(min(blur, MEETING * lap), 0.55)
    stem = int(near.argmin()) - 1 if len(near) else 0
    if stem < MOST_GAP * lap:
        return first, last
    return first + stem, middle + int(out[stem].argmin())
