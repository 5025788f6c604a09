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
    """Return the content of a file in `templates/`, such as ("en", "words")."""
    import tomllib

    return tomllib.loads(_TEMPLATES.joinpath(*path).with_suffix(".toml").read_text("utf-8"))


def table_of(lang: str, file: str, table: str) -> dict[str, Any]:
    """Return a table of words.

    A long one has a file of its own, named after it, which is read only when it is needed.
    """
    found: dict[str, Any] = tables(lang, file).get(table) or tables(lang, table)[table]
    return found


def entry(lang: str, file: str, key: str, n: object = None) -> Any:
    """Return what stands under `table.name`. The number `n` picks a plural."""
    table, name = key.split(".")
    found = table_of(lang, file, table)[name]
    if not isinstance(found, dict):
        return found
    numbers_of = tables(lang, "words")["language"]
    for form in found:
        if n in numbers_of.get(form, ()):
            return found[form]
    return found["other"]


def band_of(age: int) -> str:
    """Return the ending of the keys that are written for this age."""
    if age <= 10:
        return "_young"
    if age >= 15:
        return "_older"
    return ""


def for_band(key: str, band: str) -> str:
    """Return the key of the words for this band of ages, if it has any; else the key itself."""
    table, name = key.split(".")
    return key + band if name + band in table_of("en", "words", table) else key


def in_any_language(key: str) -> list[str]:
    """Return a list of words that readers look for, gathered from all the languages."""
    return [word for lang in LANGUAGES for word in entry(lang, "words", key)]
