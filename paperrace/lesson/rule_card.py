"""The printed rules and questions, picked by what the rules are."""

from functools import cache

from paperrace.formats.cards import Card, Section
from paperrace.game.rules import Rules
from paperrace.language import entry


@cache
def rule_card(rules: Rules, lang: str) -> Card:
    def words(key: str) -> str:
        return str(entry(lang, "words", f"rules.{key}"))

    paragraphs = {
        "start": not rules.starts_forward,
        "start_forward": rules.starts_forward,
        "move": rules.walls_crash,
        "move_jump": not rules.walls_crash,
        "crash": rules.walls_crash,
        "grass": not rules.walls_crash,
        "blocked": not rules.cars_crash,
        "gates": rules.gates,
        "win": not rules.margin_ranks,
        "win_margin": rules.margin_ranks,
    }
    return Card(
        words(f"title_{rules.name}"),
        Section(words("heading"), tuple(words(key) for key, holds in paragraphs.items() if holds)),
        Section(words("questions"), tuple(entry(lang, "words", f"rules.questions_{rules.mishap}"))),
    )
