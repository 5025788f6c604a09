"""Paper sizes, and the board that each has room for. Lengths are in millimetres."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from paperrace.house_rules import house_of, in_force

if TYPE_CHECKING:
    from paperrace.game.rules import Rules

PAPERS = {
    "a4": (210.0, 297.0),
    "a3": (297.0, 420.0),
    "letter": (215.9, 279.4),
    "legal": (215.9, 355.6),
    "tabloid": (279.4, 431.8),
}
MARGIN = 8.3

# The heights that a sheet keeps for its parts, at the usual text size.
HEADER = 12.5
AXIS = 3.4
FOOTER = 6.5
TABLE_HEAD = 7.5
TABLE_ROW = 6.0
GAP = 2.5
WORDS = 53.5
GRASS_AND_GATES = 14.0
HOUSE_RULE = 5.0
WORKED_MOVES = 20.0

LARGE_PRINT = 14.01 / 9  # its text against the usual, in points
USUAL_INSIDE = 190
WIDEST_USUAL_PAPER = 250


@dataclass(frozen=True)
class Paper:
    """A paper size with its square size."""

    name: str
    square: float
    large_print: bool = False
    landscape: bool = False

    @property
    def width(self) -> float:
        short, long = PAPERS[self.name]
        return long if self.landscape else short

    @property
    def height(self) -> float:
        short, long = PAPERS[self.name]
        return short if self.landscape else long

    @property
    def scale(self) -> float:
        """How much larger than usual all is drawn. On large paper, text grows with the squares."""
        if self.width <= WIDEST_USUAL_PAPER:
            return 1.0
        return max(1.0, min(self.square / 5, self.width / PAPERS["a4"][0]))

    @property
    def text_scale(self) -> float:
        """The same for the words. Large print changes only them, so a seed keeps its track."""
        return max(self.scale, LARGE_PRINT) if self.large_print else self.scale

    @property
    def left(self) -> float:
        """Where all but the numbers of the upright axis begins."""
        return MARGIN + AXIS * self.scale

    @property
    def right(self) -> float:
        return self.width - MARGIN

    @property
    def inside(self) -> float:
        return self.right - self.left

    def board(
        self,
        players: int,
        rules: "Rules",
        *,
        oil: bool = False,
        crossing: bool = False,
        first_game: bool = False,
    ) -> tuple[int, int]:
        """Return the board that leaves room for the built-in words of every language."""
        house = house_of(rules, oil, crossing)
        words = WORDS + HOUSE_RULE * sum(rule.room(house) for rule in in_force(house))
        if rules.gates:
            words += GRASS_AND_GATES
        if first_game:
            words += WORKED_MOVES
        words *= max(self.scale * USUAL_INSIDE / self.inside, 0.8)
        return self._board(words + GAP + TABLE_HEAD + TABLE_ROW * max(players, 4), self.scale)

    @property
    def largest_board(self) -> tuple[int, int]:
        """The board that fits when all the words move to a second page."""
        rows_below = 2 if self.large_print else 1
        return self._board(TABLE_ROW * rows_below, self.text_scale)

    def holds(self, size: tuple[int, int]) -> bool:
        return all(side <= most for side, most in zip(size, self.largest_board, strict=True))

    def _board(self, below: float, scale: float) -> tuple[int, int]:
        """Return the columns and rows that fit, with so much room kept below them."""
        height = self.height - 2 * MARGIN - (HEADER + AXIS + below + FOOTER) * scale
        return int(self.inside / self.square + 1e-6), int(height / self.square + 1e-6)
