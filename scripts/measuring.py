"""What the benchmarks share. Memory is measured on Linux only."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median, quantiles
from subprocess import DEVNULL

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))


def show(what: str, found: str, target: str = "") -> None:
    print(f"{what:<34}{found:<62}{target}", flush=True)


def timed(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def summary(seconds: Sequence[float]) -> str:
    tail = (
        f"99th percentile {1000 * quantiles(seconds, n=100)[-1]:.0f} ms, " if seconds[99:] else ""
    )
    return f"median {1000 * median(seconds):.1f} ms, {tail}worst {1000 * max(seconds):.0f} ms"


def resident(process: int) -> int:
    """The megabytes that a process and its workers hold now."""
    pages = 0
    with suppress(OSError):
        lists = Path(f"/proc/{process}/task").glob("*/children")
        for pid in (process, *(pid for path in lists for pid in path.read_text().split())):
            pages += int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") // 10**6 if pages else 0


def command(words: str, *, watch: float = 0, env: dict | None = None) -> tuple[float, int]:
    """The seconds that a whole process takes, and its peak memory if it is watched."""
    began, peak = time.perf_counter(), 0
    arguments = [sys.executable, "-m", "paperrace", *words.split()]
    with subprocess.Popen(arguments, stdout=DEVNULL, stderr=DEVNULL, env=env) as process:
        while watch and process.poll() is None:
            peak = max(peak, resident(process.pid))
            time.sleep(watch)
    if process.returncode:
        sys.exit(f"paperrace {words} failed")
    return time.perf_counter() - began, peak
