"""A set as it rides in a PDF: content and not a seed, so that every later release can print it.

The records of `content` are the format. A new field needs a default. Any other change to them
needs a new VERSION, and a step here that turns the old form into the new. A test holds to that.
"""

import json
import zlib
from dataclasses import dataclass, replace
from typing import Any

from paperrace.errors import PaperraceError
from paperrace.file import File
from paperrace.formats.attachments import attachments_of, is_pdf
from paperrace.formats.plain_data import from_plain, to_plain
from paperrace.sets.content import PaperSet
from paperrace.sets.spec import Look

FORMAT = "paperrace-set"
VERSION = 1
ATTACHMENT = "set.json"


@dataclass(frozen=True)
class Stored:
    """A set, with the look that its file has. Only the teacher's has `spec.key`."""

    paper_set: PaperSet
    look: Look


def attachment(paper_set: PaperSet, look: Look) -> File:
    """Return the file that holds a set. A teacher's font is not ours to pass on."""
    content = to_plain(Stored(paper_set, replace(look, font=None)), Stored)
    whole = {"format": FORMAT, "version": VERSION, "check": _checksum(content), "set": content}
    return File(ATTACHMENT, _compact(whole))


def stored_in(file: File) -> Stored | None:
    """Return the set in a PDF, or None if it holds none."""
    if not is_pdf(file):
        raise PaperraceError.of("stored.no_pdf", file=file.name)
    with attachments_of(file) as attached:
        if ATTACHMENT not in attached.names:
            return None
        data = attached.read(ATTACHMENT)
    try:
        whole = json.loads(data)
        if whole["format"] == FORMAT and whole["version"] > VERSION:
            raise PaperraceError.of("stored.newer", file=file.name)
        if whole["check"] != _checksum(whole["set"]):
            raise ValueError("the set is not as it was written")
        stored: Stored = from_plain(whole["set"], Stored)
    except (ValueError, LookupError, TypeError, RecursionError):
        raise PaperraceError.of("stored.damaged", file=file.name) from None
    return stored


def _checksum(content: Any) -> int:
    return zlib.crc32(_compact(content))


def _compact(content: Any) -> bytes:
    return json.dumps(content, separators=(",", ":")).encode()
