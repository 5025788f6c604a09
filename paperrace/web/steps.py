"""What a worker process can be asked to do. A long job runs in a thread, and is asked for news."""

import json
import sys
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any

from paperrace.errors import PaperraceError
from paperrace.web import handlers, limits
from paperrace.web.sent import Fault, Sent

News = tuple[bytes, bool]  # a line of JSON, and whether it is the last


class _Cancelled(BaseException):
    """It ends a job's thread, past any handler of failures."""


class _Job:
    def __init__(self, sent: Sent) -> None:
        self._news = SimpleQueue[News | Exception]()
        self._cancelled = False
        self._thread = Thread(target=self._work, args=(sent,), daemon=True)
        self._thread.start()

    def _work(self, sent: Sent) -> None:
        try:
            self._news.put((handlers.whole_set(sent, self._progress), True))
        except _Cancelled:
            pass
        except Exception as error:
            self._news.put(error)

    def _progress(self, done: int, total: int) -> None:
        if self._cancelled:
            raise _Cancelled
        self._news.put((json.dumps({"done": done, "total": total}).encode(), False))

    def next_news(self) -> News:
        news = self._news.get()
        if isinstance(news, Exception):
            raise news
        return news

    def cancel(self) -> None:
        """Stop it when it next tells its progress."""
        self._cancelled = True
        self._thread.join()


_jobs: list[_Job] = []  # the one under way, if any


def start_job(sent: Sent) -> News:
    """Start a long job, and return its first news. A wrong request fails here."""
    _jobs.append(_Job(sent))
    return next_news()


def next_news() -> News:
    return _jobs[0].next_news()


def drop_job() -> None:
    while _jobs:
        _jobs.pop().cancel()


def warm_up() -> None:
    handlers.answer("make", Sent({"key": "1", "format": "svg"}, {}, "en"))


_STEPS: dict[str, Callable[..., object]] = {
    step.__name__: step
    for step in (handlers.answer, handlers.sheet_file, start_job, next_news, drop_job, warm_up)
}


def carry_out(step: str, *arguments: Any) -> object:
    """Take a step within the limit of memory. A bug comes back without any of its values."""
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # It may be lower already.
            resource.setrlimit(resource.RLIMIT_DATA, (limits.WORKER_MB * 10**6,) * 2)
    try:
        return _STEPS[step](*arguments)
    except (PaperraceError, MemoryError):
        raise
    except Exception as error:
        raise Fault.without_values(error) from None
