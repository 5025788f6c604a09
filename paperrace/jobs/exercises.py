"""Exercises with no race: a version for each pupil, all on one track."""

from dataclasses import replace

from paperrace.jobs import idle
from paperrace.jobs.binder import Binder
from paperrace.jobs.make import only_group
from paperrace.jobs.order import Order
from paperrace.jobs.plan import read_plan
from paperrace.jobs.results import Progress, Steps
from paperrace.jobs.sheet import exercise_frame, sheet_of, study_of
from paperrace.jobs.worksheets import as_json, worksheets

AT_A_TIME = 60  # versions between two reports of progress


def exercises(order: Order) -> Steps:
    options, seed = order.options, order.seed
    plan, notices = read_plan(replace(options, seed=seed), order.files)
    notices += idle.on_given_track(options) if plan.source else ()
    group = only_group(plan)._replace(number=None, names=())
    study, found = study_of(plan, group)
    pupils, sets = [(n, pupil.name) for n, pupil in order.present()], []
    frame = exercise_frame(plan, group, study, len(order.everyone(1)))
    frame = replace(frame, title=plan.card.title if options.title else frame.title)
    binder = Binder(plan, order.suffix, duplex=order.own.duplex, title=frame.title)
    for first in range(0, len(pupils), AT_A_TIME):
        some = pupils[first : first + AT_A_TIME]
        sets.append(worksheets(plan, study, seed, some, frame, binder.writer))
        yield Progress(first + len(some), len(pupils))
    sheet = sheet_of(plan, group._replace(seed=seed), study, frame.command)
    versions = (version for some in sets for version in some.versions)
    for page, version in zip(binder.add_worksheets(sets), versions, strict=True):
        asked, named = as_json(plan, [version]), [version.name] * bool(version.name)
        binder.sheets.append(replace(sheet, page=page, names=named, exercises=asked))
    texts = [frame.title, frame.name, *(name for _, name in pupils)]
    notices += (*order.notices, *found, *plan.unprintable(texts))
    yield binder.output(f"racetrack exercises {seed}", notices)
