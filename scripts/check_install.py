"""Install paperrace into a fresh environment, and run every command from an empty folder.

Usage: python scripts/check_install.py WHEEL_OR_SDIST_OR_GIT_URL
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from every_command import check_commands, check_server


def main(source: str) -> None:
    with tempfile.TemporaryDirectory() as home:
        programs = Path(home, "Scripts" if os.name == "nt" else "bin")
        subprocess.check_call([sys.executable, "-m", "venv", home])
        subprocess.check_call([programs / "python", "-m", "pip", "install", "--quiet", source])
        check_commands([programs / "paperrace"])
        check_server([programs / "paperrace"])


if __name__ == "__main__":
    main(sys.argv[1])
