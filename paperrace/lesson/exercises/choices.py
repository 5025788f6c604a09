"""A car's choices beside a wall of the pupils' own track. The engine judges each."""

from typing import NamedTuple

from paperrace.game.driving import Car, Crash
from paperrace.game.geometry import Line, Move, Point
from paperrace.lesson.exercises.exercise import Drawing, Exercise, Picture, by_parts, say
from paperrace.lesson.exercises.setter import Setter, times, window
from paperrace.lesson.phrase import Phrase

LETTERS = "ABCD"


class _Plight(NamedTuple):
    arrow: Line
    good: list[Point]
    bad: list[Point]
    picture: Picture


def _plight(setter: Setter) -> _Plight | None:
    game, track = setter.game, setter.game.track
    point = Point(*(setter.number(0, side) for side in track.size))
    last = Move(setter.number(-4, 4), setter.number(-2, 2))
    arrow, car = Line(point.after(times(-1, last)), point), Car(point, last)
    if last.length < 2 or not all(map(track.on_road, arrow)) or game.surface(car) != "road":
        return None
    ends = [point.after(move) for move in game.offered(car)]
    corners = window([*arrow, *ends])
    if not corners or not all(map(track.on_board, ends)) or track.first_touch(*arrow) is not None:
        return None
    # The picture shows no finish line, so no answer may hang on it.
    if any(track.finish.crossing(point, end) for end in ends):
        return None
    bad = [
        e for e in ends if not track.on_road(e) or isinstance(game.drive(car, point.to(e)), Crash)
    ]
    good = [end for end in ends if end not in bad]
    low, high = (
        Point(*(min(max(n, 0), side) for n, side in zip(corner, track.size, strict=True)))
        for corner in corners
    )
    picture = Picture(low, high, Drawing([arrow]), on_track=True)
    return _Plight(arrow, good, bad, picture) if good and bad else None


def safe_choice(setter: Setter) -> Exercise | None:
    if not (plight := _plight(setter)) or len(plight.bad) < len(LETTERS) - 1:
        return None
    arrow, good, bad, picture = plight
    chance, mishap = setter.chance, setter.game.rules.mishap
    safe, others = chance.pick(good), chance.shuffled(bad)[: len(LETTERS) - 1]
    if arrow.b.to(safe).length < 2:
        return None
    points = chance.shuffled([safe, *others])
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
    if not (plight := _plight(setter)):
        return None
    (arrow, good, bad, picture), rules = plight, setter.game.rules
    count, bad_ones = Phrase(f"diagram.count_{rules.choices}"), say(f"bad_{rules.mishap}")
    return Exercise(
        say("count_choices", count=count, bad=bad_ones),
        [arrow.b.after(arrow.span), len(bad)],
        [*by_parts(arrow.b, arrow.span), say(f"why_{rules.mishap}")],
        "round_the_car",
        picture=picture._replace(solved=Drawing(rings=[*good, *bad], crosses=bad), axes="plane"),
    )
