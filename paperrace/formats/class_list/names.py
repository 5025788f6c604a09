"""Telling a pupil's name from a title, and from whatever was typed beside it."""

import re
from collections.abc import Iterable, Sequence

from paperrace.formats.class_list.vocabulary import words
from paperrace.formats.text import folded, mentions

# Only the start of a long text is judged, so that a hostile file takes no longer than another.
JUDGED_OF_CELL, JUDGED_OF_LINE = 200, 300  # characters

_NUMBERING = re.compile(  # "1.", "#12 ", "a) " or a bullet
    r"(?:[#(]?\d{1,5}\s*[-–.):]+\s*|#?\d{1,9}\s+|[a-z]\)\s+|[-–*•·](?!\*)\s*)(?=\D)"
)
# An e-mail or web address, a telephone number or an ID, or a spreadsheet's error such as #REF!
_ADDRESS = re.compile(r"\S+@\S+|\S+://\S+|\+?\(?\d(?:[ ()./-]{0,2}\d){5,}|#[A-Z/0]+[!?]")
_NOTE = re.compile(r"[(\[][^)\]]*[)\]]|\s[-–—]\s.*")  # in brackets, or after a dash
_TRAILING_NUMBER = re.compile(r"(?:\s+\S+:)?\s+(?:[-–#]\s*)?(?=\S\S)[A-Z]{0,2}\d.*")  # " 7B"
_SUFFIX = re.compile(r"(?:[JS]n?r|Júnior|I{2,3}|IV|2nd|3rd)\.?", re.IGNORECASE)
_WITH_SUFFIX = re.compile(r"(.+) ([JS][Rr]\.?|I{2,3}|IV)")
_TITLE_MARK = re.compile(r"[\d:]|['’]s\s")  # as in "Class 7", "Total:" or "Ms Lee's class"
_NO_NAME = re.compile(r"@|://|\\|^[\d\s/.,-]*\d:\d\d[\d:]*\s*[AaPp]\.?[Mm]\.?$")  # "9:05 AM"


def mostly(truths: Iterable[object]) -> bool:
    """Whether more than half are true."""
    votes = [bool(truth) for truth in truths]
    return 2 * sum(votes) > len(votes)


def is_title(text: str) -> bool:
    """Whether a line is something like "Class 7B" or "Total: 28"."""
    if text.startswith("#") or text.endswith(":") or folded(text) in words("row.title"):
        return True
    if not _TITLE_MARK.search(text):
        return False
    joining = words("heading.joining")
    wording = {word for word in folded(text).split() if not re.search(r"\d", word)}
    if wording and wording <= words("row.title") | words("row.page") | joining:
        return not wording <= joining
    # The date or the ID in "Ann Class 3/4/13" does not make a title of her.
    rest = re.sub(r"(\s\S+:)?\s[A-Z]*\d{5,}", "", cleaned(text))
    label, colon, _ = rest.partition(":")
    if colon and folded(label) in words("row.title") | words("row.label"):
        return True
    return bool(_TITLE_MARK.search(rest)) and mentions(folded(rest), words("row.title"))


def is_suffix(text: str) -> bool:
    """Whether it is the likes of "Jr." or "III"."""
    return bool(_SUFFIX.fullmatch(text))


def is_login(cell: str) -> bool:
    """Whether it looks like aokoye, Okoye1, a.okoye or OkoyeAma."""
    if " " in cell:
        return False
    return cell.islower() or bool(re.search(r"[\d_]|\w\.\w|[a-z][A-Z]", cell))


def is_name(cell: str) -> bool:
    """Whether a cell could be a name, and not a number, a time, a code or an address."""
    return not _NO_NAME.search(cell) and any(map(_is_name_word, cell.split()))


def _is_name_word(word: str) -> bool:
    if re.search(r"\d", word):
        return bool(re.fullmatch(r"[A-Z][a-z]{2,}\d+", word))  # Emma2
    return bool(re.search(r"[^\W\d_]", word))  # a letter


def holds_name(cell: str) -> bool:
    """Whether a cell could be a name, once any address is left out."""
    return is_name(_ADDRESS.sub("", cell[:JUDGED_OF_CELL]))


def is_numbered(cell: str) -> bool:
    """Whether a cell is a number, or begins with one or with a bullet."""
    return bool(_NUMBERING.match(cell)) or cell.isdigit()


def _without_numbering_or_address(cell: str) -> str:
    if numbering := _NUMBERING.match(cell):
        cell = cell[numbering.end() :]
    return _ADDRESS.sub(" ", cell)


def cleaned(cell: str) -> str:
    """A cell without its numbering, addresses and notes, which are not for a class to read."""
    cell = " ".join(_without_numbering_or_address(cell).split()).lstrip(",;|-–: ")
    return " ".join(_NOTE.sub(" ", cell).split()).strip(" ,;|-–:")


def remark_in(cell: str) -> str:
    """What was typed beside a name: O for "Amara (O)", and 7B for "Sam Lee 7B"."""
    cell = _without_numbering_or_address(cell)
    remark = _NOTE.search(cell) or _TRAILING_NUMBER.search(cell)
    return remark[0].strip(" ()[]<>-–—") if remark else ""


def as_spoken(name: str) -> str:
    """Zoë Brandt for "Brandt, Zoë" and for "Zoë Brandt, absent". A suffix goes to the end."""
    before_comma, *others = (part.strip() for part in name.split(","))
    suffixes = [part for part in others if is_suffix(part)]
    rest = [part for part in others if not is_suffix(part)]
    if len(rest) != 1:
        return name
    after_comma = rest[0]
    if not is_name(after_comma) or (after_comma.islower() and not before_comma.islower()):
        parts = [before_comma]  # What follows is a note.
    elif with_suffix := _WITH_SUFFIX.fullmatch(after_comma):
        parts = [with_suffix[1], before_comma, with_suffix[2]]
    else:
        parts = [after_comma, before_comma]
    return " ".join(parts + suffixes)


def without_numbers(names: Sequence[str]) -> list[str]:
    """The names without the numbers and dates after them, unless only those tell them apart."""
    without_digits = {re.sub(r"\d", "", name) for name in names}
    if len(without_digits) <= len(set(names)) / 2:
        return list(names)
    return [_TRAILING_NUMBER.sub("", name) for name in names]
