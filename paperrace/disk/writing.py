"""Outputs: checked first, written all or none, and kept elsewhere rather than thrown away."""

import errno
import os
import secrets
import shutil
import stat
import sys
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from paperrace.disk.names import STANDARD_OUTPUT, key_path, real, same
from paperrace.errors import OptionError, PaperraceError

MOST_RIVALS = 1000  # runs that may take a free name between our look and our claim

Places = Mapping[str, Path]  # by the role of each file


def check(targets: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Refuse, before any work is done, what could not or must not be written."""
    inputs = list(inputs)
    seen: list[Path] = []
    for target in targets:
        if any(same(target, other) for other in seen):
            raise OptionError(f"Two outputs would both go to {target}. Give each its own name.")
        seen.append(target)
        if target == STANDARD_OUTPUT:
            if sys.__stdout__ is None:
                raise PaperraceError("Standard output is closed. Name a file in place of -.")
        elif any(same(target, source) for source in inputs):
            raise OptionError(f"{target} is an input, so it is not replaced. Choose another name.")
        else:
            _check_writable(target)


def _check_writable(target: Path) -> None:
    try:
        if target.is_dir():
            raise PaperraceError(f"Cannot write {target}: it is a folder. Name a file in it.")
        if not target.parent.is_dir():
            raise PaperraceError(
                f"Cannot write {target}: there is no folder {target.parent}. Create it first."
            )
        if target.exists() and not os.access(target, os.W_OK):
            raise PaperraceError(f"Cannot write {target}: it is read-only. Choose another name.")
        if target.is_file():
            target.open("ab").close()  # Windows refuses this while a viewer holds the file.
        if not _is_device(target):
            _draft(target, b"").unlink()
    except (OSError, ValueError) as error:
        raise _unwritable(target, error) from None


def check_this_folder() -> None:
    try:
        _draft(Path("any"), b"").unlink()
    except OSError as error:
        raise PaperraceError(
            f"Cannot write in this folder: {_reason(error)}. Name another place with -o."
        ) from None


def older_key(target: Path, data: bytes) -> list[str]:
    """Return a note if a sheet that is about to be written without a key has one beside it."""
    with suppress(OSError):
        if target.suffix.lower() == ".pdf" and (key := key_path(target)).is_file():
            if target.is_file() and target.read_bytes() == data:
                return []
            return [f"{key} belongs to an older {target.name}, and may not match. Delete it."]
    return []


def is_anothers_key(target: Path, key: bytes) -> bool:
    """Return whether a preview's key would replace that of the PDF with the same name."""
    if target.suffix.lower() == ".pdf" or not target.with_suffix(".pdf").is_file():
        return False
    return bool(other_content(key_path(target), key))


def other_content(path: Path, data: bytes) -> bytes:
    """Return what a file holds, unless that is this data. A missing file holds nothing."""
    with suppress(OSError):
        if path != STANDARD_OUTPUT and path.is_file() and (content := path.read_bytes()) != data:
            return content
    return b""


def write(contents: Mapping[str, bytes], named: Places, suggested: Places) -> Places:
    """Write files, and return their places. A `suggested` name gives way to the next that is free.

    If that fails, they are saved under free names beside their places, or in the temporary folder.
    """
    try:
        return _write(contents, named, suggested)
    except PaperraceError as error:
        import tempfile  # here, since it is slow to load

        names = {role: path for role, path in {**suggested, **named}.items() if path.suffix}
        moved = {role: Path(tempfile.gettempdir(), path.name) for role, path in names.items()}
        if not names:
            raise
        for places in (names, moved):
            try:
                kept = ", ".join(map(str, _write(contents, {}, places).values()))
            except PaperraceError:
                continue
            raise PaperraceError(f"{error} Nothing is lost: it was saved as {kept}.") from None
        raise


def _write(contents: Mapping[str, bytes], named: Places, suggested: Places) -> Places:
    with ExitStack() as undo:
        places = {**named, **_claimed(suggested, undo)}
        _replace_all({path: contents[role] for role, path in places.items()})
        undo.pop_all()
    return places


def _claimed(suggested: Places, undo: ExitStack) -> Places:
    """Return free names, with one number for them all. Their files are made, to hold them."""
    if not suggested:
        return {}
    first = next(iter(suggested.values()))
    try:
        taken = {path.name.casefold() for path in first.parent.iterdir()}
        for n in range(1, 2 * len(taken) + MOST_RIVALS):
            places = {
                role: path.with_stem(f"{path.stem}-{n}") if n > 1 else path
                for role, path in suggested.items()
            }
            # A sheet must not lie beside another's key, even if it has none of its own.
            key = key_path(places.get("output", first))
            if "key" in places:
                places["key"] = key
            if not {path.name.casefold() for path in (*places.values(), key)} & taken:
                with suppress(FileExistsError), ExitStack() as made:
                    for path in places.values():
                        path.touch(exist_ok=False)
                        made.callback(path.unlink, missing_ok=True)
                    undo.push(made.pop_all())
                    return places
        raise FileExistsError(errno.EEXIST, "every name is taken")
    except OSError as error:
        raise _unwritable(first, error) from None


def _replace_all(contents: Mapping[Path, bytes]) -> None:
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
                else:
                    _put_in_place(drafts[target], real(target), undo)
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


def _put_in_place(draft: Path, place: Path, undo: ExitStack) -> None:
    """Swap a file for its draft in one step, so that no other run finds the place empty."""
    if not place.exists():
        draft.replace(place)
        undo.callback(place.unlink)
        return
    older = draft.with_suffix(".old")
    try:
        shutil.copy2(place, older)
        draft.replace(place)
    except BaseException:
        older.unlink(missing_ok=True)
        raise
    undo.callback(older.replace, place)


def _draft(target: Path, data: bytes) -> Path:
    """Write a hidden file beside the target, and return its path."""
    place = real(target)
    draft = place.with_name(f".paperrace-{secrets.token_hex(6)}.part")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            if data:
                os.fsync(file.fileno())
        if place.exists():
            draft.chmod(stat.S_IMODE(place.stat().st_mode))
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    return draft


def _is_device(path: Path) -> bool:
    """Return whether it is a pipe or a device, which is written to and not swapped for a file."""
    return path.exists() and not path.is_file()


def _unwritable(target: Path, error: Exception) -> PaperraceError:
    where = "standard output" if target == STANDARD_OUTPUT else target
    full = getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    way_out = "Free some space" if full else "Close it if it is open"
    return PaperraceError(
        f"Cannot write {where}: {_reason(error)}. {way_out}, or choose another place."
    )


def _reason(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
