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
from paperrace.printing.worksheets import add_drivers_exercises
from paperrace.sets.composing import only_draw, practices_for, prove
from paperrace.sets.content import Group, PaperSet, Part, Roster
from paperrace.sets.roster import nameless
from paperrace.sets.settling import settle
from paperrace.sets.spec import Look, Spec
from paperrace.terminal import track_facts


def run(call: Call) -> Output:
    wishes = call.wishes
    notices = []
    if "track" in wishes and "seed" in wishes and not wishes.get("exercises"):
        notices.append(Message("note.idle", option="seed"))
    if "track" in wishes:  # The same track gives the same sheet, with no seed to tell.
        call = replace(call, wishes={"seed": "", **wishes})
    spec, look, settled_notices = settle(call, to_scale=True)
    draw = only_draw(spec)
    if draw.seed is not None:  # The report has the seed as it was typed.
        draw = draw._replace(seed=wishes.get("seed", draw.seed))
    proven = prove(spec, draw)
    roster = _roster(spec)
    races = (proven.race(roster.groups[0]),)
    part = Part(spec, races, practices_for(spec, roster, races))
    output = print_set(PaperSet("make", spec, roster, (part,)), look, call)
    return output.after([*notices, *settled_notices, *proven.notices])


def _roster(spec: Spec) -> Roster:
    """Return the one group. A sheet of a pack keeps its number, and its names if they fit."""
    source = spec.track.source
    pupils = nameless(spec.players)
    if source and 0 < len(source.names) <= spec.players:
        pupils = tuple(map(Pupil, source.names))
    number = source.number if source else None
    return Roster(pupils, (Group(number, tuple(range(len(pupils)))),))


def print_set(paper_set: PaperSet, look: Look, call: Call) -> Output:
    spec, roster = paper_set.spec, paper_set.roster
    (part,) = paper_set.parts
    (race,) = part.races
    layout = Layout(spec, look)
    printout = Printout(layout, call, layout.card.title)
    printout.tell(layout.unprintable([*layout.sheet_texts(), *roster.names(race.group)]))
    add_races(printout, layout, roster, part.races)
    add_drivers_exercises(printout, roster, part.practices)
    course = race.course
    stem = f"racetrack {course.track.name if spec.track.source else spec.seed}"
    minutes = course.time(logged=spec.log)
    facts = track_facts(course.track.name, course.grade, course.pars, course.clean_pars, minutes)
    output = printout.output(stem, facts)
    output.files["save_track"] = named(stem, ".json", track_bytes(course.track))
    return output
