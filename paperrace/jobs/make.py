"""One sheet."""

from paperrace.chance import fresh_seed
from paperrace.errors import OptionError
from paperrace.file import Files
from paperrace.formats.track_file import track_bytes
from paperrace.jobs import remake
from paperrace.jobs.binder import Binder
from paperrace.jobs.plan import Plan, sheet_plan
from paperrace.jobs.results import Output, named
from paperrace.jobs.sheet import Group, draw_sheet
from paperrace.options import RISING, Options


def make(options: Options, files: Files, suffix: str = ".pdf") -> Output:
    plan, notices = sheet_plan(options, files)
    group, binder = only_group(plan), Binder(plan, suffix)
    binder.add(drawn := draw_sheet(plan, group, binder.writer))
    stem = f"racetrack {drawn.track.name if plan.source else remake.printable(group.seed or '')}"
    made = binder.output(stem, notices + plan.unprintable(group.names))
    made.files["save_track"] = named(stem, ".json", track_bytes(drawn.track))
    return made


def only_group(plan: Plan) -> Group:
    options, source = plan.options, plan.source
    if options.difficulty == RISING:
        raise OptionError.of("option.rising", option="difficulty")
    if source is None:
        seed = fresh_seed() if options.seed is None else options.seed
        return Group(seed, options.players, options.difficulty)
    # A sheet of a pack comes out again as it was, unless its group has changed.
    names = source.names if len(source.names) <= (options.players or len(source.names)) else ()
    return Group(None, options.players, None, source.number, names)
