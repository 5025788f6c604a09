"""The moves on one line of a moves file: pairs of numbers, or arrows."""

import re
from typing import NamedTuple

from paperrace.game.geometry import Move

MOST_MOVES = 2_000
_NUMBER = r"((?:[+-]\s*)?\d{1,6})(?![\d.]?\d)"
# (1, 0) or [1; 0], or without brackets: 1,0 anywhere, and 1 0 before a semicolon or the end.
_PAIR = re.compile(
    rf"\(\s*{_NUMBER}(?:\s*[,;|]\s*|\s+){_NUMBER}\s*\)"
    rf"|\[\s*{_NUMBER}(?:\s*[,;|]\s*|\s+){_NUMBER}\s*\]"
    rf"|{_NUMBER}\s*,\s*{_NUMBER}"
    rf"|{_NUMBER}\s+{_NUMBER}(?=\s*(?:;|$))"
)
_PUNCTUATION = re.compile(r"[\s,;]*(?:\.$)?")
# What joins two pairs and cannot be a minus sign.
_LINK = re.compile(r"\s*(?:(?:-{0,2}>|→)(?=\s*[\d(\[+-])|-(?=\s*[(\[+-]))")
# A dash between two pairs that is not set as a minus sign is: after a space and against its number.
_LOOSE_DASH = re.compile(r"-|\s+-(?=\s)")
_LIST_OF_PAIRS = re.compile(r"\s*\[\s*[\[(].*[\])][\s,]*\]\s*")  # [(1, 0), (2, 0)]

_WAYS = {"→": Move(1, 0), "←": Move(-1, 0), "↑": Move(0, 1), "↓": Move(0, -1)}
_LEG = re.compile(r"(\d{1,6})\s*([→←↑↓])|([→←↑↓])\s*(\d{1,6})")
_ARROW_MOVE = re.compile(rf"(?:(?:(?:{_LEG.pattern})\s*){{1,2}}|0\s*)(?=[,;]|\.?$)")
_FIRST_ARROW = re.compile(r"[\s,;0]*(?:\d{1,6}\s*)?[→←↑↓]")
_STANDING_STILL = re.compile(r"\s*0(?:[,;]\s+0)*")


class MoveList(NamedTuple):
    """What a line lists. Pairs may yet turn out to be positions, but arrows are moves."""

    moves: tuple[Move, ...]
    arrows: bool = False
    doubtful_dash: bool = False  # whether one was taken for a minus sign, but may join two pairs
    signed: tuple[Move, ...] = ()  # the other reading, if the dashes were taken to join the pairs


class MoveListError(ValueError):
    """A list cannot be read from this column on. `key` is that of the message."""

    def __init__(self, column: int, key: str) -> None:
        self.column, self.key = column, key


def has_arrows(text: str, column: int) -> bool:
    """Whether the list that begins at this column is one of arrows."""
    if not _FIRST_ARROW.match(text, column):
        return False
    try:
        _read_pairs(text, column)  # as in 0,1 → 1,1
    except MoveListError:
        return True
    return False


def read_list(text: str, column: int, *, among_arrows: bool) -> MoveList:
    """Read the text from this column on. Among lines of arrows, "0, 0" is two moves."""
    if has_arrows(text, column) or (among_arrows and _STANDING_STILL.fullmatch(text, column)):
        return _read_arrows(text, column)
    return _read_pairs(text, column)


def _read_arrows(text: str, column: int) -> MoveList:
    """Read moves such as "1→, 2→ 1↓, 0"."""
    moves: list[Move] = []
    while (column := _after(_PUNCTUATION, text, column)) < len(text):
        found = _ARROW_MOVE.match(text, column)
        legs = [_leg(leg) for leg in _LEG.finditer(found[0])] if found else []
        across = [leg.across for leg in legs if leg.across]
        up = [leg.up for leg in legs if leg.up]
        if not found or len(across) > 1 or len(up) > 1:
            raise MoveListError(column, "moves.arrows")
        if len(moves) == MOST_MOVES:
            raise MoveListError(column, "moves.many")
        moves.append(Move(sum(across), sum(up)))
        column = found.end()
    return MoveList(tuple(moves), arrows=True)


def _leg(found: re.Match[str]) -> Move:
    squares, way = int(found[1] or found[4]), _WAYS[found[2] or found[3]]
    return Move(squares * way.across, squares * way.up)


def _read_pairs(text: str, column: int) -> MoveList:
    """Read pairs, which may all stand in one pair of square brackets."""
    balanced = text.count("[", column) == text.count("]", column)
    if balanced and _LIST_OF_PAIRS.fullmatch(text, column):
        text = text.removesuffix("]")
        column = text.index("[", column) + 1
    pairs: list[Move] = []
    dashed: list[int] = []  # the indices of the pairs that have a loose dash before them
    links = spaced_signs = 0
    while (column := _after(_PUNCTUATION, text, column)) < len(text):
        found = _PAIR.match(text, column)
        if not found:
            raise MoveListError(column, "moves.unreadable")
        if len(pairs) == MOST_MOVES:
            raise MoveListError(column, "moves.many")
        across, up = (int("".join(number.split())) for number in found.groups() if number)
        own_signs = found[0][1:] if len(pairs) in dashed[-1:] else found[0]
        spaced_signs += bool(re.search(r"-\s", own_signs))
        pairs.append(Move(across, up))
        column = _after(_LINK, text, found.end())
        if column > found.end():
            links += 1
        elif _LOOSE_DASH.match(text, column):
            dashed.append(len(pairs))
    # Dashes join the pairs if one stands in every gap, and no minus sign is written like them.
    if len(dashed) + links == len(pairs) - 1 and not spaced_signs:
        joined = pairs.copy()
        for n in dashed:
            joined[n] = Move(-pairs[n].across, pairs[n].up)
        return MoveList(tuple(joined), signed=() if joined == pairs else tuple(pairs))
    return MoveList(tuple(pairs), doubtful_dash=bool(dashed) and not spaced_signs)


def _after(pattern: re.Pattern[str], text: str, column: int) -> int:
    """The column after the pattern, if that stands at this one."""
    found = pattern.match(text, column)
    return found.end() if found else column
