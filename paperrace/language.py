"""The printed words of each language, which are data in `templates/`."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def languages() -> tuple[str, ...]:
    folders = files("paperrace.templates").iterdir()
    return tuple(sorted(f.name for f in folders if f.joinpath("words.toml").is_file()))


def template(*path: str) -> str:
    return files("paperrace.templates").joinpath(*path).read_text(encoding="utf-8")


@cache
def words_of(lang: str) -> dict[str, Any]:
    return tomllib.loads(template(lang, "words.toml"))


def in_any_language(table: str, key: str) -> list[str]:
    """A list of words that readers look for, gathered from all the languages."""
    return [word for lang in languages() for word in words_of(lang)[table][key]]


@cache
def name_parts() -> tuple[list[str], list[str]]:
    """The first and the second words of track names."""
    parts = tomllib.loads(template("names.toml"))
    return parts["first"], parts["second"]
