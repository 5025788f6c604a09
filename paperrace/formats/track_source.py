"""TRACK: a track file, a built-in track's name, or a PDF that paperrace made."""

import difflib
import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from importlib.resources import files

from paperrace.errors import OptionError, PaperraceError
from paperrace.file import File
from paperrace.formats.attachments import attachments_of, is_pdf
from paperrace.formats.text import decode, folded, one_line, parse_json
from paperrace.formats.track_file import FORMAT, track_bytes, track_from_json
from paperrace.game.track import Track
from paperrace.messages import Message
from paperrace.options import LONGEST_NAME, MOST_PLAYERS, MOST_SHEETS, RULING, checked

BUILT_IN = sorted(
    entry.name.removesuffix(".json")
    for entry in files("paperrace.tracks").iterdir()
    if entry.name.endswith(".json")
)
REMEMBERED = (*RULING, "paper", "square")


@dataclass(frozen=True)
class Source:
    """A track, with what its PDF remembers of the sheet. `label` names it in a command."""

    track: Track
    label: str = ""
    remembered: Mapping[str, str | int | float] = field(default_factory=dict, hash=False)
    number: int | None = None
    names: tuple[str, ...] = ()
    is_outdated: bool = False  # Its file has keys that its version of the format ignores.

    @property
    def notices(self) -> list[Message]:
        return [Message("note.old_version", file=self.label)] if self.is_outdated else []


def attachment(source: Source) -> File:
    """Return the track file that rides in a PDF."""
    remembered = source.remembered
    sheet: dict[str, object] = {name: remembered[name] for name in REMEMBERED if name in remembered}
    if source.number:
        sheet |= {"number": source.number, "names": source.names}
    return File(_attachment_name(source.number), track_bytes(source.track, sheet=sheet))


def _attachment_name(number: int | None) -> str:
    return f"track-{number:05}.json" if number else "track.json"


def slug(name: str) -> str:
    """Return a name as the built-in tracks' files spell it."""
    return folded(name).replace(" ", "-")


def built_in(name: str) -> Source:
    wanted = slug(name)
    if wanted not in BUILT_IN:
        close = difflib.get_close_matches(wanted, BUILT_IN, n=1, cutoff=0.55)
        close = close or [known for known in BUILT_IN if wanted and wanted in known]
        key = "source.misspelt" if close else "source.unknown"
        raise PaperraceError.of(key, name=name, close=close[:1])
    data = files("paperrace.tracks").joinpath(f"{wanted}.json").read_bytes()
    return Source(track_from_json(json.loads(data), wanted), wanted)


def is_track(file: File) -> bool:
    """Return whether it is a track file, or a PDF with tracks inside."""
    if not is_pdf(file):
        return FORMAT.encode() in file.data[:1024].replace(b"\0", b"")
    try:
        return bool(_attached(file, None))
    except PaperraceError as error:
        return isinstance(error, OptionError)  # It has several.


def load(given: File | str, sheet: int | None = None) -> Source:
    """Return the track in a file, or the built-in one that a string names."""
    if isinstance(given, str):
        source = built_in(given)
    elif is_pdf(given):
        return _from_attachment(given, _attached(given, sheet))
    elif re.match(r"[\w#]", decode(given, "advice.track").lstrip()):  # no damaged JSON
        raise PaperraceError.of("track.other", file=given.name, format=FORMAT)
    else:
        data = parse_json(given)
        source = Source(track_from_json(data, given.name), given.label)
        assert isinstance(data, dict)
        if data["version"] == 1 and (data.get("oil") or data.get("gated")):
            source = replace(source, is_outdated=True)
    if sheet not in (None, 1):
        raise OptionError.of("source.one_track", option="sheet", file=source.label)
    return source


def all_in(pdf: File) -> list[Source]:
    """Return the track of every sheet in a PDF."""
    with attachments_of(pdf) as attached:
        names = _tracks_among(attached.names)[:MOST_SHEETS]
        return [_from_attachment(pdf, attached.read(name)) for name in names]


def count_in(pdf: File) -> int:
    """Return how many tracks a PDF holds, without reading them."""
    with attachments_of(pdf) as attached:
        return len(_tracks_among(attached.names))


def _from_attachment(file: File, content: bytes) -> Source:
    inside = File(Message("source.inside", file=file.name), content)
    data = parse_json(inside)
    track = track_from_json(data, inside.name)
    assert isinstance(data, dict)
    facts = data["sheet"] if isinstance(data.get("sheet"), dict) else {}
    remembered: dict[str, str | int | float] = {}
    for name in REMEMBERED:
        with suppress(OptionError):
            remembered.update(checked(facts, [name]))
    number = facts.get("number")
    if type(number) is not int or not 0 < number <= MOST_SHEETS:
        number = None
    listed = facts["names"][:MOST_PLAYERS] if isinstance(facts.get("names"), list) else []
    names = tuple(one_line(name)[:LONGEST_NAME] for name in listed if isinstance(name, str))
    return Source(track, file.label, remembered, number, names)


def _attached(file: File, sheet: int | None) -> bytes:
    """Return the track file of one sheet, out of a PDF."""
    with attachments_of(file) as attached:
        return attached.read(_picked(_tracks_among(attached.names), file.name, sheet))


def _tracks_among(names: Iterable[str]) -> list[str]:
    return [name for name in names if re.fullmatch(r"track.*\.json", name)]


def _picked(names: list[str], file: str, sheet: int | None) -> str:
    """Return the name of the attachment that `sheet` means."""
    if not names:
        raise PaperraceError.of("source.no_track", file=file)
    if sheet and _attachment_name(sheet) in names:
        return _attachment_name(sheet)
    if len(names) == 1 and sheet in (None, 1):
        return names[0]
    key = "source.one_track" if len(names) == 1 else "source.many"
    raise OptionError.of(key, option="sheet", file=file, count=len(names))
