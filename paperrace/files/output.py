"""Naming files, and writing them whole or not at all, and never over an input."""

import errno
import os
import secrets
import stat
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from paperrace.errors import OptionError, PaperraceError
from paperrace.files.text import folded
from paperrace.options import FilePath

STANDARD_OUTPUT = Path("-")
PDF, PDF_OR_PNG = (".pdf",), (".pdf", ".png")


def target(output: FilePath | None, stem: str, suffixes: Sequence[str], option: str = "-o") -> Path:
    """The file that `-o` names, or else one named after `stem` that is not there yet."""
    if output is None:
        slug = "-".join(word for word in folded(stem).split() if word.isascii())[:50].strip("-")
        return _free_path(slug or "racetrack", suffixes[0])
    path = Path(output)
    if path != STANDARD_OUTPUT and path.suffix.lower() not in suffixes and not path.is_dir():
        raise OptionError(
            f"{option} must name a {' or '.join(suffixes)} file, or be -; not {str(output)!r}."
        )
    return path


def key_target(path: Path) -> Path:
    if path == STANDARD_OUTPUT:
        raise OptionError(
            "The key needs a file of its own. Give -o a file's name, or use --no-key."
        )
    return _key_path(path) if path.name else path


def check_targets(targets: Iterable[Path], inputs: Iterable[Path] = ()) -> None:
    """Refuse, before any work is done, what could not or must not be written."""
    inputs = list(inputs)
    seen: list[Path] = []
    for target in targets:
        if any(_same(target, other) for other in seen):
            raise OptionError(f"Two outputs would both go to {target}. Give each its own name.")
        seen.append(target)
        if target == STANDARD_OUTPUT:
            continue
        if any(_same(target, source) for source in inputs):
            raise OptionError(f"{target} is an input, so it is not replaced. Choose another name.")
        try:
            if target.is_dir():
                raise PaperraceError(f"Cannot write {target}: it is a folder. Name a file in it.")
            if not target.parent.is_dir():
                raise PaperraceError(
                    f"Cannot write {target}: there is no folder {target.parent}. Create it first."
                )
            if target.exists() and not os.access(target, os.W_OK):
                raise PaperraceError(
                    f"Cannot write {target}: it is read-only. Choose another name."
                )
            if not _is_device(target):
                _draft(target, b"").unlink()
        except (OSError, ValueError) as error:
            raise _unwritable(target, error) from None


def write_all(contents: Mapping[Path, bytes]) -> None:
    """Write every file beside its place first, so that a failure leaves older files alone."""
    drafts: dict[Path, Path] = {}
    target = STANDARD_OUTPUT
    try:
        for target, data in contents.items():
            if target != STANDARD_OUTPUT and not _is_device(target):
                drafts[target] = _draft(target, data)
        # A sheet must never lie beside another's key, so a late failure undoes the earlier steps.
        with ExitStack() as undo:
            for target, data in contents.items():
                if target == STANDARD_OUTPUT:
                    sys.stdout.buffer.write(data)
                    sys.stdout.buffer.flush()
                elif target not in drafts:
                    target.write_bytes(data)
                elif (real := _real(target)).exists():
                    undo.callback(real.replace(drafts[target].with_suffix(".old")).replace, real)
                    drafts[target].replace(real)
                else:
                    undo.callback(drafts[target].replace(real).unlink)
            undo.pop_all()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise _unwritable(target, error) from None
    else:
        for draft in drafts.values():
            draft.with_suffix(".old").unlink(missing_ok=True)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


def _real(target: Path) -> Path:
    return Path(os.path.realpath(target))  # Unlike `resolve`, this bears a loop of links.


def _key_path(path: Path) -> Path:
    return path.with_name(f"{path.stem}-key.pdf")


def _free_path(stem: str, suffix: str) -> Path:
    """A name in the current folder that is not taken, and whose key's name is not."""
    taken = {name.casefold() for name in os.listdir()}  # noqa: PTH208
    paths = (
        Path(f"{stem}{f'-{n}' if n > 1 else ''}{suffix}") for n in range(1, 2 * len(taken) + 2)
    )
    return next(p for p in paths if not {p.name.casefold(), _key_path(p).name.casefold()} & taken)


def _draft(target: Path, data: bytes) -> Path:
    real = _real(target)
    draft = real.with_name(f".paperrace-{secrets.token_hex(6)}.part")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            if data:
                os.fsync(file.fileno())
        if real.exists():
            draft.chmod(stat.S_IMODE(real.stat().st_mode))
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    return draft


def _is_device(path: Path) -> bool:
    """A pipe or a device must be written to, and not swapped for a file."""
    return path.exists() and not path.is_file()


def _same(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except (OSError, ValueError):
        return os.path.normcase(os.path.abspath(one)) == os.path.normcase(os.path.abspath(other))  # noqa: PTH100


def _unwritable(target: Path, error: Exception) -> PaperraceError:
    reason = str(getattr(error, "strerror", None) or error).lower()
    where = "standard output" if target == STANDARD_OUTPUT else target
    full = getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    way_out = "Free some space" if full else "Close it if it is open"
    return PaperraceError(f"Cannot write {where}: {reason}. {way_out}, or choose another place.")
