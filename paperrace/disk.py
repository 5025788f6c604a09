"""The disk, for the command line and Python: inputs are read, and outputs are written whole."""

import errno
import os
import re
import secrets
import stat
import sys
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from paperrace.errors import OptionError, PaperraceError, about
from paperrace.file import File, Files
from paperrace.formats.track_source import BUILT_IN, slug
from paperrace.option_kinds import Input
from paperrace.options import MOST_DRAWINGS, OPTIONS, FilePath

STANDARD_OUTPUT = Path("-")
PDF, PDF_OR_PNG = (".pdf",), (".pdf", ".png")
MOST_BYTES = 500_000_000
_BESIDE: dict[str, Sequence[str]] = {"preview": (".png",), "save_track": (), "seating": PDF}
_INPUTS = ("file", "moves", *(name for name, o in OPTIONS.items() if isinstance(o.kind, Input)))


class Paths:
    """The paths among the values of one call. The outputs are checked before any work is done."""

    def __init__(
        self, values: Mapping[str, Any], suffixes: Sequence[str] = (), *, key: bool = False
    ) -> None:
        inputs = {name: Path(values[name]) for name in _INPUTS if values.get(name) is not None}
        if "track" in inputs and _is_a_name(inputs["track"]):
            del inputs["track"]
        self._targets = {
            role: _target(values[role], allowed, role)
            for role, allowed in ({"output": suffixes} | _BESIDE).items()
            if values.get(role) is not None
        }
        output = self._targets.get("output")
        if key and output == STANDARD_OUTPUT:
            raise OptionError(
                "The key needs a file of its own. Give -o a file's name, or use --no-key."
            )
        if key and output and output.name:
            self._targets["key"] = _key_path(output)
        drawings = _listed(values.get("drawings", ()), self._targets.values())
        inputs |= {f"file {n}" if n > 1 else "file": path for n, path in enumerate(drawings, 1)}
        _check_targets(self._targets.values(), inputs.values())
        self.suffix = (output.suffix.lower() or suffixes[0]) if output else None
        self.files: Files = {}
        for name, path in inputs.items():
            with about(name):
                self.files[name] = File(str(path), _read(path), values.get("encoding"))

    def write(self, files: Files) -> list[str]:
        """Without -o, the output and its key get names in this folder that are not taken."""
        targets = self._targets
        if "output" in files and "output" not in targets:
            free = _free_path(Path(files["output"].name))
            targets = {"output": free, "key": _key_path(free)} | targets
        contents = {targets[role]: file.data for role, file in files.items() if role in targets}
        _write_all(contents)
        return list(map(str, contents))


def _is_a_name(track: Path) -> bool:
    """A file comes before the built-in track of its name."""
    if os.path.exists(track) and not os.path.isdir(track):  # noqa: PTH110, PTH112
        return False
    return slug(str(track)) in BUILT_IN or (not track.suffix and len(track.parts) <= 1)


def _listed(given: Iterable[FilePath], targets: Collection[Path]) -> list[Path]:
    """A folder stands for its pictures, in the order of their numbers, but not for our outputs."""
    found = list[Path]()
    for path in map(Path, given):
        from paperrace.formats.pictures import SUFFIXES  # here, since it is slow to load

        inside = [
            own
            for own in (path.iterdir() if path.is_dir() else ())
            if own.suffix.lower() in SUFFIXES and not own.name.startswith(".") and own.is_file()
            if not any(_same(own, target) for target in targets)
        ]
        if path.is_dir() and not inside:
            raise PaperraceError(f"There is no picture in {path}. Name the folder of the photos.")
        found += sorted(inside, key=_by_number) or [path]
    if len(found) > MOST_DRAWINGS:
        raise PaperraceError.of("import.many", most=MOST_DRAWINGS)
    return found


def _by_number(path: Path) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), path.name.casefold())


def _read(path: Path) -> bytes:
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


def _target(given: FilePath, suffixes: Sequence[str], role: str) -> Path:
    path = Path(given)
    if (
        suffixes
        and path != STANDARD_OUTPUT
        and path.suffix.lower() not in suffixes
        and not path.is_dir()
    ):
        kinds = " or ".join(suffixes)
        raise OptionError(f"--{role} must name a {kinds} file, or be -; not {str(given)!r}.")
    return path


def _check_targets(targets: Iterable[Path], inputs: Iterable[Path]) -> None:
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


def _write_all(contents: Mapping[Path, bytes]) -> None:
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


def _free_path(wish: Path) -> Path:
    """A name in the current folder that is not taken, and whose key's name is not."""
    taken = {name.casefold() for name in os.listdir()}  # noqa: PTH208
    paths = (
        wish.with_stem(f"{wish.stem}-{n}") if n > 1 else wish for n in range(1, 2 * len(taken) + 2)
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
