"""The printed rules and questions, picked by what the rules are."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from paperrace.formats.cards import Card, Section
from paperrace.game.rules import Rules
from paperrace.house_rules import house_of, in_force
from paperrace.language import for_band, table_of


class Ground(NamedTuple):
    """What a track has that needs words of its own."""

    oil: bool = False
    gated: bool = False
    crossing: bool = False
    a_to_b: bool = False  # and no circuit


PLAIN = Ground()
Wording = Mapping[str, Any]  # the [rules] of a `words.toml`, as it is or as it once was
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
    wording = wording_in(lang)
    return Card(
        wording[f"title_{rules.name}"],
        Section(wording["heading"], tuple(paragraphs_of(rules, wording, ground).values())),
        Section(wording["questions"], questions_of(rules, wording, band)),
    )


def wording_in(lang: str) -> Wording:
    return table_of(lang, "words", "rules")


def questions_of(rules: Rules, wording: Wording, band: str) -> tuple[str, ...]:
    key = for_band(f"rules.questions_{rules.mishap}", band)
    return tuple(wording[key.removeprefix("rules.")])


def house_topics(rules: Rules, ground: Ground) -> set[str]:
    """Return the topics of the paragraphs that tell of the chosen house rules."""
    house = house_of(rules, ground.oil, ground.gated)
    return {topic for rule in in_force(house) for topic in rule.paragraphs}


def paragraphs_of(rules: Rules, wording: Wording, ground: Ground) -> dict[str, str]:
    """Return the text of each paragraph of the rules that the wording has, by its topic."""
    gated = rules.gates or ground.gated
    laps = rules.laps > 1
    applies = {
        "start": not rules.starts_forward and rules.choices == 9,
        "start_at_rest": not rules.starts_forward and rules.choices != 9,
        "start_forward": rules.starts_forward,
        "move": True,
        "move_jump": not rules.walls_crash,  # In earlier wordings, it takes the place of "move".
        "crash": rules.walls_crash and not rules.restart,
        "restart": rules.restart,
        "grass": not rules.walls_crash,
        "oil": ground.oil,
        "blocked": not rules.cars_crash,
        "gates": gated,
        "laps": laps,
        "win": not rules.margin_ranks,
        "win_margin": rules.margin_ranks,
        "mistake": True,
        "time": True,
    }
    says_more = {
        "oil": rules.restart,
        "gates": ground.crossing and rules.walls_crash,
        "laps": gated,
        "time": not rules.restart,
    }
    values = {
        "around": wording[f"around_{rules.choices}"],
        "distance": wording[_distance(rules, ground)],
        "laps": rules.laps,
    }
    paragraphs = {}
    for name in applies:
        if applies[name] and name in wording:
            text = wording[name]
            if says_more.get(name):
                text += " " + wording[f"{name}_more"]
            paragraphs[_TOPICS.get(name, name)] = text.format(**values)
    return paragraphs


def _distance(rules: Rules, ground: Ground) -> str:
    """Return the key of the words for how far the race goes."""
    if rules.laps > 1:
        return "all_laps"
    return "course" if ground.a_to_b else "one_lap"
