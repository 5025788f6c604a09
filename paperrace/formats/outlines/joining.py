"""The circuit among a file's lines: one that is a loop, or several that meet end to end."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from paperrace.formats.outlines.laps import one_lap
from paperrace.formats.outlines.lines import Chart, Polyline, area, length, span
from paperrace.formats.outlines.vocabulary import is_pit_lane
from paperrace.messages import Message

TOUCHING = 0.004  # of the span of the longest line, between two ends that meet
ABOUT_AS_LONG = 0.93  # The way through the pits is often the longer one.
GPS_BLUR = 8  # metres
MOST_TRIED, MOST_STEPS, MOST_LOOPS = 8, 50_000, 200


class Piece(NamedTuple):
    line: int
    forward: bool


class Loop(NamedTuple):
    line: Polyline
    pieces: tuple[Piece, ...]
    kinks: float = 0  # the angles at its joints
    cut: bool = False


def longest_loop(chart: Chart, source: str) -> tuple[Polyline, list[Message]]:
    """The longest loop and what to say of it, or else an open line that is far longer."""
    lines, blur = chart.lines, GPS_BLUR * (chart.projection.origin is not None)
    lengths = [length(line.points) for line in lines]
    longest = sorted(range(len(lines)), key=lambda n: -lengths[n])
    rings = sorted(_rings(lines, lengths), key=lambda ring: -sum(lengths[n] for n, _ in ring))
    tried = [Loop(lines[n], (Piece(n, True),)) for n in longest[:MOST_TRIED]]
    tried += [_joined(ring, lines, lengths) for ring in rings[:MOST_TRIED]]
    loops = []
    for loop in tried:
        lap, cut = one_lap(loop.line, blur)
        if lap.closed:
            loops.append(loop._replace(line=lap, cut=cut))
    if not any(2 * sum(lengths[n] for n, _ in own.pieces) >= max(lengths) for own in loops):
        return lines[longest[0]]._replace(closed=False), []

    def roundabout(loop: Loop) -> tuple[bool, int, float, float]:
        names = {lines[n].name for n, _ in loop.pieces}
        return any(map(is_pit_lane, names)), len(names), loop.kinks, -_lap(loop)

    least = ABOUT_AS_LONG * max(map(_lap, loops))
    best = min((loop for loop in loops if _lap(loop) >= least), key=roundabout)
    notes = [Message("note.several_lines", file=source)] * (len(best.pieces) < len(lines))
    if not all(forward for _, forward in best.pieces):
        way = Message(
            "outline.anticlockwise" if area(best.line.points) > 0 else "outline.clockwise"
        )
        notes.append(Message("outline.opposed", file=source, way=way))
    return best.line, notes + [Message("outline.one_lap", file=source)] * best.cut


def _lap(loop: Loop) -> float:
    return length(np.append(loop.line.points, loop.line.points[0]))


def _rings(lines: Sequence[Polyline], lengths: Sequence[float]) -> Iterator[list[Piece]]:
    """The ways round by several lines that pass no joint twice, as far as a bounded search gets."""
    loose = [n for n, line in enumerate(lines) if not line.closed and lengths[n]]
    if len(loose) < 2:
        return
    ends = np.array([lines[n].points[[0, -1]] for n in loose]).ravel()
    reach = TOUCHING * span(lines[max(loose, key=lengths.__getitem__)].points)
    joints = [int((np.abs(ends[: n + 1] - end) <= reach).argmax()) for n, end in enumerate(ends)]
    onward: dict[int, list[tuple[Piece, int]]] = defaultdict(list)
    spans = {n: (joints[2 * k], joints[2 * k + 1]) for k, n in enumerate(loose)}
    order = sorted((n for n, (a, b) in spans.items() if a != b), key=lambda n: -lengths[n])
    for n in reversed(order):
        tail, head = spans[n]
        onward[tail].append((Piece(n, True), head))
        onward[head].append((Piece(n, False), tail))
    done, steps, found = set(), 0, 0
    for first in order:
        done.add(first)
        home, joint = spans[first]
        path: list[tuple[Piece, int]] = []
        waiting, passed = [(0, Piece(first, True), joint)], set[int]()
        while waiting and (steps := steps + 1) < MOST_STEPS and found < MOST_LOOPS:
            depth, piece, joint = waiting.pop()
            passed -= {own for _, own in path[depth:]}
            path[depth:] = [(piece, joint)]
            passed.add(joint)
            if joint == home:
                found += 1
                yield [piece for piece, _ in path]
                continue
            steps += len(onward[joint])
            ways = (
                way for way in onward[joint] if way[0].line not in done and way[1] not in passed
            )
            waiting += [(depth + 1, *way) for way in ways]


def _joined(ring: list[Piece], lines: Sequence[Polyline], lengths: Sequence[float]) -> Loop:
    """It runs the way that most of it does, from the piece that comes first in the file."""
    if sum(lengths[n] if forward else -lengths[n] for n, forward in ring) < 0:
        ring = [Piece(n, not forward) for n, forward in reversed(ring)]
    start = ring.index(min(ring))
    ring = ring[start:] + ring[:start]
    parts = [lines[n].points[:: 1 if forward else -1] for n, forward in ring]
    arriving = np.array([part[-1] - part[-2] for part in parts])
    leaving = np.roll([part[1] - part[0] for part in parts], -1)
    names: Counter[str] = Counter()
    for n, _ in ring:
        names[lines[n].name] += round(1000 * lengths[n]) * bool(lines[n].name)
    line = Polyline(np.concatenate([part[:-1] for part in parts]), names.most_common(1)[0][0], True)
    return Loop(line, tuple(ring), float(np.abs(np.angle(leaving * arriving.conj())).sum()))
