"""Exercises with no race: a version for each pupil."""

from dataclasses import replace

from paperrace import idle
from paperrace.call import Call, Output
from paperrace.printing.layout import Layout
from paperrace.printing.printout import Printout
from paperrace.printing.races import heat_of, sheet_report
from paperrace.printing.worksheets import add_versions, exercises_report, versions_of
from paperrace.results import Sheet
from paperrace.sets.codes import named_set
from paperrace.sets.composing import only_draw, prove, usual_worksheets
from paperrace.sets.content import Group, PaperSet, Part, Roster
from paperrace.sets.roster import listed_pupils, nameless, provided_for
from paperrace.sets.settling import settle
from paperrace.sets.spec import Look
from paperrace.terminal import counted


def run(call: Call) -> Output:
    pupils, class_notices = listed_pupils(call)
    spec, look, notices = settle(call)
    if spec.track.source:
        notices += idle.on_given_track(call.wishes)
    roster = Roster(pupils or nameless(call.wishes.get("count", spec.versions or 1)))
    proven = prove(replace(spec, key=False), only_draw(spec))
    race = replace(proven.race(Group(None, ())), seed=spec.seed)
    worksheets = usual_worksheets(spec, roster, provided_for(roster, call))
    part = Part(spec, worksheets=worksheets, unprinted=race)
    output = print_set(named_set("exercises", spec, roster, [part]), look, call)
    return output.after([*notices, *class_notices, *proven.notices])


def print_set(paper_set: PaperSet, look: Look, call: Call) -> Output:
    spec, roster = paper_set.spec, paper_set.roster
    (part,) = paper_set.parts
    layout = Layout(spec, look)
    title = spec.title or layout.words.text("exercises.title")
    printout = Printout(paper_set, look, call, title)
    printout.check_names(title)
    versions = versions_of(printout, part.worksheets)
    pages = add_versions(printout, title, list(versions.values()), call.progress)
    sheet = Sheet(1, None, "", spec.track.rules.name, "", par=[], minutes=0, names=[], track={})
    if race := part.unprinted:
        heat = replace(heat_of(layout, roster, race), command=printout.command)
        sheet = sheet_report(roster, race, heat, 1)
    for page, (place, version) in zip(pages, versions.items(), strict=True):
        name = roster.pupils[place].name
        printout.sheets.append(
            replace(
                sheet,
                page=page,
                names=[name] if name else [],
                exercises=exercises_report(layout, [version]),
                code=version.code,
            )
        )
    return printout.output(counted(len(versions), "version"))
