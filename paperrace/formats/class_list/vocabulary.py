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


def may_be_name(text: str) -> bool:
    """Return whether a word that we know, such as "Student", is also somebody's name."""
    return folded(text) in words("row.surname")


def is_exactly(text: str) -> bool:
    """Return whether a word that we know has its accents, as "Név" has and "Nev" has not."""
    return " " in folded(text) or _accented(text) not in _known_only_without_accents()


def _accented(text: str) -> str:
    return "".join(re.findall(r"[^\W_]+", text.casefold()))


@cache
def _known_only_without_accents() -> frozenset[str]:
    phrases = [
        phrase
        for table in ("heading", "row")
        for listed in tables("class_list")[table].values()
        for phrase in listed.split(",")
    ]
    # Only Latin letters tell words apart by their accents. Greek and Arabic often go without.
    bare = {folded(phrase) for phrase in phrases if folded(phrase).isascii()}
    return frozenset(bare - set(map(_accented, phrases)))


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
