"""A round's results as a grid, with what is known of each row already."""

from zlib import crc32

from paperrace.call import Call, Output
from paperrace.errors import about
from paperrace.formats.results_sheet import headings_of
from paperrace.language import entry
from paperrace.products.league import results_in
from paperrace.products.marks import results_file
from paperrace.season.record import Round
from paperrace.sets.content import Roster
from paperrace.sets.round_results import printed_rounds, round_meant, rows_to_fill_in, season_of
from paperrace.sets.storing import Stored
from paperrace.web.grid import Column, Grid, Row

MOST_TURNS_A_PAR = 3  # So two digits are nearly always a whole number, and the grid can move on.
LARGEST_OF_TWO_DIGITS, LARGEST_OF_THREE_DIGITS = 99, 999  # A sheet of results reads no more.


def results_grid(stored: Stored, call: Call, lang: str) -> Output:
    """Return the grid in the screen's language, and the same sheet as a file.

    The call's sheet fills in both, and else any results that the round has already.
    """
    paper_set = stored.paper_set
    season = season_of(paper_set, call.file("file").name)
    rounds = printed_rounds(paper_set, season)
    number = round_meant(season, call.wishes.get("round", len(rounds)))
    raced = rounds[number - 1]
    rows = rows_to_fill_in(raced, paper_set.roster.pupils, lang)
    notices = []
    if "results" in call.files:
        with about("results"):
            results = results_in(call.files["results"], paper_set, season, number)
        notices = results.notices
        for driver, typed in results.by_driver().items():
            rows[driver] = rows[driver]._replace(rank=typed.rank, turns=typed.turns)
    report = {
        "grid": _grid_of(raced, paper_set.roster, lang),
        "entries": {
            str(driver): {"name": "", "cells": [row.rank, row.turns]}
            for driver, row in rows.items()
        },
        "round": number,
    }
    return Output({"output": results_file(stored, number, list(rows.values()))}, report, notices)


def _grid_of(raced: Round, roster: Roster, lang: str) -> Grid:
    headings = headings_of(lang)
    out = entry(lang, "words", "league.out")[0]
    most_turns = max(MOST_TURNS_A_PAR * max(raced.pars), LARGEST_OF_TWO_DIGITS)
    most_turns = min(most_turns, LARGEST_OF_THREE_DIGITS)
    columns = [
        Column(headings.rank, "", 1, max(map(len, raced.heats)), words=(out,)),
        Column(headings.turns, "", 1, most_turns, optional=True),
    ]
    rows = []
    for number, heat in enumerate(raced.heats, 1):
        group = entry(lang, "words", "league.heat").format(n=number)
        rows += [Row(str(driver), roster.pupils[driver].shown, group=group) for driver in heat]
    # Another class may race the same track, and a scored round starts from its own results.
    facts = [[row.label for row in rows], raced.heats, raced.finishes]
    return Grid(f"{raced.code} {crc32(str(facts).encode())}", headings.name, columns, rows)
