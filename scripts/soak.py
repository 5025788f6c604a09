"""Make thousands of tracks or pages from random options, and check every promise on each.

Usage: python scripts/soak.py [TRACKS [COMMANDS]]
"""

import sys
from collections import Counter
from collections.abc import Callable
from contextlib import chdir
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))
from promises import random_options
from soaking import Case, random_command, soak, soak_pages

HANG = 120  # seconds


def track(number: int) -> Case:
    return soak(number, pages=number % 5 == 0, search=number % 200 == 0)


def tried(case: Callable[[int], Case], number: int) -> Case:
    try:
        with TemporaryDirectory() as folder, chdir(folder):
            return case(number)
    except Exception as error:
        return Case(number, False, 0, [repr(error)])


def sound(name: str, count: int, case: Callable[[int], Case], asked: Callable) -> bool:
    cases: list[Case] = []
    with Pool() as pool:
        results = pool.imap(partial(tried, case), range(5 * count))
        while sum(c.made for c in cases) < count:
            cases.append(found := results.next(HANG))
            if found.faults:
                print(found.number, found.faults, asked(found.number), flush=True)
    for made, what in ((True, name), (False, "refusals")):
        if len(times := [c.seconds for c in cases if c.made == made]) > 1:
            print(
                f"{len(times):,} {what}: median {median(times):.2f} s, 99th percentile "
                f"{quantiles(times, n=100, method='inclusive')[-1]:.2f} s, worst {max(times):.2f} s"
            )
    faults = Counter(fault for c in cases for fault in c.faults)
    print("Faults:", dict(faults) or "none", flush=True)
    return not faults


def main(tracks: int = 5000, commands: int = 500) -> bool:
    good = sound("tracks", tracks, track, random_options)
    return sound("commands", commands, soak_pages, random_command) and good


if __name__ == "__main__":
    sys.exit(not main(*map(int, sys.argv[1:3])))
