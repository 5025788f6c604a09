"""The disk, for the command line and Python: inputs are read, and outputs are written whole."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from paperrace.disk import reading, writing
from paperrace.disk.names import STANDARD_OUTPUT, key_path, path_of
from paperrace.errors import OptionError, about
from paperrace.file import File, Files
from paperrace.option_kinds import Input
from paperrace.options import OPTIONS, FilePath

PDF, PDF_OR_PNG = (".pdf",), (".pdf", ".png")
_BESIDE: dict[str, Sequence[str]] = {"preview": (".png",), "save_track": (), "seating": PDF}
_INPUTS = ("moves", *(name for name, own in OPTIONS.items() if isinstance(own.kind, Input)))


class Paths:
    """The paths among the values of one call. The outputs are checked before any work is done."""

    def __init__(
        self,
        values: Mapping[str, Any],
        suffixes: Sequence[str] = (),
        *,
        key: bool = False,
        optional: bool = False,
    ) -> None:
        """Unless the output is `optional`, it is written also with no name given."""
        inputs = {name: path_of(values[name]) for name in _INPUTS if values.get(name) is not None}
        if "track" in inputs and reading.is_a_name(inputs["track"]):
            del inputs["track"]
        self._targets = {
            role: _target(values[role], allowed, role)
            for role, allowed in ({"output": suffixes} | _BESIDE).items()
            if values.get(role) is not None
        }
        output = self._targets.get("output")
        if key and output == STANDARD_OUTPUT:
            raise OptionError("The key needs a file of its own. Give -o a file's name.")
        if key and output and output.name:
            self._targets["key"] = key_path(output)
        drawings = reading.listed(map(path_of, values.get("drawings", ())), self._targets.values())
        inputs |= {f"file {n}" if n > 1 else "file": path for n, path in enumerate(drawings, 1)}
        writing.check(self._targets.values(), inputs.values())
        if suffixes and not (output or optional):
            writing.check_this_folder()
        self.suffix = (output.suffix.lower() or suffixes[0]) if output else None
        self.notices: list[str] = []
        self.files: Files = {}
        for name, path in inputs.items():
            with about(name):
                self.files[name] = File(str(path), reading.read(path), values.get("encoding"))

    def write(self, files: Files) -> list[str]:
        """Without -o, the output and its key get names in this folder that are not taken."""
        targets = self._targets
        output = targets.get("output")
        if output and "output" in files and "key" not in files:
            self.notices += writing.older_key(output, files["output"].data)
        unnamed = set() if output else {"output", "key"}
        wishes = {role: Path(file.name) for role, file in files.items() if role in unnamed}
        named = {role: path for role, path in targets.items() if role in files}
        written = writing.write({role: file.data for role, file in files.items()}, named, wishes)
        return [str(written[role]) for role in files if role in written]

    def deliver(self, files: Files, report: Mapping[str, Any], *notices: str) -> dict[str, Any]:
        """Write the files, and give the whole report."""
        return {"files": self.write(files), **report, "notices": [*notices, *self.notices]}


def _target(given: FilePath, suffixes: Sequence[str], role: str) -> Path:
    path = path_of(given)
    if (
        suffixes
        and path != STANDARD_OUTPUT
        and path.suffix.lower() not in suffixes
        and not path.is_dir()
    ):
        kinds = " or ".join(suffixes)
        raise OptionError(f"--{role} must name a {kinds} file, or be -; not {str(given)!r}.")
    return path
