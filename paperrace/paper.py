"""Paper sizes, and the board that each has room for. Lengths are in millimetres."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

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
WORDS, GRASS_AND_GATES, HOUSE_RULE, WORKED_MOVES = 53.5, 14.0, 5.0, 20.0
LARGE_PRINT = 14.01 / 9  # in points
USUAL_INSIDE = 190


@dataclass(frozen=True)
class Paper:
    """A paper size with its square size."""

    name: str
    square: float
    large_print: bool = False
    landscape: bool = False

    @property
    def width(self) -> float:
        return PAPERS[self.name][self.landscape]

    @property
    def height(self) -> float:
        return PAPERS[self.name][not self.landscape]

    @property
    def scale(self) -> float:
        """Text grows with the squares, as far as the paper is wider than the usual sizes."""
        return max(1.0, min(self.square / 5, self.width / 210)) if self.width > 250 else 1.0

    @property
    def text_scale(self) -> float:
        """Large print changes the words alone, so that a seed keeps its track."""
        return max(self.scale, LARGE_PRINT * self.large_print)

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
        """The board that leaves room on the page for the built-in words of every language."""
        more = sum((oil, crossing, crossing and rules.restart, rules.laps > 1, rules.choices > 9))
        words = (
            WORDS + GRASS_AND_GATES * rules.gates + HOUSE_RULE * more + WORKED_MOVES * first_game
        )
        words *= max(self.scale * USUAL_INSIDE / self.inside, 0.8)
        return self._board(words + GAP + TABLE_HEAD + TABLE_ROW * max(players, 4), self.scale)

    @property
    def largest_board(self) -> tuple[int, int]:
        """The board that fits when all the words move to a second page."""
        return self._board(TABLE_ROW * (1 + self.large_print), self.text_scale)

    def holds(self, size: tuple[int, int]) -> bool:
        return all(side <= most for side, most in zip(size, self.largest_board, strict=True))

    def _board(self, below: float, scale: float) -> tuple[int, int]:
        height = self.height - 2 * MARGIN - (HEADER + AXIS + below + FOOTER) * scale
        return int(self.inside / self.square + 1e-6), int(height / self.square + 1e-6)
