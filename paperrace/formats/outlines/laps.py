"""One lap out of a line, which may go round several times, or lead to the start and away.

The line is walked in even steps. A lap runs from one step to a later one at the same place, so all
is found from `distances`: the table of how many steps apart, as the crow flies, any two steps are.
"""

import numpy as np
from numpy.typing import NDArray

from paperrace.formats.outlines.lines import Points, Polyline, end_gap, length, span

STEPS_ACROSS = 120  # the diagonal of the line's box
MOST_STEPS = 1500  # that are walked
FEWEST_STEPS = 24  # in a lap
MOST_GAP = 0.04  # of the lap, between the ends of a line that counts as closed
MEETING = 0.015  # of the lap, between two passes of one place
MEETING_AGAIN = 1.5 * MEETING  # the same, further on
CHECKED_SHARES = (0.04, 0.08, 0.12)  # of the lap: how far on two passes must still be together
LEAST_SHARE = 0.4  # of a line that goes round only once, that its lap must be
GAP_COST = 8  # steps of a lap's length, for each step between its ends
# Two passes of one path may be out of step by half a step. These are that, with a little to spare.
MEETING_SLACK, STEM_SLACK = 0.6, 0.55

Distances = NDArray[np.float64]
Ends = tuple[int, int]  # a lap's first and last step


def one_lap(line: Polyline, blur: float) -> tuple[Polyline, bool]:
    """The lap, and whether more was left out; or the line itself, still open.

    Two passes nearer than `blur` may be one path, taken there and back.
    """
    points = line.points
    step = span(points) / STEPS_ACROSS
    if step == 0:
        return line._replace(closed=True), False
    closed = line.closed or end_gap(points) <= MOST_GAP * length(points)
    walk, indices = _walk_evenly(points, step)
    distances = np.abs(walk[:, None] - walk) / step
    whole_line = (0, len(walk) - 1)
    ends = _first_repeated_lap(distances)
    if ends is None and len(walk) < MOST_STEPS:  # The walk reached the line's end.
        ends = whole_line if closed else _longest_lap(distances)
        if ends is not None:
            ends = _without_stem(distances, ends, blur / step)
    if ends is None or (closed and ends == whole_line):
        return line._replace(closed=closed), False
    first, last = ends
    between = points[int(indices[first]) + 1 : int(np.ceil(indices[last]))]
    lap = np.concatenate([[walk[first]], between, [walk[last]]])
    nearest_start = int(np.abs(lap - points[0]).argmin())
    return line._replace(points=np.roll(lap, -nearest_start), closed=True), True


def _walk_evenly(points: Points, step: float) -> tuple[Points, NDArray[np.float64]]:
    """Even steps along the line, each with its fractional index. Jitter on the spot is no step."""
    kept = [0]
    last_kept = complex(points[0])
    for n, point in enumerate(points.tolist()):
        if abs(point - last_kept) >= 2 * step or n == len(points) - 1:
            kept.append(n)
            last_kept = point
    along = np.abs(np.diff(points[kept], prepend=points[0])).cumsum()
    count = round(along[-1] / step) + 2
    stops = np.arange(min(count, MOST_STEPS)) / (count - 1) * along[-1]
    walk = np.interp(stops, along, points[kept]).astype(np.complex128)
    return walk, np.interp(stops, along, kept)


def _meetings(distances: Distances) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The pairs of steps at which the line is back where it was, the earliest return first."""
    steps = np.arange(len(distances))
    lap_lengths = steps[:, None] - steps
    meet = distances <= MEETING * lap_lengths + MEETING_SLACK
    lasts, firsts = np.nonzero(meet & (lap_lengths >= FEWEST_STEPS))
    return firsts, lasts


def _first_repeated_lap(distances: Distances) -> Ends | None:
    """The first lap after which the line goes the same way again."""
    firsts, lasts = _meetings(distances)
    for share in CHECKED_SHARES:
        ahead = np.ceil(share * (lasts - firsts)).astype(int) + 1
        within = lasts + ahead < len(distances)
        firsts, lasts, ahead = firsts[within], lasts[within], ahead[within]
        allowed = MEETING_AGAIN * (lasts - firsts) + MEETING_SLACK
        together = distances[firsts + ahead, lasts + ahead] <= allowed
        firsts, lasts = firsts[together], lasts[together]
    if len(firsts) == 0:
        return None
    # Of those that end within a quarter of a lap of the earliest, take the one that meets best.
    early = lasts <= lasts[0] + (lasts[0] - firsts[0]) / 4
    best = np.where(early, distances[firsts, lasts], np.inf).argmin()
    return int(firsts[best]), int(lasts[best])


def _longest_lap(distances: Distances) -> Ends | None:
    """The longest stretch whose ends meet, and meet well."""
    firsts, lasts = _meetings(distances)
    worth = lasts - firsts - GAP_COST * distances[firsts, lasts]
    if len(worth) == 0 or worth.max() < LEAST_SHARE * len(distances):
        return None
    best = worth.argmax()
    return int(firsts[best]), int(lasts[best])


def _without_stem(distances: Distances, ends: Ends, blur: float) -> Ends:
    """The lap without a way to it that is also the way home. `blur` is in steps."""
    first, last = ends
    lap_length = last - first
    middle = (first + last) // 2
    out_to_home = distances[first:middle, middle : last + 1]
    allowed = np.hypot(min(blur, MEETING * lap_length), STEM_SLACK)
    is_shared = out_to_home.min(axis=1, initial=np.inf) <= allowed
    stem = int(is_shared.argmin()) - 1 if len(is_shared) > 0 else 0  # its last shared step
    if stem < MOST_GAP * lap_length:
        return ends
    return first + stem, middle + int(out_to_home[stem].argmin())
