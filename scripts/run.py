"""Set up .venv if that is needed, then run a paperrace command or the tests in it.

Usage: python scripts/run.py make --players 4 --width 5
       python scripts/run.py test
"""

import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# What pip says when it fails, and what to do then. The first that is found counts.
ADVICE = {
    "No space left|not enough space": "The disk is full. Free some space, and run this again.",
    "Permission denied|Access is denied": "Copy this folder to a place where you may write.",
    r"Retrying \(|ConnectionError|ProxyError|SSLError|timed out": (
        "Check the network, and run this again."
    ),
    "No matching distribution|Failed building wheel|metadata-generation-failed": (
        "One of them is not offered for this Python. Try a 64-bit one that is a few months old."
    ),
}


def set_up(extras: str) -> None:
    """Make .venv and install the libraries in it, unless that is done and still works."""
    # A copy of setup.cfg shows that the set-up ran to its end, and for which dependencies.
    stamp = HOME / f"installed{extras}"
    wanted = (ROOT / "setup.cfg").read_bytes() + os.fsencode(ROOT)
    works = environment_works()
    if works and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Setting up {HOME}. This takes a minute, once.", file=sys.stderr)
    if not works:
        make_environment()
    install(extras)
    stamp.write_bytes(wanted)


def environment_works() -> bool:
    """Return whether .venv still has the Python that made it, which may be upgraded or gone."""
    try:
        return (
            subprocess.run([PYTHON, "-I", "-c", "import pip"], capture_output=True).returncode == 0
        )
    except OSError:
        return False


def make_environment() -> None:
    if subprocess.call([sys.executable, "-m", "venv", "--clear", HOME], stdout=sys.stderr):
        sys.exit(
            f"Python cannot make {HOME}. Check that you may write there."
            " On Debian or Ubuntu, install python3-venv."
        )


def install(extras: str) -> None:
    """Install paperrace and its libraries, or end with pip's words and advice that fits them."""
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    ran = subprocess.run(
        [*pip, "-e", f".{extras}"], cwd=ROOT, capture_output=True, text=True, errors="replace"
    )
    if ran.returncode:
        said = ran.stdout + ran.stderr
        sys.exit(f"{said}\nThe libraries could not be installed. {advice_for(said)}")


def advice_for(said: str) -> str:
    for signs, advice in ADVICE.items():
        if re.search(signs, said):
            return advice
    return "The reason is above."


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
