"""The slopes that a wall may take.

With steps (a, b) where a² + b² <= 10, a grid point lies on a wall or at least 0.31 squares from
it, so no dot is ever in doubt.
"""

from cmath import phase
from math import degrees, gcd

STEPS = tuple(
    (a, b) for a in range(-3, 4) for b in range(-3, 4) if gcd(a, b) == 1 and a * a + b * b <= 10
)
HEADINGS = tuple(complex(*step) / abs(complex(*step)) for step in STEPS)

_BY_DEGREE = tuple(
    min(HEADINGS, key=lambda heading: abs((degrees(phase(heading)) - degree + 180) % 360 - 180))
    for degree in range(360)
)


def nearest_heading(direction: complex) -> complex:
    """The unit vector of the allowed slope that is nearest to `direction`."""
    return _BY_DEGREE[round(degrees(phase(direction))) % 360]
