"""Telling a pupil's name from a title, and from whatever was typed beside it."""

import re
from collections.abc import Sequence
from functools import cache

from paperrace.formats.text import folded, mentions
from paperrace.language import in_any_language

_NUMBERING = re.compile(
    r"(?:[#(]?\d{1,5}\s*[-–.):]+\s*|#?\d{1,9}\s+|[a-z]\)\s+|[-–*•·](?!\*)\s*)(?=\D)"
)
_ADDRESS = re.compile(r"\S+@\S+|\S+://\S+|\+?\(?\d(?:[ ()./-]{0,2}\d){5,}|#[A-Z/0]+[!?]")
_NOTE = re.compile(r"[(\[][^)\]]*[)\]]|\s[-–—]\s.*")
_TRAILING_NUMBER = re.compile(r"(?:\s+\S+:)?\s+(?:[-–#]\s*)?(?=\S\S)[A-Z]{0,2}\d.*")
_SUFFIX = re.compile(r"(?:[JS]r|Júnior|I{2,3}|IV)\.?", re.IGNORECASE)


@cache
def vocabulary(kind: str) -> frozenset[str]:
    return frozenset(map(folded, in_any_language(f"class_list.{kind}")))


def is_title(text: str) -> bool:
    """Whether a line is something like "Class 7B" or "Total: 28"."""
    if text.startswith("#") or text.endswith(":"):
        return True
    words, titles = folded(text), vocabulary("title")
    marked = re.search(r"[\d:]|['’]s\s", text)
    return words in titles or bool(marked and mentions(words, titles))


def is_name(cell: str) -> bool:
    """Whether a cell could be a name, and not a number, a code or an address."""
    if re.search(r"@|://|\\", cell):
        return False
    return any(
        re.fullmatch(r"[A-Z][a-z]{2,}\d+", word)  # Emma2
        or (not re.search(r"\d", word) and re.search(r"[^\W\d_]", word))
        for word in cell.split()
    )


def holds_name(cell: str) -> bool:
    return is_name(_ADDRESS.sub("", cell[:200]))


def is_numbered(cell: str) -> bool:
    return bool(_NUMBERING.match(cell)) or cell.isdigit()


def without_numbering(cell: str) -> str:
    found = _NUMBERING.match(cell)
    return cell[found.end() :] if found else cell


def cleaned(cell: str) -> str:
    """A cell without its numbering, addresses and notes, which are not for a class to read."""
    cell = " ".join(_ADDRESS.sub(" ", without_numbering(cell)).split()).lstrip(",;|-–: ")
    return " ".join(_NOTE.sub(" ", cell).split()).strip(" ,;|-–:")


def spoken(name: str) -> str:
    """Zoë Brandt for "Brandt, Zoë", and for "Zoë Brandt, absent"."""
    last, comma, first = (part.strip() for part in name.partition(","))
    if not comma or _SUFFIX.fullmatch(first) or "," in first:
        return name
    if not is_name(first) or (first.islower() and not last.islower()):
        return last
    return f"{first} {last}"


def without_numbers(names: Sequence[str]) -> list[str]:
    """Drop the numbers and dates that follow names, unless they are all that tells them apart."""
    if 2 * len({re.sub(r"\d", "", name) for name in names}) <= len(set(names)):
        return list(names)
    return [_TRAILING_NUMBER.sub("", name) for name in names]
