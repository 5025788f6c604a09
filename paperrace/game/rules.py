"""The rules as a value. Labels such as C2 refer to docs/rules.md."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, final

from paperrace.game.geometry import NINE, REST, Move

# By the number of choices: what a driver may add to the last move (G3, H2).
CHANGES = {
    5: tuple(change for change in NINE if change.across == 0 or change.up == 0),
    9: NINE,
    25: tuple(Move(across, up) for up in range(-2, 3) for across in range(-2, 3)),
}
MOST_LAPS = 3
MISSED_ROUNDS = 2  # H1

Surface = Literal["road", "oil", "grass"]


class Grip(NamedTuple):
    """What a moving car can do on a surface: one of `changes`, added to the speed it keeps."""

    keeps_speed: bool
    changes: tuple[Move, ...]


_ON_GRASS = Grip(keeps_speed=False, changes=tuple(step for step in NINE if step != REST))
_ON_OIL = Grip(keeps_speed=True, changes=(REST,))


@final
@dataclass(frozen=True, kw_only=True)
class Rules:
    """A rule set with its house rules.

    The solver models every mix of these fields, and there is no other way to change a rule.
    """

    name: str  # only to be shown and stored
    walls_crash: bool  # C2; else a move may jump anything, and grass stops a car (V2, V3)
    cars_crash: bool  # C3; else a held point is no choice (V4)
    starts_forward: bool  # V1; else C1
    gates: bool  # V5; else C4
    margin_ranks: bool  # V6; else C5
    restart: bool = False  # H1
    choices: int = 9  # H2
    laps: int = 1  # H3
    clean: bool = False  # V7: only a finishing move may end off the road

    def __post_init__(self) -> None:
        if self.choices not in CHANGES or self.laps not in range(1, MOST_LAPS + 1):
            raise ValueError(f"the solver has no model of {self}")
        if self.restart and not self.walls_crash:
            raise ValueError("only a crash can have a restart")

    def __init_subclass__(cls) -> None:
        raise TypeError("the solver would not see a subclass; add a field to Rules")

    @property
    def changes(self) -> tuple[Move, ...]:
        """What a driver on the road may add to the last move."""
        return CHANGES[self.choices]

    @property
    def most_change(self) -> int:
        """By how much a car's speed along one axis can change in a move."""
        return max(self.changes).across

    @property
    def mishap(self) -> str:
        """What a driver who is too fast comes to."""
        return "crash" if self.walls_crash else "grass"

    def grip(self, surface: Surface) -> Grip:
        if surface == "grass":  # V3
            return _ON_GRASS
        if surface == "oil":  # H4
            return _ON_OIL
        return Grip(True, self.changes)

    @property
    def walled(self) -> "Rules":
        """The nearest rules that keep cars between the walls, by which a road is measured."""
        return self if self.walls_crash else replace(CLASSIC, choices=self.choices, laps=self.laps)


CLASSIC = Rules(
    name="classic",
    walls_crash=True,
    cars_crash=True,
    starts_forward=False,
    gates=False,
    margin_ranks=False,
)
VECTOR = Rules(
    name="vector",
    walls_crash=False,
    cars_crash=False,
    starts_forward=True,
    gates=True,
    margin_ranks=True,
)
RULE_SETS = {rules.name: rules for rules in (CLASSIC, VECTOR)}
