"""Paths as people type them, and which of them are one file."""

import os
from pathlib import Path

from paperrace.options import FilePath

STANDARD_OUTPUT = Path("-")


def path_of(given: FilePath) -> Path:
    """Return a path with ~ expanded, which no shell of Windows does. ~$list.xlsx stays as it is."""
    path = Path(given)
    return Path(os.path.expanduser(path)) if path.parts[:1] == ("~",) else path  # noqa: PTH111


def key_path(path: Path) -> Path:
    return path.with_name(f"{path.stem}-key.pdf")


def real(path: Path) -> Path:
    """Return where a path leads, through any links."""
    return Path(os.path.realpath(path))  # Unlike `resolve`, this bears a loop of links.


def same(one: Path, other: Path) -> bool:
    """Return whether two paths are one file, or would be: their links end alike, in any case."""
    try:
        if one.exists() or other.exists():
            return one.samefile(other)
        return str(real(one)).casefold() == str(real(other)).casefold()
    except (OSError, ValueError):
        return False
