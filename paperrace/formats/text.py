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
OLE_MAGIC = b"\xd0\xcf\x11\xe0"  # of Office files before 2007, and of those with a password
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_LINE_END = re.compile("\r{0,3}\n|[\r\x85\u2028\u2029]")
_DOS_END = "\x1a"
# How files that are no text begin, and the key of what each is called. The first match counts.
_OTHER_KINDS = (
    (rb"%PDF", "text.pdf"),
    (rb"\{\\rtf", "text.office"),
    (re.escape(OLE_MAGIC) + b".*" + "EncryptedPackage".encode("utf-16-le"), "text.locked"),
    (re.escape(OLE_MAGIC), "text.office"),
    (ZIP_MAGIC + rb".*(\[Content_Types]\.xml|content\.xml|Document\.iwa)", "text.office"),
    (ZIP_MAGIC + rb"|\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a", "text.archive"),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM....\0\0\0\0", "text.picture"),
    (rb"RIFF....WEBP|\0...ftyp(hei|hev|mif|msf|avi)", "text.picture"),
)
# These are put right in one way, whatever they were meant for.
_ADVICE_BY_KIND = {"text.archive": "advice.unpack", "text.locked": "advice.unlock"}
# Joiners stay: Persian and Devanagari are spelt with them.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")  # and all that XML bars


def check_size(file: File) -> None:
    """Refuse a file that is too large to be a text."""
    if len(file.data) > MOST_BYTES:
        raise PaperraceError.of("text.large", file=file.name, most=MOST_BYTES // 10**6)


def decode(file: File, advice: str = "advice.text") -> str:
    """Return a file's text, composed, with every line end as a newline.

    `advice` is the key of the words that say what to give instead of a file that is no text.
    """
    check_size(file)
    for start, kind in _OTHER_KINDS:
        if re.match(start, file.data, re.DOTALL):
            raise _no_text(file, kind, advice)
    encoding = _encoding_of(file)
    if encoding is None:
        raise _no_text(file, "text.other", advice)
    try:
        text = file.data.decode(encoding)
    except UnicodeDecodeError:
        raise PaperraceError.of("text.unreadable", file=file.name) from None
    if "\0" in text:
        raise _no_text(file, "text.other", advice)
    text = _LINE_END.sub("\n", text.replace("\ufeff", ""))
    return unicodedata.normalize("NFC", text.rstrip(_DOS_END))


def _no_text(file: File, kind: str, advice: str) -> PaperraceError:
    advice = _ADVICE_BY_KIND.get(kind, advice)
    return PaperraceError.of(
        "text.binary", file=file.name, kind=Message(kind), advice=Message(advice)
    )


def encoding_notes(file: File) -> list[Message]:
    """Return a note on how a text was read, if it is not Unicode and so is ambiguous."""
    if file.encoding or (_encoding_of(file) or "").lower() in _UNICODE:
        return []
    return [Message("note.not_unicode", file=file.name)]


def _encoding_of(file: File) -> str | None:
    """Return which of the encodings that paperrace reads a file is in, or None if it is no text."""
    from chardet import detect  # here, since most sheets read no text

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
