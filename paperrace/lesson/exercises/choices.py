"""A car's choices beside the wall of a little road. The engine judges each."""

from typing import NamedTuple

from paperrace.game.driving import Car, Crash, Game
from paperrace.game.geometry import Line, Move, Point
from paperrace.lesson.exercises.exercise import Drawing, Exercise, Picture, by_parts, say
from paperrace.lesson.exercises.setter import Setter, times, window
from paperrace.lesson.phrase import Phrase
from paperrace.lesson.puzzles.roads import PLANS, little_road

LETTERS = "ABCD"


class _TightSpot(NamedTuple):
    """A car's last move, and its choices: those that keep it on the road, and the others."""

    arrow: Line
    good: list[Point]
    bad: list[Point]
    picture: Picture


def _try_tight_spot(setter: Setter) -> _TightSpot | None:
    """Put a car anywhere, and return it if it has both good and bad choices."""
    track = little_road(setter.chance.pick(PLANS), setter.chance)
    game = Game(track, setter.rules)
    columns, rows = track.size
    point = Point(setter.number(0, columns), setter.number(0, rows))
    last = Move(setter.number(-4, 4), setter.number(-2, 2))
    arrow = Line(point.after(times(-1, last)), point)
    car = Car(point, last)
    if last.length < 2 or not all(map(track.on_road, arrow)):
        return None
    ends = [point.after(move) for move in game.offered(car)]
    corners = window([*arrow, *ends])
    if not corners or not all(map(track.on_board, ends)) or track.first_touch(*arrow) is not None:
        return None
    bad = [
        end
        for end in ends
        if not track.on_road(end) or isinstance(game.drive(car, point.to(end)), Crash)
    ]
    good = [end for end in ends if end not in bad]
    if not good or not bad:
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
        say(f"safe_choice_{mishap}"),
        [LETTERS[points.index(safe)], arrow.b.to(safe)],
        [say(f"why_{mishap}")],
        "from_tail",
        arrow.a.to(safe),
        picture._replace(
            given=Drawing([arrow], lettered=points), solved=Drawing([Line(arrow.b, safe)])
        ),
    )


def count_choices(setter: Setter) -> Exercise | None:
    """Ask for a car's principal point, and how many of its choices leave the road."""
    spot = _try_tight_spot(setter)
    if not spot:
        return None
    arrow, good, bad, picture = spot
    rules = setter.rules
    count = Phrase(f"diagram.count_{rules.choices}")
    return Exercise(
        say("count_choices", count=count, bad=say(f"bad_{rules.mishap}")),
        [arrow.b.after(arrow.span), len(bad)],
        [*by_parts(arrow.b, arrow.span), say(f"why_{rules.mishap}")],
        "round_the_car",
        picture=picture._replace(solved=Drawing(rings=[*good, *bad], crosses=bad), axes="plane"),
    )
