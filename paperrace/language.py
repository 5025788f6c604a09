"""The words of each language, which are data in `templates/`."""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

# importlib.resources would add a fifth to the time of --help.
_TEMPLATES = Path(import_module("paperrace.templates").__path__[0])
LANGUAGES = tuple(sorted(path.parent.name for path in _TEMPLATES.glob("*/words.toml")))


@cache
def tables(*path: str) -> dict[str, Any]:
    import tomllib

    return tomllib.loads(_TEMPLATES.joinpath(*path).with_suffix(".toml").read_text("utf-8"))


def table_of(lang: str, file: str, table: str) -> dict[str, Any]:
    """A long table has a file of its own, named after it, which is read only when it is needed."""
    found: dict[str, Any] = tables(lang, file).get(table) or tables(lang, table)[table]
    return found


def entry(lang: str, file: str, key: str, n: object = None) -> Any:
    """What stands under `table.name`. The number `n` picks a plural."""
    table, name = key.split(".")
    found = table_of(lang, file, table)[name]
    if isinstance(found, dict):
        numbers = tables(lang, "words")["language"]
        return found[next((form for form in found if n in numbers.get(form, ())), "other")]
    return found


def band_of(age: int) -> str:
    """The ending of the keys that are written for this age."""
    return "_young" if age <= 10 else "_older" if age >= 15 else ""


def for_band(key: str, band: str) -> str:
    table, name = key.split(".")
    return key + band if name + band in table_of("en", "words", table) else key


def in_any_language(key: str) -> list[str]:
    """A list of words that readers look for, gathered from all the languages."""
    return [word for lang in LANGUAGES for word in entry(lang, "words", key)]
