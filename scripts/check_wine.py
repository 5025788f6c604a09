"""Run every command under Wine: through scripts/run.py, and then in an app that is built there.

Usage: python scripts/check_wine.py FOLDER

It needs Debian's wine, wine64 and binutils, and micromamba. FOLDER keeps a Python for Windows,
Wine's files and a copy of the project. The app is left in its project/dist.
"""

import os
import shutil
import subprocess
import sys
from configparser import ConfigParser
from pathlib import Path

from check_app import check_app
from every_command import check_commands, check_server, finish, start

ROOT = Path(__file__).resolve().parent.parent
VERSION = "3.11"  # Newer ones meet gaps in Wine 8.
# What builds paperrace, and what its libraries need on Windows alone, which pip misses from here.
MORE_WHEELS = ("setuptools", "wheel", "colorama", "pefile", "pywin32-ctypes")
SWITCHED_OFF = "winedbg.exe,winebrowser.exe,iexplore.exe,mscoree,mshtml"  # They open windows.


def fetch_python(home: Path) -> None:
    if not (home / "python.exe").exists():
        wish = ["--platform", "win-64", "--channel", "conda-forge", f"python={VERSION}"]
        subprocess.check_call(["micromamba", "create", "--yes", "--quiet", "--prefix", home, *wish])


def fetch_wheels(folder: Path) -> None:
    """Download the libraries for Windows, so that nothing under Wine needs the network."""
    setup = ConfigParser()
    setup.read(ROOT / "setup.cfg", encoding="utf-8")
    needed = setup["options"]["install_requires"].split()
    needed += setup["options.extras_require"]["app"].split()
    download = [sys.executable, "-m", "pip", "download", "--quiet", "--dest", folder]
    windows = ["--only-binary", ":all:", "--platform", "win_amd64", "--python-version", VERSION]
    subprocess.check_call([*download, *windows, *needed, *MORE_WHEELS])


def copy_project(folder: Path) -> None:
    """Copy the checkout, so that its own .venv is left alone."""
    shutil.rmtree(folder, ignore_errors=True)
    made = shutil.ignore_patterns(".*", "build", "dist", "*.egg-info", "__pycache__")
    shutil.copytree(ROOT, folder, ignore=made)


def start_wine(environment: dict[str, str], python_home: Path) -> None:
    """Start Wine, which ends after a minute of rest, and fill its gaps."""
    prefix = Path(environment["WINEPREFIX"])
    prefix.mkdir(exist_ok=True)
    subprocess.call(["wineserver", "--persistent=60"], env=environment)
    # Wine 8 says that it is Windows 7, for which Python reads pipes in a way that hangs workers.
    subprocess.check_call(["wine", "winecfg", "-v", "win10"], env=environment)
    system = prefix / "drive_c/windows/system32"
    # Its own ucrtbase lacks some of numpy's functions, and an app takes the system's.
    shutil.copy(python_home / "ucrtbase.dll", system / "ucrtbase.new")
    (system / "ucrtbase.new").replace(system / "ucrtbase.dll")
    # It lacks this library of Windows 10, from which python-calamine takes random bytes.
    library = system / "bcryptprimitives.dll"
    if not library.exists():
        exports = prefix / "exports.def"
        exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
        link = ["ld", "-m", "i386pep", "--shared", "--entry", "0", "-o", library, exports]
        subprocess.check_call(link)


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def main(folder: Path) -> None:
    home, wheels, project = folder / "python", folder / "wheels", folder / "project"
    fetch_python(home)
    fetch_wheels(wheels)
    copy_project(project)
    without_python = {
        "PATH": os.environ["PATH"],
        "HOME": str(folder),
        "LC_ALL": "C.UTF-8",
        "WINEDEBUG": "-all",
        "WINEPREFIX": str(folder / "wine"),
        "WINEDLLOVERRIDES": f"ucrtbase=n,b;{SWITCHED_OFF}=d",  # The copied ucrtbase comes first.
    }
    with_python = without_python | {
        "WINEPATH": f"{windows_path(home)};{windows_path(home / 'Library/bin')}",
        "PIP_NO_INDEX": "1",
        "PIP_FIND_LINKS": windows_path(wheels),
    }
    python = ["wine", home / "python.exe"]
    start_wine(without_python, home)
    check_commands([*python, project / "scripts/run.py"], with_python)
    check_server([*python, project / "scripts/run.py"], with_python)
    print(finish(start([*python, "scripts/build_app.py"], with_python, project)), flush=True)
    (program,) = project.glob("dist/*/paperrace/paperrace.exe")
    check_app(program, without_python, runner=["wine"])


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
