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


def _try_bar_chart(setter: Setter) -> tuple[list[int], Picture] | None:
    """Return speeds and their chart, if one move is the fastest and the car then slows down."""
    speeds = setter.speeds(setter.number(7, 9 if setter.young else 12), TOP_SPEED)
    if max(speeds) < 4 or speeds.count(max(speeds)) > 1 or speeds[-1] == max(speeds):
        return None
    bars = Drawing(bars=[Point(turn, speed) for turn, speed in enumerate(speeds, 1)])
    return speeds, Picture(ORIGIN, Point(len(speeds), TOP_SPEED), bars, axes="bars")


def read_graph(setter: Setter) -> Exercise | None:
    """Ask for the speed on one turn, and for the fastest turn."""
    chart = _try_bar_chart(setter)
    if not chart:
        return None
    speeds, picture = chart
    turn = setter.number(2, len(speeds))
    speed = speeds[turn - 1]
    top_speed = max(speeds)
    fastest_turn = speeds.index(top_speed) + 1
    if fastest_turn in (turn, top_speed):
        return None
    return Exercise(
        say("read_graph", turn=turn),
        [speed, fastest_turn],
        [say("why_bars")],
        "axes",
        top_speed,
        picture._replace(solved=Drawing(dashed=(Point(0, speed), Point(turn, speed)))),
    )


def graph_distance(setter: Setter) -> Exercise | None:
    """Ask how far a car has gone after some turns, and in all."""
    chart = _try_bar_chart(setter)
    if not chart:
        return None
    speeds, picture = chart
    turn = setter.number(3, len(speeds) - 2)
    so_far = sum(speeds[:turn])
    return Exercise(
        say("graph_distance", turn=turn),
        [so_far, sum(speeds)],
        [added(speeds[:turn]), added([so_far, *speeds[turn:]])],
        "height",
        speeds[turn - 1],
        picture,
    )


def average_speed(setter: Setter) -> Exercise | None:
    """Ask for the distance and the average speed of a drive."""
    chart = _try_bar_chart(setter)
    if not chart:
        return None
    speeds, picture = chart
    distance = sum(speeds)
    turns = len(speeds)
    exact_to_a_tenth = 10 * distance % turns == 0
    sign = "=" if exact_to_a_tenth else "≈"
    return Exercise(
        say("average_speed"),
        [distance, distance / turns],
        [added(speeds), formula(f"{{}} ÷ {{}} {sign} {{}}", distance, turns, distance / turns)],
        "height",
        speeds[-1],
        picture,
    )


def _try_time_graph(setter: Setter) -> Picture | None:
    """Return the graph of a real car that speeds up, holds its speed, and brakes into reverse."""
    top = setter.number(2, 5)  # in squares, as is the slope
    rise_time = setter.number(2, 5)
    hold_time = setter.number(1, 4)
    braking_slope = setter.number(1, 2)
    reverse_time = setter.number(1, 3)
    step = setter.number(2, 6)
    end = rise_time + hold_time + top // braking_slope + reverse_time
    bottom = -braking_slope * reverse_time
    whole_numbers = top % braking_slope == 0 and top * step % rise_time == 0
    if not whole_numbers or bottom < -3 or end > WIDEST:
        return None
    line = (ORIGIN, Point(rise_time, top), Point(rise_time + hold_time, top), Point(end, bottom))
    high = Point(max(end, 10), max(top, 4))
    return Picture(Point(0, bottom), high, Drawing(line=line), axes="time", step=step)


def graph_acceleration(setter: Setter) -> Exercise | None:
    """Ask for the two accelerations in a graph of velocity against time."""
    picture = _try_time_graph(setter)
    if not picture:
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
    """Ask when a car stops, and for its distance and its displacement."""
    picture = _try_time_graph(setter)
    if not picture:
        return None
    _, fast, held, end = picture.given.line
    stop_time = held.x + held.y * (end.x - held.x) // (held.y - end.y)
    hold_time = held.x - fast.x
    reverse_time = end.x - stop_time
    top_speed = fast.y * picture.step
    reverse_speed = -end.y * picture.step
    forward, forward_remainder = divmod((stop_time + hold_time) * top_speed, 2)
    backward, backward_remainder = divmod(reverse_time * reverse_speed, 2)
    if forward_remainder or backward_remainder:
        return None
    return Exercise(
        say("velocity_time"),
        [
            formula("{} s", stop_time),
            formula("{} m", forward + backward),
            formula("{} m", forward - backward),
        ],
        [
            formula("½ × ({} + {}) × {} = {}", stop_time, hold_time, top_speed, forward),
            formula("½ × {} × {} = {}", reverse_time, reverse_speed, backward),
            added([forward, backward]),
            added([forward, -backward]),
        ],
        "below_axis",
        picture=picture,
    )
