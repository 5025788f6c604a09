"""Reading a user's file within the limits, in whichever encoding it was saved."""

import codecs
import json
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from paperrace.errors import PaperraceError

MOST_BYTES = 20_000_000
LONGEST_NAME = 120
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_FORMATS = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "an office document or a zip archive",
    b"\xd0\xcf\x11\xe0": "an old or password-protected office document",
    b"{\\rtf": "a rich text document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
# Joiners stay: Persian and Devanagari are spelt with them.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")


def read_start(path: Path, size: int) -> bytes:
    """The first `size` bytes of a file."""
    try:
        with path.open("rb") as file:
            return file.read(size)
    except FileNotFoundError:
        raise PaperraceError(f"There is no file {path}. Check its name and folder.") from None
    except (OSError, ValueError) as error:
        reason = "it is a folder" if path.is_dir() else getattr(error, "strerror", error)
        raise PaperraceError(f"Cannot read {path}: {reason}. Name a readable file.") from None


def read_bytes(path: Path) -> bytes:
    data = read_start(path, MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise PaperraceError(f"{path} is over the limit of 20 MB. Use a smaller file.")
    return data


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path))


def decode(data: bytes, source: str) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252, with every line end as a newline."""
    for magic, kind in _FORMATS.items():
        if data.startswith(magic):
            raise PaperraceError(f"{source} is {kind}, not plain text. Save it as UTF-8 text.")
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeError:
            continue
        if "\0" not in text:
            text = re.sub("\r{0,3}\n|[\r\x85\u2028\u2029]", "\n", text.replace("\ufeff", ""))
            return unicodedata.normalize("NFC", text.rstrip("\x1a"))
    raise PaperraceError(f"{source} is not text that paperrace can read. Save it as UTF-8 text.")


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for bom, encoding in _BOMS:
        if data.startswith(bom):
            return (encoding,)
    if b"\0" in data:
        # UTF-16 has a zero beside every line end and Latin letter; a stray zero is no sign of it.
        even, odd = data[::2].count(0), data[1::2].count(0)
        zeros, little = max(even, odd), odd > even
        regular = zeros > data.count(b"\n") / 2 and zeros > 0.8 * data.count(0)
        return ("utf-16-le" if little else "utf-16-be",) if regular else ()
    # Accented UTF-8 beside a stray byte is a damaged or mixed file: Windows-1252 would garble it.
    # Nor has any Western word five accents in a row; that is another alphabet's code page.
    if re.search(rb"[\xc2-\xc5][\x80-\xbf]|[\xc0-\xff]{5}", data):
        return ("utf-8",)
    return ("utf-8", "cp1252")


def parse_json(text: str, source: str) -> object:
    if not text.strip():
        raise PaperraceError(f"{source} is empty. Check that it was saved.")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise PaperraceError(
            f"{source} is not valid JSON at line {error.lineno}, column {error.colno} "
            f"({error.msg}). Mend it there."
        ) from None
    except (RecursionError, ValueError):
        raise PaperraceError(
            f"{source} is nested too deeply or holds an endless number. Check that it is the "
            "right file."
        ) from None


def one_line(text: str) -> str:
    """Text as it can be printed: composed, singly spaced, and free of control characters."""
    text = _INVISIBLE.sub("", unicodedata.normalize("NFC", text))
    return " ".join(
        "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text).split()
    )


def mentions(words: str, phrases: Iterable[str]) -> bool:
    """Whether folded words hold one of the folded phrases, as whole words."""
    return any(f" {phrase} " in f" {words} " for phrase in phrases)


def folded(text: str) -> str:
    """Words as they are compared: without letter case, accents or punctuation."""
    bare = (
        c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c)
    )
    return " ".join(re.findall(r"[^\W_]+", "".join(bare)))
