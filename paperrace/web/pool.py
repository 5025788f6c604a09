"""Worker processes, each with one request at a time, so that a slow or dead job harms no other."""

import os
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Condition
from typing import Any

import loky
from loky.process_executor import ShutdownExecutorError

from paperrace.errors import PaperraceError
from paperrace.web import limits
from paperrace.workers import deaf_to_ctrl_c, executor_of

RECENT = 6  # tracks that a worker is likely to remember


class Unavailable(PaperraceError):
    """The request may be sound, but the server cannot meet it now."""


def _in_worker(step: str, *arguments: object) -> object:
    from paperrace.web import steps  # here, so that the server itself stays small

    return steps.carry_out(step, *arguments)


class Worker:
    """Its process starts when it is first needed, and again after it was stopped."""

    def __init__(self) -> None:
        self.executor: Any = None
        self.tracks: deque[str] = deque(maxlen=RECENT)

    def call(self, step: str, *arguments: object) -> Any:
        """Take one of the `steps` in the process, and return its result."""
        if not self.executor:
            self.executor = executor_of(1, "paperrace.web.steps")
        executor = self.executor
        try:
            with deaf_to_ctrl_c():
                future = executor.submit(_in_worker, step, *arguments)
            return future.result(limits.JOB_SECONDS)
        except TimeoutError:
            failure = Unavailable.of("server.slow", seconds=limits.JOB_SECONDS)
        except MemoryError:
            failure = Unavailable.of("server.memory", most=limits.WORKER_MB)
        except (loky.BrokenProcessPool, ShutdownExecutorError):
            failure = Unavailable.of("server.dead")
        self.stop()
        raise failure

    def bury_if_dead(self) -> None:
        """Let go of a process that died while it was idle, so that no request pays for that."""
        if self.executor:
            with suppress(Unavailable):
                self.call("drop_job")

    def stop(self) -> None:
        executor, self.executor = self.executor, None
        self.tracks.clear()
        if executor:
            executor.shutdown(kill_workers=True)


class Pool:
    def __init__(self) -> None:
        size = min(max(os.cpu_count() or 1, 2), 8) + limits.PACKS
        self.workers = [Worker() for _ in range(size)]
        self._idle = self.workers.copy()
        self._queue = deque[object]()
        self._change = Condition()

    @contextmanager
    def worker(self, track: str = "") -> Iterator[Worker]:
        """Lend a worker: first come, first served. One that has just proven `track` is best."""
        with self._change:
            if len(self._queue) >= limits.WAITING:
                raise Unavailable.of("server.busy", most=limits.WAITING)
            ticket = object()
            self._queue.append(ticket)
            served = self._change.wait_for(
                lambda: self._idle and self._queue[0] is ticket, limits.WAIT_SECONDS
            )
            self._queue.remove(ticket)
            self._change.notify_all()
            if not served:
                raise Unavailable.of("server.wait", seconds=limits.WAIT_SECONDS)
            worker = max(self._idle, key=lambda idle: (track in idle.tracks, bool(idle.executor)))
            self._idle.remove(worker)
        try:
            worker.bury_if_dead()
            if track not in worker.tracks:
                worker.tracks.append(track)
            yield worker
        finally:
            with self._change:
                self._idle.append(worker)
                self._change.notify_all()

    def warm_up(self) -> None:
        """Load a worker's libraries while the browser opens."""
        with self.worker() as worker:
            worker.call("warm_up")

    def close(self) -> None:
        for worker in self.workers:
            worker.stop()
