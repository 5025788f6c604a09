"""The moves file: one line for each car, as people type it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NoReturn

from paperrace.errors import PaperraceError
from paperrace.file import File
from paperrace.formats.text import decode, one_line
from paperrace.game.geometry import Move, Point
from paperrace.game.race import Entry
from paperrace.messages import Message, Pair
from paperrace.options import LONGEST_NAME, MOST_PLAYERS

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


def parse_moves(file: File, starts: Sequence[Point]) -> list[Entry]:
    entries: list[Entry] = []
    for number, typed in enumerate(decode(file).split("\n"), 1):
        if typed.lstrip()[:1] in "#" or not (line := _Line(typed, file.name, number)).text:
            continue
        if len(entries) == MOST_PLAYERS:
            line.fail(0, "moves.cars", most=MOST_PLAYERS)
        player, start, column = line.driver()
        start = len(entries) + 1 if start is None else start
        if not 1 <= start <= len(starts):
            line.fail(column, "moves.no_start", player=player, start=start, most=len(starts))
        for other in entries:
            if other.start == starts[start - 1]:
                line.fail(column, "moves.taken", other=other.player, start=start, player=player)
        entries.append(Entry(player, starts[start - 1], line.moves()))
    if not entries:
        raise PaperraceError.of("moves.empty", file=file.name)
    return entries


def doubts(entries: Sequence[Entry]) -> list[Message]:
    """What was read as typed, but may have been meant otherwise."""
    lines = Counter(entry.player for entry in entries)
    twice = [Message("moves.twice", player=p, count=n) for p, n in lines.items() if n > 1]
    return twice + [Message("moves.idle", player=e.player) for e in entries if not e.moves]


def moves_text(entries: Sequence[Entry]) -> str:
    """For cars that start on the first points, in order."""
    return "".join(f"{entry.player}: {' '.join(map(Pair, entry.moves))}\n" for entry in entries)


class _Line:
    """A line without its comment. Every character keeps its column."""

    def __init__(self, typed: str, file: str, number: int) -> None:
        self.typed, self.place = typed, {"file": file, "line": number}
        text = typed.translate(_SIGNS)
        self.colon = text.find(":")
        # A name may hold a #, as in "Car #3".
        named = self.colon > 0 and re.fullmatch(r"\s*[^#\s][^#]*#\S[^#]*", text[: self.colon])
        comment = text.find("#", self.colon if named else 0)
        text = text if comment < 0 else text[:comment]
        self.text = "".join(" " if unicodedata.category(c) == "Cf" else c for c in text).rstrip()

    def fail(self, column: int, key: str, **values: object) -> NoReturn:
        reason = Message(key, **values)
        raise PaperraceError.of("moves.place", column=column + 1, reason=reason, **self.place)

    def driver(self) -> tuple[str, int | None, int]:
        """The name, the start point's number if one is picked, and the column of that."""
        if not 0 <= self.colon < len(self.text):
            first = re.search(r"[(\[]|[+-]?\d{1,6}\s{0,9},", self.text)
            self.fail(first.start() if first else 0, "moves.colon")
        head = self.text[: self.colon]
        picked = re.search(r"@\s*([+-]?\d{1,6})\s*$", head)
        if not picked and (stray := re.search(r"(?<!\S)@|@\s*$", head)):
            self.fail(stray.start(), "moves.at")
        player = one_line(self.typed[: picked.start() if picked else self.colon])
        if not player:
            self.fail(0, "moves.no_name")
        if len(player) > LONGEST_NAME:
            self.fail(0, "moves.long_name", most=LONGEST_NAME)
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
                    column, "moves.unreadable", text=self.typed[column : column + 12].rstrip()
                )
            if len(moves) == MOST_MOVES:
                self.fail(column, "moves.many", most=MOST_MOVES)
            moves.append(Move(*(int("".join(part.split())) for part in found.groups() if part)))
            column = found.end()
        return tuple(moves)


def _skip(text: str, column: int) -> int:
    between = _BETWEEN.match(text, column)
    return between.end() if between else column
