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
    """Return whether this names a built-in track. A file of that name comes first."""
    if os.path.exists(track) and not os.path.isdir(track):  # noqa: PTH110, PTH112
        return False
    return slug(str(track)) in BUILT_IN or (not track.suffix and len(track.parts) <= 1)


def listed(given: Iterable[Path], targets: Collection[Path]) -> list[Path]:
    """Return the files that are meant. A folder stands for its pictures, but not for `targets`."""
    found = list[Path]()
    for path in chain.from_iterable(map(_matches, given)):
        found += _pictures_in(path, targets) if path.is_dir() else [path]
    if len(found) > MOST_DRAWINGS:
        raise PaperraceError.of("import.many", most=MOST_DRAWINGS)
    return found


def _pictures_in(folder: Path, targets: Collection[Path]) -> list[Path]:
    from paperrace.formats.pictures import SUFFIXES  # here, since it is slow to load

    pictures = [
        path
        for path in folder.iterdir()
        if path.suffix.lower() in SUFFIXES and not path.name.startswith(".") and path.is_file()
        if not any(same(path, target) for target in targets)
    ]
    if not pictures:
        raise PaperraceError(f"There is no picture in {folder}. Name the folder of the photos.")
    return sorted(pictures, key=_by_number)


def _matches(path: Path) -> list[Path]:
    """Return the files that a pattern means, since no shell of Windows expands *.jpg."""
    if not re.search("[*?]", path.name) or os.path.lexists(path):
        return [path]
    found = glob.glob(path.name, root_dir=path.parent)  # noqa: PTH207
    return sorted(map(path.parent.joinpath, found), key=_by_number) or [path]


def _by_number(path: Path) -> str:
    """Return a key by which 2.jpg sorts before 10.jpg."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), path.name.casefold())


def read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            if path.stat().st_size > MOST_BYTES:
                raise _too_large(path)
            data = file.read(MOST_BYTES + 1)  # A pipe tells no size.
    except FileNotFoundError:
        raise PaperraceError(f"There is no file {path}. Check its name and folder.") from None
    except (OSError, ValueError) as error:
        reason = "it is a folder" if path.is_dir() else getattr(error, "strerror", error)
        raise PaperraceError(f"Cannot read {path}: {reason}. Name a readable file.") from None
    if len(data) > MOST_BYTES:
        raise _too_large(path)
    return data


def _too_large(path: Path) -> PaperraceError:
    return PaperraceError.of("text.large", file=str(path), most=MOST_BYTES // 10**6)
