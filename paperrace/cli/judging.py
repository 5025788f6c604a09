"""The commands that judge: solve and referee."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import click

from paperrace.cli import shared
from paperrace.cli.shared import counted
from paperrace.errors import PaperraceError
from paperrace.options import Options

_FIGURES = ("distance", "speed", "average_speed", "max_speed")
_HEADS = (
    "Rank",
    "Player",
    "Status",
    "Turns",
    "Distance",
    "Speed",
    "Average speed",
    "Maximum speed",
)


@click.command()
@click.argument("track")
@shared.options("rules", "sheet")
@shared.json_option
def solve(as_json: bool, **values: Any) -> None:
    """Find par and a fastest lap from each start point.

    TRACK is a built-in track's name, a track file, or a paperrace PDF.

    \b
    Examples:
      paperrace solve first-oval
      paperrace solve pack.pdf --sheet 17 --json
    """
    options = Options(**values)
    from paperrace.files import sources
    from paperrace.printing import judging

    source = sources.load(values["track"], options.sheet)
    solver, notices = judging.solver_for(source, options.rules)
    found = judging.solution(solver)
    shared.warn(notices)
    shared.report(found, _solution_lines(found, source.track.name or source.label), as_json)
    if None in solver.pars:
        raise PaperraceError(judging.no_lap(source, solver))


def _solution_lines(found: dict[str, Any], name: str) -> Iterator[str]:
    yield f"{name}, {found['rules']} rules"
    for n, lap in enumerate(found["laps"], 1):
        start = f"Start {n} at {_pair(lap['start'])}"
        if lap["par"] is None:
            yield f"{start}: no lap"
        else:
            yield f"{start}: par {lap['par']}"
            yield "  " + " ".join(_pair(a.to(b)) for a, b in pairwise(lap["points"]))
    if found["race"] and len(found["race"]) > 1:
        rounds = max(len(lap) for lap in found["race"]) - 1
        yield f"All the cars can finish together, within {counted(rounds, 'round')}."


@click.command()
@click.argument("track")
@click.argument("moves")
@shared.options("rules", "sheet", "paper", "style", "lang", "font")
@shared.output("Also draw the race, in a .pdf or .png")
@shared.json_option
def referee(moves: str, output: str | None, as_json: bool, **values: Any) -> None:
    """Judge a race that was played on paper.

    TRACK is the sheet's PDF, a track file, or a built-in track's name. MOVES is a text file with
    one line for each car, in turn order. A move is (across, up), and @3 picks start point 3:

    \b
      Red: (1,0) (2,0) (3,1)
      Blue @3: (1,1) (2,0) (2,-1)

    \b
    Example:
      paperrace referee race.pdf moves.txt -o report.pdf
    """
    options = Options(**values)
    shared.check_json(as_json, output)
    from paperrace.engine.race import play, ranking
    from paperrace.files import sources
    from paperrace.files.moves import doubts, parse_moves
    from paperrace.files.text import read_text
    from paperrace.printing import judging

    source = sources.load(values["track"], options.sheet)
    entries = parse_moves(read_text(Path(moves)), moves, source.track.starts)
    solver, notices = judging.solver_for(source, options.rules)
    notices += doubts(entries)
    results = play(solver.rules, entries)
    found = judging.verdict(solver, results)
    cars = [found["classification"][n] for n in ranking(results)]
    gates = solver.rules.goal - 1
    lines = [*_classification(cars), "", *(_story(car, gates) for car in cars)]
    if output is not None:
        from paperrace.printing import extras

        inputs = [Path(moves), *filter(None, [source.path])]
        notices += extras.race_report(options, solver, results, output, inputs)
        lines.append(f"{shared.wrote([output])}.")
    shared.warn(notices)
    shared.report(found | {"files": [output] if output else []}, lines, as_json, output)


def _classification(cars: Sequence[dict[str, Any]]) -> list[str]:
    rows = [
        (
            str(car["rank"] or "-"),
            car["player"],
            car["status"],
            str(car["turns"]),
            *(f"{car[key]:.2f}" for key in _FIGURES),
        )
        for car in cars
    ]
    return shared.table([_HEADS, *rows], left=(1, 2))


def _story(car: dict[str, Any], gates: int) -> str:
    """How one car's race ended."""
    crash, illegal, where = car["crash"], car["illegal"], _pair(car["position"])
    if car["status"] == "finished":
        over = f"{counted(car['over_par'], 'move')} over" if car["over_par"] else "exactly on"
        story = f"finished in {counted(car['turns'], 'move')}, {over} par ({car['par']})."
        if car["beyond"]:
            story += f" It ended {counted(car['beyond'], 'square')} past the line."
    elif crash:
        what = "the wall" if crash["car"] is None else crash["car"]
        point, move = _pair(crash["point"]), _pair(crash["move"])
        story = f"hit {what} at {point} on move {crash['turn']}, {move}."
        if rescue := crash["rescue"]:
            story += (
                f" The last chance was move {rescue['turn']}: {_pair(rescue['move'])} would have "
                "saved the car."
            )
    elif illegal:
        story = (
            f"left the race at {where}: move {illegal['turn']}, {_pair(illegal['move'])}, was not "
            f"among the choices {' '.join(map(_pair, illegal['choices']))}."
        )
        story += " Another car stood there." * illegal["blocked"]
    elif car["status"] == "out":
        story = f"is out at {where}, with no choice left for move {car['turns'] + 1}."
    else:
        story = f"is still running, at {where} after {counted(car['turns'], 'move')}."
        if gates and car["progress"] < gates:
            story += f" It has yet to pass gate {car['progress'] + 1}."
        elif gates:
            story += " It has yet to pass the finish line, between its ends."
    if unused := car["unused_moves"]:
        story += f" {counted(unused, 'later move')} did not count."
    return f"{car['player']} {story}"


def _pair(pair: Sequence[float]) -> str:
    return f"({round(pair[0], 2):g},{round(pair[1], 2):g})"
