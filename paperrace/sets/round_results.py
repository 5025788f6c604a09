"""A round's results: which round they are of, and its filled sheet checked against its heats."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from paperrace.errors import OptionError, PaperraceError
from paperrace.formats.class_list import Pupil
from paperrace.formats.results_sheet import ResultRow
from paperrace.formats.text import folded
from paperrace.language import entry, in_any_language
from paperrace.messages import Message
from paperrace.season.record import Finish, Round, Season
from paperrace.sets.content import PaperSet
from paperrace.sets.marking import LONGEST_QUOTE
from paperrace.sets.roster import MOST_QUOTED, places_called

# Such as 2, "2.", "2nd", or "=2" for a shared rank.
_NUMBER = re.compile(
    r"=?(?P<digits>\d{1,3})([.,]0*|st|nd|rd|th|e|er|re|\.?[ºª°]|=)?", re.IGNORECASE
)


def season_of(paper_set: PaperSet, file: str) -> Season:
    """Return a set's season. Any file but the teacher's of a league is refused."""
    if not paper_set.league:
        raise PaperraceError.of("league.no_league", option="file", file=file)
    if not paper_set.league.season:
        raise PaperraceError.of("league.needs_key", option="file", file=file)
    return paper_set.league.season


def printed_rounds(paper_set: PaperSet, season: Season) -> list[Round]:
    """Return the scored rounds, and then any that the set prints."""
    if season.round is None:
        return list(season.scored)
    race = paper_set.parts[0].races[0]
    heats = tuple(group.places for group in paper_set.roster.groups)
    todays = Round(race.seed or "", race.code, race.course.track, race.course.pars, heats)
    return [*season.scored, todays]


def round_meant(season: Season, number: int | None) -> int:
    """Return the number of the round that results are of: today's, unless one is named."""
    latest = season.round or season.length
    if number and number > latest:
        raise OptionError.of("league.no_round", option="round", round=number, latest=latest)
    if number:
        return number
    if season.round is None:
        raise OptionError.of("league.ended", option="round")
    return season.round


def rows_to_fill_in(raced: Round, pupils: Sequence[Pupil], lang: str) -> dict[int, ResultRow]:
    """Return each driver's row, heat by heat, with any result that the round has already."""
    finishes = {finish.driver: finish for finish in raced.finishes}
    rows = {}
    for number, heat in enumerate(raced.heats, 1):
        for driver in heat:
            rank = turns = ""
            if finish := finishes.get(driver):
                rank = str(finish.rank or entry(lang, "words", "league.out")[0])
                turns = str(finish.turns or "")
            rows[driver] = ResultRow(pupils[driver].shown, str(number), rank, turns, raced.code)
    return rows


class Results:
    """The rows of a filled sheet, by their lines, as the results of one of a season's rounds."""

    def __init__(
        self,
        rows: Mapping[int, ResultRow],
        file: str,
        rounds: Sequence[Round],
        number: int,
        pupils: Sequence[Pupil],
    ) -> None:
        self.notices: list[Message] = []
        self._rows = rows
        self._file = file
        self._rounds = rounds
        self._number = number
        self._round = rounds[number - 1]
        self._pupils = pupils
        self._places = {pupil.shown: place for place, pupil in enumerate(pupils)}
        heats = enumerate(self._round.heats, 1)
        self._heat_numbers = {driver: number for number, heat in heats for driver in heat}
        self._lines: dict[int, int] = {}  # by driver
        for line, row in rows.items():
            if row.name or row.rank or row.turns:
                self._place_row(line)

    def by_driver(self) -> dict[int, ResultRow]:
        return {driver: self._rows[line] for driver, line in self._lines.items()}

    def scored(self) -> Round:
        """Return the round with its finishes, unless any cannot be."""
        finishes = []
        for heat in self._round.heats:
            read = [self._finish_of(driver) for driver in heat if driver in self._lines]
            of_heat = [finish for finish in read if finish]
            self._check_ranks(of_heat)
            finishes += of_heat
        if not finishes:
            raise PaperraceError.of("league.empty", file=self._file)
        self._note_missing_rows()
        return replace(self._round, finishes=tuple(finishes))

    def _about(self, line: int, driver: int | None = None) -> dict[str, Any]:
        """Return what a message needs to name a row, and its driver's heat."""
        row = self._rows[line]
        heat = row.heat[:LONGEST_QUOTE] if driver is None else self._heat_numbers.get(driver)
        values = {"file": self._file, "line": line, "name": row.name[:LONGEST_QUOTE], "heat": heat}
        return {"row": Message("league.row_of_heat" if heat else "league.row", **values)}

    def _place_row(self, line: int) -> None:
        """Find the driver whom a row is about."""
        row = self._rows[line]
        self._check_code(line)
        driver = self._driver_in(line)
        about = self._about(line, driver)
        if driver not in self._heat_numbers:
            if row.rank or row.turns:
                raise PaperraceError.of("league.no_heat", **about, round=self._number)
            return
        if driver in self._lines:
            raise PaperraceError.of("league.twice", **about, first=self._lines[driver])
        if row.heat.isdecimal() and _number_in(row.heat) != self._heat_numbers[driver]:
            raise PaperraceError.of("league.other_heat", **about, typed=row.heat[:LONGEST_QUOTE])
        self._lines[driver] = line

    def _check_code(self, line: int) -> None:
        code = self._rows[line].code.upper()
        if code in ("", self._round.code):
            return
        about = self._about(line) | {"round": self._number}
        for number, raced in enumerate(self._rounds, 1):
            if raced.code == code:
                raise PaperraceError.of("league.other_round", **about, other=number)
        raise PaperraceError.of(
            "league.other_code", **about, code=code[:LONGEST_QUOTE], right=self._round.code
        )

    def _driver_in(self, line: int) -> int:
        name = self._rows[line].name
        if name in self._places:
            return self._places[name]
        places = places_called(name, self._pupils, in_full=True)
        if len(places) > 1:
            names = [self._pupils[place].shown for place in places[:MOST_QUOTED]]
            raise PaperraceError.of("league.several", **self._about(line), names=names)
        if not places:
            raise PaperraceError.of("league.unknown", **self._about(line))
        return places[0]

    def _finish_of(self, driver: int) -> Finish | None:
        """Return how a driver's race ended, or None for an absence."""
        line = self._lines[driver]
        row, about = self._rows[line], self._about(line, driver)
        if not row.rank:
            if row.turns:
                raise PaperraceError.of("league.turns_alone", **about)
            return None
        if folded(row.rank) in map(folded, in_any_language("league.out")):
            if row.turns:
                self.notices.append(Message("league.out_turns", **about))
            return Finish(driver, None, None)
        rank, turns = _number_in(row.rank), _number_in(row.turns)
        size = len(self._round.heat_of(driver))
        if not rank or rank > size:
            typed = row.rank[:LONGEST_QUOTE]
            raise PaperraceError.of("league.wrong_rank", **about, typed=typed, size=size)
        if row.turns and not turns:
            raise PaperraceError.of("league.wrong_turns", **about, typed=row.turns[:LONGEST_QUOTE])
        finish = Finish(driver, rank, turns)
        over_par = self._round.over_par(finish)
        if turns and over_par and over_par < 0:
            par = turns - over_par
            self.notices.append(Message("league.below_par", **about, turns=turns, par=par))
        return finish

    def _check_ranks(self, finishes: Sequence[Finish]) -> None:
        """Refuse a heat unless each rank is one more than the number of drivers ahead of it."""
        drivers_by_rank = sorted((rank, driver) for driver, rank, _ in finishes if rank)
        ranks = [rank for rank, _ in drivers_by_rank]
        for rank, driver in drivers_by_rank:
            if rank != ranks.index(rank) + 1:
                about = self._about(self._lines[driver], driver)
                raise PaperraceError.of("league.wrong_ranks", **about, ranks=ranks)

    def _note_missing_rows(self) -> None:
        missing = [driver for driver in self._heat_numbers if driver not in self._lines]
        if missing:
            names = [self._pupils[driver].shown for driver in missing[:MOST_QUOTED]]
            self.notices.append(
                Message("marks.unlisted", file=self._file, count=len(missing), names=names)
            )


def _number_in(cell: str) -> int | None:
    found = _NUMBER.fullmatch(cell)
    return int(found["digits"]) if found else None
