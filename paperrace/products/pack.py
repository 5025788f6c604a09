"""Many sheets in one PDF, and their keys in another."""

from collections.abc import Sequence
from dataclasses import replace

from paperrace.call import Call, Output
from paperrace.errors import OptionError
from paperrace.file import File
from paperrace.formats.class_list import Pupil
from paperrace.messages import Message
from paperrace.options import RISING, wished
from paperrace.pages.seating import Seats, seating_pages
from paperrace.paper import Paper
from paperrace.printing.document import Medium, one_document
from paperrace.printing.layout import Layout
from paperrace.printing.printout import Printout
from paperrace.printing.races import add_overview, add_races, races_of
from paperrace.printing.worksheets import add_drivers_exercises
from paperrace.progress import first_half, second_half
from paperrace.sets.composing import practices_for, tracks_for
from paperrace.sets.content import PaperSet, Part, RaceSheet, Roster
from paperrace.sets.roster import listed_pupils, served
from paperrace.sets.seating import groups_report, nameless_groups, seat
from paperrace.sets.settling import settle
from paperrace.sets.spec import Look, Spec
from paperrace.terminal import counted

SEATING_SQUARE = 7  # which enlarges the heading


def run(call: Call) -> Output:
    wishes = call.wishes
    pupils, class_notices = listed_pupils(call)
    same_track = wished(wishes, "same_track") or "track" in wishes
    if same_track and wishes.get("difficulty") == RISING:
        raise OptionError.of("option.rising_alone", option="difficulty")
    if not pupils and "count" not in wishes:
        raise OptionError.of("option.no_count", option="count")
    spec, look, notices = settle(call, to_scale=True)
    roster, seating_notices = _seated(call, spec, pupils)
    notices += [*class_notices, *seating_notices]

    races = []
    progress = first_half(call.progress)
    tracks = tracks_for(spec, roster, call.map, same_track=same_track)
    for group, proven in zip(roster.groups, tracks, strict=True):
        races.append(proven.race(group))
        progress(len(races), len(roster.groups))
        if roster.present(group):
            notices += proven.notices
            if call.sample:
                break
    part = Part(spec, tuple(races), practices_for(spec, roster, races))
    printing = replace(call, progress=second_half(call.progress))
    return print_set(PaperSet("pack", spec, roster, (part,)), look, printing).after(notices)


def _seated(call: Call, spec: Spec, pupils: Sequence[Pupil]) -> tuple[Roster, list[Message]]:
    if not pupils:
        return nameless_groups(call.wishes["count"], spec.players), []
    notices = []
    if spec.track.source and any(pupil.difficulty for pupil in pupils):
        notices.append(Message("seating.one_track"))
        pupils = [pupil._replace(difficulty=None) for pupil in pupils]
    roster, seating_notices = seat(spec, pupils, shuffle=wished(call.wishes, "shuffle"))
    return roster, notices + seating_notices


def print_set(paper_set: PaperSet, look: Look, call: Call) -> Output:
    spec, roster = paper_set.spec, paper_set.roster
    (part,) = paper_set.parts
    layout = Layout(spec, look)
    printout = Printout(layout, call, layout.card.title)
    names = [pupil.name for pupil in roster.pupils]
    printout.tell(layout.unprintable([*layout.sheet_texts(), *names]))
    races = races_of(part.races, served(roster.pupils, sample=False))
    stem = f"racetrack pack {spec.seed}"
    if call.sample:
        add_races(printout, Layout(replace(spec, key=False), look), roster, races)
        output = printout.output(stem, "")
        output.report["groups"] = groups_report(roster)
        return output
    add_races(printout, layout, roster, races, call.progress)
    add_overview(printout, roster, races)
    practices = [practice for practice in part.practices if practice.worksheets]
    add_drivers_exercises(printout, roster, practices)
    output = printout.output(stem, counted(len(races), "sheet"))
    if roster.is_named:
        output.files["seating"] = _seating(layout, roster, races, f"{stem} seating")
    return output


def _seating(layout: Layout, roster: Roster, races: Sequence[RaceSheet], stem: str) -> File:
    """Return the page of who sits where."""
    paper = Paper(layout.paper.name, SEATING_SQUARE, landscape=True)
    setup = replace(layout.setup, paper=paper)
    groups = [race.group for race in races]
    seats = [Seats(group.number or 0, group.label, roster.names(group)) for group in groups]
    title = layout.card.title
    pages = seating_pages(setup, title, seats)
    return one_document(setup, Medium(".pdf", title), pages, stem).files["output"]
