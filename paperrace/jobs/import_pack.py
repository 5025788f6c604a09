"""A class's own drawings as one pack, with keys. A bad picture does not stop the rest."""

from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from zlib import crc32

from paperrace.chance import SEED_LETTERS, Chance
from paperrace.errors import OptionError, PaperraceError
from paperrace.file import File, Files
from paperrace.formats import track_source
from paperrace.formats.track_source import Source
from paperrace.jobs import workers
from paperrace.jobs.binder import Binder
from paperrace.jobs.import_track import Preview, import_track
from paperrace.jobs.paper_choice import drawn_square
from paperrace.jobs.plan import Plan, read_plan, sheet_plan
from paperrace.jobs.preview import contact_sheet
from paperrace.jobs.results import Output, Progress, Steps, named
from paperrace.jobs.sheet import DrawnSheet, Group, draw_sheet
from paperrace.jobs.tracing import ImportEntry
from paperrace.messages import Message
from paperrace.options import ImportOptions, Options


def import_pack(
    options: Options,
    own: ImportOptions,
    files: Files,
    entries: Sequence[ImportEntry],
    *,
    label: str = "",
    preview: Preview = "none",
    jobs: int | None = None,
) -> Steps:
    """`label` is the name of the pack's file, from which each footer makes its sheet again."""
    if own.name and entries[1:]:
        raise OptionError.of("import.one_name", option="name")
    plan, notices = read_plan(replace(options, key=options.key is not False), files)
    binder, previews, failed = Binder(plan), [], []
    stem = _stem(plan, own, entries)
    label = label or named(stem, ".pdf", b"").name
    with closing(workers.in_order(partial(_tried, plan, own, preview), entries, jobs)) as results:
        for n, (entry, made) in enumerate(zip(entries, results, strict=True), 1):
            previews += [made.files["preview"].data] if "preview" in made.files else []
            cause, number = made.report.get("error"), len(binder.sheets) + 1
            try:
                if not cause:
                    binder.add(_sheet(plan, files, made.files["output"], label, number))
                    notices += (
                        Message("import.sheet", number=number, file=entry.label, note=note)
                        for note in made.notices
                    )
            except PaperraceError as error:
                cause = error.args[0]
            if cause:
                failed.append({"file": entry.file.name, "page": entry.page, "cause": cause})
                notices.append(Message("import.left_out", file=entry.label, cause=cause))
            yield Progress(n, len(entries))
    if binder.sheets:
        binder.add_overview()
        made = binder.output(stem, notices, failed=failed)
    else:
        made = Output({}, {"error": Message("import.none")}, notices)
    if previews:
        made.files["preview"] = named(stem, ".png", contact_sheet(previews))
    yield made


def _stem(plan: Plan, own: ImportOptions, entries: Sequence[ImportEntry]) -> str:
    """The footers name the file, so a pack of other tracks must not wish for the same name."""
    sums = (crc32(file.data) for file in dict.fromkeys(entry.file for entry in entries))
    chance = Chance(plan.options, plan.paper, own, *sums)
    return "racetrack drawings " + "".join(chance.pick(SEED_LETTERS) for _ in range(5))


def _tried(plan: Plan, own: ImportOptions, preview: Preview, entry: ImportEntry) -> Output:
    """A track that was imported earlier joins as it is."""
    try:
        if track_source.is_track(entry.file):
            with suppress(OptionError):  # A whole pack has no one track to give.
                track_source.load(entry.file)
                return Output({"output": entry.file})
        return import_track(plan, own, entry, preview)
    except PaperraceError as error:
        return Output({}, {"error": error.args[0]})
    except Exception as error:  # Not even a fault of our own may cost the class its pack.
        return Output({}, {"error": Message("import.fault", kind=type(error).__name__)})


def _sheet(plan: Plan, files: Files, file: File, label: str, number: int) -> DrawnSheet:
    track = track_source.load(file).track
    square = plan.options.square or drawn_square(plan.paper, track, plan.rules)
    own = {"track": label, "sheet": number, "square": square, "paper": plan.paper.name}
    options = Options.among(vars(plan.options) | own | dict.fromkeys(("players", "width", "oil")))
    plan, notices = sheet_plan(options, files, Source(track, label))
    drawn = draw_sheet(plan, Group(None, None, None, number))
    # The drawing's own flaws have been told, with their places.
    notices += (note for note in drawn.notices if note.key == "note.overflow")
    return drawn._replace(notices=notices)
