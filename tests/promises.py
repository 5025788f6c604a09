"""What every generated sheet promises, checked with shapely and the reference engine."""

import random
from itertools import combinations
from math import gcd

import reference
import shapely
from courses import RULES

from paperrace import Options
from paperrace.circuits.request import Request
from paperrace.formats.track_file import track_from_json, track_to_json
from paperrace.game.driving import Game
from paperrace.game.rules import CLASSIC
from paperrace.options import GRADES
from paperrace.paper import PAPERS
from paperrace.solver.search import solve


def random_options(number):
    chance = random.Random(number)
    return Options(
        seed=f"soak-{number}",
        players=chance.randint(1, 8),
        width=chance.randint(3, 9),
        rules=chance.choice(RULES),
        difficulty=chance.choice((None, *GRADES)),
        minutes=chance.choice((None,) * 6 + (5, 10, 15, 30)),
        paper=chance.choice(list(PAPERS)),
        square=chance.choice((4, 4.5, 5, 5, 5, 6, 6.35, 7, 8, 10)),
    )


def is_ordinary(request: Request, asked):
    """Whether the board is so roomy that a refusal would be a fault."""
    if request.minutes is not None and request.minutes < 3 * request.players:
        return False
    shorter, longer = sorted(request.size)
    lane = max(request.width, request.players + 1)
    if asked in (None, "easy"):
        return shorter >= request.width + lane + 7 and longer >= 2 * lane + 12
    return shorter >= max(request.width + lane + 9, 26) and longer >= max(38, 3 * lane + 11)


def broken_by_road(track, width):
    """The names of the promises about walls and lines that a track does not keep."""
    road = shapely.Polygon(track.outer, track.holes)
    steps = [(a // gcd(a, b), b // gcd(a, b)) for a, b in (wall.span for wall in track.walls)]
    rings = [
        [shapely.LineString([ring[n - 1], ring[n]]) for n in range(len(ring))]
        for ring in track.rings
    ]
    apart = [
        (one, other)
        for ring in rings
        for (m, one), (n, other) in combinations(enumerate(ring), 2)
        if 1 < n - m < len(ring) - 1
    ]
    gap = track.finish.lead(track.start.a) / track.finish.span.length
    kept = {
        "valid file": track_from_json(track_to_json(track), "the track") == track,
        "one infield": len(track.holes) == 1,
        "clear slopes": all(a * a + b * b <= 10 for a, b in steps),
        "road width": road.exterior.distance(road.interiors[0]) >= width - 1 - 1e-9,
        "grass between": shapely.distance(*zip(*apart, strict=True)).min() >= 1 - 1e-9,
        "finish just behind": 0 < gap <= 3 and track.start.forward == track.finish.forward,
        "lines from wall to wall": all(
            road.boundary.distance(shapely.Point(end)) < 1e-9
            for line in (track.start, track.finish, *track.checkpoints)
            for end in line
        ),
    }
    return [name for name, holds in kept.items() if not holds]


def broken(circuit, request, *, search=False):
    """The same for a whole circuit. With `search`, the slow reference confirms one par."""
    track, pars = circuit.track, circuit.pars
    game = reference.Game(track_to_json(track), request.rules.name)
    classic = solve(Game(track, CLASSIC)).pars
    kept = {
        "board": track.size == request.size,
        "a start for each": len(set(track.starts)) == request.players,
        "equal par": len(set(pars)) == 1,
        "laps": all(game.finishes([lap]) for lap in circuit.laps),
        "race": circuit.race is not None and game.finishes(circuit.race),
        "grade": circuit.grade == request.grade,
        "time": request.minutes is None or circuit.minutes <= request.minutes,
        "no short cut": min(pars) >= 0.75 * max(classic),
        "exact par": not search or game.par(track.starts[0]) == pars[0],
    }
    return broken_by_road(track, request.width) + [n for n, holds in kept.items() if not holds]
