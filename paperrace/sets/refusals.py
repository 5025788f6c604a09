"""Refusals of what does not fit. Their ways out are guesses, until `advice` has proven them."""

from collections.abc import Sequence
from math import ceil
from typing import Any, TypeVar

from paperrace.circuits.request import Request
from paperrace.errors import PaperraceError
from paperrace.formats.track_source import Source
from paperrace.messages import Message, Way
from paperrace.options import SQUARES
from paperrace.paper import PAPERS, Paper
from paperrace.sets.ways_out import LARGER_PAPER, MOST_WAYS, SPARE_MOVES, burdens, roomier_ways
from paperrace.solver.search import Solver

Refusal = TypeVar("Refusal", bound=PaperraceError)


class NoTrack(PaperraceError):
    """No track was found for a request on a paper."""

    request: Request
    paper: Paper


def refusal(
    key: str,
    ways: list[Way],
    otherwise: Message | None = None,
    kind: type[PaperraceError] = PaperraceError,
    **values: Any,
) -> PaperraceError:
    """Return a failure that offers `ways` out, or `otherwise` if there are none."""
    error = kind.of(key, way_out=otherwise or "", **values)
    return offering(error, ways) if ways else error


def offering(error: Refusal, ways: Sequence[Way]) -> Refusal:
    """Return a refusal with just these ways out. It is about the option that the first changes."""
    message = error.args[0]
    way_out = Message("fit.ways", ways=ways) if ways else ""
    error.args = (Message(message.key, **message.values | {"way_out": way_out}),)
    error.ways = ways
    if ways:
        error.option = next(iter(ways[0]))
    return error


def paper_words(paper: Paper) -> Message:
    return Message("fit.paper", paper=paper.name.capitalize(), square=paper.square)


def no_track(request: Request, paper: Paper) -> NoTrack:
    """Return the refusal of a request for which no track was found. It names the cause alone."""
    kind = Message(f"fit.{request.grade}")
    what = Message("fit.request", kind=kind, width=request.width, n=request.players)
    house = [Message(f"fit.with_{rule.name}", n=value) for rule, value in burdens(request)]
    if house:
        what = Message("fit.with", request=what, house=house)
    if not request.has_room():
        cause, option = "fit.no_room", "square"
    elif request.minutes and not request.has_time(spare=SPARE_MOVES):
        cause, option = "fit.no_time", "minutes"
    else:
        cause, option = "fit.not_found", "square"
    error = NoTrack.of(
        cause, option=option, request=what, paper=paper_words(paper), n=request.minutes, way_out=""
    )
    error.request, error.paper = request, paper
    return error


def no_room(request: Request, paper: Paper) -> PaperraceError:
    """Return the refusal of a board that is too small for any loop that is drawn or imported."""
    return offering(no_track(request, paper), roomier_ways(request, paper)[:MOST_WAYS])


def too_large(source: Source, paper: Paper) -> PaperraceError:
    """Return the refusal of a given track that the paper cannot hold."""
    size = source.track.size
    nearest_first = [paper.name, LARGER_PAPER.get(paper.name, paper.name), *PAPERS]
    ways: list[Way] = []
    for name in dict.fromkeys(nearest_first):
        square = _square_holding(Paper(name, paper.square, paper.large_print), size)
        if square is None:
            continue
        way: dict[str, object] = {}
        if name != paper.name:
            way["paper"] = name
        if square != paper.square:
            way["square"] = square
        ways.append(way)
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


def _square_holding(paper: Paper, size: tuple[int, int]) -> float | None:
    """Return the paper's square, or the next smaller one that holds a board either way up."""
    columns, rows = size
    smaller = [halves / 2 for halves in range(ceil(2 * paper.square) - 1, 2 * SQUARES.low - 1, -1)]
    for square in (paper.square, *smaller):
        tried = Paper(paper.name, square, paper.large_print)
        if tried.holds((columns, rows)) or tried.holds((rows, columns)):
            return square
    return None


def too_tight(file: str, request: Request, paper: Paper) -> PaperraceError:
    """Return the refusal of a loop that leaves no room for its road."""
    return refusal(
        "fit.too_tight",
        roomier_ways(request, paper),
        Message("fit.simpler"),
        file=file,
        width=request.width,
        paper=paper_words(paper),
    )


def no_lap(source: Source, solver: Solver) -> PaperraceError:
    """Return the refusal of a track on which a car cannot finish."""
    stuck = [number for number, par in enumerate(solver.pars, 1) if par is None]
    starts = Message("fit.some_starts" if any(solver.pars) else "fit.any_start", numbers=stuck)
    rules = solver.game.rules.name
    return PaperraceError.of(
        "fit.no_lap", option="track", file=source.label, starts=starts, rules=rules
    )
