"""Build the app for this system: a folder in dist/ that needs no Python, and that folder zipped.

Usage: python scripts/build_app.py
"""

import os
import platform
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RECIPE = ROOT / "scripts" / "app" / "paperrace.spec"
DIST = ROOT / "dist"
SYSTEMS = {"win32": "windows", "darwin": "macos"}
MOST_MB = 60


def build(work: Path, output: Path) -> Path:
    """Build in a fresh environment, so that no stray library gets in. Return the app's folder."""
    venv.create(work / "environment", with_pip=True)
    python = work / "environment" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    pip = [python, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    shutil.rmtree(ROOT / "build", ignore_errors=True)  # It may hold modules that are gone.
    subprocess.check_call([*pip, "install", ".[app]"], cwd=ROOT)
    subprocess.check_call([*pip, "uninstall", "--yes", "pillow-heif"])  # See app/pillow_heif.py.
    places = ["--workpath", work / "parts", "--distpath", output]
    freeze = [python, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN", *places, RECIPE]
    subprocess.check_call(freeze, cwd=work)
    return output / "paperrace"


def zip_folder(folder: Path, archive: Path) -> None:
    if sys.platform == "darwin":  # The app needs its links there, which Python would not keep.
        subprocess.check_call(["ditto", "-c", "-k", "--keepParent", folder, archive])
    else:
        shutil.make_archive(str(archive.with_suffix("")), "zip", folder.parent, folder.name)


def main() -> None:
    name = f"paperrace-{SYSTEMS.get(sys.platform, sys.platform)}-{platform.machine().lower()}"
    with tempfile.TemporaryDirectory() as work:
        app = build(Path(work), DIST / name)
    archive = DIST / f"{name}.zip"
    zip_folder(app, archive)
    megabytes = archive.stat().st_size / 10**6
    print(f"Built {app}, and {archive} of {megabytes:.1f} MB.")
    if megabytes > MOST_MB:
        sys.exit(f"That is over {MOST_MB} MB. Leave more out in {RECIPE}.")


if __name__ == "__main__":
    main()
