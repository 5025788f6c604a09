"""The rules as bit boards: every move of a track at once, sorted by the progress it makes."""

from functools import cached_property, lru_cache, partial
from itertools import count

import numpy as np

from paperrace.game.driving import Car, Game
from paperrace.game.geometry import NINE, Move
from paperrace.game.rules import Surface
from paperrace.solver.bitboards import Bits, Flags, Index, Ints, Space, ThinSet
from paperrace.solver.lines import (
    clear_of,
    ending_on_board,
    moves_crossing,
    no_later,
    touching_early,
)

_SURFACES: tuple[Surface, ...] = ("grass", "road", "oil")
_ROAD = _SURFACES.index("road")
_OIL = _SURFACES.index("oil")


@lru_cache(maxsize=8)
def _space_for(size: tuple[int, int], room: int, most_change: int) -> Space:
    """The space for cars that can speed up along `room` squares, and so get no faster than that."""
    top = next(speed for speed in count() if sum(range(speed + 1, 0, -most_change)) > room)
    return Space(size, max(top, 1), most_change)


class Masks:
    """What the solver needs to know of a game.

    `cars` holds every car that there could be, and `sound` the moves after which a car races on.
    `road`, `grass` and `oil` hold the cars on each; the last two are None where no car can be.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        track, rules = game.track, game.rules
        room = max(track.size)
        if rules.walls_crash:  # Road points lie strictly inside the outer wall.
            xs, ys = zip(*track.outer, strict=True)
            room = max(max(xs) - min(xs), max(ys) - min(ys)) - 2
        self.space = space = _space_for(track.size, room, rules.most_change)
        self.road = space.pack_rows(track.road)
        self.grass = self.oil = None
        if rules.walls_crash or rules.clean:
            ground = self.road
        else:
            whole_row = (1 << len(space.xs)) - 1
            ground = space.pack_rows([whole_row] * len(space.ys))
            self.grass = ground & ~self.road
        if track.oil:
            oil = [sum(1 << point.x for point in track.oil if point.y == y) for y in space.ys]
            self.oil = space.pack_rows(oil) | space.empty()
            self.oil[..., space.reach, space.reach] = 0  # A car at rest does not slide (H4).
        self.cars = ground & space.up_to_top_speed

        self._forward = [moves_crossing(space, line, forward=True) for line in game.lines]
        # A finishing move need only be sound as far as the finish line (G6).
        if rules.walls_crash:  # C2
            self.sound = self.cars & clear_of(space, track.walls)
            self._sound_to_finish = ground & ~touching_early(space, track, self._forward[-1])
        else:  # V4
            self.sound = self.cars & ending_on_board(space)
            if rules.clean:  # V7
                self.sound &= space.moves_to(self.cars)
            self._sound_to_finish = ground | space.empty()
        self._backward = None
        if not game.gated:
            self._backward = moves_crossing(space, track.finish, forward=False).among(self.sound)
        self._passing: dict[int, dict[int, ThinSet]] = {}
        self._exits: dict[int, dict[int, Bits]] = {}

    def passing(self, progress: int) -> dict[int, ThinSet]:
        """The moves that change this progress, by the progress afterwards."""
        if progress not in self._passing:
            self._passing[progress] = self._find_passing(progress)
        return self._passing[progress]

    def _find_passing(self, progress: int) -> dict[int, ThinSet]:
        lines, goal = self.game.lines, self.game.goal
        passing = {}
        if self._backward is not None:  # C4
            passing[progress - 1] = self._backward
        moves = self._forward[progress % len(lines)]
        reached = progress + 1
        # One move may cross several lines, in the order in which it meets them (V5).
        while reached < min(progress + len(lines), goal):
            n = reached % len(lines)
            crossing_next = moves.bits & self._forward[n].read(moves.at)
            if not crossing_next.any():
                break
            in_order = partial(no_later, lines[n - 1], lines[n])
            going_on = self.space.within(moves.with_bits(crossing_next), in_order)
            stopping = ThinSet(moves.at, moves.bits ^ going_on.read(moves.at))
            passing[reached] = stopping.among(self.sound)
            moves = going_on
            reached += 1
        passing[reached] = moves.among(self._sound_to_finish if reached == goal else self.sound)
        return passing

    def progress_after(self, car: Car, move: Move) -> int | None:
        """A car's progress after a move, or None if the move crashes or is no choice."""
        word = self.space.word_of(*car.point, move)
        bit = car.point.x & 63
        if self._over_lines.item(word) >> bit & 1:
            for reached, moves in self.passing(car.progress).items():
                if moves.has(word, bit):
                    return reached
        return car.progress if self.sound.item(word) >> bit & 1 else None

    @cached_property
    def _over_lines(self) -> Bits:
        """The moves that may change some progress, as a flat board."""
        board = self.space.empty().reshape(-1)
        for moves in (*self._forward, self._backward):
            if moves is not None:
                board[moves.at] |= moves.bits
        return board

    def entries(self, progress: int) -> list[tuple[int, ThinSet]]:
        """The moves that lead to this progress from another, by the progress before."""
        if self.game.gated:
            befores = list(range(max(progress - len(self.game.lines), 0), progress))
        else:
            befores = [progress - 1, progress + 1]
        entries = []
        for before in befores:
            if before < self.game.goal:
                moves = self.passing(before).get(progress)
                if moves is not None and len(moves.at):
                    entries.append((before, moves))
        return entries

    def exits(self, progress: int) -> dict[int, Bits]:
        """As whole boards: all moves of a car with this progress, by its progress afterwards."""
        if progress not in self._exits:
            exits = {progress: self.sound.copy()}
            for reached, (at, bits) in self.passing(progress).items():
                exits[progress].reshape(-1)[at] &= ~bits
                exits[reached] = self.space.empty()
                exits[reached].put(at, bits)
            self._exits[progress] = dict(sorted(exits.items()))
        return self._exits[progress]

    def cars_choosing(self, moves: Bits) -> Bits:
        """The cars that have one of `moves` among their choices, and some that are no `cars`."""
        cars = self.space.spread(moves, self.game.rules.changes)
        if self.oil is not None:  # H4: on oil, a car's one choice is its last move again.
            cars ^= (cars ^ moves) & self.oil
        if self.grass is not None:  # V3: on grass, any car has the eight single steps.
            across, up = np.array(self.game.rules.grip("grass").changes).T + self.space.reach
            walking = np.bitwise_or.reduce(moves[..., up, across], axis=2)[..., None, None]
            cars &= self.road
            cars |= walking & self.grass
        return cars

    @cached_property
    def changes(self) -> Ints:
        """The parts across and up of every change that some surface allows."""
        changes = {*NINE, *self.game.rules.changes}
        row_by_row = sorted(changes, key=lambda change: (change.up, change.across))
        return np.array(row_by_row, dtype=np.int64).T

    def grip(self, points: Ints, moving: Flags) -> tuple[Flags, Flags]:
        """For many cars: whether each keeps its speed, and which of `changes` it may make.

        The points are numbered row by row.
        """
        surfaces, keeps_speed, allowed = self._grip_tables
        under = surfaces.take(points.astype(np.intp), mode="clip")
        under[(under == _OIL) & ~moving] = _ROAD
        return keeps_speed.take(under), allowed.take(under, axis=0)

    @cached_property
    def _grip_tables(self) -> tuple[Index, Flags, Flags]:
        """Each point's surface; and for each surface, whether it keeps speed, and its changes."""
        track = self.game.track
        # The road's bits, 0 and 1, are the numbers of grass and road.
        surfaces = np.array([[row >> x & 1 for x in self.space.xs] for row in track.road], np.intp)
        for x, y in track.oil:
            surfaces[y, x] = _OIL
        grips = [self.game.rules.grip(surface) for surface in _SURFACES]
        changes = [tuple(change) for change in self.changes.T.tolist()]
        allowed = [[change in grip.changes for change in changes] for grip in grips]
        return surfaces, np.array([grip.keeps_speed for grip in grips]), np.array(allowed)
