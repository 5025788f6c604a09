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
from paperrace.product_list import Product

# With none, any name will do.
_SUFFIXES: dict[str, Sequence[str]] = {"preview": (".png",), "seating": (".pdf",)}


class Paths:
    """The paths among the values of one call. The outputs are checked before any work is done."""

    def __init__(self, product: Product, values: Mapping[str, Any], *, key: bool) -> None:
        """With `key`, pages get a teacher's file beside them."""
        self._keeps_older = product.edited_by_hand
        self._targets = _targets(product, values)
        self.outputs = {role: str(path) for role, path in self._targets.items()}
        self.suffix = None
        if output := self._targets.get("output"):
            self.suffix = output.suffix.lower() or product.suffixes[0]
            if key and self.suffix != ".json":
                self._add_key_beside(output)
        inputs = _inputs(product, values)
        drawings = reading.listed(map(path_of, values.get("drawings", ())), self._targets.values())
        for number, path in enumerate(drawings, 1):
            inputs["file" if number == 1 else f"file {number}"] = path
        writing.check(self._targets.values(), inputs.values())
        if product.suffixes and not output and not product.only_if_named:
            writing.check_this_folder()
        self.notices: list[str] = []
        self.files: Files = {}
        for name, path in inputs.items():
            with about(name):
                self.files[name] = File(str(path), reading.read(path), values.get("encoding"))

    def _add_key_beside(self, output: Path) -> None:
        if output == STANDARD_OUTPUT:
            raise OptionError("The key needs a file of its own. Give -o a file's name.")
        if output.name:
            self._targets["key"] = key_path(output)

    def write(self, files: Files) -> list[str]:
        """Write the files that have a place, and return their names.

        Without -o, the output and its key get names in this folder that are not taken.
        """
        output = self._targets.get("output")
        if output and "output" in files and "key" not in files:
            self.notices += writing.older_key(output, files["output"].data)
        unnamed = () if output else ("output", "key")
        suggested = {role: Path(file.name) for role, file in files.items() if role in unnamed}
        named = {role: path for role, path in self._targets.items() if role in files}
        contents = {role: file.data for role, file in files.items()}
        if output and "key" in named and writing.is_anothers_key(output, contents["key"]):
            suggested["spare key"] = named.pop("key")
            contents["spare key"] = contents["key"]
        if (
            output
            and self._keeps_older
            and (older := writing.other_content(output, contents["output"]))
        ):
            suggested["older"] = output.with_stem(f"{output.stem}-old")
            contents["older"] = older
        written = dict(writing.write(contents, named, suggested))
        if "older" in written:
            self.notices.append(f"What {output} held before is kept as {written['older']}.")
        if "spare key" in written:
            written["key"] = written["spare key"]
            taken = suggested["spare key"]
            self.notices.append(f"{taken} is the key of a PDF, so this one is {written['key']}.")
        return [str(written[role]) for role in files if role in written]


def _inputs(product: Product, values: Mapping[str, Any]) -> dict[str, Path]:
    """Return the files that the options and the arguments name, but for drawings."""
    options = [name for name in product.options if isinstance(OPTIONS[name].kind, Input)]
    names = [name for name in (*product.arguments, *options) if name != "drawings"]
    inputs = {name: path_of(values[name]) for name in names if values.get(name) is not None}
    if "track" in inputs and reading.is_a_name(inputs["track"]):
        del inputs["track"]
    return inputs


def _targets(product: Product, values: Mapping[str, Any]) -> dict[str, Path]:
    suffixes = {**_SUFFIXES, "output": product.suffixes}
    return {
        role: _target(values[role], suffixes.get(role, ()), role)
        for role in ("output", *product.besides)
        if values.get(role) is not None
    }


def _target(given: FilePath, suffixes: Sequence[str], role: str) -> Path:
    path = path_of(given)
    if role == "save_track" and path.suffix.lower() in (".pdf", ".png", ".svg"):
        raise OptionError(f"--save-track writes a track file, so name it {path.stem}.json.")
    if not suffixes or path == STANDARD_OUTPUT or path.suffix.lower() in suffixes or path.is_dir():
        return path
    kinds = " or ".join(suffixes)
    raise OptionError(f"--{role} must name a {kinds} file, or be -; not {str(given)!r}.")
