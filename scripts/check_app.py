"""Copy the built app elsewhere, and run every command of it with no Python on the path.

Usage: python scripts/check_app.py dist/paperrace-linux-x86_64/paperrace
"""

import os
import shutil
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from every_command import check_commands, check_server

# With no PATH, a system would search its usual places. `echo` stands in for the browser.
BARE = {"PATH": "nowhere", "BROWSER": "/bin/echo"}
KEPT = ("SYSTEMROOT", "TEMP", "USERPROFILE")  # Windows needs these.


def check_app(program: Path, environment: Mapping[str, str], runner: Sequence[str] = ()) -> None:
    """Check the app from a folder with an awkward name. `runner` is what starts it, if anything."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = shutil.copytree(program.parent, Path(temporary, "Clé USB"), symlinks=True)
        command = [*runner, folder / program.name]
        check_commands(command, environment)
        check_server(command, environment, arguments=())


if __name__ == "__main__":
    kept = {name: os.environ[name] for name in KEPT if name in os.environ}
    check_app(Path(sys.argv[1], "paperrace.exe" if os.name == "nt" else "paperrace"), BARE | kept)
