"""How long a search may go on. Its work is counted, so that any computer finds the same track."""

from math import inf, sqrt
from time import monotonic
from typing import NamedTuple

from paperrace.circuits.request import Request

# What each step costs on the default board, in about the milliseconds of a slow computer.
ATTEMPT = 12
GRADING = 6
COMPLETING, FOR_CHECKPOINTS, FOR_A_PATCH = 20, 50, 20
FOR_A_CROSSING = 3  # times as much
USUAL_AREA = 38 * 30


class Effort(NamedTuple):
    """The limits of a search. Less effort finds the same track, or none."""

    work: float
    deadline: float = inf  # by `monotonic`; only a search for advice has one

    @property
    def is_late(self) -> bool:
        return monotonic() >= self.deadline

    def hasty(self) -> "Effort":
        return self._replace(work=min(self.work, HASTY.work))


FULL = Effort(3000)
HASTY = Effort(750)  # for a second choice, and for advice


def work_of_attempt(request: Request, graded: int, completed: int) -> float:
    """Return the work of an attempt that graded so many tracks, and completed so many."""
    columns, rows = request.size
    scale = sqrt(columns * rows * request.rules.laps / USUAL_AREA)
    if request.crossing:
        scale *= FOR_A_CROSSING
    completing = COMPLETING + FOR_A_PATCH * request.oil
    if request.rules.gates:
        completing += FOR_CHECKPOINTS
    return ATTEMPT + scale * (GRADING * graded + completing * completed)
