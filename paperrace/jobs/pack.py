"""Many sheets in one PDF, and their keys in another."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial

from paperrace.errors import OptionError
from paperrace.file import File
from paperrace.jobs import workers
from paperrace.jobs.binder import Binder
from paperrace.jobs.circuit import start_points
from paperrace.jobs.order import Order
from paperrace.jobs.pile import bound
from paperrace.jobs.plan import Plan, sheet_plan
from paperrace.jobs.results import Progress, Steps
from paperrace.jobs.seating import Table, tables_of
from paperrace.jobs.sheet import Group, draw_sheet
from paperrace.jobs.variety import Roads, groups_for, persistently
from paperrace.messages import Message
from paperrace.options import MOST_PLAYERS, RISING
from paperrace.pages.seating import Seats, seating_pages
from paperrace.paper import Paper

SEATING_SQUARE = 7  # which enlarges the heading


def pack(order: Order) -> Steps:
    options, own = order.options, order.own
    if options.difficulty == RISING and (own.same_track or options.track is not None):
        raise OptionError.of("option.rising_alone", option="difficulty")
    if not (order.pupils or own.count):
        raise OptionError.of("option.no_count", option="count")
    plan, notices = sheet_plan(options, order.files)
    same_track = own.same_track or plan.source is not None
    tables, seating = _tables(order, plan)
    groups = groups_for(plan, order.seed, tables, same_track)
    notices += (*order.notices, *seating, *plan.unprintable(own.name for own in order.pupils))
    there = [group for group, table in zip(groups, tables, strict=True) if not table.is_empty]
    if order.sample:
        plan = replace(plan, options=replace(plan.options, key=False, exercises=False))
        binder = Binder(plan, ".svg")
        binder.add(draw_sheet(plan, there[0], binder.writer))
        yield binder.output("racetrack", notices, groups=[own.as_json() for own in tables])
        return
    binder, roads = Binder(plan, duplex=own.duplex), Roads(plan, groups)
    with closing(workers.in_order(partial(persistently, plan), groups, own.jobs)) as sheets:
        for n, (drawn, table) in enumerate(zip(sheets, tables, strict=True), 1):
            # An empty table still takes its road, or the later ones might change.
            drawn = drawn if same_track else roads.different(drawn)
            if not table.is_empty:
                binder.add(drawn)
            yield Progress(n, len(groups))
    binder.add_overview()
    made = binder.output(stem := f"racetrack pack {order.seed}", notices)
    if order.pupils:
        made.files["seating"] = _seating(plan, there, f"{stem} seating")
    yield made


def _tables(order: Order, plan: Plan) -> tuple[list[Table], list[Message]]:
    if not order.pupils:
        return [Table("", (), ())] * (order.own.count or 0), []
    if not plan.source:
        return tables_of(order, order.pupils, plan.players)
    levels = [Message("seating.one_track")] * any(own.difficulty for own in order.pupils)
    pupils = [pupil._replace(difficulty=None) for pupil in order.pupils]
    most = min(max(len(start_points(plan.source.track)), plan.players), MOST_PLAYERS)
    tables, notices = tables_of(order, pupils, plan.players, most)
    return tables, levels + notices


def _seating(plan: Plan, groups: Sequence[Group], stem: str) -> File:
    plan = replace(plan, paper=Paper(plan.paper.name, SEATING_SQUARE, landscape=True))
    seats = [Seats(group.number or 0, group.label, group.names) for group in groups]
    pages = seating_pages(plan.setup, plan.card.title, seats)
    return bound(plan, plan.card.title, pages, stem, ".pdf").files["output"]
