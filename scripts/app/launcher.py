"""The app's program. It is the command line, and stands in for Python when a worker starts."""

import os
import runpy
import sys

DOUBLE_CLICK = ["serve", "--quit-button"]
# loky starts its processes as `python -m MODULE` or `python -c CODE`, which begin like this.
WORKER_BEGINNINGS = ("loky.", "from loky.", "from multiprocessing.")


def main() -> None:
    # Told that it is frozen, loky gives a worker on Windows no way to reach its parent.
    sys.frozen = False
    hide_own_libraries()
    switch, target, arguments = python_call(sys.argv[1:])
    if switch == "-m":
        sys.argv[1:] = arguments
        runpy.run_module(target, run_name="__main__")
    elif switch == "-c":
        sys.argv[1:] = arguments
        exec(target, {})
        sys.exit()  # PyInstaller would flush the standard output, which that code has closed.
    else:
        from paperrace import cli

        sys.argv[1:] = arguments or DOUBLE_CLICK
        cli.main()


def python_call(arguments: list[str]) -> tuple[str, str, list[str]]:
    """Return a worker's switch, its module or code, and its arguments; a command has only those."""
    for place, switch in enumerate(arguments[:-1]):
        target = arguments[place + 1]
        if switch in ("-m", "-c") and target.startswith(WORKER_BEGINNINGS):
            return switch, target, arguments[place + 2 :]
    return "", "", arguments


def hide_own_libraries() -> None:
    """Give back the user's library path, or a browser on Linux would load the app's libraries."""
    if sys.platform != "linux":
        return
    os.environ.pop("LD_LIBRARY_PATH", None)
    if "LD_LIBRARY_PATH_ORIG" in os.environ:
        os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG")
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # so that each worker sets its path again


if __name__ == "__main__":
    main()
