"""The changes that might turn a request with no track into one that has a track.

They are only reckoned here, from the room and the time. `advice` proves them.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace
from math import ceil
from typing import Any, NamedTuple

from paperrace.circuits.request import Request
from paperrace.house_rules import HOUSE_RULES, HouseRule, house_of, in_force, ruled
from paperrace.messages import Way
from paperrace.options import GRADES, SQUARES, WIDTHS
from paperrace.paper import Paper

MOST_WAYS = 2
SPARE_MOVES = 4  # over the least par; with fewer, it is the time that is short
SPARE_SQUARES = 2  # that a loop of a fixed shape should have on each side of the board
LARGER_PAPER = {"a4": "a3", "letter": "tabloid", "legal": "tabloid"}
_HOUSE = {rule.name for rule in HOUSE_RULES}


class Change(NamedTuple):
    """A way out, and the request that it leads to."""

    way: Way
    request: Request


Ladder = list[Change]  # of one option: ever milder values, the nearest first


def burdens(request: Request) -> list[tuple[HouseRule, Any]]:
    """Return the house rules that ask more of the board, with their values, to give up in turn."""
    house = house_of(request.rules, request.oil, request.crossing)
    rules = [rule for rule in reversed(in_force(house)) if rule.milder(house[rule.name])]
    rules.sort(key=lambda rule: rule.last_resort)
    return [(rule, house[rule.name]) for rule in rules]


def stages(request: Request, paper: Paper, options: Collection[str]) -> Iterator[list[list[Way]]]:
    """Yield ladders of ways that change only these options, stage by stage.

    The first stage changes one option, and the time if it must. Each later one also gives up one
    more house rule, or the grade, altogether.
    """
    given_up = Change({}, request)
    while True:  # Each turn leaves one thing fewer to give up.
        ladders = _ladders_to_try(given_up.request, paper, options)
        # A last resort is the quickest to prove, so it is made sure of before the time runs out.
        ladders.sort(key=lambda ladder: not is_last_resort(ladder[0].way))
        yield [[{**given_up.way, **change.way} for change in ladder] for ladder in ladders]
        mildest = (ladder[-1] for ladder in _ladders(given_up.request, paper))
        can_go = (_HOUSE | {"difficulty"}).intersection(options)
        change = next((change for change in mildest if can_go.issuperset(change.way)), None)
        if change is None:
            return
        given_up = Change({**given_up.way, **change.way}, change.request)


def is_last_resort(way: Way) -> bool:
    return any(rule.last_resort and rule.name in way for rule in HOUSE_RULES)


def roomier_ways(request: Request, paper: Paper) -> list[Way]:
    """Return the nearest changes that give a loop of a fixed shape more room."""
    useless = _HOUSE if request.extra else _HOUSE | {"players"}
    ways = []
    for ladder in _ladders(request, paper):
        with_room = [change.way for change in ladder if change.request.has_room(SPARE_SQUARES)]
        if with_room and useless.isdisjoint(with_room[0]):
            ways.append(with_room[0])
    return ways


def _ladders_to_try(request: Request, paper: Paper, options: Collection[str]) -> list[Ladder]:
    """Return the changes that have room and time, the most promising first."""
    ladders = []
    for ladder in _ladders(request, paper):
        with_room = [change for change in ladder if change.request.has_room()]
        if with_room and all(name in options for name in with_room[0].way):
            ladders.append(with_room)
    if request.minutes is None or "minutes" not in options:
        return ladders
    ladders = [list(map(_in_time, ladder)) for ladder in ladders]
    if not request.has_room():
        return ladders
    par = max(request.least_par, request.most_par or 0)
    longer = [_timed(Change({}, request), par + more) for more in (2, 5, 10, 20)]
    if request.has_time(spare=SPARE_MOVES):
        return [*ladders, longer]
    return [longer, *(ladder for ladder in ladders if "minutes" not in ladder[0].way)]


def _in_time(change: Change) -> Change:
    """Return the change, with more minutes if it needs them."""
    if change.request.has_time(spare=2):
        return change
    return _timed(change, change.request.least_par + SPARE_MOVES)


def _timed(change: Change, par: int) -> Change:
    minutes = ceil(change.request.time(par))
    return Change({**change.way, "minutes": minutes}, replace(change.request, minutes=minutes))


def _ladders(request: Request, paper: Paper) -> list[Ladder]:
    """Return, for each option, the values that ask less of the board."""
    easier = reversed(GRADES[: GRADES.index(request.grade)])
    smaller = range(ceil(paper.square) - 1, SQUARES.low - 1, -1)
    narrower = range(request.width - 1, WIDTHS.low - 1, -1)
    larger = [LARGER_PAPER[paper.name]] if paper.name in LARGER_PAPER else []
    fewer = range(request.players - 1, 0, -1)
    ladders = [
        [Change({"difficulty": grade}, replace(request, grade=grade)) for grade in easier],
        [Change({"square": square}, request.on(Paper(paper.name, square))) for square in smaller],
        [Change({"width": width}, replace(request, width=width)) for width in narrower],
        [Change({"paper": name}, request.on(Paper(name, paper.square))) for name in larger],
        [Change({"players": n}, replace(request, players=n).on(paper)) for n in fewer],
    ]
    first, last = list[Ladder](), list[Ladder]()
    for rule, value in burdens(request):
        ladder = [_with_house_rule(request, paper, rule, milder) for milder in rule.milder(value)]
        (last if rule.last_resort else first).append(ladder)
    return [ladder for ladder in (*first, *ladders, *last) if ladder]


def _with_house_rule(request: Request, paper: Paper, rule: HouseRule, value: Any) -> Change:
    way = {rule.name: value}
    if rule.in_the_track:
        changed = replace(request, **way)
    else:
        changed = replace(request, rules=ruled(request.rules, way))
    return Change(way, changed.on(paper))
