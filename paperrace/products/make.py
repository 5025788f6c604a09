"""One sheet."""

from dataclasses import replace

from paperrace.call import Call, Output
from paperrace.formats.class_list import Pupil
from paperrace.formats.track_file import track_bytes
from paperrace.messages import Message
from paperrace.printing.document import named
from paperrace.printing.layout import Layout
from paperrace.printing.printout import Printout
from paperrace.printing.races import add_races
from paperrace.sets.advice import advised, only_sheet
from paperrace.sets.codes import named_set
from paperrace.sets.composing import only_draw, prove, usual_worksheets
from paperrace.sets.content import Group, PaperSet, Part, Roster
from paperrace.sets.roster import nameless, served
from paperrace.sets.settling import settle
from paperrace.sets.spec import Look, Spec
from paperrace.terminal import track_facts


@advised(only_sheet)
def run(call: Call) -> Output:
    wishes = call.wishes
    notices = []
    if "track" in wishes and not wishes.get("exercises"):
        if "seed" in wishes:
            notices.append(Message("note.idle", option="seed"))
        call = replace(call, wishes={**wishes, "seed": ""})  # Nothing is left to chance.
    spec, look, settled_notices = settle(call, to_scale=True)
    draw = only_draw(spec)
    proven = prove(spec, draw)
    # The set holds how the open choices came out, so that its footer gives the very same file.
    track = replace(spec.track, difficulty=proven.course.grade)
    spec = replace(spec, track=track, most_players=spec.players)
    roster = _roster(spec)
    part = Part(spec, (proven.race(roster.groups[0]),))
    if spec.exercises:
        part = replace(part, worksheets=usual_worksheets(spec, roster, served(roster, call)))
    paper_set = named_set("make", spec, roster, [part])
    if not spec.seed:
        paper_set = replace(paper_set, name=f"racetrack {proven.course.track.name}")
    output = print_set(paper_set, look, call)
    if draw.seed and "seed" in wishes:  # The report has the seed as it was typed.
        output.report["sheets"] = [replace(output.report["sheets"][0], seed=wishes["seed"])]
    return output.after([*notices, *settled_notices, *proven.notices])


def _roster(spec: Spec) -> Roster:
    """Return the one group. A sheet of a pack keeps its number, and its names if they fit."""
    source = spec.track.source
    pupils = nameless(spec.players)
    if source and any(source.names) and len(source.names) <= spec.players:
        pupils = tuple(map(Pupil, source.names))
    number = source.number if source else None
    return Roster(pupils, (Group(number, tuple(range(len(pupils)))),))


def print_set(paper_set: PaperSet, look: Look, call: Call) -> Output:
    spec = paper_set.spec
    printout = Printout(paper_set, look, call, Layout(spec, look).card.title)
    course = add_races(printout)[0].course
    minutes = course.time(logged=spec.log)
    facts = track_facts(course.track.name, course.grade, course.pars, course.clean_pars, minutes)
    output = printout.output(facts)
    output.files["save_track"] = named(paper_set.name, ".json", track_bytes(course.track))
    return output
