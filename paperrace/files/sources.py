"""TRACK: a track file, a built-in track's name, or a PDF that paperrace made."""

import difflib
import json
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

from paperrace.engine.track import Track
from paperrace.errors import OptionError, PaperraceError
from paperrace.files.text import (
    MOST_BYTES,
    decode,
    folded,
    one_line,
    parse_json,
    read_start,
    read_text,
)
from paperrace.files.track_file import track_bytes, track_from_json
from paperrace.options import PLAYERS, RULES, SQUARES
from paperrace.paper import PAPERS, Paper


@dataclass(frozen=True)
class Source:
    """A track, with what its PDF remembers of the sheet. `label` names it in a command."""

    track: Track
    label: str = ""
    path: Path | None = None
    rules: str | None = None
    paper: Paper | None = None
    number: int | None = None
    names: tuple[str, ...] = ()


def attachment(source: Source) -> tuple[str, bytes]:
    """The name and content of the track file that rides in a PDF."""
    sheet: dict[str, object] = {"rules": source.rules}
    if source.paper:
        sheet |= {"paper": source.paper.name, "square": source.paper.square}
    if source.number:
        sheet |= {"number": source.number, "names": source.names}
    name = f"track-{source.number:05}.json" if source.number else "track.json"
    return name, track_bytes(source.track, sheet=sheet)


def gallery() -> dict[str, Track]:
    """The built-in tracks, by the name that is typed."""
    return {name: _built_in(name) for name in _gallery_names()}


def load(name: str, sheet: int | None = None) -> Source:
    path = Path(name)
    slug = folded(name).replace(" ", "-")
    try:
        is_file = path.exists() and not path.is_dir()
    except (OSError, ValueError):
        is_file = False
    if not is_file and slug in _gallery_names():
        source = Source(_built_in(slug), slug)
    elif not is_file and not path.suffix and len(path.parts) <= 1:
        close = difflib.get_close_matches(slug, _gallery_names(), n=1, cutoff=0.55)
        close = close or [known for known in _gallery_names() if slug and slug in known]
        hint = f"Did you mean {close[0]}? " if close else ""
        raise PaperraceError(
            f"There is no file or built-in track called {name!r}. {hint}"
            "'paperrace tracks' lists the built-in ones."
        )
    elif path.is_file() and b"%PDF-" in read_start(path, 1024).partition(b"{")[0]:
        return _from_pdf(path, sheet)
    else:
        source = Source(track_from_json(parse_json(read_text(path), name), name), path.name, path)
    if sheet not in (None, 1):
        raise OptionError(
            f"--sheet picks a sheet of a pack, but {name} is one track. Leave it out."
        )
    return source


def _gallery_names() -> list[str]:
    entries = files("paperrace.tracks").iterdir()
    return sorted(e.name.removesuffix(".json") for e in entries if e.name.endswith(".json"))


def _built_in(name: str) -> Track:
    data = files("paperrace.tracks").joinpath(f"{name}.json").read_bytes()
    return track_from_json(json.loads(data), name)


def _from_pdf(path: Path, sheet: int | None) -> Source:
    data = parse_json(decode(_attached(path, sheet), str(path)), f"The track inside {path}")
    track = track_from_json(data, f"The track inside {path}")
    assert isinstance(data, dict)
    facts: dict[str, Any] = data["sheet"] if isinstance(data.get("sheet"), dict) else {}
    paper, square, number, names = (facts.get(k) for k in ("paper", "square", "number", "names"))
    known = isinstance(square, int | float) and SQUARES[0] <= square <= SQUARES[1]
    return Source(
        track,
        path.name,
        path,
        rules=facts["rules"] if facts.get("rules") in RULES else None,
        paper=Paper(paper, facts["square"]) if known and paper in tuple(PAPERS) else None,
        number=number if type(number) is int and number > 0 else None,
        names=tuple(one_line(str(n)) for n in names[: PLAYERS[1]])
        if isinstance(names, list)
        else (),
    )


def _attached(path: Path, sheet: int | None) -> bytes:
    import pypdfium2  # here, since only PDFs need it and it is slow to load

    try:
        with path.open("rb") as file, pypdfium2.PdfDocument(file) as pdf:
            count = pdf.count_attachments()
            # In a pack that is as we wrote it, sheet n is attachment n.
            if sheet and sheet <= count:
                found = pdf.get_attachment(sheet - 1)
                if found.get_name() == f"track-{sheet:05}.json":
                    return bytes(found.get_data())[:MOST_BYTES]
            tracks = {
                name: found
                for found in map(pdf.get_attachment, range(count))
                if (name := found.get_name()).startswith("track") and name.endswith(".json")
            }
            return bytes(tracks[_picked(list(tracks), path, sheet)].get_data())[:MOST_BYTES]
    except pypdfium2.PdfiumError:
        raise PaperraceError(
            f"{path} is a damaged or locked PDF. Use the file as paperrace wrote it."
        ) from None


def _picked(names: list[str], path: Path, sheet: int | None) -> str:
    if not names:
        raise PaperraceError(
            f"{path} has no track inside. Use the sheet as paperrace wrote it: a scan or a "
            "'print to PDF' copy loses the track. The command in its footer makes it again."
        )
    if sheet and (name := f"track-{sheet:05}.json") in names:
        return name
    if len(names) == 1 and sheet in (None, 1):
        return names[0]
    if len(names) == 1:
        raise OptionError(f"{path} holds one sheet. Leave out --sheet.")
    raise OptionError(
        f"{path} holds {len(names):,} sheets. Pick one with --sheet 1 to {len(names)}."
    )
