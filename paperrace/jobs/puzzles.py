"""Pages of solo puzzles, and their solutions."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any

from paperrace.file import Files
from paperrace.jobs import remake, workers
from paperrace.jobs.binder import Binder
from paperrace.jobs.plan import Plan, read_plan
from paperrace.jobs.results import Progress, Steps
from paperrace.jobs.seating import class_of
from paperrace.lesson.puzzles import puzzle_set
from paperrace.options import RISING, Options, PackOptions
from paperrace.pages.parts.frame import Frame
from paperrace.pages.puzzles import puzzle_pages


def puzzles(
    options: Options,
    own: PackOptions,
    files: Files,
    names: Sequence[str] = (),
    sample: bool = False,
) -> Steps:
    """A sample is the first page with its key, as SVG."""
    seed = remake.settled_seed(options.seed)
    names, read = class_of(own, files, names, seed)
    plan, notices = read_plan(replace(options, key=options.key is not False), files)
    setup, names = plan.setup, names or [""] * (own.count or 1)
    frame = puzzle_frame(plan, seed, len(names))
    binder = Binder(plan, ".svg" if sample else ".pdf", duplex=own.duplex, title=frame.title)
    grade = None if options.difficulty == RISING else options.difficulty
    listed: list[dict[str, Any]] = []
    make = partial(puzzle_set, age=options.settled("age"), difficulty=grade)
    keys = [(seed, n + 1) for n in range(1 if sample else len(names))]
    with closing(workers.in_order(make, keys, own.jobs)) as pages:
        for n, (found, name) in enumerate(zip(pages, names, strict=False), 1):
            named = replace(frame, number=n if names[1:] else None, name=name)
            asked = replace(named, blank="") if name else named
            page = binder.pupils.add(binder.writer(puzzle_pages(setup, asked, found)))
            if plan.options.key:
                binder.keys.add(
                    binder.writer(puzzle_pages(setup, solved(plan, named), found, solved=True))
                )
            listed += (puzzle.as_json() | {"page": page} for puzzle in found)
            yield Progress(n, len(names))
    notices += (*read, *plan.unprintable([frame.title, *names]))
    yield binder.output(f"racetrack puzzles {seed}", notices, puzzles=listed)


def puzzle_frame(plan: Plan, seed: str, count: int) -> Frame:
    words, options = plan.setup.words, plan.options
    settled = {"seed": seed, "count": count if count > 1 else None}
    command = remake.command(plan, "puzzles", settled | {"difficulty": options.difficulty})
    title = plan.card.title if options.title else words.text("puzzles.title")
    return Frame(title, blank=words.text("exercises.name"), command=command)


def solved(plan: Plan, frame: Frame) -> Frame:
    return replace(frame, title=plan.setup.words.text("puzzles.answers"), blank="")
