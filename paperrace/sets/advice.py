"""A refusal's suggestions. Each is followed first, and is offered only if it then works.

Whatever refuses names only the cause, which costs nothing. So a caller may catch that and try
something else, and only the refusal that the user sees gets advice.
"""

import os
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import wraps
from time import monotonic
from typing import TypeVar

from paperrace.call import Call
from paperrace.circuits.effort import HASTY, Effort
from paperrace.errors import PaperraceError
from paperrace.messages import Way
from paperrace.options import OPTIONS, checked
from paperrace.sets.composing import only_draw
from paperrace.sets.proving import Draw, study
from paperrace.sets.refusals import NoTrack, offering
from paperrace.sets.seeds import another_seed
from paperrace.sets.settling import settle
from paperrace.sets.spec import Spec
from paperrace.sets.ways_out import MOST_WAYS, is_last_resort, stages

T = TypeVar("T")
# It settles a call, and gives one sheet of each grade and group size that the call asks for.
TrialSheets = Callable[[Call], Iterable[tuple[Spec, Draw]]]

SECONDS = 3.2  # into a call. The rest of five is for starting up, and for the attempt under way.
SECONDS_VARIABLE = "PAPERRACE_ADVICE_SECONDS"
MOST_FAILURES = 5  # of the trials in one stage
USUAL_SQUARES: Way = {"square": OPTIONS["square"].usual}


def advised(trial_sheets: TrialSheets) -> Callable[[Callable[[Call], T]], Callable[[Call], T]]:
    """Make a function of a call refuse with proven ways out, and never over squares of our own."""

    def decorate(run: Callable[[Call], T]) -> Callable[[Call], T]:
        @wraps(run)
        def run_or_advise(call: Call) -> T:
            deadline = monotonic() + seconds_for_advice()
            trials = _Trials(call, trial_sheets, Effort(HASTY.work, deadline))
            try:
                return _on_squares_that_work(run, trials)
            except NoTrack as refusal:
                raise offering(refusal, trials.ways_to_a_track(refusal)) from None
            except PaperraceError as refusal:
                if not refusal.ways:
                    raise
                raise offering(refusal, list(filter(trials.works, refusal.ways))) from None

        return run_or_advise

    return decorate


def only_sheet(call: Call) -> list[tuple[Spec, Draw]]:
    """Return the trial sheets of a call that has one track."""
    spec = settle(call, to_scale=True).spec
    return [(spec, only_draw(spec))]


def seconds_for_advice() -> float:
    """Return how long a refusal may take to prove its ways out. A slow computer may want more."""
    try:
        return float(os.environ.get(SECONDS_VARIABLE, SECONDS))
    except ValueError:
        return SECONDS


def _on_squares_that_work(run: Callable[[Call], T], trials: "_Trials") -> T:
    """Run the call. If it has no track on squares that we enlarged, run it on the usual ones."""
    call = trials.call
    try:
        return run(call)
    except NoTrack as refusal:
        if not _is_over_our_squares(refusal, call):
            raise
    call = _following(call, USUAL_SQUARES)
    replace(trials, effort=HASTY).prove(call)  # What is printed must not depend on the clock.
    return run(call)


def _is_over_our_squares(refusal: NoTrack, call: Call) -> bool:
    return "square" not in call.wishes and refusal.paper.square > OPTIONS["square"].usual


def _following(call: Call, way: Way) -> Call:
    return replace(call, wishes={**call.wishes, **checked(way, way)})


@dataclass(frozen=True)
class _Trials:
    """Hasty searches for a call's tracks. A full search begins alike, and so finds them too."""

    call: Call
    trial_sheets: TrialSheets
    effort: Effort

    def ways_to_a_track(self, refusal: NoTrack) -> list[Way]:
        """Return the nearest changes that give the call its tracks."""
        options = self.call.product.options
        for number, ladders in enumerate(stages(refusal.request, refusal.paper, options)):
            if number == 0 and refusal.request.is_worth_a_search():
                ladders.append([{"seed": another_seed(self.call.seed)}])
            if ways := self._nearest_that_work(ladders):
                return [self._with_its_seed(way) for way in sorted(ways, key=is_last_resort)]
        return []

    def works(self, way: Way) -> bool:
        """Return whether a way out is proven in time."""
        if self.effort.is_late:
            return False
        call = _following(self.call, way)
        try:
            self.prove(call)
        except NoTrack as refusal:
            return _is_over_our_squares(refusal, call) and self.works({**way, **USUAL_SQUARES})
        except PaperraceError:
            return False
        return True

    def prove(self, call: Call) -> None:
        """Prove one sheet of each grade and group size in a call, or raise its refusal."""
        for spec, draw in self.trial_sheets(call):
            study(spec.track, draw._replace(effort=self.effort))

    def _nearest_that_work(self, ladders: Sequence[Sequence[Way]]) -> list[Way]:
        """Climb the ladders in turn, each as far as its first way that works."""
        waiting = deque(map(deque, ladders))
        ways: list[Way] = []
        failures = 0
        while waiting and len(ways) < MOST_WAYS and failures < MOST_FAILURES:
            ladder = waiting.popleft()
            way = ladder.popleft()
            if self.works(way):
                ways.append(way)
                continue
            failures += 1
            if ladder and not ways:
                waiting.append(ladder)
        return ways

    def _with_its_seed(self, way: Way) -> Way:
        """Return a way that names its seed, if the next call would otherwise draw another."""
        if "seed" in way or "seed" in self.call.wishes:
            return way
        return {**way, "seed": self.call.seed}
