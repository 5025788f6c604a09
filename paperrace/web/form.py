"""All that the page needs to build its tabs and its fields, and to say its words."""

from typing import Any

from paperrace.house_rules import HOUSE_RULES
from paperrace.language import LANGUAGES, entry
from paperrace.messages import typed
from paperrace.option_kinds import Choice, Kind, Series, Several, Whole
from paperrace.options import GENERATING, OPTIONS
from paperrace.product_list import PRODUCTS
from paperrace.web.wording import ScreenWording

MOST_BUTTONS = 8  # A number with more values than this is typed.


def form(lang: str) -> dict[str, Any]:
    wording = ScreenWording(lang)
    words = {
        f"{table}.{key}": text
        for table, texts in wording.words.items()
        for key, text in texts.items()
    }
    words["app.pair"] = entry(lang, "words", "language.pair")
    return {
        "lang": lang,
        "backward": entry(lang, "words", "language.backward"),
        "languages": {code: wording.choice("lang", code) for code in LANGUAGES},
        "words": words,
        "screens": [
            vars(product.screen) | {"command": name, "assessed": product.assessed}
            for name, product in PRODUCTS.items()
            if product.screen
        ],
        "fields": {name: _field(wording, name) for name in OPTIONS},
        "idle": GENERATING,
        "house": [rule.name for rule in HOUSE_RULES],
    }


def _field(wording: ScreenWording, name: str) -> dict[str, Any]:
    option = OPTIONS[name]
    label, hint = wording.label_and_help(name)
    return {
        "kind": type(option.kind).__name__.lower(),
        "label": label,
        "hint": hint,
        "choices": [[str(value), wording.choice(name, value)] for value in _values(option.kind)],
        "longest": option.kind.longest if isinstance(option.kind, Series) else None,
        "usual": typed(option.usual) if option.usual else "",
        "part": option.part,
        "commands": [
            product.name
            for product in PRODUCTS.values()
            if name in product.takes and name not in product.unseen
        ],
    }


def _values(kind: Kind) -> list[str | int]:
    """Return the values that a field offers; none if it is typed."""
    if isinstance(kind, Choice | Several):
        return list(kind.values)
    if isinstance(kind, Whole) and kind.high - kind.low < MOST_BUTTONS:
        return list(range(kind.low, kind.high + 1))
    return []
