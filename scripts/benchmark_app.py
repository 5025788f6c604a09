"""Time the app and the installed command in turn, from their start to the first preview.

Usage: python scripts/benchmark_app.py dist/paperrace-linux-x86_64/paperrace .venv/bin/paperrace
"""

import json
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from urllib.request import ProxyHandler, build_opener

TURNS = 15


def first_preview(program: Path, seed: int) -> float:
    """Return the seconds until a new server has answered with a sheet and its key."""
    began = time.perf_counter()
    serve = [program, "serve", "--port", "0", "--no-browser", "--json"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE) as server:
        try:
            url = json.loads(server.stdout.readline())["url"]
            wishes = f"seed={seed}&key=1&format=svg&paper=a4".encode()
            build_opener(ProxyHandler({})).open(url + "api/make", wishes, timeout=120).read()
            return time.perf_counter() - began
        finally:
            server.terminate()


def main(app: Path, installed: Path) -> None:
    turns = [(first_preview(app, seed), first_preview(installed, seed)) for seed in range(TURNS)]
    ratios = [of_app / of_installed for of_app, of_installed in turns]
    print(f"app ÷ installed: median {median(ratios):.2f}, {min(ratios):.2f} to {max(ratios):.2f}")
    print(f"the app takes {median(of_app for of_app, _ in turns):.1f} s")


if __name__ == "__main__":
    main(Path(sys.argv[1], "paperrace"), Path(sys.argv[2]))
