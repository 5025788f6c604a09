"""The printed rules and questions, picked by what the rules are."""

from functools import cache
from typing import NamedTuple

from paperrace.formats.cards import Card, Section
from paperrace.game.rules import Rules
from paperrace.language import entry, for_band


class Ground(NamedTuple):
    """What a track has that needs words of its own."""

    oil: bool = False
    gated: bool = False
    crossing: bool = False
    course: bool = False  # from A to B


PLAIN = Ground()


@cache
def rule_card(rules: Rules, lang: str, ground: Ground = PLAIN, band: str = "") -> Card:
    return Card(
        _words(lang, f"title_{rules.name}"),
        Section(_words(lang, "heading"), tuple(_paragraphs(rules, lang, ground).values())),
        Section(
            _words(lang, "questions"),
            tuple(entry(lang, "words", for_band(f"rules.questions_{rules.mishap}", band))),
        ),
    )


def house_rules(rules: Rules, lang: str, ground: Ground, own: Card) -> tuple[str, ...]:
    """The paragraphs that a teacher's own card lacks, going by the words that lead them."""
    paragraphs = _paragraphs(rules, lang, ground)
    names = ["restart", "laps", "oil", *["gates"] * ground.gated]
    names += ["move", "move_jump"] * (rules.choices != 9)
    leads = {item.partition(" ")[0] for item in own.rules.items}
    return tuple(
        text
        for name, text in paragraphs.items()
        if name in names and text.partition(" ")[0] not in leads
    )


def _paragraphs(rules: Rules, lang: str, ground: Ground) -> dict[str, str]:
    gated, laps = rules.gates or ground.gated, rules.laps > 1
    in_force = {
        "start": not rules.starts_forward and rules.choices == 9,
        "start_at_rest": not rules.starts_forward and rules.choices != 9,
        "start_forward": rules.starts_forward,
        "move": rules.walls_crash,
        "move_jump": not rules.walls_crash,
        "crash": rules.walls_crash and not rules.restart,
        "restart": rules.restart,
        "grass": not rules.walls_crash,
        "oil": ground.oil,
        "blocked": not rules.cars_crash,
        "gates": gated,
        "laps": laps,
        "win": not rules.margin_ranks,
        "win_margin": rules.margin_ranks,
    }
    more = {"oil": rules.restart, "gates": ground.crossing and rules.walls_crash, "laps": gated}
    values = {
        "around": _words(lang, f"around_{rules.choices}"),
        "distance": _words(lang, "all_laps" if laps else "course" if ground.course else "one_lap"),
        "laps": rules.laps,
    }
    return {
        name: " ".join(
            _words(lang, key) for key in (name, *[f"{name}_more"] * more.get(name, False))
        ).format(**values)
        for name, holds in in_force.items()
        if holds
    }


def _words(lang: str, key: str) -> str:
    return str(entry(lang, "words", f"rules.{key}"))
