"""A solo puzzle: a moving car on a little road, and a goal."""

from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any

from paperrace.game.geometry import REST, Move, Point
from paperrace.game.track import Track

GRADES = ("easy", "medium", "hard")


@dataclass(frozen=True)
class Puzzle:
    """The car stands on `point` after the move `last`, and must land on all `goals`, in any order.

    With `onward`, that must be its next move, from the goal, and it ends the `solution`.
    No other drive does all this in as few moves.
    """

    kind: str
    track: Track
    point: Point
    last: Move
    goals: tuple[Point, ...]
    solution: tuple[Move, ...]
    onward: Move | None = None
    difficulty: str = ""
    hidden_moves: int = 0  # how many have been taken out of the `solution`

    def unsolved(self) -> "Puzzle":
        """Return only what the pupil's page shows."""
        given = (self.onward,) if self.onward else ()
        return replace(self, solution=given, hidden_moves=self.asked)

    @property
    def asked(self) -> int:
        """How many moves the pupil must find."""
        return self.hidden_moves + len(self.missing)

    @property
    def trail(self) -> list[Point]:
        """The car's point now, and after each move of the solution."""
        return list(accumulate(self.solution, Point.after, initial=self.point))

    @property
    def missing(self) -> tuple[Move, ...]:
        """The moves that are not printed."""
        return self.solution[:-1] if self.onward else self.solution

    def as_json(self) -> dict[str, Any]:
        goals = [list(goal) for goal in self.goals]
        task: dict[str, Any] = {"flags": goals} if len(goals) > 1 else {"target": goals[0]}
        if self.onward and self.onward != REST:
            task["next"] = list(self.onward)
        return {
            "kind": self.kind,
            "difficulty": self.difficulty,
            "size": list(self.track.size),
            "outer": [list(corner) for corner in self.track.outer],
            "holes": [[list(corner) for corner in hole] for hole in self.track.holes],
            "point": list(self.point),
            "last": list(self.last),
            **task,
            "solution": [list(move) for move in self.missing],
        }
