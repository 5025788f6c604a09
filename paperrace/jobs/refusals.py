"""Refusals that name the nearest thing that would fit."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from math import ceil
from typing import Any, NamedTuple

from paperrace.circuits.generator import generate
from paperrace.circuits.request import Request
from paperrace.errors import PaperraceError
from paperrace.formats.track_source import Source
from paperrace.messages import Message, Way
from paperrace.options import GRADES, SQUARES, WIDTHS
from paperrace.paper import PAPERS, Paper
from paperrace.solver.search import Solver

MOST_WAYS, MOST_TRIALS, QUICK_ATTEMPTS = 2, 5, 15
_DISPENSABLE = {"oil", "laps", "difficulty", "crossing"}
_LARGER = {"a4": "a3", "letter": "tabloid", "legal": "tabloid"}


class _Change(NamedTuple):
    way: Way
    request: Request


def refusal(
    key: str,
    ways: list[Way],
    otherwise: Message | None = None,
    kind: type[PaperraceError] = PaperraceError,
    **values: Any,
) -> PaperraceError:
    """It is about the option that its first way out changes."""
    error = kind.of(key, way_out=Message("fit.ways", ways=ways) if ways else otherwise, **values)
    error.option, error.ways = next(iter(ways[0])) if ways else None, ways
    return error


def paper_words(paper: Paper) -> Message:
    return Message("fit.paper", paper=paper.name.capitalize(), square=paper.square)


def no_circuit(request: Request, paper: Paper, seed: str = "") -> PaperraceError:
    kind = Message(f"fit.{request.grade}")
    what = Message("fit.request", kind=kind, width=request.width, n=request.players)
    house = {
        "oil": request.oil,
        "laps": request.rules.laps - 1 and request.rules.laps,
        "crossing": request.crossing,
    }
    if own := [Message(f"fit.with_{name}", n=n) for name, n in house.items() if n]:
        what = Message("fit.with", request=what, house=own)
    cause = "not_found" if request.has_time(spare=4) or not request.minutes else "no_time"
    return refusal(
        f"fit.{cause if request.has_room() else 'no_room'}",
        _ways_out(request, paper, seed),
        Message("fit.no_way"),
        request=what,
        paper=paper_words(paper),
        n=request.minutes,
    )


def _ways_out(request: Request, paper: Paper, seed: str) -> list[Way]:
    """The nearest changes that do give a track, as far as a few quick trials can find them."""
    kinds = [[c for c in kind if c.request.has_room()] for kind in _changes(request, paper)]
    waiting = deque(deque(map(_in_time, kind)) for kind in kinds if kind)
    if request.minutes is not None and request.has_room():
        pars = (max(request.least_par, request.most_par or 0) + more for more in (2, 5, 10, 20))
        longer = deque(_timed(_Change({}, request), par) for par in pars)
        if request.has_time(spare=4):
            waiting.append(longer)
        else:
            waiting = deque([longer, *(kind for kind in waiting if "minutes" not in kind[0].way)])
    ways: list[Way] = []
    for _ in range(MOST_TRIALS):
        if not waiting or len(ways) == MOST_WAYS:
            break
        kind = waiting.popleft()
        way, changed = kind.popleft()
        if generate(changed, seed, attempts=QUICK_ATTEMPTS):
            ways.append(way)
        elif kind and not ways:
            waiting.append(kind)
    # No one change will do. Give up one thing, and look on from there.
    plainer = (
        kind[-1] for kind in _changes(request, paper) if kind and {*kind[-1].way} & _DISPENSABLE
    )
    if not ways and (change := next(plainer, None)):
        fits = generate(change.request, seed, attempts=QUICK_ATTEMPTS)
        return [
            {**change.way, **way}
            for way in ([{}] if fits else _ways_out(change.request, paper, seed))
        ]
    return ways


def _in_time(change: _Change) -> _Change:
    return change if change.request.has_time(2) else _timed(change, change.request.least_par + 4)


def _timed(change: _Change, par: int) -> _Change:
    minutes = ceil(change.request.time(par))
    return _Change({**change.way, "minutes": minutes}, replace(change.request, minutes=minutes))


def _changes(request: Request, paper: Paper) -> Iterator[list[_Change]]:
    """For each option, the values that ask less of the board, the nearest first."""

    def on(other: Paper = paper, **changes: Any) -> Request:
        return replace(request, **changes).on(other)

    rules = request.rules
    yield [
        _Change({"oil": n}, on(oil=n))
        for n in sorted({request.oil // 2, 0} - {request.oil}, reverse=True)
    ]
    yield [
        _Change({"laps": n}, on(rules=replace(rules, laps=n))) for n in range(rules.laps - 1, 0, -1)
    ]
    easier = reversed(GRADES[: GRADES.index(request.grade)])
    yield [_Change({"difficulty": grade}, replace(request, grade=grade)) for grade in easier]
    squares = range(ceil(paper.square) - 1, SQUARES.low - 1, -1)
    yield [_Change({"square": square}, on(Paper(paper.name, square))) for square in squares]
    widths = range(request.width - 1, WIDTHS.low - 1, -1)
    yield [_Change({"width": width}, replace(request, width=width)) for width in widths]
    if larger := _LARGER.get(paper.name):
        yield [_Change({"paper": larger}, on(Paper(larger, paper.square)))]
    yield [_Change({"players": n}, on(players=n)) for n in range(request.players - 1, 0, -1)]
    yield [_Change({"crossing": False}, on(crossing=False))] * request.crossing


def too_large(source: Source, paper: Paper) -> PaperraceError:
    size = source.track.size
    halves = range(ceil(2 * paper.square) - 1, 2 * SQUARES.low - 1, -1)
    squares = [paper.square, *(half / 2 for half in halves)]
    ways: list[Way] = []
    for name in sorted(PAPERS, key=lambda n: (n != paper.name, n != _LARGER.get(paper.name))):
        if square := next(
            (
                s
                for s in squares
                if any(map(Paper(name, s, paper.large_print).holds, (size, size[::-1])))
            ),
            None,
        ):
            changes = (("paper", name, paper.name), ("square", square, paper.square))
            ways.append({option: new for option, new, old in changes if new != old})
    columns, rows = Paper("a3", SQUARES.low).largest_board
    return refusal(
        "fit.too_large",
        ways[:MOST_WAYS],
        Message("fit.no_paper", columns=columns, rows=rows),
        file=source.label,
        size="{} x {}".format(*size),
        paper=paper_words(paper),
        most="{} x {}".format(*paper.largest_board),
    )


def too_tight(file: str, request: Request, paper: Paper) -> PaperraceError:
    ways = [changes[0].way for changes in _changes(request, paper) if changes]
    ways = [
        way
        for way in ways
        if not {"oil", "laps", "crossing"} & {*way} and (request.extra or "players" not in way)
    ]
    where: dict[str, Any] = {"width": request.width, "paper": paper_words(paper)}
    return refusal("fit.too_tight", ways, Message("fit.simpler"), file=file, **where)


def no_lap(source: Source, solver: Solver) -> PaperraceError:
    stuck = [n for n, par in enumerate(solver.pars, 1) if par is None]
    starts = Message("fit.some_starts" if any(solver.pars) else "fit.any_start", numbers=stuck)
    rules = solver.game.rules.name
    return PaperraceError.of(
        "fit.no_lap", option="track", file=source.label, starts=starts, rules=rules
    )
