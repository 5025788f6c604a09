"""Set up .venv if that is needed, then run a paperrace command or the tests in it.

Usage: python scripts/run.py make --players 4 --width 5
       python scripts/run.py test
"""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def set_up(extras: str) -> None:
    # A copy of setup.cfg shows that the set-up ran to its end, and for which dependencies.
    stamp = HOME / f"installed{extras}"
    wanted = (ROOT / "setup.cfg").read_bytes() + os.fsencode(ROOT)
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Setting up {HOME}. This takes a minute, once.", file=sys.stderr)
    if subprocess.call([sys.executable, "-m", "venv", HOME], stdout=sys.stderr):
        sys.exit("Python cannot make a virtual environment. On Debian, install python3-venv.")
    install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", f".{extras}"]
    if subprocess.call([PYTHON, *install], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The libraries could not be installed. Check the network, and run this again.")
    stamp.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info[:2] < (3, 11):  # noqa: UP036
        sys.exit("paperrace needs Python 3.11 or newer. Get it from python.org.")
    if arguments[:1] == ["test"]:
        set_up("[test]")
        return subprocess.call([PYTHON, "-m", "pytest", "-n", "auto", *arguments[1:]], cwd=ROOT)
    set_up("")
    return subprocess.call([PYTHON, "-m", "paperrace", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(1)
