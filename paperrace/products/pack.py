"""Many sheets in one PDF, and their keys in another."""

from collections.abc import Sequence
from dataclasses import replace

from paperrace.call import Call, Output
from paperrace.errors import OptionError
from paperrace.file import File
from paperrace.formats.class_list import Pupil
from paperrace.messages import Message
from paperrace.options import RISING, wished
from paperrace.pages.parts.frame import Frame
from paperrace.pages.seating import Seats, seating_pages
from paperrace.paper import Paper
from paperrace.printing.document import Medium, one_document
from paperrace.printing.layout import Layout
from paperrace.printing.printout import Printout
from paperrace.printing.races import add_overview, add_races
from paperrace.progress import first_half, second_half
from paperrace.sets.advice import advised
from paperrace.sets.codes import named_set
from paperrace.sets.composing import draws_for, one_of_each_kind, tracks_for, usual_worksheets
from paperrace.sets.content import PaperSet, Part, RaceSheet, Roster
from paperrace.sets.proving import Draw
from paperrace.sets.roster import listed_pupils
from paperrace.sets.seating import groups_report, nameless_groups, seat
from paperrace.sets.settling import Settled, settle
from paperrace.sets.spec import Look, Spec
from paperrace.terminal import counted

SEATING_SQUARE = 7  # which enlarges the heading


def _planned(call: Call) -> tuple[Settled, Roster]:
    """Return the settled options, and the class in its groups."""
    pupils, class_notices = listed_pupils(call)
    if not pupils and "count" not in call.wishes:
        raise OptionError.of("option.no_count", option="count")
    spec, look, notices = settle(call, to_scale=True)
    if spec.same_track and spec.track.difficulty == RISING:
        raise OptionError.of("option.rising_alone", option="difficulty")
    roster, seating_notices = _seated(call, spec, pupils)
    return Settled(spec, look, [*notices, *class_notices, *seating_notices]), roster


def _trial_sheets(call: Call) -> list[tuple[Spec, Draw]]:
    (spec, _, _), roster = _planned(call)
    return [(spec, draw) for draw in one_of_each_kind(draws_for(spec, roster))]


@advised(_trial_sheets)
def run(call: Call) -> Output:
    (spec, look, notices), roster = _planned(call)
    if call.sample:
        return _sample(call, replace(spec, key=False), look, roster).after(notices)
    races = []
    progress = first_half(call.progress)
    for group, proven in zip(roster.groups, tracks_for(spec, roster, call.map), strict=True):
        races.append(proven.race(group))
        progress(len(races), len(roster.groups))
        if roster.present(group):
            notices += proven.notices
    part = Part(spec, tuple(races))
    if spec.exercises:
        part = replace(part, worksheets=usual_worksheets(spec, roster, range(len(roster.pupils))))
    printing = replace(call, progress=second_half(call.progress))
    return print_set(named_set("pack", spec, roster, [part]), look, printing).after(notices)


def _sample(call: Call, spec: Spec, look: Look, roster: Roster) -> Output:
    """Return the sheet of the first group in which anybody is present, and all the groups."""
    tracks = zip(roster.groups, tracks_for(spec, roster, call.map), strict=True)
    group, proven = next((group, proven) for group, proven in tracks if roster.present(group))
    part = Part(spec, (proven.race(group),))
    output = print_set(named_set("pack", spec, roster, [part]), look, call)
    output.report["groups"] = groups_report(roster)
    return output.after(proven.notices)


def _seated(call: Call, spec: Spec, pupils: Sequence[Pupil]) -> tuple[Roster, list[Message]]:
    if not pupils:
        return nameless_groups(call.wishes["count"], spec.players), []
    shuffle = wished(call.wishes, "shuffle")
    if not (spec.track.source and any(pupil.difficulty for pupil in pupils)):
        return seat(spec, pupils, shuffle=shuffle)
    # On a given track, levels are for the exercises alone.
    unlevelled = [pupil._replace(difficulty=None) for pupil in pupils]
    roster, notices = seat(spec, unlevelled, shuffle=shuffle)
    return replace(roster, pupils=tuple(pupils)), [Message("seating.one_track"), *notices]


def print_set(paper_set: PaperSet, look: Look, call: Call) -> Output:
    layout = Layout(paper_set.spec, look)
    printout = Printout(paper_set, look, call, layout.card.title)
    races = add_races(printout, call.progress)
    add_overview(printout, races)
    output = printout.output(counted(len(races), "sheet"))
    if paper_set.roster.is_named and not call.sample:
        stem = f"{paper_set.name} seating"
        output.files["seating"] = _seating(layout, paper_set.roster, races, stem)
    return output


def _seating(layout: Layout, roster: Roster, races: Sequence[RaceSheet], stem: str) -> File:
    """Return the page of who sits where."""
    paper = Paper(layout.paper.name, SEATING_SQUARE, landscape=True)
    setup = replace(layout.setup, paper=paper)
    groups = [race.group for race in races]
    seats = [Seats(group.number or 0, group.label, roster.rings(group)) for group in groups]
    title = layout.card.title
    pages = seating_pages(setup, Frame(layout.words.text("overview.seating"), title), seats)
    return one_document(setup, Medium(".pdf", title), pages, stem).files["output"]
