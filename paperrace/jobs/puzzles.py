"""Pages of solo puzzles, and their solutions."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any

from paperrace.jobs import remake, workers
from paperrace.jobs.binder import Binder
from paperrace.jobs.order import Order
from paperrace.jobs.plan import Plan, read_plan
from paperrace.jobs.results import Progress, Steps
from paperrace.lesson.puzzles import puzzle_set
from paperrace.lesson.puzzles.puzzle import Puzzle
from paperrace.options import RISING
from paperrace.pages.parts.frame import Frame
from paperrace.pages.puzzles import puzzle_pages


def puzzles(order: Order) -> Steps:
    """A pupil's own level picks the grade of their page."""
    options, pupils, count = order.options, order.present(), len(order.everyone(1))
    plan, notices = read_plan(options, order.files)
    setup, frame = plan.setup, puzzle_frame(plan, order.seed, count)
    binder = Binder(plan, order.suffix, duplex=order.own.duplex, title=frame.title)
    grade = None if options.difficulty == RISING else options.difficulty
    wishes = [(n, pupil.difficulty or grade) for n, pupil in pupils]
    make = partial(_page_of, order.seed, options.settled("age"))
    listed: list[dict[str, Any]] = []
    with closing(workers.in_order(make, wishes, order.own.jobs)) as pages:
        for done, (found, (n, pupil)) in enumerate(zip(pages, pupils, strict=True), 1):
            own = replace(plan.options, difficulty=pupil.difficulty or options.difficulty)
            named = puzzle_frame(replace(plan, options=own), order.seed, count)
            named = replace(named, number=n if count > 1 else None, name=pupil.name)
            asked = replace(named, blank="") if pupil.name else named
            page = binder.pupils.add(binder.writer(puzzle_pages(setup, asked, found)))
            if plan.options.key:
                answers = puzzle_pages(setup, solved(plan, named), found, solved=True)
                binder.keys.add(binder.writer(answers))
            listed += (puzzle.as_json() | {"page": page} for puzzle in found)
            yield Progress(done, len(pupils))
    notices += (*order.notices, *plan.unprintable([frame.title, *(own.name for _, own in pupils)]))
    yield binder.output(f"racetrack puzzles {order.seed}", notices, puzzles=listed)


def _page_of(seed: str, age: int, wish: tuple[int, str | None]) -> Sequence[Puzzle]:
    return puzzle_set((seed, wish[0]), age, wish[1])


def puzzle_frame(plan: Plan, seed: str, count: int) -> Frame:
    words, options = plan.setup.words, plan.options
    settled = {"seed": seed, "count": count if count > 1 else None}
    command = remake.command(plan, "puzzles", settled | {"difficulty": options.difficulty})
    title = plan.card.title if options.title else words.text("puzzles.title")
    return Frame(title, blank=words.text("exercises.name"), command=command)


def solved(plan: Plan, frame: Frame) -> Frame:
    return replace(frame, title=plan.setup.words.text("puzzles.answers"), blank="")
