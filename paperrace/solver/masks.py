"""The rules as bit boards: every move of a track at once, sorted by the progress it makes."""

from functools import cached_property, lru_cache, partial
from itertools import count

import numpy as np

from paperrace.game.driving import Car, Game
from paperrace.game.geometry import NINE, Move
from paperrace.game.rules import Surface
from paperrace.solver.bitboards import Bits, Flags, Index, Ints, Space, Words
from paperrace.solver.lines import clear_of, crossing, landing, no_later, touching_early

_SURFACES: tuple[Surface, ...] = ("grass", "road", "oil")


@lru_cache(maxsize=8)
def _space(size: tuple[int, int], room: int, most_change: int) -> Space:
    """No car gets faster along an axis than by speeding up all the way across the room."""
    top = next(speed for speed in count() if sum(range(speed + 1, 0, -most_change)) > room)
    return Space(size, max(top, 1), most_change)


class Masks:
    """What the solver needs to know of a game. `cars` holds every car that there could be."""

    def __init__(self, game: Game) -> None:
        self.game, track, rules = game, game.track, game.rules
        room = max(track.size)
        if rules.walls_crash:  # Road points lie strictly inside the outer wall.
            room = max(max(parts) - min(parts) for parts in zip(*track.outer, strict=True)) - 2
        self.space = space = _space(track.size, room, rules.most_change)
        self.road = ground = space.rows(track.road)
        self.grass = self.oil = None
        if not (rules.walls_crash or rules.clean):
            ground = space.rows([(1 << len(space.xs)) - 1] * len(space.ys))
            self.grass = ground & ~self.road
        if track.oil:
            oil = [sum(1 << p.x for p in track.oil if p.y == y) for y in space.ys]
            self.oil = space.rows(oil) | space.empty()
            self.oil[..., space.reach, space.reach] = 0  # A car at rest does not slide (H4).
        self.cars = ground & space.within_reach

        # `sound` moves end a turn well, and `finishing` ones reach the finish line well (G6).
        self._crossing = [crossing(space, line, forward=True) for line in game.lines]
        if rules.walls_crash:  # C2
            self.sound = self.cars & clear_of(space, track.walls)
            self._finishing = ground & ~touching_early(space, track, self._crossing[-1])
        else:  # V4, V7
            self._finishing = ground | space.empty()
            self.sound = self.cars & landing(space)
            self.sound &= space.moves_to(self.cars) if rules.clean else self.sound
        self._backward = None
        if not game.gated:
            self._backward = crossing(space, track.finish, forward=False).among(self.sound)
        self._passing: dict[int, dict[int, Words]] = {}
        self._exits: dict[int, dict[int, Bits]] = {}

    def passing(self, progress: int) -> dict[int, Words]:
        """The moves that change this progress, by the progress afterwards."""
        if progress not in self._passing:
            found = {} if self._backward is None else {progress - 1: self._backward}  # C4
            lines = self.game.lines
            moves, reached = self._crossing[progress % len(lines)], progress + 1
            # One move may cross several lines, in the order in which it meets them (V5).
            while reached < min(progress + len(lines), self.game.goal):
                last, line = lines[(reached - 1) % len(lines)], lines[reached % len(lines)]
                further = moves.bits & self._crossing[reached % len(lines)].read(moves.at)
                if not further.any():
                    break
                onward = self.space.within(moves.keeping(further), partial(no_later, last, line))
                ending = Words(moves.at, moves.bits ^ onward.read(moves.at))
                found[reached], moves, reached = ending.among(self.sound), onward, reached + 1
            found[reached] = moves.among(
                self._finishing if reached == self.game.goal else self.sound
            )
            self._passing[progress] = found
        return self._passing[progress]

    def progress_after(self, car: Car, move: Move) -> int | None:
        """None if the move crashes or is no choice."""
        word, bit = self.space.word_of(*car.point, move), car.point.x & 63
        if self._over_lines.item(word) >> bit & 1:
            for reached, moves in self.passing(car.progress).items():
                if moves.has(word, bit):
                    return reached
        return car.progress if self.sound.item(word) >> bit & 1 else None

    @cached_property
    def _over_lines(self) -> Bits:
        board = self.space.empty().reshape(-1)
        for at, bits in filter(None, (*self._crossing, self._backward)):
            board[at] |= bits
        return board

    def entries(self, progress: int) -> list[tuple[int, Words]]:
        """The moves that lead to this progress from another, by the progress before."""
        least = progress - len(self.game.lines)
        others = range(max(least, 0), progress) if self.game.gated else (least, progress + 1)
        ways = ((n, self.passing(n).get(progress)) for n in others if n < self.game.goal)
        return [(n, moves) for n, moves in ways if moves and len(moves.at)]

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
        if self.oil is not None:  # H4
            cars ^= (cars ^ moves) & self.oil
        if self.grass is not None:  # V3
            cars &= self.road
            across, up = np.array(self.game.rules.grip("grass").changes).T + self.space.reach
            cars |= (
                np.bitwise_or.reduce(moves[..., up, across], axis=2)[..., None, None] & self.grass
            )
        return cars

    @cached_property
    def changes(self) -> Ints:
        """The parts across and up of every change that some surface allows."""
        changes = sorted({*NINE, *self.game.rules.changes}, key=lambda change: change[::-1])
        return np.array(changes, dtype=np.int64).T

    def grip(self, points: Ints, moving: Flags) -> tuple[Flags, Flags]:
        """For cars on points that count row by row: who keeps speed, and their open `changes`."""
        surfaces, keeps_speed, allowed = self._grips
        under = surfaces.take(points.astype(np.intp), mode="clip")
        under -= (under == _SURFACES.index("oil")) & ~moving
        return keeps_speed.take(under), allowed.take(under, axis=0)

    @cached_property
    def _grips(self) -> tuple[Index, Flags, Flags]:
        track, grips = self.game.track, [self.game.rules.grip(surface) for surface in _SURFACES]
        surfaces = np.array([[row >> x & 1 for x in self.space.xs] for row in track.road], np.intp)
        for x, y in track.oil:
            surfaces[y, x] = _SURFACES.index("oil")
        allowed = [[tuple(c) in grip.changes for c in self.changes.T.tolist()] for grip in grips]
        return surfaces, np.array([grip.keeps_speed for grip in grips]), np.array(allowed)
