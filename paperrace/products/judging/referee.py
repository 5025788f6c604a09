"""The verdict on a race that was played on paper."""

from collections.abc import Sequence
from typing import Any

from paperrace import idle
from paperrace.call import Call, Output
from paperrace.errors import about
from paperrace.formats.moves import doubts, parse_moves
from paperrace.formats.text import encoding_notes
from paperrace.formats.track_source import Source, attachment
from paperrace.game.race import Result, play
from paperrace.messages import isolated
from paperrace.options import MOST_PLAYERS
from paperrace.pages.parts.frame import DOT, par_of
from paperrace.pages.report import report_pages
from paperrace.printing.document import Medium, one_document
from paperrace.printing.layout import Layout
from paperrace.products.judging.positions import as_meant
from paperrace.products.judging.solve import solver_for
from paperrace.products.judging.verdict import verdict
from paperrace.progress import in_percent
from paperrace.render.rich_text import joined
from paperrace.sets.settling import settle
from paperrace.solver.search import Solver
from paperrace.terminal import aligned

_FIGURES = {
    "Distance": "distance",
    "Speed": "speed",
    "Average speed": "average_speed",
    "Maximum speed": "max_speed",
}


def run(call: Call) -> Output:
    """Judge the race. With no suffix, it is not drawn."""
    spec, look, _ = settle(call)
    source, rules = spec.track.source, spec.track.rules
    assert source
    file = call.files["moves"]
    with about("moves"):
        typed_cars = parse_moves(file, source.track.starts)
    solver, notices = solver_for(source, rules, in_percent(call.progress))
    entries, reading_notices = as_meant(solver.game, typed_cars)
    notices += [*encoding_notes(file), *doubts(entries), *reading_notices]
    results = play(solver.game, entries)
    report = {"rules": rules.name, **verdict(solver, entries, results)}
    if call.suffix is None:
        notices += idle.without_pages(call.wishes, ("paper", "lang", "style", "font"))
        return Output({}, report, notices, lines=_lines(report))
    layout = Layout(spec, look)
    drawn = _draw(layout, solver, results, report, call.suffix)
    notices += layout.unprintable([source.track.name, *(entry.player for entry in entries)])
    return Output(drawn.files, report | drawn.report, notices, lines=_lines(report))


def _draw(
    layout: Layout, solver: Solver, results: Sequence[Result], report: dict[str, Any], suffix: str
) -> Output:
    game, words = solver.game, layout.words
    facts = joined([layout.card.title], DOT)
    if all(solver.pars):
        pars = [par for par in solver.pars[:MOST_PLAYERS] if par]
        facts = joined([facts, par_of(pars, game.rules, words)], DOT)
    stories = [car["story"] for car in report["classification"]]
    pages = report_pages(layout.setup, game, results, stories, report["outcome"], facts)
    track_file = attachment(Source(game.track, "", layout.remembered))
    medium = Medium(suffix, words.text("race.title"))
    return one_document(layout.setup, medium, pages, "race report", track_file)


def _lines(report: dict[str, Any]) -> list[str]:
    """Return the classification as a table, and then each car's story."""
    cars = [report["classification"][n] for n in report["order"]]
    rows = [["Rank", "Player", "Status", "Turns", *_FIGURES]]
    for car in cars:
        figures = [f"{car[key]:.2f}" for key in _FIGURES.values()]
        rank = str(car["rank"] or "-")
        rows.append([rank, isolated(car["player"]), car["status"], str(car["turns"]), *figures])
    stories = [" ".join(car["story"]) for car in cars]
    return [*aligned(rows, left=(1, 2)), "", *stories, *report["outcome"]]
