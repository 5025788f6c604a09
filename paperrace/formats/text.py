"""A user's text, in whichever encoding it was saved, and as it can be printed."""

import codecs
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
_WESTERN = "cp1252"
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
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")  # and halves of characters


def check_size(file: File) -> None:
    if len(file.data) > MOST_BYTES:
        raise PaperraceError.of("text.large", file=file.name, most=MOST_BYTES // 10**6)


def decode(file: File) -> str:
    """The text, composed, with every line end as a newline."""
    text = re.sub("\r{0,3}\n|[\r\x85\u2028\u2029]", "\n", _decoded(file)[0].replace("\ufeff", ""))
    return unicodedata.normalize("NFC", text.rstrip("\x1a"))


def encoding_notes(file: File) -> list[Message]:
    """Text that is not Unicode is ambiguous, so the user hears how it was read."""
    guessed = not file.encoding and _decoded(file)[1] == _WESTERN
    return [Message("note.not_unicode", file=file.name)] * guessed


def _decoded(file: File) -> tuple[str, str]:
    from charset_normalizer import from_bytes  # here, since most sheets read no text

    check_size(file)
    for magic, kind in _FORMATS.items():
        if file.data.startswith(magic):
            raise PaperraceError.of("text.binary", file=file.name, kind=Message(kind))
    # Left to judge freely, the library takes some sound UTF-8 for another encoding.
    wide, other = b"\0" in file.data, _known(file.encoding or _WESTERN)
    other = "utf_8" if file.data.startswith(codecs.BOM_UTF8) else other
    allowed = ["utf_16", "utf_32", *(("utf_16_le", "utf_16_be") if wide else ("utf_8", other))]
    matches = from_bytes(file.data, cp_isolation=allowed, threshold=10, preemptive_behaviour=False)
    found = min(matches, key=lambda match: not match.encoding.startswith("utf"), default=None)
    if found is None or "\0" in str(found) or (wide and not found.bom and found.chaos > 0.2):
        raise PaperraceError.of("text.unreadable", file=file.name)
    return str(found), found.encoding


def _known(encoding: str) -> str:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise OptionError.of("option.encoding", option="encoding", value=encoding) from None
    return codecs.lookup(encoding).name


def parse_json(file: File) -> object:
    """The value in a JSON file. The error for a damaged one names the place."""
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
    """Text as it can be printed: composed, singly spaced, and free of control characters."""
    text = _INVISIBLE.sub("", unicodedata.normalize("NFC", text))
    return " ".join(_CONTROL.sub(" ", text).split())


def mentions(words: str, phrases: Iterable[str]) -> bool:
    """Whether folded words hold one of the folded phrases, as whole words."""
    return any(f" {phrase} " in f" {words} " for phrase in phrases)


def folded(text: str) -> str:
    """Words as they are compared: without letter case, accents or punctuation."""
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    unaccented = "".join(filterfalse(unicodedata.combining, decomposed))
    return " ".join(re.findall(r"[^\W_]+", unaccented))
