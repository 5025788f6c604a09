"""Measure speed, memory, size, variety and grades, and print each beside its target.

Usage: python scripts/benchmark.py [PART ...]

The parts are beside, generator, limits, photo, house_rules, commands, refusals, league and packs;
with none, all of them run. `large` is the pack of 10,000 sheets, which runs only when it is named.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import chdir
from dataclasses import replace
from itertools import combinations, pairwise
from pathlib import Path
from statistics import median

import shapely
from measuring import command, show, summary, timed

# isort: split
import limit_tracks
import photos
from designs import KINDS, design, farthest, overlap, road_of
from promises import dents, likenesses

from paperrace import Options, make, pack
from paperrace.circuits.generator import generate
from paperrace.circuits.proof import Circuit
from paperrace.circuits.request import Request
from paperrace.formats.track_file import track_bytes, track_from_json
from paperrace.game.rules import CLASSIC, RULE_SETS, VECTOR
from paperrace.options import GRADES
from paperrace.paper import Paper


def beside() -> None:
    """A pack, its reprint and the bare imports take turns, so that noise falls on all alike."""
    imports = [sys.executable, "-c", "import shapely, click, reportlab.platypus"]
    packs, reprints, units = [], [], []
    for n in range(9):
        units.append(min(timed(lambda: subprocess.check_call(imports)) for _ in range(3)))
        packs.append(command(f"pack --count 30 --seed {n} -o a.pdf")[0] / units[-1])
        reprints.append(command("reprint a-key.pdf -o b.pdf")[0] / units[-1])
    for name, ratios, target in (("pack of 30", packs, "6"), ("its reprint", reprints, "3")):
        found = f"{median(ratios):.1f} ({median(ratios) * median(units):.1f} s)"
        show(f"{name} / the imports", found, target)


def circuits(count: int, **changes: object) -> tuple[list[Circuit], list[float]]:
    request = replace(Request((0, 0), 5, 4, CLASSIC, "medium"), **changes)
    if "size" not in changes:
        request = replace(request, size=Paper("a4", 5).board(4, request.rules))
    found, seconds = [], []
    for n in range(count):
        began = time.perf_counter()
        circuit = generate(request, f"benchmark-{n}")
        seconds.append(time.perf_counter() - began)
        if n < 40:
            found.append(circuit)
    return found, seconds


def generator() -> None:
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


def limits() -> None:
    for rules in RULE_SETS:
        (large,), _ = circuits(1, size=(121, 108), grade="hard", rules=RULE_SETS[rules])
        Path("large.json").write_bytes(track_bytes(large.track))
        seconds, peak = command(f"solve large.json --rules {rules}", watch=0.01)
        show(f"ten times the area, {rules}", f"{seconds:.2f} s, {peak} MB", "2 s; 500 MB")
    hardest = {
        "a long snake": (limit_tracks.snake(), "classic"),
        "50 gates in a ring": (limit_tracks.ring(40), "vector"),
        "50 gates far apart, all road": (limit_tracks.arena(), "vector"),
    }
    for name, (track, rules) in hardest.items():
        Path("large.json").write_text(json.dumps(track))
        seconds, peak = command(f"solve large.json --rules {rules}", watch=0.05)
        show(name, f"{seconds:.1f} s, {peak} MB", "20 s; 1.5 GB")


def photo() -> None:
    """Simulated photos of 12 megapixels, of drawings whose true walls are known."""
    seconds, overlaps, close = [], [], 0
    for n in range(20):
        drawn = design(KINDS[n % len(KINDS)], n, photos.board())
        marks = ("start", "arrow", "rings", "finish", "letters", "doodles")
        camera = {"size": (3000, 4000), "tilt": 10 * (n % 4), "turn": 47 * n, "shadow": n % 2 / 2}
        pen = {"pen": ("pencil", "blue", "felt")[n % 3], "copied": n % 4 == 1, "marks": marks}
        photos.photo(drawn, n, **camera, **pen).save("photo.jpg", quality=90)
        seconds.append(command("import photo.jpg -o photo.json")[0])
        road = road_of(json.loads(Path("photo.json").read_bytes()))
        overlaps.append(overlap(road, drawn.road))
        close += farthest(road, drawn.road) <= 1
    show("import of a photo", summary(seconds), "2 s")
    show("its overlap", f"median {median(overlaps):.2f}, least {min(overlaps):.2f}", "0.85")
    show("its walls within a square", f"{close} of {len(overlaps)}", "all")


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
    whole: dict[str, list[float]] = {rule: [] for rule in ("rules classic", *HOUSE_RULES)}
    within = {rule: [] for rule in whole}
    for seed in range(15):
        for rule in whole:
            name, _, value = rule.partition(" ")
            options = Options(seed=f"house-{seed}", **{name: value or True})
            whole[rule].append(command(f"make --seed house-{seed} --{rule} -o a.pdf")[0])
            within[rule].append(timed(lambda options=options: make(options, "a.pdf")))
    for rule in HOUSE_RULES:
        ratios = (median(times[rule]) / median(times["rules classic"]) for times in (whole, within))
        show(
            f"--{rule}",
            "{:.1f} times a default sheet; {:.1f} without start-up".format(*ratios),
            "3 times",
        )


def commands() -> None:
    show("--help", summary([command("--help")[0] for _ in range(20)]), "150 ms")
    show("make", summary([command(f"make --seed {n} -o a.pdf")[0] for n in range(20)]), "1 s")
    for words in ("--paper a4", "--paper letter", "--rules vector"):
        runs = [command(f"pack --count 30 --seed {n} {words} -o a.pdf")[0] for n in range(3)]
        show(f"pack of 30 {words}", summary(runs))


# Three that are refused at once, and the slowest searches in vain that the soak has met.
REFUSED = (
    "pack --class-list levels.csv --difficulty-column Level --square 10",
    "pack --seed a --count 6 --difficulty rising --square 10 --width 4",
    "league --seed a --class-list levels.csv --square 10 --width 9",
    "make --seed a --laps 3 --oil 5 --crossing --minutes 3 --square 10 --width 9",
    "make --seed soak-50 --players 8 --width 9 --difficulty medium --rules vector --laps 3"
    " --crossing --paper legal --square 5",
    "make --seed soak-242 --players 6 --width 3 --difficulty hard --minutes 15 --rules vector"
    " --crossing --paper a3 --square 4",
    "make --seed soak-334 --width 7 --difficulty hard --rules vector --paper letter --square 6",
    "make --seed soak-357 --players 3 --difficulty easy --choices 5 --laps 2 --oil 5 --crossing"
    " --paper letter --square 5",
)


def refusals() -> None:
    """Time each refusal as a whole process, and follow each way out that it offers."""
    levels = ("support", "core", "extension")
    rows = [f"Driver A{n},{levels[n % 3]}\n" for n in range(14)]
    Path("levels.csv").write_text("".join(["Name,Level\n", *rows]))
    for words in REFUSED:
        began, cpu_before = time.perf_counter(), cpu_of_commands()
        error = refusal_of(words)
        seconds, cpu = time.perf_counter() - began, cpu_of_commands() - cpu_before
        advice = re.search(r"Try (.*)\.", error)
        ways = advice[1].split(", or ") if advice else []
        working = [way for way in ways if not refusal_of(f"{words} {way}")]
        outcome = f"{len(working)} of {len(ways)} ways work" if error else "not refused"
        show(words[:32], f"{seconds:.1f} s, {cpu:.1f} s of CPU; {outcome}", "5 s; all")


def refusal_of(words: str) -> str:
    """The message with which a command fails, or nothing if it succeeds."""
    arguments = [sys.executable, "-m", "paperrace", *words.split(), "-o", "a.pdf"]
    ran = subprocess.run(arguments, capture_output=True, text=True, check=False)
    return ran.stderr if ran.returncode else ""


def cpu_of_commands() -> float:
    times = os.times()
    return times.children_user + times.children_system


def league() -> None:
    """Each round of a season takes turns with a pack of 8, so that noise falls on both alike."""
    for drivers, target in ((32, "1"), (300, "10")):
        Path("class.txt").write_text("".join(f"Driver A{n}\n" for n in range(drivers)))
        words = "league --class-list class.txt --rounds 6 --seed benchmark"
        ratios = []
        for number in range(1, 7):
            of_round = median(command(f"{words} -o round{number}.pdf")[0] for _ in range(3))
            of_pack = median(command(f"pack --count 8 --seed {n} -o a.pdf")[0] for n in range(3))
            ratios.append(of_round / of_pack)
            command(f"marks round{number}-key.pdf -o results.csv")
            sheet = Path("results.csv").read_text("utf-8")
            Path("results.csv").write_text(sheet.replace(",,,", ",1,,"), "utf-8")  # All tie.
            words = f"league round{number}-key.pdf results.csv"
        found = f"median {median(ratios):.2f}, most {max(ratios):.2f}"
        show(f"a round for {drivers} / a pack of 8", found, target)


def packs(count: int = 1_000, target: str = "90 s; 500 MB; 14 kB") -> None:
    seconds, peak = command(f"pack --count {count} --seed benchmark -o a.pdf", watch=0.1)
    sheet, key = (Path(name).stat().st_size / count / 1000 for name in ("a.pdf", "a-key.pdf"))
    found = f"{seconds:.0f} s, {peak} MB, {sheet:.1f} kB a sheet + {key:.1f} kB a key"
    show(f"pack of {count:,}", found, target)


def large() -> None:
    packs(10_000, "linear; 1.5 GB")


if __name__ == "__main__":
    usual = (beside, generator, limits, photo, house_rules, commands, refusals, league, packs)
    parts = {part.__name__: part for part in (*usual, large)}
    if not set(sys.argv[1:]) <= set(parts):
        sys.exit(__doc__)
    os.environ["LC_ALL"] = "C"  # for A4
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package is compiled.
    show("What", "Found", "Target")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for part in [parts[name] for name in sys.argv[1:]] or usual:
            part()
