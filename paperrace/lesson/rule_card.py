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


@cache
def rule_card(rules: Rules, lang: str, ground: Ground = PLAIN, band: str = "") -> Card:
    """Return the built-in title, rules and questions."""
    return Card(
        _words(lang, f"title_{rules.name}"),
        Section(_words(lang, "heading"), tuple(_paragraphs(rules, lang, ground).values())),
        Section(
            _words(lang, "questions"),
            tuple(entry(lang, "words", for_band(f"rules.questions_{rules.mishap}", band))),
        ),
    )


def missing_house_rules(rules: Rules, lang: str, ground: Ground, card: Card) -> tuple[str, ...]:
    """Return the house rules that a teacher's card lacks, going by the words that lead them."""
    house = house_of(rules, ground.oil, ground.gated)
    needed = [name for rule in in_force(house) for name in rule.paragraphs]
    leads = {item.partition(" ")[0] for item in card.rules.items}
    return tuple(
        text
        for name, text in _paragraphs(rules, lang, ground).items()
        if name in needed and text.partition(" ")[0] not in leads
    )


def _paragraphs(rules: Rules, lang: str, ground: Ground) -> dict[str, str]:
    """Return the text of each paragraph of the rules, by its name."""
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
            paragraphs[name] = text.format(**values)
    return paragraphs


def _distance(rules: Rules, ground: Ground) -> str:
    """Return the key of the words for how far the race goes."""
    if rules.laps > 1:
        return "all_laps"
    return "course" if ground.a_to_b else "one_lap"


def _words(lang: str, key: str) -> str:
    return str(entry(lang, "words", f"rules.{key}"))
