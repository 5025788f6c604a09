"""The progress of one stage, as a part of the progress of a whole job."""

from collections.abc import Callable

from paperrace.call import Progress


def first_half(progress: Progress) -> Progress:
    """Return a listener for the first of two passes over the same sheets."""

    def listen(done: int, total: int) -> None:
        if done % 2 == 0:
            progress(done // 2, total)

    return listen


def second_half(progress: Progress) -> Progress:
    """Return a listener for the second pass, which ends with all done."""

    def listen(done: int, total: int) -> None:
        if (total + done) % 2 == 0:
            progress((total + done) // 2, total)

    return listen


def in_percent(progress: Progress, first: int = 0, last: int = 100) -> Callable[[float], None]:
    """Return a watcher of a search, whose shares become one stretch that never goes back."""
    done = first

    def watch(share: float) -> None:
        nonlocal done
        reached = first + round(share * (last - first))
        if reached > done:
            done = reached
            progress(done, 100)

    return watch
