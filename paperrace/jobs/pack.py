"""Many sheets in one PDF, and their keys in another."""

from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import islice
from math import ceil
from typing import NamedTuple

from paperrace.chance import Chance, fresh_seed
from paperrace.errors import OptionError, about
from paperrace.file import Files
from paperrace.formats.class_list import parse_class_list
from paperrace.jobs import remake, workers
from paperrace.jobs.binder import Binder, svg_files
from paperrace.jobs.plan import Plan, sheet_plan
from paperrace.jobs.results import Output
from paperrace.jobs.sheet import DrawnSheet, Group, draw_sheet
from paperrace.jobs.variety import Roads, groups_for, persistently
from paperrace.messages import Message
from paperrace.options import MOST_PLAYERS, RISING, Options, PackOptions
from paperrace.pages.overview import Thumbnail, overview_pages
from paperrace.pages.parts.frame import Frame
from paperrace.pages.parts.page import Page

OVERVIEW_ACROSS = 5


class Progress(NamedTuple):
    done: int
    total: int


def pack(
    options: Options, own: PackOptions, files: Files, names: Sequence[str] = ()
) -> Generator[Progress | Output, None, None]:
    """Progress after each sheet, and then the output. `names` may stand for a class list."""
    plan, seed, groups, notices = _planned(options, own, files, names)
    same_track = own.same_track or plan.source is not None
    binder, roads, thumbnails = Binder(plan, duplex=own.duplex), Roads(plan, groups), []
    with closing(workers.in_order(partial(persistently, plan), groups, own.jobs)) as sheets:
        for drawn in sheets:
            binder.add(drawn := drawn if same_track else roads.different(drawn))
            thumbnails.append(_thumbnail(drawn))
            yield Progress(len(thumbnails), len(groups))
    if plan.options.key:
        title = plan.setup.words.text("overview.title")
        pages = overview_pages(
            plan.setup, Frame(title, plan.card.title), thumbnails, OVERVIEW_ACROSS
        )
        for n, page in enumerate(binder.padded([page.for_pdf() for page in pages])):
            binder.keys.add(page, None if n else title, front=True)
    notices += binder.notices
    yield Output(
        binder.files(f"racetrack pack {seed}"),
        {"sheets": binder.sheets, "pages": binder.pupils.pages},
        notices,
    )


def first_look(options: Options, own: PackOptions, files: Files, names: Sequence[str]) -> Output:
    """The groups of a pack, and its first page as SVG."""
    plan, _, groups, notices = _planned(
        replace(options, key=False, log=False, exercises=False), own, files, names
    )
    first = draw_sheet(plan, groups[0], Page.as_svg)
    made = svg_files("output", "racetrack", first.pages[:1])
    return Output(made, {"groups": [group.names for group in groups]}, notices + first.notices)


def _planned(
    options: Options, own: PackOptions, files: Files, names: Sequence[str]
) -> tuple[Plan, str, list[Group], list[Message]]:
    _check(options, own, bool(names or own.class_list is not None))
    plan, notices = sheet_plan(replace(options, key=options.key is not False), files)
    seed = remake.printable(fresh_seed() if options.seed is None else options.seed)
    if file := files.get("class_list"):
        with about("class_list"):
            pupils = parse_class_list(file, own.name_column)
        names, notices = pupils.names, [*notices, *pupils.notes]
    players = options.settled("players")
    if plan.source and not options.players:
        players = min(len(plan.source.track.starts), MOST_PLAYERS)
    names = Chance(seed, "groups").shuffled(names) if own.shuffle else names
    seats = seated(names, players) if names else [()] * (own.count or 0)
    groups = groups_for(plan, seed, seats, own.same_track or plan.source is not None)
    return plan, seed, groups, notices + plan.unprintable(names)


def _check(options: Options, own: PackOptions, listed: bool) -> None:
    if listed == (own.count is not None):
        raise OptionError.of("option.two_counts" if listed else "option.no_count", option="count")
    if (own.name_column or own.shuffle) and not listed:
        raise OptionError.of("option.no_list", option="class_list")
    if options.difficulty == RISING and (own.same_track or options.track is not None):
        raise OptionError.of("option.rising_alone", option="difficulty")


def seated(names: Sequence[str], players: int) -> list[tuple[str, ...]]:
    """The fewest groups of at most `players`, as even as can be, in the order of the list."""
    count = ceil(len(names) / players)
    size, larger = divmod(len(names), count)
    waiting = iter(names)
    return [tuple(islice(waiting, size + (n < larger))) for n in range(count)]


def _thumbnail(drawn: DrawnSheet) -> Thumbnail:
    sheet = drawn.sheet
    heading = f"{drawn.group.number} {drawn.track.name}"
    return Thumbnail(
        drawn.track, heading, sheet.difficulty, sheet.par, sheet.minutes, ", ".join(sheet.names)
    )
