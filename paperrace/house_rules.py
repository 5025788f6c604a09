"""The table of house rules: each one's option, printed words, room on the page and way out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from paperrace.option_kinds import Choice, Flag, Option, Whole

if TYPE_CHECKING:  # The table is needed for --help, which must not wait for the engine.
    from paperrace.game.rules import Rules

House = Mapping[str, Any]  # the value of each house rule, by its name


class HouseRule(NamedTuple):
    name: str
    option: Option
    paragraphs: tuple[str, ...]  # the topics of the printed rules that tell of it
    room: Callable[[House], int]  # how many more paragraphs the page must hold, if it is in force
    in_the_track: bool = False  # If not, it is a field of `Rules`, and a PDF passes it on.
    milder: Callable[[Any], Sequence[Any]] = lambda _: ()  # values that ask less, nearest first
    last_resort: bool = False  # A refusal names it after its other ways out.


HOUSE_RULES = (
    HouseRule(
        "crash",
        Option(
            "track",
            Choice(("out", "restart")),
            "After a crash",
            "A car is out, or it misses two rounds and starts again. Racetrack only.",
            usual="out",
            unless="that of a given PDF",
        ),
        paragraphs=("restart",),
        room=lambda house: 1 if house["crossing"] else 0,
    ),
    HouseRule(
        "choices",
        Option(
            "track",
            Choice((5, 9, 25)),
            "Choices",
            "How many points a driver may pick from.",
            usual=9,
            unless="those of a given PDF",
        ),
        paragraphs=("move",),
        room=lambda house: 1 if house["choices"] > 9 else 0,
    ),
    HouseRule(
        "laps",
        Option(
            "track",
            Whole(1, 3),
            "Laps",
            "More laps get a shorter track, with larger squares.",
            usual=1,
            unless="those of a given PDF",
        ),
        paragraphs=("laps",),
        room=lambda _: 1,
        milder=lambda laps: range(laps - 1, 0, -1),
    ),
    HouseRule(
        "oil",
        Option(
            "track",
            Whole(0, 5),
            "Oil patches",
            "A car that lands on oil must repeat its last move.",
            usual=0,
        ),
        paragraphs=("oil",),
        room=lambda _: 1,
        in_the_track=True,
        milder=lambda patches: (patches // 2, 0) if patches > 1 else (0,),
    ),
    HouseRule(
        "crossing",
        Option(
            "track",
            Flag(),
            "Figure of eight",
            "The road crosses itself, and gates mark the way.",
            usual=False,
        ),
        paragraphs=("gates",),
        room=lambda _: 1,
        in_the_track=True,
        milder=lambda _: (False,),
        last_resort=True,
    ),
)


def ruling_of(rules: "Rules") -> dict[str, Any]:
    """Return the values of the options that make these rules."""
    crash = "restart" if rules.restart else "out"
    return {"rules": rules.name, "crash": crash, "choices": rules.choices, "laps": rules.laps}


def ruled(rules: "Rules", house: House) -> "Rules":
    """Return the rules with the house rules that `house` names."""
    house = {**ruling_of(rules), **house}
    restart = house["crash"] == "restart" and rules.walls_crash
    return replace(rules, restart=restart, choices=house["choices"], laps=house["laps"])


def house_of(rules: "Rules", oil: int, crossing: bool) -> House:
    """Return the house rules of a game, those that lie in its track included."""
    return ruling_of(rules) | {"oil": oil, "crossing": crossing}


def in_force(house: House) -> list[HouseRule]:
    return [rule for rule in HOUSE_RULES if house[rule.name] != rule.option.usual]
