"""The words that class lists use, which are data in `templates/class_list.toml`."""

import re
from functools import cache

from paperrace.formats.text import folded, mentions
from paperrace.language import tables

NAME_ROLES = ("whole", "first", "last", "preferred")


@cache
def words(key: str) -> frozenset[str]:
    table, name = key.split(".")
    return frozenset(map(folded, tables("class_list")[table][name].split(",")))


@cache
def _meanings(table: str) -> dict[str, str]:
    names = [name for name in tables("class_list")[table] if name != "joining"]
    return {phrase: name for name in names for phrase in words(f"{table}.{name}")}


def meaning(table: str, text: str) -> str | None:
    """The key of the table under which the text stands."""
    return _meanings(table).get(folded(text))


def role_of(heading: str) -> str | None:
    """What a column holds, if its heading is one that we know."""
    if not 0 < len(heading) <= 60:
        return None
    bare = re.sub(r"\(.*?\)|[*/:]in(nen)?\b", "", heading)
    apart, together = re.sub("(?<=[a-z])(?=[A-Z])", " ", heading), heading.replace(" ", "")
    for form in dict.fromkeys((heading, bare, apart, together)):
        if role := meaning("heading", form):
            return role
    # "Name of child" and "Student last" are made of nothing but the words of other headings.
    text = folded(bare)
    if not set(text.split()) <= _name_words() or re.search(r"\d", text):
        return None
    roles = {role for role in NAME_ROLES[:3] if mentions(text, words(f"heading.{role}"))}
    parts = roles - {"whole"}
    return parts.pop() if len(parts) == 1 else "whole" if roles else None


@cache
def _name_words() -> frozenset[str]:
    roles = ("whole", "first", "last", "joining")
    return frozenset(" ".join(" ".join(words(f"heading.{role}")) for role in roles).split())
