"""Speed move by move, and velocity against time."""

from paperrace.game.geometry import Point
from paperrace.lesson.exercises.exercise import (
    PART_A,
    PART_B,
    WIDEST,
    Drawing,
    Exercise,
    Picture,
    QuestionPart,
    added,
    beginning,
    formula,
    say,
)
from paperrace.lesson.exercises.setter import ORIGIN, Setter

TOP_SPEED = 6
MOST_ACCELERATION, MOST_DECELERATION = 4, 7  # of a real car, in m/s²


def _try_bar_chart(setter: Setter) -> tuple[list[int], Picture] | None:
    """Return speeds and their chart, if one move is the fastest and the car then slows down."""
    most = 9 if setter.young else 12
    count = setter.shared_number(*setter.for_level((7, 8), (8, most), (most + 1, WIDEST)))
    speeds = setter.speeds(count, TOP_SPEED)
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
        [QuestionPart(speed), QuestionPart(fastest_turn)],
        [say("why_bars")],
        "axes",
        top_speed,
        picture._replace(solved=Drawing(dashed=(Point(0, speed), Point(turn, speed)))),
        first_step=[say("step_bar", turn=turn - 1, speed=speeds[turn - 2])],
    )


def graph_distance(setter: Setter) -> Exercise | None:
    """Ask how far a car has gone after some turns, and in all."""
    chart = _try_bar_chart(setter)
    if not chart:
        return None
    speeds, picture = chart
    turn = setter.shared_number(4, len(speeds) - 2)
    so_far = sum(speeds[:turn])
    return Exercise(
        say("graph_distance", turn=turn),
        [QuestionPart(so_far, "add_bars"), QuestionPart(sum(speeds), follows=PART_A)],
        [added(speeds[:turn]), added([so_far, *speeds[turn:]])],
        "height",
        speeds[turn - 1],
        picture,
        first_step=[say("step_lengths", lengths=beginning(speeds[:3]))],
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
    if 2 * (10 * distance % turns) == turns:  # Schools round a half in different ways.
        return None
    sign = "=" if exact_to_a_tenth else "≈"
    return Exercise(
        say("average_speed"),
        [QuestionPart(distance), QuestionPart(distance / turns, "divide", follows=PART_A)],
        [added(speeds), formula(f"{{}} ÷ {{}} {sign} {{}}", distance, turns, distance / turns)],
        "height",
        speeds[-1],
        picture,
        first_step=[say("step_lengths", lengths=beginning(speeds[:3]))],
    )


def _time_graph(line: tuple[Point, ...], step: int) -> Picture:
    low = Point(0, min(corner.y for corner in line))
    high = Point(max(line[-1].x, 10), max(*(corner.y for corner in line), 4))
    return Picture(low, high, Drawing(line=line), axes="time", step=step)


def graph_acceleration(setter: Setter) -> Exercise | None:
    """Ask for the two accelerations of a real car that sets off, drives on and brakes."""
    top = setter.number(3, 6)  # in squares
    step = setter.number(*setter.for_level((1, 2), (2, 4), (4, 7)))
    rise_time = setter.number(3, 7)
    held_until = rise_time + setter.number(1, 3)
    braking_time = setter.number(2, 5)
    speed = top * step
    if speed % rise_time or speed % braking_time or held_until + braking_time > WIDEST:
        return None
    if speed > MOST_ACCELERATION * rise_time or speed > MOST_DECELERATION * braking_time:
        return None
    line = (
        ORIGIN,
        Point(rise_time, top),
        Point(held_until, top),
        Point(held_until + braking_time, 0),
    )
    slopes = [(speed, rise_time), (-speed, braking_time)]
    rising, falling = (formula("{} m/s²", gain // time) for gain, time in slopes)
    return Exercise(
        say("graph_acceleration"),
        [QuestionPart(rising, "gradient"), QuestionPart(falling)],
        [formula("Δv ÷ Δt = {} ÷ {} = {}", gain, time, gain // time) for gain, time in slopes],
        "squares",
        picture=_time_graph(line, step),
        first_step=[formula("Δv ÷ Δt = {} ÷ …", speed)],
    )


def velocity_time(setter: Setter) -> Exercise | None:
    """Ask when a parking car turns back, and for its distance and its displacement."""
    top_speed = setter.number(*setter.for_level((2, 3), (2, 5), (4, 6)))
    rise_time = setter.number(2, 5)
    hold_time = setter.number(1, 7)
    reverse_time = 2
    reverse_speed = reverse_time  # It brakes and reverses at 1 m/s².
    stop_time = rise_time + hold_time + top_speed
    forward, forward_remainder = divmod((stop_time + hold_time) * top_speed, 2)
    backward = reverse_time * reverse_speed // 2
    if forward_remainder or stop_time + reverse_time > WIDEST:
        return None
    held = Point(rise_time + hold_time, top_speed)
    line = (
        ORIGIN,
        Point(rise_time, top_speed),
        held,
        Point(stop_time + reverse_time, -reverse_speed),
    )
    triangle_below = formula("½ × {} × {} = {}", reverse_time, reverse_speed, backward)
    return Exercise(
        say("velocity_time"),
        [
            QuestionPart(formula("{} s", stop_time)),
            QuestionPart(formula("{} m", forward + backward), "areas"),
            QuestionPart(formula("{} m", forward - backward), follows=PART_B),
        ],
        [
            formula("½ × ({} + {}) × {} = {}", stop_time, hold_time, top_speed, forward),
            triangle_below,
            added([forward, backward]),
            added([forward, -backward]),
        ],
        "below_axis",
        picture=_time_graph(line, step=1),
        first_step=[say("step_below"), triangle_below],
    )
