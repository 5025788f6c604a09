"""The moves file: one line for each car, as people type it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple, NoReturn

from paperrace.errors import PaperraceError
from paperrace.file import File
from paperrace.formats.move_lists import MOST_MOVES, MoveList, MoveListError, has_arrows, read_list
from paperrace.formats.text import decode, one_line
from paperrace.game.geometry import Point
from paperrace.game.race import Entry
from paperrace.messages import Message, Name, Pair
from paperrace.options import LONGEST_NAME, MOST_PLAYERS

_QUOTED = 12  # characters, of what cannot be read
_PLAIN_SIGNS = str.maketrans(
    dict.fromkeys("−–—‐‑‒﹣－", "-")
    | dict(zip("（）［］，；：＠＋،؛", "()[],;:@+,;", strict=True))
    | dict(zip("➡⬅⬆⬇\ufe0f", "→←↑↓ ", strict=True))  # as a phone types them
)
_NAME_WITH_HASH = re.compile(r"\s*[^#\s][^#]*#\S[^#]*")  # Car #3


class TypedCar(NamedTuple):
    """A car's line, as it was typed."""

    player: Name
    start: Point
    picked: bool  # whether @ names the start point; else it follows from the order of the lines
    listed: MoveList


def parse_moves(file: File, starts: Sequence[Point]) -> list[TypedCar]:
    """Each car's line, in turn order."""
    lines = _car_lines(file)
    among_arrows = any(has_arrows(line.text, line.colon + 1) for line in lines)
    cars: list[TypedCar] = []
    for line in lines:
        if len(cars) == MOST_PLAYERS:
            line.fail(0, "moves.cars", most=MOST_PLAYERS)
        player, picked_number, column = line.read_head()
        number = len(cars) + 1 if picked_number is None else picked_number
        if not 1 <= number <= len(starts):
            line.fail(column, "moves.no_start", player=player, start=number, most=len(starts))
        start = starts[number - 1]
        for other in cars:
            if other.start == start:
                line.fail(column, "moves.taken", other=other.player, start=number, player=player)
        listed = line.read_moves(among_arrows=among_arrows)
        cars.append(TypedCar(player, start, picked_number is not None, listed))
    if not cars:
        raise PaperraceError.of("moves.empty", file=file.name)
    return cars


def _car_lines(file: File) -> list["_CarLine"]:
    """The lines that hold more than a comment, up to the first that is one too many."""
    lines = (
        _CarLine(typed, file.name, number)
        for number, typed in enumerate(decode(file, "advice.moves").split("\n"), 1)
        if not typed.lstrip().startswith("#")
    )
    return list(islice((line for line in lines if line.text), MOST_PLAYERS + 1))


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


def moves_text(entries: Sequence[Entry], starts: Sequence[Point]) -> str:
    """The moves file of a race."""
    lines = []
    for usual_start, (player, start, moves) in zip(starts, entries, strict=False):
        needs_number = start != usual_start or "@" in player
        head = f"{player} @{starts.index(start) + 1}" if needs_number else player
        lines.append(f"{head}: {' '.join(map(Pair, moves))}\n")
    return "".join(lines)


class _Head(NamedTuple):
    """What stands before the colon, as in "Blue @3"."""

    player: Name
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
        player = Name(one_line(self.typed[:name_end]))
        if not player:
            self.fail(0, "moves.no_name")
        if len(player) > LONGEST_NAME:
            self.fail(0, "moves.long_name", most=LONGEST_NAME)
        if picked:
            return _Head(player, int(picked[1]), picked.start())
        return _Head(player)

    def read_moves(self, *, among_arrows: bool) -> MoveList:
        try:
            return read_list(self.text, self.colon + 1, among_arrows=among_arrows)
        except MoveListError as error:
            quoted = self.typed[error.column : error.column + _QUOTED].rstrip()
            self.fail(error.column, error.key, text=quoted, most=MOST_MOVES)
