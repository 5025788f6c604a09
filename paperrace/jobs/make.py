"""One sheet."""

from paperrace.chance import fresh_seed
from paperrace.errors import OptionError
from paperrace.file import Files
from paperrace.formats.track_file import track_bytes
from paperrace.jobs import remake
from paperrace.jobs.binder import Binder, svg_files
from paperrace.jobs.plan import Plan, sheet_plan
from paperrace.jobs.results import Output, named
from paperrace.jobs.sheet import Group, draw_sheet
from paperrace.options import RISING, Options
from paperrace.pages.parts.page import Page


def make(options: Options, files: Files, suffix: str = ".pdf") -> Output:
    plan, notices = sheet_plan(options, files)
    group, title = only_group(plan), plan.card.title
    drawn = draw_sheet(
        plan, group, (lambda p: p.as_svg(title)) if suffix == ".svg" else Page.for_pdf
    )
    stem = f"racetrack {drawn.track.name if plan.source else remake.printable(group.seed or '')}"
    if suffix == ".svg":
        made = svg_files("output", stem, drawn.pages) | svg_files("key", stem, drawn.key_pages)
    else:
        (binder := Binder(plan)).add(drawn)
        made = binder.files(stem, suffix)
    made["save_track"] = named(stem, ".json", track_bytes(drawn.track))
    notices += (*plan.unprintable(group.names), *drawn.notices)
    settled = {"width": plan.options.width, "age": plan.options.age}
    return Output(
        made, {"sheets": [drawn.sheet], "pages": len(drawn.pages), "settled": settled}, notices
    )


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
