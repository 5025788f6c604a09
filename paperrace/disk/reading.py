"""The files that a call names."""

import glob
import os
import re
from collections.abc import Collection, Iterable
from itertools import chain
from pathlib import Path

from paperrace.disk.names import same
from paperrace.errors import PaperraceError
from paperrace.formats.track_source import BUILT_IN, slug
from paperrace.options import MOST_DRAWINGS

MOST_BYTES = 500_000_000


def is_a_name(track: Path) -> bool:
    """A file comes before the built-in track of its name."""
    if os.path.exists(track) and not os.path.isdir(track):  # noqa: PTH110, PTH112
        return False
    return slug(str(track)) in BUILT_IN or (not track.suffix and len(track.parts) <= 1)


def listed(given: Iterable[Path], targets: Collection[Path]) -> list[Path]:
    """A folder stands for its pictures, in the order of their numbers, but not for our outputs."""
    found = list[Path]()
    for path in chain.from_iterable(map(_matches, given)):
        from paperrace.formats.pictures import SUFFIXES  # here, since it is slow to load

        inside = [
            own
            for own in (path.iterdir() if path.is_dir() else ())
            if own.suffix.lower() in SUFFIXES and not own.name.startswith(".") and own.is_file()
            if not any(same(own, target) for target in targets)
        ]
        if path.is_dir() and not inside:
            raise PaperraceError(f"There is no picture in {path}. Name the folder of the photos.")
        found += sorted(inside, key=_by_number) or [path]
    if len(found) > MOST_DRAWINGS:
        raise PaperraceError.of("import.many", most=MOST_DRAWINGS)
    return found


def _matches(path: Path) -> list[Path]:
    """No shell of Windows expands *.jpg."""
    pattern = re.search("[*?]", path.name) and not os.path.lexists(path)
    found = glob.glob(path.name, root_dir=path.parent) if pattern else []  # noqa: PTH207
    return sorted(map(path.parent.joinpath, found), key=_by_number) or [path]


def _by_number(path: Path) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), path.name.casefold())


def read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            if (
                path.stat().st_size > MOST_BYTES
                or len(data := file.read(MOST_BYTES + 1)) > MOST_BYTES
            ):
                raise PaperraceError.of("text.large", file=str(path), most=MOST_BYTES // 10**6)
            return data
    except FileNotFoundError:
        raise PaperraceError(f"There is no file {path}. Check its name and folder.") from None
    except (OSError, ValueError) as error:
        reason = "it is a folder" if path.is_dir() else getattr(error, "strerror", error)
        raise PaperraceError(f"Cannot read {path}: {reason}. Name a readable file.") from None
