"""The race sheets of a set, with their logs and their keys."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import NamedTuple

from paperrace.call import Progress, unheard
from paperrace.file import File
from paperrace.formats.track_file import track_to_json
from paperrace.formats.track_source import Source, attachment
from paperrace.house_rules import ruling_of
from paperrace.messages import Message
from paperrace.pages.key import key_pages
from paperrace.pages.log import log_pages
from paperrace.pages.overview import Thumbnail, overview_pages
from paperrace.pages.parts.frame import Frame
from paperrace.pages.parts.heat import Heat
from paperrace.pages.race_sheet import race_sheet
from paperrace.printing import remake
from paperrace.printing.document import Handout, Medium
from paperrace.printing.layout import Layout
from paperrace.printing.printout import Printout
from paperrace.results import Sheet
from paperrace.sets.content import RaceSheet, Roster

OVERVIEW_ACROSS = 5


class DrawnHeat(NamedTuple):
    pages: Handout  # the sheet, and the log on its back
    key_pages: Handout
    notices: list[Message]


def races_of(races: Sequence[RaceSheet], served: Collection[int]) -> list[RaceSheet]:
    """Return the races in which any of the pupils at these places drives."""
    wanted = set(served)
    return [race for race in races if not wanted.isdisjoint(race.group.places)]


def heat_of(layout: Layout, roster: Roster, race: RaceSheet) -> Heat:
    """Return all that a race's pages show."""
    group = race.group
    langs = [pupil.lang for pupil in roster.present(group) if pupil.lang]
    others = [lang for lang in langs if lang != layout.look.lang]
    also_lang = tuple(dict.fromkeys((*layout.spec.also_lang, *others)))
    stated = remake.race_values(layout, race) | {"also_lang": also_lang}
    return Heat(
        race.course,
        layout.instructions(also_lang),
        remake.command(layout, "make", stated),
        group.number,
        roster.names(group),
        layout.spec.log,
        group.label,
    )


def draw_heat(layout: Layout, medium: Medium, heat: Heat, *, with_key: bool) -> DrawnHeat:
    setup = layout.setup
    pages = race_sheet(setup, heat)
    notices = layout.overflow_notices(len(pages), [lang for lang, _ in heat.told.others])
    if layout.spec.log:
        pages += log_pages(setup, heat)
    key = key_pages(setup, heat) if with_key else []
    return DrawnHeat(medium.encode(pages), medium.encode(key), notices)


def add_races(
    printout: Printout,
    layout: Layout,
    roster: Roster,
    races: Sequence[RaceSheet],
    progress: Progress = unheard,
) -> None:
    """Add each race's sheet to the pupils' file, and its key to the teacher's."""
    heats = [heat_of(layout, roster, race) for race in races]
    draw = partial(draw_heat, layout, printout.medium, with_key=layout.spec.key)
    drawings = printout.map(draw, heats)
    for done, (race, heat, drawn) in enumerate(zip(races, heats, drawings, strict=True), 1):
        bookmark = f"{heat.number}  {heat.course.track.name}".strip() if heat.number else None
        page = printout.pupils.add(drawn.pages, bookmark)
        printout.teacher.add(drawn.key_pages, bookmark)
        attach(printout, track_attachment(layout, heat, heat.number))
        printout.sheets.append(sheet_report(race, heat, page))
        printout.tell(drawn.notices)
        progress(done, len(races))


def track_attachment(layout: Layout, heat: Heat, number: int | None) -> File:
    return attachment(Source(heat.course.track, "", layout.remembered, number, heat.names))


def attach(printout: Printout, file: File) -> None:
    printout.pupils.attach(file)
    printout.teacher.attach(file)


def sheet_report(race: RaceSheet, heat: Heat, page: int) -> Sheet:
    course = race.course
    return Sheet(
        page=page,
        seed=race.seed,
        remake=heat.command,
        difficulty=course.grade,
        par=course.pars,
        minutes=course.time(logged=heat.logged),
        names=list(heat.names),
        track=track_to_json(course.track),
        group=heat.label or None,
        clean_par=course.clean_pars,
        **ruling_of(course.rules),
    )


def add_overview(printout: Printout, roster: Roster, races: Sequence[RaceSheet]) -> None:
    """Put all the tracks in front of the keys, if there are keys."""
    layout = printout.layout
    if not layout.spec.key:
        return
    thumbnails = []
    for race in races:
        course, group = race.course, race.group
        note = ": ".join(filter(None, (group.label, ", ".join(roster.names(group)))))
        heading = f"{group.number} {course.track.name}"
        minutes = course.time(logged=layout.spec.log)
        thumbnails.append(
            Thumbnail(course.track, heading, course.grade, course.pars, minutes, note)
        )
    frame = Frame(layout.words.text("overview.title"), layout.card.title)
    pages = overview_pages(layout.setup, frame, thumbnails, OVERVIEW_ACROSS)
    printout.teacher.add(printout.medium.encode(pages), frame.title, front=True)
