"""The moves file: one line for each car, as people type it."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NoReturn

from paperrace.engine.geometry import Move, Point
from paperrace.engine.race import Entry
from paperrace.errors import PaperraceError
from paperrace.files.text import LONGEST_NAME, one_line
from paperrace.options import PLAYERS

MOST_MOVES = 2_000
_SIGNS = str.maketrans(
    dict.fromkeys("−–—‐‑‒﹣－", "-") | dict(zip("（）［］，；：＠＋،", "()[],;:@+,", strict=True))
)
_NUMBER = r"((?:[+-]\s*)?\d{1,6})(?![\d.]?\d)"
_MOVE = re.compile(
    rf"\(\s*{_NUMBER}(?:\s*[,;|]\s*|\s+){_NUMBER}\s*\)"
    rf"|\[\s*{_NUMBER}(?:\s*[,;|]\s*|\s+){_NUMBER}\s*\]"
    rf"|{_NUMBER}\s*,\s*{_NUMBER}"
    rf"|{_NUMBER}\s+{_NUMBER}(?=\s*(?:;|$))"
)
_BETWEEN = re.compile(r"[\s,;]*(?:\.$)?")
_WRAPPED = re.compile(r"\s*\[\s*[\[(].*[\])][\s,]*\]\s*")


def parse_moves(text: str, source: str, starts: Sequence[Point]) -> list[Entry]:
    entries: list[Entry] = []
    for number, typed in enumerate(text.split("\n"), 1):
        line = _Line(typed, f"{source}, line {number}")
        if not line.text.strip():
            continue
        if len(entries) == PLAYERS[1]:
            line.fail(0, f"a race has at most {PLAYERS[1]} cars. Keep each car on one line")
        player, start, column = line.driver()
        start = len(entries) + 1 if start is None else start
        if not 1 <= start <= len(starts):
            line.fail(
                column,
                f"{player} needs start point {start}, but the track has 1 to {len(starts)}. "
                "Check the track, and keep each car on one line",
            )
        for other in entries:
            if other.start == starts[start - 1]:
                line.fail(
                    column,
                    f"{other.player} already has start point {start}. Pick another for {player} "
                    "with @ and its number",
                )
        entries.append(Entry(player, starts[start - 1], line.moves()))
    if not entries:
        raise PaperraceError(f"{source} has no cars. Give each a line such as Red: (1,0) (2,0)")
    return entries


def doubts(entries: Sequence[Entry]) -> list[str]:
    """What was read as typed, but may have been meant otherwise."""
    players = [entry.player for entry in entries]
    return [
        *(
            f"{player} has {players.count(player)} lines, and each is taken as a car of its own."
            for player in dict.fromkeys(players)
            if players.count(player) > 1
        ),
        *(
            f"{entry.player} has no moves, yet holds a start point. Put # before a heading."
            for entry in entries
            if not entry.moves
        ),
    ]


class _Line:
    """A line without its comment. Every character keeps its column."""

    def __init__(self, typed: str, place: str) -> None:
        self.typed, self.place = typed, place
        text = typed.translate(_SIGNS)
        self.colon = text.find(":")
        # A name may hold a #, as in "Car #3".
        named = self.colon > 0 and re.fullmatch(r"\s*[^#\s][^#]*#\S[^#]*", text[: self.colon])
        comment = text.find("#", self.colon if named else 0)
        text = text if comment < 0 else text[:comment]
        self.text = "".join(" " if unicodedata.category(c) == "Cf" else c for c in text).rstrip()

    def fail(self, column: int, reason: str) -> NoReturn:
        raise PaperraceError(f"{self.place}, column {column + 1}: {reason}.")

    def driver(self) -> tuple[str, int | None, int]:
        """The name, the start point's number if one is picked, and the column of that."""
        if not 0 <= self.colon < len(self.text):
            first = re.search(r"[(\[]|[+-]?\d{1,6}\s{0,9},", self.text)
            self.fail(
                first.start() if first else 0,
                "a name and a colon must come first, as in Red: (1,0)",
            )
        head = self.text[: self.colon]
        picked = re.search(r"@\s*([+-]?\d{1,6})\s*$", head)
        if not picked and (stray := re.search(r"(?<!\S)@|@\s*$", head)):
            self.fail(stray.start(), "@ must be followed by a start point's number, as in Red @3:")
        player = one_line(self.typed[: picked.start() if picked else self.colon])
        if not player:
            self.fail(0, "the car has no name. Put one before the colon")
        if len(player) > LONGEST_NAME:
            self.fail(0, f"a name may have at most {LONGEST_NAME} characters. Shorten it")
        return (player, int(picked[1]), picked.start()) if picked else (player, None, 0)

    def moves(self) -> tuple[Move, ...]:
        text, column = self.text, self.colon + 1
        if _WRAPPED.fullmatch(text, column) and text.count("[", column) == text.count("]", column):
            text, column = text[:-1], text.index("[", column) + 1
        moves: list[Move] = []
        while (column := _skip(text, column)) < len(text):
            found = _MOVE.match(text, column)
            if not found:
                self.fail(
                    column,
                    f"cannot read {self.typed[column : column + 12].rstrip()!r} as a move. "
                    "Write two whole numbers, across and up, as in (2,-1)",
                )
            if len(moves) == MOST_MOVES:
                self.fail(column, f"the limit is {MOST_MOVES:,} moves for a car. Check the file")
            moves.append(Move(*(int("".join(part.split())) for part in found.groups() if part)))
            column = found.end()
        return tuple(moves)


def _skip(text: str, column: int) -> int:
    between = _BETWEEN.match(text, column)
    return between.end() if between else column
