"""Refusals that name the nearest thing that would fit."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from paperrace.circuits import grading
from paperrace.circuits.request import Request
from paperrace.errors import PaperraceError
from paperrace.files.sources import Source
from paperrace.options import GRADES, SQUARES, WIDTHS
from paperrace.paper import PAPERS, Paper

_LARGER = {"a4": "a3", "letter": "tabloid", "legal": "tabloid"}


def no_circuit(request: Request, paper: Paper) -> PaperraceError:
    kind = "A track" if request.grade == GRADES[0] else f"A {request.grade} track"
    what = (
        f"{kind} of width {request.width} for {request.players} player{'s' * (request.players > 1)}"
    )
    where = f"{paper.name} paper with {paper.square:g} mm squares"
    if not request.has_room():
        cause = f"{what} does not fit on {where}"
    elif request.minutes is not None and not request.has_time(spare=4):
        cause = (
            f"{what} cannot be raced in {request.minutes:g} minute{'s' * (request.minutes != 1)}"
        )
    else:
        cause = f"{what} was not found on {where}"
    return PaperraceError(f"{cause}. Try {', or '.join(_ways_out(request, paper))}.")


def _ways_out(request: Request, paper: Paper) -> list[str]:
    """The nearest value of each option that would do, with a longer game if that is needed too."""
    ways = []
    for changes in _changes(request, paper):
        options = [
            (o, r) for o, r in changes if r.has_room(spare=2) and (o or not r.has_time(spare=4))
        ]
        for option, changed in options[:1]:
            if not changed.has_time(spare=2) or not option:
                minutes = ceil(grading.minutes(changed.least_par + 2, changed.players))
                option = f"{option} --minutes {minutes}".strip()
            ways.append(option)
    if request.has_room(spare=2) and not request.has_time(spare=4):
        return [way for way in ways if way.startswith("--minutes") or "--minutes" not in way]
    return ways[:4] or ["another --seed"]


def _changes(request: Request, paper: Paper) -> Iterator[list[tuple[str, Request]]]:
    def on(other: Paper, players: int = request.players) -> Request:
        return replace(request, size=other.board(players, request.rules), players=players)

    yield [("", request)]
    easier = reversed(GRADES[: GRADES.index(request.grade)])
    yield [(f"--difficulty {grade}", replace(request, grade=grade)) for grade in easier]
    squares = range(ceil(paper.square) - 1, SQUARES[0] - 1, -1)
    yield [(f"--square {square}", on(Paper(paper.name, square))) for square in squares]
    if larger := _LARGER.get(paper.name):
        yield [(f"--paper {larger}", on(Paper(larger, paper.square)))]
    widths = range(request.width - 1, WIDTHS[0] - 1, -1)
    yield [(f"--width {width}", replace(request, width=width)) for width in widths]
    yield [(f"--players {n}", on(paper, n)) for n in range(request.players - 1, 0, -1)]


def too_large(source: Source, paper: Paper) -> PaperraceError:
    size = source.track.size
    squares = [
        paper.square,
        *(half / 2 for half in range(ceil(2 * paper.square) - 1, 2 * SQUARES[0] - 1, -1)),
    ]
    ways = []
    for name in sorted(
        PAPERS, key=lambda name: (name != paper.name, name != _LARGER.get(paper.name))
    ):
        if square := next((s for s in squares if Paper(name, s).holds(size)), None):
            changes = (
                f"--paper {name}" * (name != paper.name),
                f"--square {square:g}" * (square != paper.square),
            )
            ways.append(" ".join(filter(None, changes)))
    largest = " x ".join(map(str, Paper("a3", SQUARES[0]).largest_board))
    way_out = (
        f"Try {', or '.join(ways[:2])}."
        if ways
        else f"No paper holds it: --paper a3 --square 4 takes up to {largest}. Make it smaller."
    )
    columns, rows = paper.largest_board
    return PaperraceError(
        f"{source.label} is {size[0]} x {size[1]} squares, but {paper.name} paper with "
        f"{paper.square:g} mm squares holds {columns} x {rows}. {way_out}"
    )


def too_tight(source: str, request: Request, paper: Paper) -> PaperraceError:
    ways = [changes[0][0] for changes in _changes(request, paper) if changes and changes[0][0]]
    ways = [way for way in ways if request.extra or "--players" not in way]
    return PaperraceError(
        f"The loop in {source} winds too tightly for a road of width {request.width} on "
        f"{paper.name} paper with {paper.square:g} mm squares. "
        f"Try {', or '.join([*ways, 'a simpler loop'])}."
    )
