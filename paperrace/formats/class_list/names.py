"""What a cell or a line looks like by itself: a name, a login, a number or a title."""

import re
from collections.abc import Iterable

from paperrace.formats.class_list.vocabulary import is_exactly, may_be_name, words
from paperrace.formats.text import folded, mentions

# Only the start of a long text is judged, so that a hostile file takes no longer than another.
JUDGED_OF_CELL, JUDGED_OF_LINE = 200, 300  # characters

_NUMBERING = re.compile(  # "1.", "#12 ", "a) " or a bullet
    r"(?:[#(]?\d{1,5}\s*[-–.):]+\s*|#?\d{1,9}\s+|[a-z]\)\s+|[-–*•·▪●○◦►☐☑✓✔](?!\*)\s*)(?=\D)"
)
# An e-mail or web address, a telephone number or an ID, or a spreadsheet's error such as #REF!
_ADDRESS = re.compile(r"\S+@\S+|\S+://\S+|\+?\(?\d(?:[ ()./-]{0,2}\d){5,}|#[A-Z/0]+[!?]")
_BRACKETS = re.compile(r"[(\[（]([^)\]）]*)(?:[)\]）]|$)")
# Where a name has surely ended, since no name holds such a sign.
_END_OF_NAME = re.compile(
    r"[:;*!?|=+#~^—：؛؟\u2020-\u2022\u2190-\u2bff\U0001f000-\U0001faff]"  # with arrows and emoji
    r"|\s[-–/><{]|[-–/]\s|(?<=\w\w)/"  # but not the hyphen of Ana-Maria, nor the stroke of "s/o"
    r'|\s["“„«](?=[^"“”»]*["“”»]$)'  # words in quotes, but not those of Robert "Bob" Lee
    r"|\s(?:ID|No|Nr)\.?:"
)
_SIGNS = " ,;:|*!?=+#~^/>.-–—"
_SUFFIX = re.compile(r"(?:[JS]n?r|Júnior|I{2,3}|IV|2nd|3rd)\.?", re.IGNORECASE)
_TITLE_MARK = re.compile(r"\d|['’]s\s")  # as in "Class 7" or "Ms Lee's class"
_NO_NAME = re.compile(r"@|://|\\|^[\d\s/.,-]*\d:\d\d[\d:]*\s*[AaPp]\.?[Mm]\.?$")  # "9:05 AM"


def mostly(truths: Iterable[object], share: float = 0.5) -> bool:
    """Return whether more than half are true, or more than another share."""
    votes = [bool(truth) for truth in truths]
    return sum(votes) > share * len(votes)


def is_title(text: str) -> bool:
    """Return whether a line is a title wherever it stands, as "Class 7B" and "Total: 28" are."""
    text = text[:JUDGED_OF_LINE]
    if text.startswith("#") and not is_numbered(text):
        return True
    label, colon, rest = text.partition(":")
    own_words = [word for word in folded(label).split() if not re.search(r"\d", word)]
    wording = " ".join(own_words)
    if wording in words("row.label") and may_be_name(wording):
        # "Page 1" and "Max: 20" are titles, but "Max 7B" and "Max: asthma" are pupils.
        return (
            not is_name(rest)
            if colon
            else wording in words("row.page") and wording != folded(label)
        )
    is_known = any(wording in words(key) for key in ("row.title", "row.label", "row.staff_heading"))
    if _TITLE_MARK.search(label):
        other_words = set(own_words) - words("heading.joining")
        is_all_known = bool(other_words) and other_words <= words("row.title") | words("row.page")
        first_word, second_word, *_ = *folded(label).split(), "", ""
        opens_so = first_word in words("row.title") and second_word[:1].isdigit()  # "Year 7 Art"
        return is_known or is_all_known or (opens_so and not may_be_name(first_word))
    if may_be_name(wording):
        return is_known and bool(colon) and not rest.islower()
    return is_known and (bool(colon) or is_exactly(label))


def may_be_title(text: str) -> bool:
    """Return whether a line has a title's word beside a number, as "Ms Lee, Year 7" has."""
    text = _BRACKETS.sub(" ", without_numbering_or_address(text[:JUDGED_OF_LINE]))
    return bool(_TITLE_MARK.search(text)) and mentions(folded(text), words("row.title"))


def is_suffix(text: str) -> bool:
    """Return whether it is the likes of "Jr." or "III"."""
    return bool(_SUFFIX.fullmatch(text))


def is_login(cell: str) -> bool:
    """Return whether it looks like aokoye, Okoye1, a.okoye or OkoyeAma."""
    if " " in cell:
        return False
    return cell.islower() or bool(re.search(r"[\d_]|\w\.\w|[a-z][A-Z]", cell))


def is_name(cell: str) -> bool:
    """Return whether a cell could be a name, and not a number, a time, a code or an address."""
    return not _NO_NAME.search(cell) and any(map(_is_name_word, cell.split()))


def _is_name_word(word: str) -> bool:
    if re.search(r"\d", word):
        return bool(re.fullmatch(r"[A-Z][a-z]{2,}\d+", word))  # Emma2
    return bool(re.search(r"[^\W\d_]", word))  # a letter


def holds_name(cell: str) -> bool:
    """Return whether a cell could be a name, once any address is left out."""
    return is_name(_ADDRESS.sub("", cell[:JUDGED_OF_CELL]))


def is_numbered(cell: str) -> bool:
    """Return whether a cell is a number, or begins with one or with a bullet."""
    return bool(_NUMBERING.match(cell)) or cell.isdigit()


def without_numbering_or_address(cell: str) -> str:
    if numbering := _NUMBERING.match(cell):
        cell = cell[numbering.end() :]
    return " ".join(_ADDRESS.sub(" ", cell).split()).lstrip(",;|-–: ")


def parted_at_signs(cell: str) -> tuple[str, list[str]]:
    """Return a cell's name, and the notes that brackets or another sign set off from it."""
    text = without_numbering_or_address(cell)
    notes = _BRACKETS.findall(text)
    text = " ".join(_BRACKETS.sub(" ", text).split()).lstrip(",;|-–: ")
    if text[:1].isalnum() and (end := _END_OF_NAME.search(text)):
        notes.append(text[end.start() :])
        text = text[: end.start()]
    notes = [
        note.strip(_SIGNS if " " in note.strip() else _SIGNS.replace(".", "")) for note in notes
    ]
    return text.strip(" ,;|-–:"), [note for note in notes if note]


def cleaned(cell: str) -> str:
    """Return a cell without its numbering, its addresses, and the notes that a sign sets off."""
    return parted_at_signs(cell[:JUDGED_OF_LINE])[0]
