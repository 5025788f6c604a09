"""Exercises with no race: a version for each pupil, all on one track."""

from dataclasses import replace

from paperrace import idle
from paperrace.call import Call, Output
from paperrace.printing.layout import Layout
from paperrace.printing.printout import Printout
from paperrace.printing.races import heat_of, sheet_report
from paperrace.printing.worksheets import add_batches, batch_of, exercise_frame, exercises_report
from paperrace.sets.composing import only_draw, practice_on, prove
from paperrace.sets.content import Group, PaperSet, Part, Roster
from paperrace.sets.roster import listed_pupils, nameless, served
from paperrace.sets.settling import settle
from paperrace.sets.spec import Look
from paperrace.terminal import counted

AT_A_TIME = 60  # versions between two reports of progress


def run(call: Call) -> Output:
    pupils, class_notices = listed_pupils(call)
    spec, look, notices = settle(call)
    if spec.track.source:
        notices += idle.on_given_track(call.wishes)
    roster = Roster(pupils or nameless(call.wishes.get("count", 1)))
    proven = prove(replace(spec, key=False), only_draw(spec))
    race = replace(proven.race(Group(None, ())), seed=spec.seed)
    versions = [(place, place + 1) for place in served(roster.pupils, sample=call.sample)]
    part = Part(spec, practices=(practice_on(spec, race, versions),))
    output = print_set(PaperSet("exercises", spec, roster, (part,)), look, call)
    return output.after([*notices, *class_notices, *proven.notices])


def print_set(paper_set: PaperSet, look: Look, call: Call) -> Output:
    spec, roster = paper_set.spec, paper_set.roster
    (practice,) = paper_set.parts[0].practices
    layout = Layout(spec, look)
    frame = exercise_frame(layout, practice.race, len(roster.pupils))
    frame = replace(frame, title=spec.title or frame.title)
    printout = Printout(layout, call, frame.title)
    batch = batch_of(frame, roster, practice)
    versions = batch.versions
    names = [version.name for version in versions]
    printout.tell(layout.unprintable([frame.title, frame.name, *names]))
    firsts = range(0, len(versions), AT_A_TIME)
    batches = [batch._replace(versions=versions[first : first + AT_A_TIME]) for first in firsts]
    pages = add_batches(printout, batches, call.progress)
    heat = replace(heat_of(layout, roster, practice.race), command=frame.command)
    sheet = sheet_report(practice.race, heat, 1)
    for page, version in zip(pages, versions, strict=True):
        named = [version.name] if version.name else []
        asked = exercises_report(layout, [version])
        printout.sheets.append(replace(sheet, page=page, names=named, exercises=asked))
    return printout.output(f"racetrack exercises {spec.seed}", counted(len(versions), "version"))
