"""The command in a footer, which makes the page again."""

from collections.abc import Mapping
from pathlib import PurePath
from typing import Any

from paperrace.formats.text import one_line
from paperrace.house_rules import ruling_of
from paperrace.messages import flag, typed
from paperrace.option_kinds import Input
from paperrace.options import FOR_EXERCISES, GENERATING, OPTIONS, RULING
from paperrace.printing.document import named
from paperrace.printing.layout import Layout
from paperrace.product_list import PRODUCTS
from paperrace.sets.content import PaperSet, RaceSheet
from paperrace.sets.seeds import printable
from paperrace.sets.spec import FITTING
from paperrace.shell import Setting, command_line, is_safe, quoted


def set_command(layout: Layout, paper_set: PaperSet, output: str) -> str:
    """Return the command that makes a set of assessed work again, for the teacher alone.

    A class that was typed or has grown is in no file but the teacher's, so that is reprinted.
    `output` is the name that the pupils' file was given, if any.
    """
    spec = paper_set.spec
    if not (spec.assessed and spec.seed):
        return ""
    if paper_set.product == "make" and len(paper_set.parts) == 1:
        return race_command(layout, paper_set.parts[0].races[0], spec.also_lang)
    is_listed = "class_list" in spec.class_options or not paper_set.roster.is_named
    if not is_listed:
        key = f"{PurePath(output).stem}-key.pdf"
        if not output or not is_safe(key):
            key = named(paper_set.name, "-key.pdf", b"").name
        return f"paperrace reprint {quoted(key)}"
    return command(layout, paper_set.product, {"seed": spec.seed, **spec.class_options})


def race_command(layout: Layout, race: RaceSheet, also_lang: tuple[str, ...]) -> str:
    """Return the command that makes one sheet, with the choices that were left open for it."""
    spec = layout.spec
    if (spec.assessed and not spec.seed) or not race.course.grade:  # It is from a pupils' file.
        return ""
    seed = None if race.seed is None else printable(race.seed)
    stated = {"players": len(race.course.pars), "seed": seed, "also_lang": also_lang}
    if race.group.large_print:
        stated["large_print"] = True
    if race.group.number and not spec.sheet:  # A pack's exercises come from the pack's seed.
        stated |= dict.fromkeys(("exercises", *FOR_EXERCISES))
    elif spec.exercises:
        stated["seed"] = spec.seed
    if not spec.track.source:
        stated |= {"difficulty": race.course.grade, "width": spec.track.width}
    return command(layout, "make", stated)


def command(layout: Layout, product: str, stated: Mapping[str, Any]) -> str:
    """Return a command with all that is `stated`, and every other option that is not as usual.

    An option that is stated as None is left out.
    """
    track = layout.spec.track
    values = _option_values(layout)
    always = ["paper"]
    if track.first_game:  # Its usual values are other ones.
        always += ["crash", "square", "age", "width", "difficulty"]
    elif track.rules.laps > 1 and not track.source:
        always.append("square")
    if layout.spec.players == layout.spec.most_players:  # Then it also splits larger groups.
        always.append("players")
    else:
        values["players"] = None
    stated = {name: values[name] for name in always} | dict(stated)
    values |= stated
    passed_on = track.source.remembered if track.source else {}
    settings: list[Setting] = []
    for name in PRODUCTS[product].options:
        value = values.get(name)
        overrules_the_pdf = name in RULING and passed_on.get(name, value) != value
        # A difficulty that is left open is not the usual one, since it may give way.
        is_unusual = value != OPTIONS[name].usual or name == "difficulty"
        if name in stated or overrules_the_pdf or is_unusual:
            settings += _settings(name, value)
    return command_line(product, settings)


def _option_values(layout: Layout) -> dict[str, Any]:
    """Return the settled options by their names. Files go without their folders."""
    spec, look = layout.spec, layout.look
    track = spec.track
    values = ruling_of(track.rules) | {
        "first_game": track.first_game,
        "players": spec.players,
        "width": track.width,
        "difficulty": None if track.difficulty == FITTING else track.difficulty,
        "minutes": track.minutes,
        "oil": track.oil,
        "crossing": track.crossing,
        "paper": track.paper.name,
        "square": track.paper.square,
        "lang": look.lang,
        "also_lang": spec.also_lang,
        "age": spec.age,
        "large_print": look.large_print,
        "style": look.style,
        "notation": look.notation,
        "scenery": look.scenery,
        "duplex": look.duplex,
        "log": spec.log,
        "exercises": spec.exercises,
        "topic": spec.topics,
        "kind": spec.kinds,
        "versions": spec.versions,
        "template": spec.card_file or None,
        "font": look.font.label if look.font else None,
        "title": spec.title or None,
        "encoding": spec.encoding or None,
    }
    if track.source:
        values |= dict.fromkeys(GENERATING)
        values |= {"track": track.source.label, "sheet": spec.sheet}
    return values


def _settings(name: str, value: Any) -> list[Setting]:
    if value is None:
        return []
    if isinstance(value, bool):
        return [(flag(name if value else f"no_{name}"), None)]
    each = value if isinstance(value, tuple) else (value,)
    if isinstance(OPTIONS[name].kind, Input):  # A file's name must stay just as it is.
        return [(flag(name), part) for part in each]
    return [(flag(name), one_line(typed(part))) for part in each]
