"""A random centre line: a blocky or a grown plan, worked by small changes into a circuit."""

from cmath import rect
from dataclasses import dataclass
from itertools import accumulate, pairwise
from math import copysign, cos, inf, log, radians, tau

from paperrace.chance import Chance
from paperrace.circuits.belt import SHORTEST_STRAIGHT, Belt, Pulley, seat_first, wrap
from paperrace.circuits.curves import Curve
from paperrace.circuits.families import FAMILIES, corners, figure_of_eight
from paperrace.circuits.growth import grown
from paperrace.circuits.sketch import Sketch

CHANGES_PER_BEND = 27
GROWN_CHANGES = 12  # A grown plan needs only its bends eased.
MOST_CHANGES = 1200
MOST_PLANS = 8
KINK = radians(45)
SHORTEST_ARC = 1.15  # in pitches


def centre_line(sketch: Sketch, chance: Chance, shortest: float) -> Curve | None:
    """An anticlockwise centre line, or None if no plan is long enough and has a start straight."""
    slant = chance.between(0.45, 0.9)
    for _ in range(MOST_PLANS):
        belt = _plan(sketch, chance) if sketch.family else grown(sketch, chance, shortest)
        if belt is None or not sketch.has_bays(belt):
            continue
        if sketch.family and belt.length * sketch.keep < shortest:
            continue
        goal = _Goal(sketch, belt.length * sketch.keep, belt.counter_turn * sketch.keep, slant)
        if (score := goal.score(belt)) is not None:
            return _worked(belt, score, goal, chance, shortest).points(0.5)
    return None


def _worked(belt: Belt, score: float, goal: "_Goal", chance: Chance, shortest: float) -> Belt:
    """Anneal: keep each random change unless it makes the belt much worse."""
    sketch = goal.sketch
    each = CHANGES_PER_BEND if sketch.family else GROWN_CHANGES
    changes = min(each * len(belt.pulleys), MOST_CHANGES)
    for n in range(changes):
        pulleys = _changed(belt, sketch, chance)
        trial = wrap(pulleys, bool(sketch.arm)) if pulleys else None
        if trial is None or trial.length < shortest:
            continue
        heat = 0.9 * (1 - n / changes) ** 2
        trial_score = goal.score(trial, least=score + heat * log(1 - chance.share()))
        if trial_score is not None and trial.keeps_apart(sketch.pitch):
            belt, score = trial, trial_score
    return belt


def _plan(sketch: Sketch, chance: Chance) -> Belt | None:
    """The family's plan on lanes of uneven spacing, with the tightest bend at every corner."""
    assert sketch.family
    if sketch.arm:
        plan = figure_of_eight(chance, *sketch.cells)
    else:
        plan = corners(FAMILIES[sketch.family](chance, *sketch.cells))
    xs = _lanes({p.real for p in plan}, sketch.room.real, sketch.pitch, chance)
    ys = _lanes({p.imag for p in plan}, sketch.room.imag, sketch.pitch, chance)
    points = [complex(xs[p.real], ys[p.imag]) for p in plan]
    pulleys = []
    for n, point in enumerate(points):
        into, out = point - points[n - 1], points[(n + 1) % len(points)] - point
        into, out = into / abs(into), out / abs(out)
        radius = sketch.pitch / 2 - 0.001
        hand = (out / into).imag
        pulleys.append(Pulley(point + (out - into) * radius, hand * radius, sketch.wish(chance)))
    return wrap(pulleys, bool(sketch.arm))


def _lanes(used: set[float], room: float, pitch: float, chance: Chance) -> dict[float, float]:
    """A place for each lane that the plan uses, from one edge of the room to the other."""
    lanes = sorted(used)
    shares = [(b - a) ** 2 * chance.between(0.2, 1) for a, b in pairwise(lanes)]
    spare = room - pitch * len(shares)
    places = accumulate((pitch + spare * share / sum(shares) for share in shares), initial=0.0)
    return dict(zip(lanes, places, strict=True))


def _changed(belt: Belt, sketch: Sketch, chance: Chance) -> list[Pulley] | None:
    """The pulleys after one random change, which is made at the head of the list."""
    first = chance.below(len(belt.pulleys))
    pulleys = [*belt.pulleys[first:], *belt.pulleys[:first]]
    centre, radius, wish = pulleys[0]
    tightest = sketch.pitch / 2
    shift = rect(tightest * chance.between(0.1, 1.1), tau * chance.share())
    kind = chance.share()
    moved = 1
    if kind < 0.45:
        moved = min(chance.pick((1, 1, 2, 2, 3, 4)), len(pulleys) - 1)
        pulleys[:moved] = [Pulley(p.centre + shift, p.radius, p.wish) for p in pulleys[:moved]]
    elif kind < 0.72:
        resized = copysign(max(abs(radius) * chance.between(0.7, 1.6), tightest), radius)
        apex = belt.entry(first) * rect(1, copysign(belt.turns[first], radius) / 2)
        # Growing from its apex turns the straights; growing from their corner keeps them.
        lever = 1 / cos(belt.turns[first] / 2) if belt.turns[first] < 2.3 and kind < 0.62 else 1
        pulleys[0] = Pulley(centre + 1j * apex * lever * (resized - radius), resized, wish)
    elif kind < 0.9:
        if len(pulleys) < 4:
            return None
        del pulleys[0]
        if pulleys[0].radius * radius > 0:
            share = chance.share()
            pulleys[0] = pulleys[0]._replace(
                centre=centre * share + pulleys[0].centre * (1 - share)
            )
    else:
        heading, length = belt.straights[first - 1]
        wish = sketch.wish(chance)
        added = chance.pick((-wish, -wish, wish))
        place = pulleys[0].point(heading) - heading * length * chance.between(0.25, 0.75)
        inward = 1j * heading * (added - copysign(abs(shift) * 1.5, added))
        pulleys.insert(0, Pulley(place + inward, added, wish))
    return pulleys if seat_first(pulleys, moved, tightest) else None


@dataclass(frozen=True)
class _Goal:
    """What makes a belt look designed. `slant` is the wanted share of slanting straights."""

    sketch: Sketch
    length: float
    counter_turn: float
    slant: float

    def score(self, belt: Belt, least: float = -inf) -> float | None:
        """None for a belt that breaks a rule, or scores less than `least`."""
        pitch = self.sketch.pitch
        level = slanting = score = 0.0
        arc = SHORTEST_ARC * pitch
        for pulley, (heading, length), turn in zip(*belt[:3], strict=True):
            if abs(heading.real * heading.imag) < 1e-6:
                level += length
            elif length >= SHORTEST_STRAIGHT:
                slanting += length
            # A slight bend must be a wide one, or it looks like a dent.
            wide = arc / turn if turn > 0.1 else arc / 0.1
            _, radius, wish = pulley
            score -= 0.6 + 2.8 * abs(log(abs(radius) / (wish if wish > wide else wide)))
            if turn < KINK:
                score -= 3.5 * (1 - turn / KINK)
        score -= 2.5 * max(self.length - belt.length, 0.3 * (belt.length - self.length)) / pitch
        score -= 2.2 * max(self.counter_turn - belt.counter_turn, 0)
        if not level:
            return None
        score -= 0.5 * len(belt.pulleys) * abs(slanting / (level + slanting) - self.slant)
        if belt.crossed:  # Long arms make a crossing that is clear at a glance.
            if (arm := belt.crossing()[0] / pitch) < self.sketch.arm:
                return None
            score += 14 * min(arm, 1.15)
        if score < least or not self.sketch.has_bays(belt):
            return None
        if (gaps := self.sketch.gaps(belt)) is None:
            return None
        score -= 3 * gaps / pitch
        return score if score >= least else None
