"""TRACK: a track file, a built-in track's name, or a PDF that paperrace made."""

import difflib
import json
import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from importlib.resources import files

from paperrace.errors import OptionError, PaperraceError
from paperrace.file import File
from paperrace.formats.text import decode, folded, one_line, parse_json
from paperrace.formats.track_file import FORMAT, track_bytes, track_from_json
from paperrace.game.track import Track
from paperrace.messages import Message
from paperrace.options import LONGEST_NAME, MOST_PLAYERS, MOST_SHEETS, RULING, Wishes, checked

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
    remembered: Wishes = field(default_factory=dict, hash=False)
    number: int | None = None
    names: tuple[str, ...] = ()
    notices: tuple[Message, ...] = ()


def attachment(source: Source) -> File:
    """Return the track file that rides in a PDF."""
    sheet = {name: source.remembered[name] for name in REMEMBERED if name in source.remembered}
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
    if not _is_pdf(file):
        return FORMAT.encode() in file.data[:1024].replace(b"\0", b"")
    try:
        return bool(_attached(file, None))
    except PaperraceError as error:
        return isinstance(error, OptionError)  # It has several.


def _is_pdf(file: File) -> bool:
    return b"%PDF-" in file.data[:1024].partition(b"{")[0]


def load(given: File | str, sheet: int | None = None) -> Source:
    """Return the track in a file, or the built-in one that a string names."""
    if isinstance(given, str):
        source = built_in(given)
    elif _is_pdf(given):
        return _from_pdf(given, sheet)
    elif re.match(r"[\w#]", decode(given).lstrip()):  # Plain words are no damaged JSON.
        raise PaperraceError.of("track.other", file=given.name, format=FORMAT)
    else:
        data = parse_json(given)
        source = Source(track_from_json(data, given.name), given.label)
        assert isinstance(data, dict)
        if data["version"] == 1 and (data.get("oil") or data.get("gated")):
            source = replace(source, notices=(Message("note.old_version", file=given.name),))
    if sheet not in (None, 1):
        raise OptionError.of("source.one_track", option="sheet", file=source.label)
    return source


def _from_pdf(file: File, sheet: int | None) -> Source:
    inside = File(Message("source.inside", file=file.name), _attached(file, sheet))
    data = parse_json(inside)
    track = track_from_json(data, inside.name)
    assert isinstance(data, dict)
    facts = data["sheet"] if isinstance(data.get("sheet"), dict) else {}
    remembered: dict[str, object] = {}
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
    import pypdfium2  # here, since only PDFs need it and it is slow to load

    try:
        with pypdfium2.PdfDocument(file.data) as pdf:
            attachments = map(pdf.get_attachment, range(pdf.count_attachments()))
            by_name = {attached.get_name(): attached for attached in attachments}
            names = [name for name in by_name if re.fullmatch(r"track.*\.json", name)]
            return bytes(by_name[_picked(names, file.name, sheet)].get_data())
    except pypdfium2.PdfiumError:
        raise PaperraceError.of("source.damaged", file=file.name) from None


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
