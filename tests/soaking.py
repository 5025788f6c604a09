"""The cases of the soak, which scripts/soak.py runs by the thousand."""

import io
import json
import random
import shlex
import time
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from typing import NamedTuple

import printouts
from courses import DATA
from making import drawn_heat, layout_of, output_of, study_of
from promises import broken, is_ordinary, random_options

from paperrace import PaperraceError
from paperrace.cli import commands
from paperrace.formats.track_source import BUILT_IN
from paperrace.messages import flag
from paperrace.option_kinds import Flag
from paperrace.options import COLUMNS, OPTIONS
from paperrace.product_list import PRODUCTS
from paperrace.sets.advice import seconds_for_advice

CLASS_LIST = DATA / "school-lists" / "own-groups.csv"


class Case(NamedTuple):
    number: int
    made: bool
    seconds: float
    faults: list[str]


def soak(number, *, pages=False, search=False):
    """With `pages`, the sheet and all its extra pages are laid out too."""
    options = random_options(number)
    layout = layout_of(**vars(replace(options, key=True, log=True, exercises=True)))
    request = layout.spec.track.request(options.players, layout.spec.track.difficulty)
    began = time.perf_counter()
    try:
        circuit = study_of(layout).circuit
    except PaperraceError:
        seconds, faults = _refusal_of(vars(options))
        faults += ["ordinary request refused"] * is_ordinary(request, options.difficulty)
        return Case(number, False, seconds, faults)
    seconds = time.perf_counter() - began
    request = replace(request, grade=options.difficulty or circuit.grade)
    faults = broken(circuit, request, search=search)
    if pages:
        made = drawn_heat(layout)
        faults += ["one page and no notice"] * any("page" in n for n in made.notices)
        faults += ["one key page"] * (len(made.key_pages) != 1)
    return Case(number, True, seconds, faults)


def _refusal_of(options):
    """The seconds that `make` takes to refuse, and the faults of its advice."""
    began = time.perf_counter()
    try:
        output_of("make", **options)  # Squares that were left open may give way.
    except PaperraceError as refusal:
        ways = refusal.ways
    else:
        return time.perf_counter() - began, []
    seconds = time.perf_counter() - began
    faults = ["no way out"] * (not ways and seconds < seconds_for_advice())
    for way in ways:
        try:
            output_of("make", **options | way)
        except PaperraceError:
            faults.append("a way out is refused")
    return seconds, faults


def random_command(number):
    """A command for pages, with every kind of option that changes them."""
    chance = random.Random(f"pages {number}")
    name = chance.choice(("make",) * 4 + ("pack", "pack", "blank", "exercises", "puzzles", "unit"))
    free = {
        "seed": [number],
        "title": ["Year 7 (b) & friends", "Großer Preis"],
        "age": range(7, 19),
    }
    free |= {"square": (4, 5, "1/4in", 7), "track": BUILT_IN, "count": (1, 2, 3), "oil": (1, 3)}
    free |= {"players": range(1, 9), "width": range(3, 8), "laps": (1, 2, 3)}
    words = [name, "-o", "a.pdf", "--json"]
    listed = "class_list" in PRODUCTS[name].options and chance.random() < 0.5
    for key in PRODUCTS[name].options:
        option = OPTIONS[key]
        values = free.get(key) or getattr(option.kind, "values", ())
        share = 1 if key == "seed" else 0.15 if option.part == "track" else 0.4
        if key == "count":
            words += [] if listed else ["--count", chance.choice(values)]
        elif chance.random() > share or (key in ("shuffle", *COLUMNS) and not listed):
            continue
        elif key in COLUMNS:
            words += [flag(key), 2 + COLUMNS.index(key)]
        elif isinstance(option.kind, Flag):
            words.append(flag(f"no_{key}" if option.usual else key))
        elif values:
            words += [flag(key), chance.choice(values)]
    return [*map(str, words), *["--class-list", str(CLASS_LIST)] * listed]


def soak_pages(number):
    """Run it in the current folder. Its pages must be sound, and a footer must make its sheet."""

    def run(*words):
        with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()):
            return None if commands.run(words) else json.loads(out.getvalue())

    words, began = random_command(number), time.perf_counter()
    made = run(*words)
    seconds = time.perf_counter() - began
    faults = [what for file in made["files"] for _, what in printouts.flaws(file)] if made else []
    if made and words[0] in ("make", "pack"):
        sheet = made["sheets"][-1]
        again = run(*shlex.split(sheet["remake"])[1:], "-o", "b.pdf", "--json")
        faults += ["the footer"] * (not again or again["sheets"][0]["track"] != sheet["track"])
    return Case(number, bool(made), seconds, faults)
