"""Exercises with no race: a version for each pupil, all on one track."""

from collections.abc import Sequence
from dataclasses import replace

from paperrace.file import Files
from paperrace.jobs import remake
from paperrace.jobs.binder import Binder
from paperrace.jobs.make import only_group
from paperrace.jobs.plan import read_plan
from paperrace.jobs.results import Progress, Steps
from paperrace.jobs.seating import class_of
from paperrace.jobs.sheet import exercise_frame, sheet_of, study_of
from paperrace.jobs.worksheets import as_json, worksheets
from paperrace.options import Options, PackOptions

AT_A_TIME = 60  # versions between two reports of progress


def exercises(
    options: Options,
    own: PackOptions,
    files: Files,
    names: Sequence[str] = (),
    sample: bool = False,
) -> Steps:
    """A sample is the first version with its key, as SVG."""
    seed = remake.settled_seed(options.seed)
    names, read = class_of(own, files, names, seed)
    plan, notices = read_plan(replace(options, seed=seed, key=options.key is not False), files)
    group = only_group(plan)._replace(number=None, names=())
    study, found = study_of(plan, group)
    pupils = list(enumerate(names or [""] * (own.count or 1), 1))
    frame = exercise_frame(plan, group, study, len(pupils))
    frame = replace(frame, title=plan.card.title if options.title else frame.title)
    binder = Binder(plan, ".svg" if sample else ".pdf", duplex=own.duplex, title=frame.title)
    pupils, sets = pupils[:1] if sample else pupils, []
    for first in range(0, len(pupils), AT_A_TIME):
        some = pupils[first : first + AT_A_TIME]
        sets.append(worksheets(plan, study, seed, some, frame, binder.writer))
        yield Progress(first + len(some), len(pupils))
    sheet = sheet_of(plan, group._replace(seed=seed), study, frame.command)
    versions = (version for some in sets for version in some.versions)
    for page, version in zip(binder.add_worksheets(sets), versions, strict=True):
        asked, named = as_json(plan, [version]), [version.name] * bool(version.name)
        binder.sheets.append(replace(sheet, page=page, names=named, exercises=asked))
    notices += (*read, *found, *plan.unprintable([frame.title, frame.name, *names]))
    yield binder.output(f"racetrack exercises {seed}", notices)
