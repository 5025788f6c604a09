"""A progress bar with the time left, for a terminal."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

BAR = 24
LINE = 70


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    began, shown = time.monotonic(), 0.0

    def show(done: int, total: int) -> None:
        nonlocal shown
        now = time.monotonic()
        if now - shown > 0.1 or done == total:
            shown = now
            minutes, seconds = divmod(round((now - began) / done * (total - done)), 60)
            left = f"{minutes}:{seconds:02} left" if done < total else "writing"
            _overwrite(f"[{'#' * (BAR * done // total):<{BAR}}] {done}/{total} sheets, {left}")

    try:
        yield show
    finally:
        _overwrite("")


def _overwrite(line: str) -> None:
    sys.stderr.write(f"\r{line:<{LINE}}\r")
    sys.stderr.flush()
