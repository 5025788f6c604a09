"""Where two stretches of a painted road share their paint: they cross, touch or run side by side.

The middle of the paint has one branch there, with two arms at an end. It is made two ways again.
"""

from collections.abc import Sequence

import numpy as np

from paperrace.formats.outlines.branches import Area, End, cut_back, evenly, last_end, merged
from paperrace.formats.outlines.lines import Points, as_line, length

MOST_OVERLAPS = 30
# In widths of the road:
DOUBLE = 1.2  # the least width of two stretches side by side
LONGEST_CROSSING = 4
ARM = 1  # how far from a fork the middle is still drawn towards it
CROSSING_SLACK = 1.15  # how much wider than in theory a crossing may be
WIDEST_FORK = np.radians(125)  # between two arms that both flow into one branch

Tip = tuple[int, int]  # a branch's index, and 0 or -1 for one of its ends


def parted(branches: list[Points], area: Area, width: float) -> list[Points]:
    """Return the branches, with each overlap made two ways that share no point."""
    for _ in range(MOST_OVERLAPS):
        for n in sorted(range(len(branches)), key=lambda n: length(branches[n])):
            if mended := _part_at(n, branches, area, width):
                branches = mended
                break
        else:
            break
    return branches


def _part_at(n: int, branches: Sequence[Points], area: Area, width: float) -> list[Points]:
    """Return the branches with this one made two ways, or nothing if it is no overlap."""
    shared = branches[n]
    first_fork, last_fork = (_arms_at(shared[end], branches, n) for end in (0, -1))
    if len(first_fork) < len(last_fork):
        shared, first_fork, last_fork = shared[::-1], last_fork, first_fork
    if len(first_fork) != 2 or len(last_fork) not in (0, 2):
        return []
    others = dict(enumerate(branches))
    del others[n]
    arms = [_shorten(others, tip, width) for tip in (*first_fork, *last_fork)]
    if last_fork and length(shared) <= LONGEST_CROSSING * width:
        ways = _short_ways(arms, float(area.widths(shared).min()) / width)
    else:
        ways = _lanes(arms, shared, area, width)
    return merged([*others.values(), *ways]) if ways else []


def _arms_at(fork: complex, branches: Sequence[Points], but: int) -> list[Tip]:
    return [
        (n, end)
        for n, branch in enumerate(branches)
        for end in (0, -1)
        if n != but and branch[end] == fork
    ]


def _shorten(branches: dict[int, Points], tip: Tip, width: float) -> End:
    """Cut an arm back from its fork, and return its new end."""
    n, end = tip
    way = -1 if end == 0 else 1
    arm = cut_back(branches[n][::way], ARM * width)
    branches[n] = arm[::way]
    return last_end(arm, width / 2)


def _fork_angle(one: End, other: End) -> float:
    return abs(float(np.angle(one.heading * other.heading.conjugate())))


def _short_ways(arms: Sequence[End], waist: float) -> list[Points]:
    """Return the two straightest ways between four arms. `waist` is in widths of the road."""
    a, b, c, d = arms
    pairings = [((a, b), (c, d)), ((a, c), (b, d)), ((a, d), (b, c))]
    # Two roads that cross leave a narrower waist than two that touch at the same angle.
    half_angle = (_fork_angle(a, b) + _fork_angle(c, d)) / 4
    may_cross = waist * np.cos(half_angle) <= CROSSING_SLACK
    best: list[Points] = []
    least_turning = np.inf
    for pairing in pairings:
        ways = [np.array([one.point, other.point]) for one, other in pairing]
        turning = sum(sum(one.turning_to(other)) for one, other in pairing)
        if turning < least_turning and (may_cross or not _cross(*ways)):
            best, least_turning = ways, turning
    return best


def _cross(one: Points, other: Points) -> bool:
    return bool(as_line(one).intersects(as_line(other)))


def _lanes(arms: Sequence[End], shared: Points, area: Area, width: float) -> list[Points]:
    """Return the ways along each side of a broad branch. At a dead end they make a hairpin."""
    forks = [arms[:2], arms[2:]] if len(arms) == 4 else [arms]
    if any(_fork_angle(*fork) > WIDEST_FORK for fork in forks):
        return []
    middle = evenly(shared, width / 2)
    widths = area.widths(middle)
    if np.median(widths) < DOUBLE * width:
        return []
    to_left = 1j * np.exp(1j * np.angle(np.gradient(middle)))
    aside = to_left * np.maximum(widths - width, (DOUBLE - 1) * width) / 2

    def right_and_left(fork: Sequence[End], end: int) -> list[complex]:
        return sorted((arm.point for arm in fork), key=lambda point: (point / to_left[end]).real)

    right_start, left_start = right_and_left(forks[0], 0)
    right, left = np.append(right_start, middle - aside), np.append(left_start, middle + aside)
    if len(forks) == 1:
        return [np.append(right, left[::-1])]
    right_end, left_end = right_and_left(forks[1], -1)
    return [np.append(right, right_end), np.append(left, left_end)]
