"""The race sheet."""

from dataclasses import dataclass, replace
from functools import partial

from paperrace.circuits.proof import Circuit
from paperrace.engine.rules import Vector
from paperrace.files.cards import Card
from paperrace.paper import AXIS
from paperrace.sheets import tables
from paperrace.sheets.board import Board, centred_board
from paperrace.sheets.frame import Frame, facts_of, pace_note
from paperrace.sheets.instructions import below_board, blocks_of
from paperrace.sheets.page import Look, Page
from paperrace.sheets.signs import Signs


@dataclass(frozen=True)
class Race:
    """What one group's pages are about. `command` makes its sheet again."""

    circuit: Circuit
    command: str
    number: int | None = None
    names: tuple[str, ...] = ()

    def frame(self, look: Look, title: str) -> Frame:
        facts = facts_of(self.circuit, look.words)
        return Frame(title, self.circuit.track.name, facts, self.number, command=self.command)


def race_sheet(look: Look, race: Race, card: Card) -> list[Page]:
    """One page, unless the board or the card is too large for that."""
    words, circuit = look.words, race.circuit
    frame = race.frame(look, card.title)
    frame = replace(frame, blank=words.text("sheet.date"), note=pace_note(words), true_size=True)
    page, box = frame.page(look)
    board = centred_board(page, circuit.track, box, look.paper.square)
    board.ground()
    board.dots()
    mark_up(board, circuit, dots=True)
    columns = tables.FULL if isinstance(circuit.rules, Vector) else tables.SHORT
    table = tables.to_fill_in(look, columns, len(circuit.pars), race.names)
    below = box.below(board.box.bottom + AXIS * look.scale)
    return [page, *below_board(page, frame, below, partial(blocks_of, look, card), table)]


def mark_up(board: Board, circuit: Circuit, *, dots: bool) -> Signs:
    """All that lies on the ground: lines, walls, signs and axes."""
    gates = isinstance(circuit.rules, Vector)
    board.lines(gates=gates, dots=dots)
    signs = Signs(board)
    signs.all(circuit.lie, gates=gates)
    return signs
