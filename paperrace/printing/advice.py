"""Refusals that name the nearest thing that would fit."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from paperrace.circuits import grading
from paperrace.circuits.generator import generate
from paperrace.circuits.request import Request
from paperrace.errors import PaperraceError
from paperrace.files.sources import Source
from paperrace.options import GRADES, SQUARES, WIDTHS
from paperrace.paper import PAPERS, Paper

MOST_WAYS, MOST_TRIALS, QUICK_ATTEMPTS = 2, 5, 15
_LARGER = {"a4": "a3", "letter": "tabloid", "legal": "tabloid"}


def no_circuit(request: Request, paper: Paper, seed: str = "") -> PaperraceError:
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
    return PaperraceError(f"{cause}. Try {', or '.join(_ways_out(request, paper, seed))}.")


def _ways_out(request: Request, paper: Paper, seed: str) -> list[str]:
    """The nearest changes that do give a track, as far as a few quick trials can find them."""
    kinds = [[(way, r) for way, r in kind if r.has_room()] for kind in _changes(request, paper)]
    waiting = deque(deque(_in_time(way, r) for way, r in kind) for kind in kinds if kind)
    if request.minutes is not None and request.has_room():
        pars = (max(request.least_par, request.most_par or 0) + more for more in (2, 5, 10, 20))
        longer = deque(_timed("", request, par) for par in pars)
        if request.has_time(spare=4):
            waiting.append(longer)
        else:
            waiting = deque([longer, *(k for k in waiting if "--minutes" not in k[0][0])])
    ways: list[str] = []
    for _ in range(MOST_TRIALS):
        if not waiting or len(ways) == MOST_WAYS:
            break
        kind = waiting.popleft()
        way, changed = kind.popleft()
        if generate(changed, seed, attempts=QUICK_ATTEMPTS):
            ways.append(way)
        elif kind and not ways:
            waiting.append(kind)
    easy = replace(request, grade=GRADES[0])
    if not ways and request != easy:
        further = (
            [""] if generate(easy, seed, attempts=QUICK_ATTEMPTS) else _ways_out(easy, paper, seed)
        )
        return [f"--difficulty {easy.grade} {way}".strip() for way in further]
    return ways or ["another --seed, a smaller --square or fewer --players"]


def _in_time(way: str, request: Request) -> tuple[str, Request]:
    return (way, request) if request.has_time(2) else _timed(way, request, request.least_par + 4)


def _timed(way: str, request: Request, par: int) -> tuple[str, Request]:
    minutes = ceil(grading.minutes(par, request.players))
    return f"{way} --minutes {minutes}".strip(), replace(request, minutes=minutes)


def _changes(request: Request, paper: Paper) -> Iterator[list[tuple[str, Request]]]:
    """For each option, the values that ask less of the board, the nearest first."""

    def on(other: Paper, players: int = request.players) -> Request:
        return replace(request, size=other.board(players, request.rules), players=players)

    easier = reversed(GRADES[: GRADES.index(request.grade)])
    yield [(f"--difficulty {grade}", replace(request, grade=grade)) for grade in easier]
    squares = range(ceil(paper.square) - 1, SQUARES[0] - 1, -1)
    yield [(f"--square {square}", on(Paper(paper.name, square))) for square in squares]
    widths = range(request.width - 1, WIDTHS[0] - 1, -1)
    yield [(f"--width {width}", replace(request, width=width)) for width in widths]
    if larger := _LARGER.get(paper.name):
        yield [(f"--paper {larger}", on(Paper(larger, paper.square)))]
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
    ways = [changes[0][0] for changes in _changes(request, paper) if changes]
    ways = [way for way in ways if request.extra or "--players" not in way]
    return PaperraceError(
        f"The loop in {source} winds too tightly for a road of width {request.width} on "
        f"{paper.name} paper with {paper.square:g} mm squares. "
        f"Try {', or '.join([*ways, 'a simpler loop'])}."
    )
