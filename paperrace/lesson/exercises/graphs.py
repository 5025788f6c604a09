"""Speed move by move, and velocity against time."""

from paperrace.game.geometry import Point
from paperrace.lesson.exercises.exercise import (
    WIDEST,
    Drawing,
    Exercise,
    Picture,
    added,
    formula,
    say,
)
from paperrace.lesson.exercises.setter import ORIGIN, Setter

TOP_SPEED = 6


def _chart(setter: Setter) -> tuple[list[int], Picture] | None:
    """A drive with one fastest move, after which the car slows down."""
    speeds = setter.speeds(setter.number(7, 9 if setter.young else 12), TOP_SPEED)
    if max(speeds) < 4 or speeds.count(max(speeds)) > 1 or speeds[-1] == max(speeds):
        return None
    bars = Drawing(bars=[Point(*bar) for bar in enumerate(speeds, 1)])
    return speeds, Picture(ORIGIN, Point(len(speeds), TOP_SPEED), bars, axes="bars")


def read_graph(setter: Setter) -> Exercise | None:
    if not (chart := _chart(setter)):
        return None
    speeds, picture = chart
    turn, fastest = setter.number(2, len(speeds)), speeds.index(top := max(speeds)) + 1
    if fastest in (turn, top):
        return None
    across = Drawing(dashed=(Point(0, speeds[turn - 1]), Point(turn, speeds[turn - 1])))
    return Exercise(
        say("read_graph", turn=turn),
        [speeds[turn - 1], fastest],
        [say("why_bars")],
        "axes",
        top,
        picture._replace(solved=across),
    )


def graph_distance(setter: Setter) -> Exercise | None:
    if not (chart := _chart(setter)):
        return None
    speeds, picture = chart
    turn = setter.number(3, len(speeds) - 2)
    early = sum(speeds[:turn])
    return Exercise(
        say("graph_distance", turn=turn),
        [early, sum(speeds)],
        [added(speeds[:turn]), added([early, *speeds[turn:]])],
        "height",
        speeds[turn - 1],
        picture,
    )


def average_speed(setter: Setter) -> Exercise | None:
    if not (chart := _chart(setter)):
        return None
    speeds, picture = chart
    way, count = sum(speeds), len(speeds)
    mean = formula(f"{{}} ÷ {{}} {'≈' if 10 * way % count else '='} {{}}", way, count, way / count)
    return Exercise(
        say("average_speed"),
        [way, way / count],
        [added(speeds), mean],
        "height",
        speeds[-1],
        picture,
    )


def _test_drive(setter: Setter) -> Picture | None:
    """A real car speeds up, holds its speed, and then brakes until it runs backward."""
    top, rise, hold = setter.number(2, 5), setter.number(2, 5), setter.number(1, 4)
    slope, back, step = setter.number(1, 2), setter.number(1, 3), setter.number(2, 6)
    end = rise + hold + top // slope + back
    if top % slope or top * step % rise or slope * back > 3 or end > WIDEST:
        return None
    line = (ORIGIN, Point(rise, top), Point(rise + hold, top), Point(end, -slope * back))
    corners = Point(0, -slope * back), Point(max(end, 10), max(top, 4))
    return Picture(*corners, Drawing(line=line), axes="time", step=step)


def graph_acceleration(setter: Setter) -> Exercise | None:
    if not (picture := _test_drive(setter)):
        return None
    start, fast, held, end = picture.given.line
    slopes = [(up * picture.step, time) for time, up in (start.to(fast), held.to(end))]
    return Exercise(
        say("graph_acceleration"),
        [formula("{} m/s²", gain // time) for gain, time in slopes],
        [formula("Δv ÷ Δt = {} ÷ {} = {}", gain, time, gain // time) for gain, time in slopes],
        "squares",
        picture=picture,
    )


def velocity_time(setter: Setter) -> Exercise | None:
    if not (picture := _test_drive(setter)):
        return None
    _, fast, held, end = picture.given.line
    stop = held.x + held.y * (end.x - held.x) // (held.y - end.y)
    hold, top, back = held.x - fast.x, fast.y * picture.step, -end.y * picture.step
    (forward, half), (backward, other) = (
        divmod((stop + hold) * top, 2),
        divmod((end.x - stop) * back, 2),
    )
    if half or other:
        return None
    return Exercise(
        say("velocity_time"),
        [formula("{} s", stop), *(formula("{} m", forward + way) for way in (backward, -backward))],
        [
            formula("½ × ({} + {}) × {} = {}", stop, hold, top, forward),
            formula("½ × {} × {} = {}", end.x - stop, back, backward),
            *(added([forward, way]) for way in (backward, -backward)),
        ],
        "below_axis",
        picture=picture,
    )
