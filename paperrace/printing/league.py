"""A league's set in order: the wall, the heats or the certificates, and the teacher's pages."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from paperrace.call import Call, Output
from paperrace.lesson.phrase import Phrase
from paperrace.pages.league.certificate import certificate_page
from paperrace.pages.league.chart import season_pages
from paperrace.pages.league.results import results_pages
from paperrace.pages.league.standings import standings_pages
from paperrace.pages.parts.frame import Frame, par_of
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.pages.seating import Seats, seating_pages
from paperrace.printing.document import Medium, one_document
from paperrace.printing.layout import Layout
from paperrace.printing.printout import Printout
from paperrace.printing.races import add_races, draw_heat, heat_of
from paperrace.season.league import League
from paperrace.season.record import Season
from paperrace.season.standings import standings_after
from paperrace.season.wall import Wall, wall_of
from paperrace.sets.content import PaperSet, RaceSheet, Roster
from paperrace.sets.spec import Look
from paperrace.terminal import aligned, counted

LEADERS_IN_A_TERMINAL = 5  # rows


def print_set(paper_set: PaperSet, look: Look, call: Call) -> Output:
    league, roster = paper_set.league, paper_set.roster
    assert league
    layout = Layout(paper_set.spec, look)
    printout = Printout(paper_set, look, call, layout.card.title)
    printout.check_names()
    if call.sample or printout.served == roster.present_places:
        for page in _wall_pages(layout, layout.text_setup, league, roster):
            printout.pupils.add(printout.medium.encode([page]))  # A poster has no back.
    if league.round:
        heats = _add_heats(printout, league, call)
        summary = f"round {league.round} of {league.length}, {counted(heats, 'heat')}"
    else:
        certificates = _add_certificates(printout, league, call)
        summary = f"the final standings, and {counted(certificates, 'certificate')}"
    if league.season and not call.sample:
        _add_whole_table(printout, league, league.season)

    output = printout.output(summary)
    if league.wall and not call.sample:
        wide = replace(layout.text_setup, paper=replace(layout.text_setup.paper, landscape=True))
        pages = _wall_pages(layout, wide, league, roster)
        projected = one_document(
            wide, Medium(".pdf", layout.card.title), pages, paper_set.name + " wall"
        )
        output.files["seating"] = projected.files["output"]
    report = output.report | {"round": league.round, "rounds": league.length}
    report["standings"] = _standings_report(league, roster)
    return replace(output, report=report, lines=_leaders_lines(league.wall))


def _wall_pages(layout: Layout, setup: PageSetup, league: League, roster: Roster) -> Iterator[Page]:
    """Yield who races where, and any standings with their chart."""
    if league.wall is None:
        return
    words, title = setup.words, layout.card.title
    if league.round:
        facts = words("league.round_of", n=league.round, length=league.length)
        frame = Frame(words.text("league.where"), title, facts)
        yield from seating_pages(setup, frame, _seats(roster))
    if league.wall.table:
        frame = _standings_frame(setup, league, title)
        yield from standings_pages(setup, frame, league.wall, league.length)
        frame = replace(frame, title=words.text("league.season"))
        yield from season_pages(setup, frame, league.wall)


def _standings_frame(setup: PageSetup, league: League, title: str) -> Frame:
    words = setup.words
    scored = league.round - 1 if league.round else league.length
    heading = words.text("league.standings" if league.round else "league.final_standings")
    return Frame(heading, title, words("league.after", n=scored, length=league.length))


def _seats(roster: Roster) -> list[Seats]:
    return [
        Seats(group.number or 0, Phrase("league.heat"), roster.rings(group))
        for group in roster.groups
        if roster.present(group)
    ]


def _add_heats(printout: Printout, league: League, call: Call) -> int:
    """Add the heats' sheets and the teacher's pages for them, and return how many there are."""
    if league.round == league.length:
        label = Phrase("league.final_heat")
    else:
        label = Phrase("league.round_heat", {"round": league.round or 0})
    races = add_races(printout, call.progress, label=label, with_keys=False)
    if printout.paper_set.spec.key and not call.sample:
        _add_results_page(printout, league, races[0])
        _add_key(printout, races[0])
    return len(races)


def _add_results_page(printout: Printout, league: League, race: RaceSheet) -> None:
    setup, course = printout.layout.text_setup, race.course
    title = setup.words.text("league.results", n=league.round or 0, length=league.length)
    frame = replace(
        printout.teachers_frame(title, course.track.name),
        facts=par_of(course.pars, course.rules, setup.words),
        blank=setup.words.text("sheet.date"),
        code=race.code,
    )
    pages = results_pages(setup, frame, _seats(printout.roster))
    printout.teacher.add(printout.medium.encode(pages), title)


def _add_key(printout: Printout, race: RaceSheet) -> None:
    """Add the one key, which serves all the heats."""
    layout = printout.layout
    heat = replace(heat_of(layout, printout.roster, race), number=None, names=())
    drawn = draw_heat(layout, printout.medium, heat, with_key=True)
    printout.teacher.add(drawn.key_pages, layout.words.text("key.title"))


def _add_certificates(printout: Printout, league: League, call: Call) -> int:
    """Add the certificates that are wanted, and return how many there are."""
    layout = printout.layout
    wanted = [award for award in league.certificates if award.driver in printout.served]
    for done, certificate in enumerate(wanted, 1):
        pupil = printout.roster.pupils[certificate.driver]
        setup = layout.meeting(pupil.needs).text_setup
        track = league.tracks[certificate.best_round]
        page = certificate_page(setup, layout.card.title, pupil.shown, certificate, track)
        printout.pupils.add(printout.medium.encode([page]), pupil.shown)
        call.progress(done, len(wanted))
    return len(wanted)


def _add_whole_table(printout: Printout, league: League, season: Season) -> None:
    """Give the teacher every driver's standing, however few the wall shows."""
    wall = wall_of(season.scored, [pupil.shown for pupil in printout.roster.pupils])
    if wall.table:
        setup = printout.layout.text_setup
        frame = _standings_frame(setup, league, printout.layout.card.title)
        pages = standings_pages(setup, frame, wall, league.length)
        printout.teacher.add(printout.medium.encode(pages), frame.title)


def _standings_report(league: League, roster: Roster) -> list[dict[str, Any]]:
    """Return every driver's standing. The pupils' file knows only those on its wall."""
    if league.season:
        standings = standings_after(league.season.scored, len(roster.pupils))
        rows = [(roster.pupils[row.driver].shown, row.total, row.rank) for row in standings]
    else:
        rows = [(row.name, row.total, row.rank) for row in league.wall.table] if league.wall else []
    return [{"name": name, "points": points, "rank": rank} for name, points, rank in rows]


def _leaders_lines(wall: Wall | None) -> Sequence[str]:
    if not wall or not wall.table:
        return ()
    rows = [(str(row.rank), row.name, str(row.total)) for row in wall.table[:LEADERS_IN_A_TERMINAL]]
    return aligned([("Rank", "Driver", "Points"), *rows], left=[1])
