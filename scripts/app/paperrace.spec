"""PyInstaller's recipe for the app. scripts/build_app.py runs it."""

import shutil
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

sys.path.insert(0, SPECPATH)
from licences import copy_licences

# These load modules by name, or from compiled code, where PyInstaller cannot see it.
WHOLE_PACKAGES = ["paperrace", "loky", "chardet", "uharfbuzz"]
# Libraries import these in case they are wanted, and paperrace never wants them.
UNUSED = [
    *("readline", "_curses", "tkinter", "sqlite3", "ssl", "_ssl", "_hashlib", "_uuid"),
    *("setuptools", "pkg_resources", "distutils", "_distutils_hack", "charset_normalizer"),
    *("PIL._imagingft", "PIL._imagingcms", "PIL._imagingtk", "PIL.ImageTk"),
]
FONTS = ["pymupdf_fonts.FiraGO_Regular", "pymupdf_fonts.FiraGO_Bold"]
UNUSED += [name for name in collect_submodules("pymupdf_fonts")[1:] if name not in FONTS]
GPL_LIBRARIES = ("x264", "x265", "readline")

found = Analysis(
    ["launcher.py"],
    hiddenimports=[name for package in WHOLE_PACKAGES for name in collect_submodules(package)],
    datas=[entry for package in WHOLE_PACKAGES for entry in collect_data_files(package)],
    excludes=UNUSED,
    module_collection_mode={"bidi": "py"},  # The LGPL asks that a user can replace it.
)
for name, _, _ in found.binaries:
    if any(library in name for library in GPL_LIBRARIES):
        sys.exit(f"{name} is under the GPL, and must stay out of the app.")
# A link stands for a library that is there already. A zip or a memory stick would hold it twice.
if sys.platform == "linux":
    found.datas = [entry for entry in found.datas if entry[2] != "SYMLINK"]
    found.binaries = [entry for entry in found.binaries if entry[2] != "SYMLINK"]

# The app reads none of Python's variables, so this repeats a setting of paperrace/workers.py.
options = [("W ignore:resource_tracker", None, "OPTION")]
program = EXE(PYZ(found.pure), found.scripts, options, exclude_binaries=True, name="paperrace")
app = Path(COLLECT(program, found.binaries, found.datas, name="paperrace").name)

shutil.copy(Path(SPECPATH, "README.txt"), app)
contents = found.scripts + found.pure + found.binaries + found.datas
copy_licences([Path(source) for _, source, _ in contents], app / "licences")
