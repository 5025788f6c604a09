"""The slopes that a wall may take.

With steps (a, b) where a² + b² <= 10, a grid point lies on a wall or at least 0.31 squares from
it, so no dot is ever in doubt.
"""

from cmath import phase
from collections.abc import Sequence
from itertools import pairwise
from math import degrees, gcd

from paperrace.game.geometry import Line, Point

STEPS = tuple(
    (a, b) for a in range(-3, 4) for b in range(-3, 4) if gcd(a, b) == 1 and a * a + b * b <= 10
)
HEADINGS = tuple(complex(*step) / abs(complex(*step)) for step in STEPS)

# For each whole degree, the heading that is the least angle from it, either way round.
_BY_DEGREE = tuple(
    min(HEADINGS, key=lambda heading: abs((degrees(phase(heading)) - degree + 180) % 360 - 180))
    for degree in range(360)
)


def has_allowed_slopes(path: Sequence[Point]) -> bool:
    """Whether each segment of a path has a slope that a wall may take."""
    # `forward` is a quarter turn from the segment, and that leaves the steps the same.
    return all(Line(a, b).forward in STEPS for a, b in pairwise(path))


def nearest_heading(direction: complex) -> complex:
    """The unit vector of the allowed slope that is nearest to `direction`."""
    return _BY_DEGREE[round(degrees(phase(direction))) % 360]
