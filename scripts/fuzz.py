"""Give damaged and odd inputs to every reader, and to the jobs behind them.

Usage: python scripts/fuzz.py [SECONDS [FIRST [TARGET...]]]

Each target runs for SECONDS, from case number FIRST on. With 0 seconds it runs just that case.
"""

import sys
import time
import traceback
from collections import Counter
from itertools import count
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))
from fuzzing import TARGETS, case

SLOW = 5  # seconds


def fuzz(target: str, seconds: float, first: int) -> int:
    """Return the number of faults. Each place that fails is shown once."""
    outcomes, places, worst, end = Counter[str](), set(), 0.0, time.process_time() + seconds
    for number in count(first):
        try:
            outcome, took = case(target, number)
            worst = max(worst, took)
            if took > SLOW:
                raise TimeoutError(f"{outcome} after {took:.1f} s")
        except Exception as error:
            outcome, place = "fault", "".join(traceback.format_tb(error.__traceback__, -3))
            if place not in places:
                print(f"{target} {number}: {error!r:.300}\n{place}")
            places.add(place)
        outcomes[outcome] += 1
        if time.process_time() >= end:
            break
    results, faults = outcomes["result"], outcomes["fault"]
    print(f"{target}: {outcomes.total()} inputs, {results} results, {faults} faults, {worst:.2f} s")
    return faults


if __name__ == "__main__":
    seconds, first = (*sys.argv[1:3], *("10", "0")[len(sys.argv) - 1 :])
    faults = sum(fuzz(name, float(seconds), int(first)) for name in sys.argv[3:] or TARGETS)
    sys.exit(faults > 0)
