"""Make thousands of tracks from random options, and check every promise on each.

Usage: python scripts/soak.py [TRACKS]
"""

import sys
from collections import Counter
from multiprocessing import Pool
from pathlib import Path
from statistics import median, quantiles

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))
from promises import random_options
from soaking import Case, soak

HANG = 120  # seconds


def case(number: int) -> Case:
    try:
        return soak(number, pages=number % 5 == 0, search=number % 200 == 0)
    except Exception as error:
        return Case(number, False, 0, [repr(error)])


def main(tracks: int) -> bool:
    cases: list[Case] = []
    with Pool() as pool:
        results = pool.imap(case, range(3 * tracks))
        while sum(c.made for c in cases) < tracks:
            cases.append(found := results.next(HANG))
            if found.faults:
                print(found.number, found.faults, random_options(found.number), flush=True)
    for made, name in ((True, "tracks"), (False, "refusals")):
        if len(times := [c.seconds for c in cases if c.made == made]) > 1:
            print(
                f"{len(times):,} {name}: median {median(times):.2f} s, 99th percentile "
                f"{quantiles(times, n=100, method='inclusive')[-1]:.2f} s, worst {max(times):.2f} s"
            )
    faults = Counter(fault for c in cases for fault in c.faults)
    print("Faults:", dict(faults) or "none")
    return not faults


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if len(sys.argv) > 1 else 5000))
