"""The race sheets of a set, with their logs and their keys."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from paperrace.call import Progress, unheard
from paperrace.file import File
from paperrace.formats.class_list.pupil import Needs
from paperrace.formats.track_file import track_to_json
from paperrace.formats.track_source import Source, attachment
from paperrace.house_rules import ruling_of
from paperrace.lesson.phrase import Phrase
from paperrace.messages import Message
from paperrace.pages.key import key_pages
from paperrace.pages.log import log_pages
from paperrace.pages.overview import Thumbnail, overview_pages
from paperrace.pages.parts.heat import Heat
from paperrace.pages.race_sheet import race_sheet
from paperrace.printing import remake
from paperrace.printing.document import Handout, Medium
from paperrace.printing.fitting import fitted, squares_notices
from paperrace.printing.layout import Layout
from paperrace.printing.printout import Printout
from paperrace.printing.worksheets import add_versions, exercises_report, versions_of
from paperrace.results import Sheet
from paperrace.sets.content import RaceSheet, Roster
from paperrace.sets.spec import Spec

OVERVIEW_ACROSS = 5


class DrawnHeat(NamedTuple):
    pages: Handout
    log_pages: Handout  # which are cut up, so they never share paper with the sheet
    key_pages: Handout
    notices: list[Message]


def heat_of(layout: Layout, roster: Roster, race: RaceSheet) -> Heat:
    """Return all that a race's pages show."""
    group = race.group
    others = [lang for lang in group.langs if lang != layout.look.lang]
    also_lang = tuple(dict.fromkeys((*layout.spec.also_lang, *others)))
    return Heat(
        race.course,
        layout.instructions(also_lang),
        race.code,
        remake.race_command(layout, race, also_lang),
        group.number,
        roster.rings(group),
        layout.spec.log,
        group.label,
        group.large_print,
        roster.is_levelled,
    )


def draw_heat(layout: Layout, medium: Medium, heat: Heat, *, with_key: bool) -> DrawnHeat:
    handed_out = _for_pupils(heat, layout.spec)
    groups_layout = fitted(layout.meeting(Needs(large_print=heat.large_print)), handed_out)
    setup = groups_layout.setup
    pages = race_sheet(setup, handed_out)
    notices = groups_layout.overflow_notices(len(pages), [lang for lang, _ in heat.told.others])
    notices += squares_notices(groups_layout)
    log = log_pages(setup, handed_out) if layout.spec.log else []
    key = key_pages(replace(groups_layout, look=layout.look).setup, heat) if with_key else []
    return DrawnHeat(medium.encode(pages), medium.encode(log), medium.encode(key), notices)


def _for_pupils(heat: Heat, spec: Spec) -> Heat:
    """Return a heat without what is for the teacher alone.

    Its command names its grade, and has the seed, which leads to the answers of assessed work.
    """
    if heat.is_levelled:
        return replace(heat, course=replace(heat.course, grade=""), command="")
    if spec.assessed:
        return replace(heat, command="")
    return heat


def add_races(
    printout: Printout,
    progress: Progress = unheard,
    *,
    label: Phrase | None = None,
    with_keys: bool = True,
) -> list[RaceSheet]:
    """Add the sheets that are wanted, with their logs, keys and exercises. Return their races.

    A `label` names every sheet, in place of its group's.
    """
    look = printout.layout.look
    races_by_part = [
        [race for race in part.races if not printout.served.isdisjoint(race.group.places)]
        for part in printout.paper_set.parts
    ]
    total = sum(map(len, races_by_part))
    logs = []
    for part, races in zip(printout.paper_set.parts, races_by_part, strict=True):
        layout = Layout(part.spec, look)
        printout.check_names(*layout.sheet_texts())
        heats = [heat_of(layout, printout.roster, race) for race in races]
        if label:
            heats = [replace(heat, label=label) for heat in heats]
        draw = partial(draw_heat, layout, printout.medium, with_key=with_keys and layout.spec.key)
        for race, heat, drawn in zip(races, heats, printout.map(draw, heats), strict=True):
            bookmark = f"{heat.number}  {heat.course.track.name}".strip() if heat.number else None
            page = printout.pupils.add(drawn.pages, bookmark)
            logs.append(drawn.log_pages)
            printout.teacher.add(drawn.key_pages, bookmark)
            attach(printout, track_attachment(layout, heat, heat.number))
            printout.sheets.append(sheet_report(printout.roster, race, heat, page))
            printout.tell(drawn.notices)
            progress(len(printout.sheets), total)
    # Papers of one kind stay together, so that few runs of pages need both sides.
    for log in logs:
        printout.pupils.add(log)
    printed = [race for races in races_by_part for race in races]
    _add_drivers_exercises(printout, printed)
    return printed


def _add_drivers_exercises(printout: Printout, races: Sequence[RaceSheet]) -> None:
    """Add any exercises group by group, and report them with their groups' sheets."""
    layout = printout.layout
    by_place = versions_of(printout, printout.paper_set.parts[0].worksheets)
    versions = []
    for race, sheet in zip(races, printout.sheets, strict=True):
        of_group = [by_place[place] for place in race.group.places if place in by_place]
        sheet.exercises.extend(exercises_report(layout, of_group))
        versions += of_group
    if versions:
        add_versions(printout, layout.words.text("exercises.title"), versions)


def track_attachment(layout: Layout, heat: Heat, number: int | None) -> File:
    return attachment(Source(heat.course.track, "", layout.remembered, number, heat.names))


def attach(printout: Printout, file: File) -> None:
    printout.pupils.attach(file)
    printout.teacher.attach(file)


def sheet_report(roster: Roster, race: RaceSheet, heat: Heat, page: int) -> Sheet:
    course = race.course
    return Sheet(
        page=page,
        seed=race.seed,
        remake=heat.command,
        difficulty=course.grade,
        par=list(course.pars),
        minutes=course.time(logged=heat.logged),
        names=[pupil.name for pupil in roster.present(race.group) if pupil.name],
        track=track_to_json(course.track),
        group=race.group.label or None,
        clean_par=list(course.clean_pars) if course.clean_pars else None,
        code=race.code,
        **ruling_of(course.rules),
    )


def add_overview(printout: Printout, races: Sequence[RaceSheet]) -> None:
    """Put all the tracks in front of the keys, if there are keys."""
    layout = printout.layout
    if not layout.spec.key:
        return
    thumbnails = []
    for race in races:
        course, group = race.course, race.group
        names = ", ".join(printout.roster.names(group))
        note = ": ".join(filter(None, (group.label, names)))
        heading = f"{group.number} {course.track.name}"
        minutes = course.time(logged=layout.spec.log)
        thumbnails.append(
            Thumbnail(course.track, heading, course.grade, course.pars, minutes, note, race.code)
        )
    frame = printout.teachers_frame(layout.words.text("overview.title"), layout.card.title)
    pages = overview_pages(layout.setup, frame, thumbnails, OVERVIEW_ACROSS)
    printout.teacher.add(printout.medium.encode(pages), frame.title, front=True)
