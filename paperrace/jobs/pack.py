"""Many sheets in one PDF, and their keys in another."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import accumulate

from paperrace.errors import OptionError
from paperrace.file import Files
from paperrace.jobs import remake, workers
from paperrace.jobs.binder import Binder
from paperrace.jobs.plan import Plan, sheet_plan
from paperrace.jobs.results import Progress, Steps
from paperrace.jobs.seating import class_of, seated
from paperrace.jobs.sheet import DrawnSheet, Group, draw_sheet
from paperrace.jobs.variety import Roads, groups_for, persistently
from paperrace.messages import Message
from paperrace.options import MOST_PLAYERS, RISING, Options, PackOptions
from paperrace.pages.overview import Thumbnail, overview_pages
from paperrace.pages.parts.frame import Frame

OVERVIEW_ACROSS = 5


def pack(
    options: Options,
    own: PackOptions,
    files: Files,
    names: Sequence[str] = (),
    sample: bool = False,
) -> Steps:
    """`names` may stand for a class list. A sample is the groups, and the first pages as SVG."""
    plan, seed, groups, notices = _planned(options, own, files, names)
    if sample:
        plan = replace(plan, options=replace(plan.options, key=False, exercises=False))
        binder = Binder(plan, ".svg")
        binder.add(draw_sheet(plan, groups[0], binder.writer))
        yield binder.output("racetrack", notices, groups=[group.names for group in groups])
        return
    same_track = own.same_track or plan.source is not None
    binder, roads, thumbnails = Binder(plan, duplex=own.duplex), Roads(plan, groups), []
    with closing(workers.in_order(partial(persistently, plan), groups, own.jobs)) as sheets:
        for drawn in sheets:
            binder.add(drawn := drawn if same_track else roads.different(drawn))
            thumbnails.append(_thumbnail(drawn))
            yield Progress(len(thumbnails), len(groups))
    if plan.options.key:
        frame = Frame(plan.setup.words.text("overview.title"), plan.card.title)
        pages = overview_pages(plan.setup, frame, thumbnails, OVERVIEW_ACROSS)
        binder.keys.add(binder.writer(pages), frame.title, front=True)
    yield binder.output(f"racetrack pack {seed}", notices)


def _planned(
    options: Options, own: PackOptions, files: Files, names: Sequence[str]
) -> tuple[Plan, str, list[Group], list[Message]]:
    if options.difficulty == RISING and (own.same_track or options.track is not None):
        raise OptionError.of("option.rising_alone", option="difficulty")
    seed = remake.settled_seed(options.seed)
    names, read = class_of(own, files, names, seed)
    if not (names or own.count):
        raise OptionError.of("option.no_count", option="count")
    plan, notices = sheet_plan(replace(options, key=options.key is not False), files)
    players = options.settled("players")
    if plan.source and not options.players:
        players = min(len(plan.source.track.starts), MOST_PLAYERS)
    seats = seated(names, players) if names else [()] * (own.count or 0)
    groups = groups_for(plan, seed, seats, own.same_track or plan.source is not None)
    firsts = accumulate((len(seat) or players for seat in seats), initial=1)
    groups = [own._replace(first_version=n) for own, n in zip(groups, firsts, strict=False)]
    return plan, seed, groups, notices + read + plan.unprintable(names)


def _thumbnail(drawn: DrawnSheet) -> Thumbnail:
    sheet = drawn.sheet
    heading = f"{drawn.group.number} {drawn.track.name}"
    return Thumbnail(
        drawn.track, heading, sheet.difficulty, sheet.par, sheet.minutes, ", ".join(sheet.names)
    )
