"""Measure speed, memory, size, variety and grades, and print each beside its target.

Usage: python scripts/benchmark.py [--large]

--large adds the pack of 10,000 sheets. Memory is measured on Linux only.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import chdir, suppress
from dataclasses import replace
from itertools import combinations, pairwise
from pathlib import Path
from statistics import median, quantiles

import shapely

from paperrace import Options, make, pack
from paperrace.circuits.generator import generate
from paperrace.circuits.proof import Circuit
from paperrace.circuits.request import Request
from paperrace.formats.track_file import track_bytes, track_from_json, track_to_json
from paperrace.game.driving import Game
from paperrace.game.rules import CLASSIC, RULE_SETS, VECTOR
from paperrace.options import GRADES
from paperrace.paper import Paper
from paperrace.solver.search import solve

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))
import reference
from promises import dents, likenesses


def show(what: str, found: str, target: str = "") -> None:
    print(f"{what:<34}{found:<62}{target}", flush=True)


def timed(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def summary(seconds: Sequence[float]) -> str:
    tail = (
        f"99th percentile {1000 * quantiles(seconds, n=100)[-1]:.0f} ms, " if seconds[99:] else ""
    )
    return f"median {1000 * median(seconds):.1f} ms, {tail}worst {1000 * max(seconds):.0f} ms"


def circuits(count: int, **changes: object) -> tuple[list[Circuit], list[float]]:
    request = replace(Request((0, 0), 5, 4, CLASSIC, "medium"), **changes)
    if "size" not in changes:
        request = replace(request, size=Paper("a4", 5).board(4, request.rules))
    found, seconds = [], []
    for n in range(count):
        began = time.perf_counter()
        circuit = generate(request, f"benchmark-{n}")
        seconds.append(time.perf_counter() - began)
        found += [circuit] * (n < 40)
    return found, seconds


def resident(process: int) -> int:
    """The megabytes that a process and its workers hold now."""
    pages = 0
    with suppress(OSError):
        lists = Path(f"/proc/{process}/task").glob("*/children")
        for pid in (process, *(pid for path in lists for pid in path.read_text().split())):
            pages += int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") // 10**6 if pages else 0


def command(words: str, *, watch: float = 0) -> tuple[float, int]:
    """The seconds that a whole process takes, and its peak memory if it is watched."""
    began, peak = time.perf_counter(), 0
    arguments = [sys.executable, "-m", "paperrace", *words.split()]
    with subprocess.Popen(arguments, stdout=subprocess.DEVNULL) as process:
        while watch and process.poll() is None:
            peak = max(peak, resident(process.pid))
            time.sleep(watch)
    if process.returncode:
        sys.exit(f"paperrace {words} failed")
    return time.perf_counter() - began, peak


def generator() -> list[Circuit]:
    usual, seconds = circuits(500)
    show("default track", summary(seconds), "100 ms; 500 ms")
    vector, seconds = circuits(200, rules=VECTOR)
    show("the same under vector", summary(seconds), "300 ms")
    gates = [len(circuit.track.checkpoints) for circuit in vector]
    show("checkpoints", f"{min(gates)} to {max(gates)}", "6")
    minutes = [circuit.minutes for circuit in usual]
    show("playing time", f"{min(minutes)} to {max(minutes)} minutes", "10 to 15")
    infields = [shapely.Polygon(circuit.track.holes[0]) for circuit in usual]
    solid = median(infield.area / infield.convex_hull.area for infield in infields)
    show("infield / its hull", f"median {solid:.2f}", "0.65")
    roads = [shapely.Polygon(circuit.track.outer, circuit.track.holes) for circuit in usual]
    overlaps = [(a & b).area / (a | b).area for a, b in combinations(roads, 2)]
    show("overlap", f"median {median(overlaps):.2f}, most {max(overlaps):.2f}", "0.5; 0.85")
    sheets = pack(Options(seed="benchmark", key=False), "a.pdf", count=30).sheets
    tracks = [track_from_json(sheet.track, "the track") for sheet in sheets]
    plain = sum(dents(track) < 2 for track in tracks)
    found = f"most {max(likenesses(tracks)):.3f}, {plain} rings with one dent"
    show("likeness in a pack of 30", found, "0.72; 10")
    for width in (3, 5, 7):
        graded = (circuits(24, width=width, grade=grade)[0] for grade in GRADES)
        rates = [round(100 * median(c.crash_rate for c in found)) for found in graded]
        least = min(harder - easier for easier, harder in pairwise(rates))
        show(f"crash rates, width {width}", f"{rates} %, {least} points apart", "15 points")
    return usual


def solver(usual: Sequence[Circuit]) -> None:
    # A copy of a track has none of its tables, and each road is new to the masks.
    fast = [timed(lambda c=c: solve(Game(replace(c.track), CLASSIC))) for c in usual]
    show("par from all starts", summary(fast), "6 ms")
    slow = [timed(reference.Game(track_to_json(c.track), "classic").pars) for c in usual[:5]]
    ratio = median(plain / quick for plain, quick in zip(slow, fast, strict=False))
    show("the reference search", f"{summary(slow)}: {ratio:.0f} times as long", "50 times")
    for rules in ("classic", "vector"):
        (large,), _ = circuits(1, size=(121, 108), grade="hard", rules=RULE_SETS[rules])
        Path("large.json").write_bytes(track_bytes(large.track))
        seconds, peak = command(f"solve large.json --rules {rules}", watch=0.01)
        show(f"ten times the area, {rules}", f"{seconds:.2f} s, {peak} MB", "2 s; 500 MB")


HOUSE_RULES = (
    "crash restart",
    "choices 5",
    "choices 25",
    "laps 2",
    "laps 3",
    "oil 1",
    "oil 5",
    "crossing",
)


def house_rules() -> None:
    """Taken in turn, so that a change in the machine's speed falls on all alike."""
    whole: dict[str, list[float]] = {own: [] for own in ("rules classic", *HOUSE_RULES)}
    within = {own: [] for own in whole}
    for seed in range(15):
        for own in whole:
            name, _, value = own.partition(" ")
            options = Options(seed=f"house-{seed}", **{name: value or True})
            whole[own].append(command(f"make --seed house-{seed} --{own} -o a.pdf")[0])
            within[own].append(timed(lambda options=options: make(options, "a.pdf")))
    for own in HOUSE_RULES:
        ratios = (median(times[own]) / median(times["rules classic"]) for times in (whole, within))
        show(
            f"--{own}",
            "{:.1f} times a default sheet; {:.1f} without start-up".format(*ratios),
            "3 times",
        )


def commands(large: bool) -> None:
    show("--help", summary([command("--help")[0] for _ in range(20)]), "150 ms")
    show("make", summary([command(f"make --seed {n} -o a.pdf")[0] for n in range(20)]), "1 s")
    packs = [command(f"pack --count 30 --seed {n} -o a.pdf")[0] for n in range(7)]
    show("pack of 30", summary(packs), "4 s")
    for count, target in [(1_000, "90 s; 500 MB; 12 kB"), (10_000, "linear; 1.5 GB")][: 1 + large]:
        seconds, peak = command(f"pack --count {count} --seed benchmark -o a.pdf", watch=0.1)
        sheet, key = (Path(name).stat().st_size / count / 1000 for name in ("a.pdf", "a-key.pdf"))
        found = f"{seconds:.0f} s, {peak} MB, {sheet:.1f} kB a sheet + {key:.1f} kB a key"
        show(f"pack of {count:,}", found, target)


if __name__ == "__main__":
    os.environ["LC_ALL"] = "C"  # for A4
    show("What", "Found", "Target")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        solver(generator())
        house_rules()
        commands("--large" in sys.argv)
