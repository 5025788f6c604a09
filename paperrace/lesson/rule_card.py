"""The printed rules and questions, picked by what the rules are."""

from functools import cache
from typing import NamedTuple

from paperrace.formats.cards import Card, Section
from paperrace.game.rules import Rules
from paperrace.house_rules import house_of, in_force
from paperrace.language import entry, for_band


class Ground(NamedTuple):
    """What a track has that needs words of its own."""

    oil: bool = False
    gated: bool = False
    crossing: bool = False
    a_to_b: bool = False  # and no circuit


PLAIN = Ground()
# Paragraphs that stand in for one another share a topic. Each of the others is its own.
_TOPICS = {
    "start_at_rest": "start",
    "start_forward": "start",
    "move_jump": "move",
    "win_margin": "win",
}


@cache
def rule_card(rules: Rules, lang: str, ground: Ground = PLAIN, band: str = "") -> Card:
    """Return the built-in title, rules and questions."""
    return Card(
        _words(lang, f"title_{rules.name}"),
        Section(_words(lang, "heading"), tuple(paragraphs_of(rules, lang, ground).values())),
        Section(
            _words(lang, "questions"),
            tuple(entry(lang, "words", for_band(f"rules.questions_{rules.mishap}", band))),
        ),
    )


def house_topics(rules: Rules, ground: Ground) -> set[str]:
    """Return the topics of the paragraphs that tell of the chosen house rules."""
    house = house_of(rules, ground.oil, ground.gated)
    return {topic for rule in in_force(house) for topic in rule.paragraphs}


def paragraphs_of(rules: Rules, lang: str, ground: Ground) -> dict[str, str]:
    """Return the text of each paragraph of the rules, by its topic."""
    gated = rules.gates or ground.gated
    laps = rules.laps > 1
    applies = {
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
    says_more = {
        "oil": rules.restart,
        "gates": ground.crossing and rules.walls_crash,
        "laps": gated,
    }
    values = {
        "around": _words(lang, f"around_{rules.choices}"),
        "distance": _words(lang, _distance(rules, ground)),
        "laps": rules.laps,
    }
    paragraphs = {}
    for name in applies:
        if applies[name]:
            text = _words(lang, name)
            if says_more.get(name):
                text += " " + _words(lang, f"{name}_more")
            paragraphs[_TOPICS.get(name, name)] = text.format(**values)
    return paragraphs


def _distance(rules: Rules, ground: Ground) -> str:
    """Return the key of the words for how far the race goes."""
    if rules.laps > 1:
        return "all_laps"
    return "course" if ground.a_to_b else "one_lap"


def _words(lang: str, key: str) -> str:
    return str(entry(lang, "words", f"rules.{key}"))
