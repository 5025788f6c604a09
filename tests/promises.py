"""What every generated sheet promises, checked with shapely and the reference engine."""

import random
from dataclasses import replace
from itertools import combinations
from math import gcd, tau

import numpy as np
import reference
import shapely
from courses import RULES
from shapely import affinity

from paperrace import Options
from paperrace.circuits.request import Request
from paperrace.formats.track_file import track_from_json, track_to_json
from paperrace.game.driving import Game
from paperrace.options import GRADES
from paperrace.paper import PAPERS
from paperrace.solver.search import solve


def random_options(number):
    chance = random.Random(number)
    options = Options(
        seed=f"soak-{number}",
        players=chance.randint(1, 8),
        width=chance.randint(3, 9),
        rules=chance.choice(RULES),
        difficulty=chance.choice((None, *GRADES)),
        minutes=chance.choice((None,) * 6 + (5, 10, 15, 30)),
        paper=chance.choice(list(PAPERS)),
        square=chance.choice((4, 4.5, 5, 5, 5, 6, 6.35, 7, 8, 10)),
    )
    if number % 3 == 1:
        return options
    return replace(
        options,
        crash=chance.choice((None, "restart")) if options.rules == "classic" else None,
        choices=chance.choice((None, None, None, 5, 25)),
        laps=chance.choice((None, None, None, 2, 3)),
        oil=chance.choice((None,) * 9 + (1, 2, 3, 4, 5)),
        crossing=chance.random() < 0.25,
        square=chance.choice((None, options.square)),
    )


def game_of(track, rules, **more):
    """The reference's game for a track and rules of ours."""
    crash = "restart" if rules.restart else "out"
    return reference.Game(
        track_to_json(track), rules.name, crash, rules.choices, rules.laps, **more
    )


def patches_of(track):
    blobs = shapely.get_parts(shapely.MultiPoint(list(track.oil)).buffer(0.8))
    return [
        {p for p in track.oil if blob.contains(shapely.Point(p))} for blob in blobs if blob.area
    ]


def keeps_to_the_route(track, lap, laps):
    """A figure of eight goes round one infield to the left, and the other to the right."""
    path = np.array([complex(*point) for point in (*lap, lap[0])])
    inside = (
        complex(*shapely.Polygon(hole).point_on_surface().coords[0]) + 1e-3 + 2e-3j
        for hole in track.holes
    )
    turns = (np.angle((path[1:] - own) / (path[:-1] - own)).sum() / tau for own in inside)
    return sorted(map(round, turns)) == [-laps, laps]


def likenesses(tracks):
    """For each pair: the greatest overlap of the roads, stretched over a square and turned."""
    turned = []
    for track in tracks:
        road = shapely.Polygon(track.outer, track.holes)
        left, bottom, right, top = road.bounds
        road = affinity.translate(road, -(left + right) / 2, -(bottom + top) / 2)
        both = [
            affinity.scale(road, n / (right - left), 1 / (top - bottom), origin=(0, 0))
            for n in (1, -1)
        ]
        turned.append([affinity.rotate(own, 90 * n, (0, 0)) for own in both for n in range(4)])
    found = []
    for (one, *_), others in combinations(turned, 2):
        shared = shapely.area(shapely.intersection(one, others)).max()
        found.append(shared / (one.area + others[0].area - shared))
    return found


def dents(track):
    """The bays in the outer wall that would hold a disc of a square and a half."""
    field = shapely.Polygon(track.outer)
    bays = shapely.get_parts(field.convex_hull.difference(field))
    return sum(bay.buffer(-0.75).area > 0 for bay in bays)


def is_ordinary(request: Request, asked):
    """Whether the board is so roomy that a refusal would be a fault."""
    rules = request.rules
    if request.oil or request.crossing or rules.laps > 1 or rules.choices != 9:
        roomy = min(request.size) >= 28 and request.width <= 5 and request.players <= request.width
        return roomy and request.minutes is None and asked is None and request.oil <= 3
    least = (3 + rules.restart) * request.players * (2 if request.logged else 1)  # in minutes
    if request.minutes is not None and request.minutes < least:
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
        "infields": len(track.holes) == 1 + track.gated,
        "clear slopes": all(a * a + b * b <= 10 for a, b in steps),
        "road width": all(
            a.distance(b) >= width - 1 - 1e-9 for a, b in combinations(shapely.get_rings(road), 2)
        ),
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
    game = game_of(track, request.rules)
    classic = solve(Game(track, request.rules.walled)).pars
    kept = {
        "board": track.size == request.size,
        "a start for each": len(set(track.starts)) == request.players,
        "equal par": len(set(pars)) == 1,
        "laps": all(game.finishes([lap]) for lap in circuit.laps),
        "race": circuit.race is not None and game.finishes(circuit.race),
        "grade": circuit.grade == request.grade,
        "time": request.minutes is None or circuit.minutes <= request.minutes,
        "no short cut": min(pars) >= 0.75 * max(classic),
        "patches": len(patches_of(track)) == request.oil,
        "crossing": track.gated == request.crossing,
        "route": not (track.gated and game.classic)
        or all(keeps_to_the_route(track, lap, request.rules.laps) for lap in circuit.laps),
        "exact par": not search or game.par(track.starts[0]) == pars[0],
    }
    return broken_by_road(track, request.width) + [n for n, holds in kept.items() if not holds]
