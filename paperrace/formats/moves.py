"""The moves file: one line for each car, as people type it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, NoReturn

from paperrace.errors import PaperraceError
from paperrace.file import File
from paperrace.formats.text import decode, one_line
from paperrace.game.geometry import Move, Point
from paperrace.game.race import Entry
from paperrace.messages import Message, Pair
from paperrace.options import LONGEST_NAME, MOST_PLAYERS

MOST_MOVES = 2_000
_QUOTED = 12  # characters, of what cannot be read
_PLAIN_SIGNS = str.maketrans(
    dict.fromkeys("−–—‐‑‒﹣－", "-") | dict(zip("（）［］，；：＠＋،", "()[],;:@+,", strict=True))
)
_NUMBER = r"((?:[+-]\s*)?\d{1,6})(?![\d.]?\d)"
# (1, 0) or [1; 0], or without brackets: 1,0 anywhere, and 1 0 before a semicolon or the end.
_MOVE = re.compile(
    rf"\(\s*{_NUMBER}(?:\s*[,;|]\s*|\s+){_NUMBER}\s*\)"
    rf"|\[\s*{_NUMBER}(?:\s*[,;|]\s*|\s+){_NUMBER}\s*\]"
    rf"|{_NUMBER}\s*,\s*{_NUMBER}"
    rf"|{_NUMBER}\s+{_NUMBER}(?=\s*(?:;|$))"
)
_BETWEEN_MOVES = re.compile(r"[\s,;]*(?:\.$)?")
_NAME_WITH_HASH = re.compile(r"\s*[^#\s][^#]*#\S[^#]*")  # Car #3
_LIST_OF_MOVES = re.compile(r"\s*\[\s*[\[(].*[\])][\s,]*\]\s*")  # [(1, 0), (2, 0)]


def parse_moves(file: File, starts: Sequence[Point]) -> list[Entry]:
    """Each car's player, start point and moves, in turn order."""
    entries: list[Entry] = []
    for line_number, typed in enumerate(decode(file).split("\n"), 1):
        if typed.lstrip().startswith("#"):
            continue
        line = _CarLine(typed, file.name, line_number)
        if not line.text:
            continue
        if len(entries) == MOST_PLAYERS:
            line.fail(0, "moves.cars", most=MOST_PLAYERS)
        player, start_number, column = line.read_head()
        if start_number is None:
            start_number = len(entries) + 1
        if not 1 <= start_number <= len(starts):
            line.fail(column, "moves.no_start", player=player, start=start_number, most=len(starts))
        start = starts[start_number - 1]
        for other in entries:
            if other.start == start:
                line.fail(
                    column, "moves.taken", other=other.player, start=start_number, player=player
                )
        entries.append(Entry(player, start, line.read_moves()))
    if not entries:
        raise PaperraceError.of("moves.empty", file=file.name)
    return entries


def doubts(entries: Sequence[Entry]) -> list[Message]:
    """Notes on what was read as typed, but may have been meant otherwise."""
    notes = []
    for player, count in Counter(entry.player for entry in entries).items():
        if count > 1:
            notes.append(Message("moves.twice", player=player, count=count))
    for entry in entries:
        if not entry.moves:
            notes.append(Message("moves.idle", player=entry.player))
    return notes


def moves_text(entries: Sequence[Entry]) -> str:
    """The moves file for cars that start on the first points, in order."""
    return "".join(f"{entry.player}: {' '.join(map(Pair, entry.moves))}\n" for entry in entries)


class _Head(NamedTuple):
    """What stands before the colon, as in "Blue @3"."""

    player: str
    start_number: int | None = None  # if a start point is picked
    start_column: int = 0


class _CarLine:
    """One line. Its `text` has plain signs and no comment, and every character keeps its column."""

    def __init__(self, typed: str, file: str, number: int) -> None:
        self.typed = typed
        self.place = {"file": file, "line": number}
        text = typed.translate(_PLAIN_SIGNS)
        self.colon = text.find(":")
        if self.colon > 0 and _NAME_WITH_HASH.fullmatch(text[: self.colon]):
            comment_start = text.find("#", self.colon)
        else:
            comment_start = text.find("#")
        if comment_start >= 0:
            text = text[:comment_start]
        # Pasted text brings invisible characters, such as direction marks.
        self.text = "".join(
            " " if unicodedata.category(character) == "Cf" else character for character in text
        ).rstrip()

    def fail(self, column: int, key: str, **values: object) -> NoReturn:
        """Refuse the file, and name this line and column."""
        reason = Message(key, **values)
        raise PaperraceError.of("moves.place", column=column + 1, reason=reason, **self.place)

    def read_head(self) -> _Head:
        if ":" not in self.text:
            first_move = re.search(r"[(\[]|[+-]?\d{1,6}\s{0,9},", self.text)
            self.fail(first_move.start() if first_move else 0, "moves.colon")
        head = self.text[: self.colon]
        picked = re.search(r"@\s*([+-]?\d{1,6})\s*$", head)
        stray_at = re.search(r"(?<!\S)@|@\s*$", head)
        if stray_at and not picked:
            self.fail(stray_at.start(), "moves.at")
        name_end = picked.start() if picked else self.colon
        player = one_line(self.typed[:name_end])
        if not player:
            self.fail(0, "moves.no_name")
        if len(player) > LONGEST_NAME:
            self.fail(0, "moves.long_name", most=LONGEST_NAME)
        if picked:
            return _Head(player, int(picked[1]), picked.start())
        return _Head(player)

    def read_moves(self) -> tuple[Move, ...]:
        """The moves after the colon, which may all stand in one pair of square brackets."""
        text = self.text
        column = self.colon + 1
        balanced = text.count("[", column) == text.count("]", column)
        if balanced and _LIST_OF_MOVES.fullmatch(text, column):
            text = text.removesuffix("]")
            column = text.index("[", column) + 1
        moves: list[Move] = []
        column = _skip_separators(text, column)
        while column < len(text):
            found = _MOVE.match(text, column)
            if not found:
                quoted = self.typed[column : column + _QUOTED].rstrip()
                self.fail(column, "moves.unreadable", text=quoted)
            if len(moves) == MOST_MOVES:
                self.fail(column, "moves.many", most=MOST_MOVES)
            across, up = (int("".join(number.split())) for number in found.groups() if number)
            moves.append(Move(across, up))
            column = _skip_separators(text, found.end())
        return tuple(moves)


def _skip_separators(text: str, column: int) -> int:
    """The first column from this one on that is no space, comma, semicolon or final full stop."""
    between = _BETWEEN_MOVES.match(text, column)
    return between.end() if between else column
