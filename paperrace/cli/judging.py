"""The commands that judge: solve and referee."""

from itertools import pairwise
from typing import Any

import click

from paperrace.cli.parsing import command
from paperrace.cli.reporting import counted, progress_bar, report, table, wrote
from paperrace.messages import Pair
from paperrace.options import Options

_FIGURES = {
    "Distance": "distance",
    "Speed": "speed",
    "Average speed": "average_speed",
    "Maximum speed": "max_speed",
}


@command("solve")
@click.argument("track")
def solve(options: Options, values: dict[str, Any]) -> None:
    """Find par and a fastest lap from each start point.

    TRACK is a built-in track's name, a track file, or a paperrace PDF.

    \b
    Examples:
      paperrace solve first-oval
      paperrace solve pack.pdf --sheet 17 --json
    """
    from paperrace import disk
    from paperrace.jobs.solve import solve

    with progress_bar() as progress:
        made, failure = solve(options, disk.Paths(values).files, progress)
    lines, race = ["{name}, {rules} rules".format(**made.report)], made.report["race"]
    for n, lap in enumerate(made.report["laps"], 1):
        lines.append(
            f"Start {n} at {Pair(lap['start'])}: "
            + (f"par {lap['par']}" if lap["par"] else "no lap")
        )
        if lap["par"]:
            lines.append("  " + " ".join(Pair(a.to(b)) for a, b in pairwise(lap["points"])))
        if lap.get("clean_par"):
            lines.append(f"  Clean par {lap['clean_par']}, never landing on grass:")
            lines.append("  " + " ".join(Pair(a.to(b)) for a, b in pairwise(lap["clean_points"])))
    if race and len(race) > 1:
        rounds = counted(max(map(len, race)) - 1, "round")
        lines.append(f"All the cars can finish together, within {rounds}.")
    report(values, made.report | {"notices": made.notices}, lines)
    if failure:
        raise failure


@command("referee", "Also draw the race, in a .pdf or .png; - is standard output.")
@click.argument("track")
@click.argument("moves")
def referee(options: Options, values: dict[str, Any]) -> None:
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
    from paperrace import disk
    from paperrace.jobs import idle
    from paperrace.jobs.referee import referee

    paths = disk.Paths(values, disk.PDF_OR_PNG, optional=True)
    with progress_bar() as progress:
        made = referee(options, paths.files, paths.suffix, progress)
    cars = [made.report["classification"][n] for n in made.report["order"]]
    rows = [["Rank", "Player", "Status", "Turns", *_FIGURES]]
    for car in cars:
        rows.append([str(car[key] or "-") for key in ("rank", "player", "status")])
        rows[-1] += str(car["turns"]), *(f"{car[key]:.2f}" for key in _FIGURES.values())
    lines = [*table(rows, left=(1, 2)), "", *(" ".join(car["story"]) for car in cars)]
    unused = idle.without_pages(options, () if paths.suffix else ("paper", "lang", "style", "font"))
    data = paths.deliver(made.files, made.report, *made.notices, *unused)
    report(values, data, [*lines, f"{wrote(data['files'])}."] if made.files else lines)
