"""The words that class lists use, which are data in `templates/class_list.toml`.

A column's *role* is what it holds, such as "first", "id" or "group": a key of the table `heading`.
"""

import re
from functools import cache

from paperrace.formats.text import folded, mentions
from paperrace.language import tables

NAME_ROLES = ("whole", "first", "last", "preferred")
_LONGEST_HEADING = 60


@cache
def words(key: str) -> frozenset[str]:
    """The folded phrases under a key such as "row.title"."""
    table, name = key.split(".")
    return frozenset(map(folded, tables("class_list")[table][name].split(",")))


def meaning(table: str, text: str) -> str | None:
    """The key of the table under which the text stands."""
    return _meanings(table).get(folded(text))


@cache
def _meanings(table: str) -> dict[str, str]:
    names = [name for name in tables("class_list")[table] if name != "joining"]
    return {phrase: name for name in names for phrase in words(f"{table}.{name}")}


def role_of(heading: str) -> str | None:
    """What a column holds, if its heading is one that we know."""
    if not heading or len(heading) > _LONGEST_HEADING:
        return None
    bare = re.sub(r"\(.*?\)|[*/:]in(nen)?\b", "", heading)  # "Name (legal)", "Schüler*in"
    apart = re.sub("(?<=[a-z])(?=[A-Z])", " ", heading)  # "givenName"
    together = heading.replace(" ", "")
    for spelling in dict.fromkeys((heading, bare, apart, together)):
        if role := meaning("heading", spelling):
            return role
    return _compound_name_role(folded(bare))


def _compound_name_role(heading: str) -> str | None:
    """The role of "name of child" or "student last", made only of the words of other headings."""
    if not set(heading.split()) <= _name_words() or re.search(r"\d", heading):
        return None
    parts = [role for role in ("first", "last") if mentions(heading, words(f"heading.{role}"))]
    if len(parts) == 1:
        return parts[0]
    if parts or mentions(heading, words("heading.whole")):
        return "whole"
    return None


@cache
def _name_words() -> frozenset[str]:
    return frozenset(
        word
        for role in ("whole", "first", "last", "joining")
        for phrase in words(f"heading.{role}")
        for word in phrase.split()
    )
