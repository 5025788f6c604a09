"""The command in a footer, which makes the page again."""

from collections.abc import Mapping
from typing import Any

from paperrace.formats.text import one_line
from paperrace.house_rules import ruling_of
from paperrace.messages import flag, typed
from paperrace.options import GENERATING, OPTIONS, RULING
from paperrace.printing.layout import Layout
from paperrace.product_list import PRODUCTS
from paperrace.sets.composing import exercise_seed
from paperrace.sets.content import RaceSheet
from paperrace.shell import Setting, command_line


def command(layout: Layout, product: str, stated: Mapping[str, Any]) -> str:
    """Return a command with all that is `stated`, and every other option that is not as usual.

    An option that is stated as None is left out.
    """
    track = layout.spec.track
    stated = {**stated, "paper": track.paper.name}
    if not track.source and track.rules.laps > 1:  # The usual square is then another.
        stated["square"] = track.paper.square
    values = _option_values(layout) | stated
    passed_on = track.source.remembered if track.source else {}
    settings: list[Setting] = []
    for name in PRODUCTS[product].options:
        value = values.get(name)
        overrules_the_pdf = name in RULING and passed_on.get(name, value) != value
        if name in stated or overrules_the_pdf or value != OPTIONS[name].usual:
            settings += _settings(name, value)
    return command_line(product, settings)


def race_values(layout: Layout, race: RaceSheet) -> dict[str, Any]:
    """Return the choices that were left open for a race, as they came out."""
    spec = layout.spec
    values: dict[str, Any] = {"players": len(race.course.pars), "seed": exercise_seed(spec, race)}
    if spec.track.source:
        values |= dict.fromkeys(GENERATING)
        if not (spec.exercises and values["seed"]):
            values["seed"] = None
    else:
        values |= {"difficulty": race.course.grade, "width": spec.track.width}
    if spec.track.first_game:  # Its usual values are other ones.
        crash = ruling_of(spec.track.rules)["crash"]
        values |= {"crash": crash, "square": spec.track.paper.square, "age": spec.age}
    return values


def _option_values(layout: Layout) -> dict[str, Any]:
    """Return the settled options by their names. Files go without their folders."""
    spec, look = layout.spec, layout.look
    track = spec.track
    values = ruling_of(track.rules) | {
        "first_game": track.first_game,
        "players": spec.players,
        "minutes": track.minutes,
        "oil": track.oil,
        "crossing": track.crossing,
        "square": track.paper.square,
        "lang": look.lang,
        "also_lang": spec.also_lang,
        "age": spec.age,
        "large_print": look.large_print,
        "style": look.style,
        "notation": look.notation,
        "scenery": look.scenery,
        "log": spec.log,
        "exercises": spec.exercises,
        "topic": spec.topics,
        "template": spec.card_file or None,
        "font": look.font.label if look.font else None,
        "title": spec.title or None,
        "encoding": spec.encoding or None,
    }
    if track.source:
        values |= {"track": track.source.label, "sheet": spec.sheet}
    return values


def _settings(name: str, value: Any) -> list[Setting]:
    if value is None:
        return []
    if isinstance(value, bool):
        return [(flag(name if value else f"no_{name}"), None)]
    if name in ("track", "template", "font"):  # A file's name must stay just as it is.
        return [(flag(name), value)]
    each = value if isinstance(value, tuple) else (value,)
    return [(flag(name), one_line(typed(part))) for part in each]
