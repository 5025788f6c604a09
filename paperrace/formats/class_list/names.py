"""Telling a pupil's name from a title, and from whatever was typed beside it."""

import re
from collections.abc import Iterable, Sequence

from paperrace.formats.class_list.vocabulary import words
from paperrace.formats.text import folded, mentions

_NUMBERING = re.compile(
    r"(?:[#(]?\d{1,5}\s*[-–.):]+\s*|#?\d{1,9}\s+|[a-z]\)\s+|[-–*•·](?!\*)\s*)(?=\D)"
)
_ADDRESS = re.compile(r"\S+@\S+|\S+://\S+|\+?\(?\d(?:[ ()./-]{0,2}\d){5,}|#[A-Z/0]+[!?]")
_NOTE = re.compile(r"[(\[][^)\]]*[)\]]|\s[-–—]\s.*")
_TRAILING_NUMBER = re.compile(r"(?:\s+\S+:)?\s+(?:[-–#]\s*)?(?=\S\S)[A-Z]{0,2}\d.*")
_SUFFIX = re.compile(r"(?:[JS]n?r|Júnior|I{2,3}|IV|2nd|3rd)\.?", re.IGNORECASE)
_LAST_SUFFIX = re.compile(r"(.+) ([JS][Rr]\.?|I{2,3}|IV)")


def most(truths: Iterable[object]) -> bool:
    votes = [bool(truth) for truth in truths]
    return 2 * sum(votes) > len(votes)


def is_title(text: str) -> bool:
    """Whether a line is something like "Class 7B" or "Total: 28"."""
    if text.startswith("#") or text.endswith(":") or folded(text) in words("row.title"):
        return True
    mark = r"[\d:]|['’]s\s"
    if not re.search(mark, text):
        return False
    known = words("row.title") | words("row.label")
    own = [word for word in folded(text).split() if not re.search(r"\d", word)]
    if own and set(own) <= words("row.title") | words("heading.joining") | words("row.page"):
        return not set(own) <= words("heading.joining")
    # The date or the ID in "Ann Class 3/4/13" does not make a title of her.
    rest = re.sub(r"(\s\S+:)?\s[A-Z]*\d{5,}", "", cleaned(text))
    label, colon, _ = rest.partition(":")
    if colon and folded(label) in known:
        return True
    return bool(re.search(mark, rest)) and mentions(folded(rest), words("row.title"))


def is_suffix(text: str) -> bool:
    return bool(_SUFFIX.fullmatch(text))


def is_login(cell: str) -> bool:
    """Such as aokoye, Okoye1, a.okoye or OkoyeAma."""
    return " " not in cell and bool(cell.islower() or re.search(r"[\d_]|\w\.\w|[a-z][A-Z]", cell))


def is_name(cell: str) -> bool:
    """Whether a cell could be a name, and not a number, a time, a code or an address."""
    if re.search(r"@|://|\\|^[\d\s/.,-]*\d:\d\d[\d:]*\s*[AaPp]\.?[Mm]\.?$", cell):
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


def remark(cell: str) -> str:
    """What was typed beside a name: O for "Amara (O)", and 7B for "Sam Lee 7B"."""
    cell = _ADDRESS.sub(" ", without_numbering(cell))
    found = _NOTE.search(cell) or _TRAILING_NUMBER.search(cell)
    return found[0].strip(" ()[]<>-–—") if found else ""


def spoken(name: str) -> str:
    """Zoë Brandt for "Brandt, Zoë" and for "Zoë Brandt, absent". A suffix goes to the end."""
    last, *others = (part.strip() for part in name.split(","))
    suffixes = [part for part in others if is_suffix(part)]
    given = [part for part in others if not is_suffix(part)]
    if len(given) != 1:
        return name
    parts = [given[0], last]
    if not is_name(given[0]) or (given[0].islower() and not last.islower()):
        parts = [last]
    elif found := _LAST_SUFFIX.fullmatch(given[0]):
        parts = [found[1], last, found[2]]
    return " ".join(parts + suffixes)


def without_numbers(names: Sequence[str]) -> list[str]:
    """Drop the numbers and dates that follow names, unless they are all that tells them apart."""
    if 2 * len({re.sub(r"\d", "", name) for name in names}) <= len(set(names)):
        return list(names)
    return [_TRAILING_NUMBER.sub("", name) for name in names]
