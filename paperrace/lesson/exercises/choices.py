"""A car's choices beside the wall of a little road. The engine judges each."""

from functools import cache
from typing import NamedTuple

from paperrace.chance import Chance
from paperrace.game.driving import Car, Crash, Game
from paperrace.game.geometry import Line, Move, Point
from paperrace.game.track import Track
from paperrace.lesson.exercises.exercise import (
    PART_A,
    Drawing,
    Exercise,
    Picture,
    QuestionPart,
    by_parts,
    say,
)
from paperrace.lesson.exercises.setter import Setter, times, window
from paperrace.lesson.puzzles.roads import PLANS, little_road

LETTERS = "ABCD"
ROADS_A_PLAN = 3
PLACES = 12  # that are tried on one road


class _TightSpot(NamedTuple):
    """A car's last move, and its choices: those that keep it on the road, and the others."""

    arrow: Line
    good: list[Point]
    bad: list[Point]
    picture: Picture


def _try_tight_spot(setter: Setter) -> _TightSpot | None:
    """Put a car here and there on a road, and return it once it has good and bad choices."""
    last = setter.slanting_move(3)
    if last.length < 2:
        return None
    road = setter.chance.pick(_roads())
    game = Game(road, setter.rules)
    for _ in range(PLACES):
        point = Point(setter.number(1, 9), setter.number(1, 9))
        if spot := _tight_spot(game, point, last):
            return spot
    return None


@cache
def _roads() -> list[Track]:
    """Return the roads to choose from. They are few, so that their walls are worked out once."""
    chance = Chance("roads")
    return [little_road(plan, chance) for plan in PLANS for _ in range(ROADS_A_PLAN)]


def _tight_spot(game: Game, point: Point, last: Move) -> _TightSpot | None:
    track = game.track
    columns, rows = track.size
    car = Car(point, last)
    arrow = Line(point.after(times(-1, last)), point)
    if not all(map(track.on_road, arrow)):
        return None
    ends = [point.after(move) for move in game.offered(car)]
    if not all(map(track.on_board, ends)) or all(map(track.on_road, ends)):
        return None
    corners = window([*arrow, *ends])
    if not corners or track.first_touch(*arrow) is not None:
        return None
    bad = [
        end
        for end in ends
        if not track.on_road(end) or isinstance(game.drive(car, point.to(end)), Crash)
    ]
    good = [end for end in ends if end not in bad]
    if not good:
        return None
    low, high = (Point(min(max(x, 0), columns), min(max(y, 0), rows)) for x, y in corners)
    return _TightSpot(arrow, good, bad, Picture(low, high, Drawing([arrow]), road=track))


def safe_choice(setter: Setter) -> Exercise | None:
    """Ask which of four lettered points keeps the car on the road."""
    spot = _try_tight_spot(setter)
    if not spot or len(spot.bad) < len(LETTERS) - 1:
        return None
    arrow, good, bad, picture = spot
    safe = setter.chance.pick(good)
    others = setter.chance.shuffled(bad)[: len(LETTERS) - 1]
    if arrow.b.to(safe).length < 2:
        return None
    points = setter.chance.shuffled([safe, *others])
    mishap = setter.rules.mishap
    return Exercise(
        say("safe_choice", safe=say(f"safe_{mishap}")),
        [QuestionPart(LETTERS[points.index(safe)]), QuestionPart(arrow.b.to(safe), follows=PART_A)],
        [say(f"why_{mishap}")],
        "from_tail",
        arrow.a.to(safe),
        picture._replace(
            given=Drawing([arrow], lettered=points), solved=Drawing([Line(arrow.b, safe)])
        ),
        first_step=[say("step_not_safe", letter=LETTERS[points.index(others[0])])],
    )


def count_choices(setter: Setter) -> Exercise | None:
    """Ask for a car's principal point, and how many of its choices leave the road."""
    spot = _try_tight_spot(setter)
    if not spot:
        return None
    arrow, good, bad, picture = spot
    rules = setter.rules
    around = say(f"around_{rules.choices}")
    repeated = arrow.b.after(arrow.span)
    return Exercise(
        say("count_choices", around=around, bad=say(f"bad_{rules.mishap}")),
        [QuestionPart(repeated), QuestionPart(len(bad), "rings", follows=PART_A)],
        [*by_parts(arrow.b, arrow.span), say(f"why_{rules.mishap}")],
        "round_the_car",
        picture=picture._replace(solved=Drawing(rings=[*good, *bad], crosses=bad), axes="plane"),
        first_step=[say("step_last_move", move=arrow.span)],
    )
