"""Many sheets in one PDF, and their keys in another."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import islice
from math import ceil
from pathlib import Path

from paperrace.circuits.chance import Chance, fresh_seed
from paperrace.errors import OptionError
from paperrace.files.class_list import read_class_list
from paperrace.files.output import (
    PDF,
    STANDARD_OUTPUT,
    check_targets,
    key_target,
    target,
    write_all,
)
from paperrace.options import (
    MOST_SHEETS,
    PLAYERS,
    RISING,
    USUAL_PLAYERS,
    FilePath,
    Options,
    check_range,
)
from paperrace.printing import remake, workers
from paperrace.printing.job import prepare, unprintable
from paperrace.printing.orders import Made
from paperrace.printing.press import Press
from paperrace.printing.results import Printed
from paperrace.printing.variety import Group, Roads, orders_for, persistently
from paperrace.sheets.frame import Frame
from paperrace.sheets.overview_page import Thumbnail, overview_pages

MOST_JOBS = 256
OVERVIEW_ACROSS = 5


def pack(
    options: Options | None = None,
    output: FilePath | None = None,
    *,
    count: int | None = None,
    class_list: FilePath | None = None,
    name_columns: Sequence[str] = (),
    shuffle: bool = False,
    same_track: bool = False,
    duplex: bool = False,
    jobs: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Printed:
    """Write a PDF of proven sheets and one of their keys, as `paperrace pack` does.

    `progress` is called with the number of sheets made so far, and the number in all.
    """
    options = options or Options()
    _check(options, count, class_list, bool(name_columns or shuffle), same_track)
    check_range("jobs", 1 if jobs is None else jobs, 1, MOST_JOBS)
    piped = output is not None and Path(output) == STANDARD_OUTPUT
    job, notices = prepare(replace(options, key=not piped if options.key is None else options.key))
    if piped and options.key is None:
        notices.append("The keys need a file of their own, so there are none with -o -.")
    seed = remake.printable(fresh_seed() if options.seed is None else options.seed)
    path = target(output, f"racetrack pack {seed}", PDF)
    key = key_target(path) if job.options.key else None
    check_targets(
        filter(None, (path, key)), [*job.inputs, *([Path(class_list)] if class_list else [])]
    )

    groups: list[Group] = [()] * (count or 0)
    if class_list is not None:
        columns = [name_columns] if isinstance(name_columns, str) else list(map(str, name_columns))
        pupils = read_class_list(Path(class_list), columns)
        names = Chance(seed, "groups").shuffled(pupils.names) if shuffle else pupils.names
        room = min(len(job.source.track.starts), PLAYERS[1]) if job.source else USUAL_PLAYERS
        groups = seated(names, options.players or room)
        notices += (pupils.report, *unprintable(job.look, names))
    same_track = same_track or job.source is not None
    orders = orders_for(job, seed, groups, same_track)

    press, thumbnails = Press(job, duplex=duplex), []
    roads = Roads(job, orders)
    # Starting workers takes about as long as making a few sheets.
    jobs = jobs or max(min(workers.cores(), len(orders) // 4), 1)
    with closing(workers.in_order(partial(persistently, job), orders, jobs)) as sheets:
        for made in sheets:
            made = made if same_track else roads.different(made)
            press.add(made)
            thumbnails.append(_thumbnail(made))
            if progress:
                progress(len(thumbnails), len(orders))
    contents = {path: press.pupils.pdf()}
    if key:
        title = job.look.words.text("overview.title")
        pages = overview_pages(job.look, Frame(title, job.card.title), thumbnails, OVERVIEW_ACROSS)
        for n, marks in enumerate(press.padded([page.marks for page in pages])):
            press.keys.add(marks, None if n else title, front=True)
        contents[key] = press.keys.pdf()
    write_all(contents)
    return Printed(list(map(str, contents)), press.sheets, [*notices, *press.notices])


def _check(
    options: Options, count: int | None, class_list: object, seating: bool, same: bool
) -> None:
    if count is None and class_list is None:
        raise OptionError("Say how many sheets with --count, or give a --class-list.")
    if count is not None and class_list is not None:
        raise OptionError("A class list sets the number of sheets. Leave out --count.")
    if count is not None:
        check_range("count", count, 1, MOST_SHEETS)
    if seating and class_list is None:
        raise OptionError("--shuffle and --name-column work on a class list. Add --class-list.")
    if options.difficulty == RISING and (same or options.track is not None):
        raise OptionError(
            "One track has one grade. Leave out --difficulty rising, or vary the track."
        )


def seated(names: Sequence[str], players: int) -> list[Group]:
    """The fewest groups of at most `players`, as even as can be, in the order of the list."""
    count = ceil(len(names) / players)
    size, larger = divmod(len(names), count)
    waiting = iter(names)
    return [tuple(islice(waiting, size + (n < larger))) for n in range(count)]


def _thumbnail(made: Made) -> Thumbnail:
    sheet = made.sheet
    heading = f"{made.order.number} {made.track.name}"
    return Thumbnail(
        made.track, heading, sheet.difficulty, sheet.par, sheet.minutes, ", ".join(sheet.names)
    )
