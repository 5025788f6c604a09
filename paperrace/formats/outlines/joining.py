"""The circuit among a file's lines: one that is a loop, or several that meet end to end."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from paperrace.formats.outlines.laps import one_lap
from paperrace.formats.outlines.lines import Chart, Polyline, direction_of, length, span
from paperrace.formats.outlines.vocabulary import is_pit_lane
from paperrace.messages import Message

TOUCHING = 0.004  # of the span of the longest line, between two ends that meet
ABOUT_AS_LONG = 0.93  # The way through the pits is often the longer one.
LARGE = 0.4  # of the largest loop's span: the least for a loop that may win by being bolder
BOLDER = 2  # times as wide
GPS_BLUR = 8  # metres
MOST_TRIED = 8  # single lines, and as many rings of several
MOST_STEPS, MOST_RINGS = 50_000, 200  # in the search for rings


class _Leg(NamedTuple):
    """One of the file's lines, as a part of a way round."""

    line: int  # its index
    forward: bool


class _WayRound(NamedTuple):
    line: Polyline
    legs: Sequence[_Leg]
    kinks: float = 0  # the sum of the angles at its joints
    trimmed: bool = False  # whether its lap was cut out of more

    @property
    def lap_length(self) -> float:
        return length(np.append(self.line.points, self.line.points[0]))


def longest_loop(chart: Chart, source: str) -> tuple[Polyline, list[Message]]:
    """The longest loop and what to say of it, or else an open line that is far longer."""
    lines = chart.lines
    lengths = [length(line.points) for line in lines]

    def total_length(legs: Sequence[_Leg]) -> float:
        return sum(lengths[leg.line] for leg in legs)

    longest_first = sorted(range(len(lines)), key=lambda n: -lengths[n])
    longest_rings = sorted(_find_rings(lines, lengths), key=total_length, reverse=True)
    tried = [_WayRound(lines[n], [_Leg(n, forward=True)]) for n in longest_first[:MOST_TRIED]]
    tried += [_join(ring, lines, lengths) for ring in longest_rings[:MOST_TRIED]]
    blur = 0 if chart.projection.origin is None else GPS_BLUR
    closed_ways = []
    for way in tried:
        lap, trimmed = one_lap(way.line, blur)
        if lap.closed:
            closed_ways.append(way._replace(line=lap, trimmed=trimmed))
    if not any(total_length(way.legs) >= max(lengths) / 2 for way in closed_ways):
        return lines[longest_first[0]]._replace(closed=False), []
    best = _plainest_long_way(_boldest_ways(closed_ways), lines)
    return best.line, _notes_on(best, len(lines), source)


def _boldest_ways(ways: Sequence[_WayRound]) -> list[_WayRound]:
    """The ways without those that are drawn far more thinly than a large one, as a fence is."""
    large = LARGE * max(span(way.line.points) for way in ways)
    boldest = max(way.line.width for way in ways if span(way.line.points) >= large)
    return [way for way in ways if way.line.width >= boldest / BOLDER]


def _plainest_long_way(ways: Sequence[_WayRound], lines: Sequence[Polyline]) -> _WayRound:
    """Of the longest ways, one that avoids the pits, with fewest names and smoothest joints."""

    def faults(way: _WayRound) -> tuple[bool, int, float, float]:
        names = {lines[leg.line].name for leg in way.legs}
        return any(map(is_pit_lane, names)), len(names), way.kinks, -way.lap_length

    long_enough = ABOUT_AS_LONG * max(way.lap_length for way in ways)
    return min((way for way in ways if way.lap_length >= long_enough), key=faults)


def _notes_on(way: _WayRound, line_count: int, source: str) -> list[Message]:
    notes = []
    if len(way.legs) < line_count:
        notes.append(Message("note.several_lines", file=source))
    if not all(leg.forward for leg in way.legs):
        notes.append(Message("outline.opposed", file=source, way=direction_of(way.line.points)))
    if way.trimmed:
        notes.append(Message("outline.one_lap", file=source))
    return notes


def _find_joints(lines: Sequence[Polyline], lengths: Sequence[float]) -> dict[int, tuple[int, int]]:
    """For each open line, the joints at its start and its end. Ends that touch share a number."""
    open_lines = [n for n, line in enumerate(lines) if not line.closed and lengths[n] > 0]
    if len(open_lines) < 2:
        return {}
    longest = max(open_lines, key=lambda n: lengths[n])
    reach = TOUCHING * span(lines[longest].points)
    ends = np.array([lines[n].points[[0, -1]] for n in open_lines]).ravel()
    joints = np.arange(len(ends))
    for end in ends:
        # All the joints that an end touches become one, whatever the order of the lines.
        touched = joints[np.abs(ends - end) <= reach]
        if touched.min() < touched.max():
            joints[np.isin(joints, touched)] = touched.min()
    jointed_lines = zip(open_lines, joints[0::2].tolist(), joints[1::2].tolist(), strict=True)
    return {n: (start, end) for n, start, end in jointed_lines if start != end}


def _find_rings(lines: Sequence[Polyline], lengths: Sequence[float]) -> Iterator[list[_Leg]]:
    """The ways round by several lines that pass no joint twice, as far as a bounded search gets."""
    joints = _find_joints(lines, lengths)
    longest_first = sorted(joints, key=lambda n: -lengths[n])
    exits: dict[int, list[tuple[_Leg, int]]] = defaultdict(list)  # by joint, each with the next
    for n in reversed(longest_first):  # The search takes the last exit first.
        start, end = joints[n]
        exits[start].append((_Leg(n, forward=True), end))
        exits[end].append((_Leg(n, forward=False), start))

    exhausted = set()  # the lines whose rings have all been sought
    steps = ring_count = 0
    for first_line in longest_first:
        exhausted.add(first_line)
        home, joint = joints[first_line]
        path: list[tuple[_Leg, int]] = []  # each leg with the joint that it leads to
        passed: set[int] = set()  # those joints
        waiting = [(0, _Leg(first_line, forward=True), joint)]  # to try, depth first
        while waiting:
            steps += 1
            if steps >= MOST_STEPS or ring_count >= MOST_RINGS:
                return
            depth, leg, joint = waiting.pop()
            # Back up to where this leg branches off.
            passed -= {abandoned for _, abandoned in path[depth:]}
            path[depth:] = [(leg, joint)]
            passed.add(joint)
            if joint == home:
                ring_count += 1
                yield [leg for leg, _ in path]
                continue
            steps += len(exits[joint])
            for next_leg, next_joint in exits[joint]:
                if next_leg.line not in exhausted and next_joint not in passed:
                    waiting.append((depth + 1, next_leg, next_joint))


def _join(ring: list[_Leg], lines: Sequence[Polyline], lengths: Sequence[float]) -> _WayRound:
    """A ring as one line. It runs as most of it does, from the leg that is first in the file."""
    net_forward_length = sum(lengths[n] if forward else -lengths[n] for n, forward in ring)
    if net_forward_length < 0:
        ring = [_Leg(n, not forward) for n, forward in reversed(ring)]
    start = ring.index(min(ring))
    ring = ring[start:] + ring[:start]
    parts = [lines[n].points if forward else lines[n].points[::-1] for n, forward in ring]
    arriving = np.array([part[-1] - part[-2] for part in parts])
    leaving = np.roll([part[1] - part[0] for part in parts], -1)
    kinks = float(np.abs(np.angle(leaving * arriving.conj())).sum())
    points = np.concatenate([part[:-1] for part in parts])
    width = min(lines[n].width for n, _ in ring)
    line = Polyline(points, _main_name(ring, lines, lengths), closed=True, width=width)
    return _WayRound(line, ring, kinks)


def _main_name(ring: Sequence[_Leg], lines: Sequence[Polyline], lengths: Sequence[float]) -> str:
    """The name that most of a ring's length bears."""
    thousandths: Counter[str] = Counter()
    for n, _ in ring:
        if lines[n].name:
            thousandths[lines[n].name] += round(1000 * lengths[n])
    return max(thousandths, key=lambda name: thousandths[name], default="")
