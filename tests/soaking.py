"""One case of the soak, which scripts/soak.py runs by the thousand."""

import time
from dataclasses import replace
from typing import NamedTuple

from promises import broken, is_ordinary, random_options

from paperrace import PaperraceError
from paperrace.jobs.circuit import random_circuit
from paperrace.jobs.plan import sheet_plan
from paperrace.jobs.sheet import Group, draw_sheet


class Case(NamedTuple):
    number: int
    made: bool
    seconds: float
    faults: list[str]


def soak(number, *, pages=False, search=False):
    """With `pages`, the sheet and all its extra pages are laid out too."""
    options = random_options(number)
    plan, _ = sheet_plan(replace(options, key=True, log=True, exercises=True), {})
    request = plan.request(options.players, options.difficulty)
    began = time.perf_counter()
    try:
        circuit, _ = random_circuit(plan, options.seed, options.players, options.difficulty)
    except PaperraceError as refusal:
        faults = ["ordinary request refused"] * is_ordinary(request, options.difficulty)
        faults += ["no way out"] * ("Try " not in str(refusal))
        return Case(number, False, time.perf_counter() - began, faults)
    seconds = time.perf_counter() - began
    request = replace(request, grade=options.difficulty or circuit.grade)
    faults = broken(circuit, request, search=search)
    if pages:
        made = draw_sheet(plan, Group(options.seed, options.players, options.difficulty))
        faults += ["same track"] * (made.track != circuit.track)
        faults += ["one page and no notice"] * any("page" in n for n in made.notices)
        faults += ["one key page"] * (len(made.key_pages) != 1)
    return Case(number, True, seconds, faults)
