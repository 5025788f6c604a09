"""A user's text, in whichever encoding it was saved, and as it can be printed."""

import json
import re
import unicodedata
from collections.abc import Iterable
from itertools import filterfalse

from paperrace.errors import OptionError, PaperraceError
from paperrace.file import File
from paperrace.messages import Message

MOST_BYTES = 20_000_000
ZIP_MAGIC = b"PK\x03\x04"
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_LINE_END = re.compile("\r{0,3}\n|[\r\x85\u2028\u2029]")
_DOS_END = "\x1a"
_FORMATS = {
    b"%PDF": "text.pdf",
    ZIP_MAGIC: "text.zip",
    b"\xd0\xcf\x11\xe0": "text.office",
    b"{\\rtf": "text.rtf",
    b"\x89PNG": "text.picture",
    b"\xff\xd8\xff": "text.picture",
}
# Joiners stay: Persian and Devanagari are spelt with them.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")  # and all that XML bars


def check_size(file: File) -> None:
    """Refuse a file that is too large to be a text."""
    if len(file.data) > MOST_BYTES:
        raise PaperraceError.of("text.large", file=file.name, most=MOST_BYTES // 10**6)


def decode(file: File) -> str:
    """Return a file's text, composed, with every line end as a newline."""
    try:
        text = file.data.decode(_encoding_of(file))
    except UnicodeDecodeError:
        raise PaperraceError.of("text.unreadable", file=file.name) from None
    if "\0" in text:
        raise PaperraceError.of("text.unreadable", file=file.name)
    text = _LINE_END.sub("\n", text.replace("\ufeff", ""))
    return unicodedata.normalize("NFC", text.rstrip(_DOS_END))


def encoding_notes(file: File) -> list[Message]:
    """Return a note on how a text was read, if it is not Unicode and so is ambiguous."""
    if file.encoding or _encoding_of(file).lower() in _UNICODE:
        return []
    return [Message("note.not_unicode", file=file.name)]


def _encoding_of(file: File) -> str:
    """Return which of the encodings that paperrace reads a file is in."""
    from chardet import detect  # here, since most sheets read no text

    check_size(file)
    for magic, kind in _FORMATS.items():
        if file.data.startswith(magic):
            raise PaperraceError.of("text.binary", file=file.name, kind=Message(kind))
    other = file.encoding or "cp1252"
    try:
        found = detect(
            file.data.rstrip(_DOS_END.encode()),
            include_encodings=[*_UNICODE, other],
            no_match_encoding=other,
            max_bytes=MOST_BYTES,
        )
    except ValueError:
        raise OptionError.of("option.encoding", option="encoding", value=other) from None
    if found["encoding"] is None:
        raise PaperraceError.of("text.unreadable", file=file.name)
    return found["encoding"]


def parse_json(file: File) -> object:
    """Return the value in a JSON file. The error for a damaged one names the place."""
    text = decode(file)
    if not text.strip():
        raise PaperraceError.of("text.empty", file=file.name)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        place = {"line": error.lineno, "column": error.colno, "cause": error.msg}
        raise PaperraceError.of("text.json", file=file.name, **place) from None
    except (RecursionError, ValueError):
        raise PaperraceError.of("text.endless", file=file.name) from None


def one_line(text: str) -> str:
    """Return text as it can be printed: composed, singly spaced, with no control characters."""
    text = _INVISIBLE.sub("", unicodedata.normalize("NFC", text))
    return " ".join(_CONTROL.sub(" ", text).split())


def mentions(words: str, phrases: Iterable[str]) -> bool:
    """Return whether folded words hold one of the folded phrases, as whole words."""
    return any(f" {phrase} " in f" {words} " for phrase in phrases)


def folded(text: str) -> str:
    """Return words as they are compared: without letter case, accents or punctuation."""
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    unaccented = "".join(filterfalse(unicodedata.combining, decomposed))
    return " ".join(re.findall(r"[^\W_]+", unaccented))
