"""The licences of all that goes into the app, gathered from where each file came from."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

LICENCE_NAME = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
PYTHON_HOME = Path(sys.base_prefix).resolve()
COMMON_LICENCES = Path("/usr/share/common-licenses")  # Debian's copyright files refer to these.


def copy_licences(sources: Sequence[Path], folder: Path) -> None:
    """Fill `folder` with a subfolder for each library that one of the `sources` belongs to."""
    unclaimed = {source.resolve() for source in sources if source.is_file()}
    for library in metadata.distributions():
        files = {Path(file.locate()).resolve() for file in library.files or ()}
        if files & unclaimed and library.name != "paperrace":
            _copy_from_wheel(library, folder / f"{library.name}-{library.version}")
        unclaimed -= files
    _copy_files(_python_licences(), folder / f"Python-{sysconfig.get_python_version()}")
    for source in unclaimed:
        if sys.platform == "linux" and source.is_relative_to("/usr/lib"):
            _copy_from_debian(source, folder)


def _copy_from_wheel(library: metadata.Distribution, folder: Path) -> None:
    """Copy its licences, and its description, which names its authors and its source."""
    folder.mkdir(parents=True)
    (folder / "ABOUT.txt").write_text(library.read_text("METADATA") or "", encoding="utf-8")
    licences = [
        file
        for file in library.files or ()
        if file.parts[0].endswith(".dist-info") and LICENCE_NAME.search(str(file))
    ]
    if not licences:
        sys.exit(f"{library.name} comes with no licence.")
    for file in licences:
        # Flat names keep the paths short enough for Windows to unzip them.
        name = "-".join(part for part in file.parts[1:][-3:] if part != "licenses")
        shutil.copy(file.locate(), folder / name)


def _python_licences() -> list[Path]:
    """Return Python's licences. On Windows they cover the libraries that it comes with."""
    homes = (PYTHON_HOME, Path(sysconfig.get_path("stdlib")))
    licences = [file for home in homes for file in home.glob("LICENSE*.txt")]
    if not licences:
        sys.exit(f"Python's licence is not in {PYTHON_HOME}.")
    return licences


def _copy_from_debian(library: Path, folder: Path) -> None:
    """Copy the licence of a library of the system, which must be Debian or one of its kind."""
    owners = subprocess.check_output(["dpkg", "--search", f"*/{library.name}"], text=True)
    package = owners.partition(":")[0]
    notice = Path("/usr/share/doc", package, "copyright")
    text = notice.read_text(encoding="utf-8")
    cited = [file for file in COMMON_LICENCES.iterdir() if str(file) in text]
    _copy_files([notice, *cited], folder / package)


def _copy_files(files: Sequence[Path], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        shutil.copy(file, folder)
