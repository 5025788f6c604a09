"""One function over many inputs, in worker processes, with the results in order."""

import gc
import os
import pickle
import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from functools import lru_cache
from importlib import import_module
from multiprocessing import current_process, resource_tracker
from multiprocessing.process import BaseProcess
from threading import Lock, Thread
from typing import Any, TypeVar

from paperrace.errors import PaperraceError

T = TypeVar("T")
R = TypeVar("R")
IDLE_SECONDS = 600  # On Windows, only this ends the worker of a parent that was killed.
INPUTS_A_WORKER = 4  # Starting one takes about as long as making this many sheets.
QUEUED = 3  # inputs that a worker holds, so that it never waits for the next

_STARTING = Lock()


class Workers:
    """This process and its helpers, `jobs` in all. With None, there is one for each core."""

    def __init__(self, jobs: int | None, module: str = __name__) -> None:
        """Each helper loads `module` as it starts."""
        self._jobs = jobs
        self._module = module
        self._helpers = 0
        self._executor: Any = None
        self._busy = False

    def start(self, inputs: int) -> None:
        """Start as many helpers as so many inputs are worth, unless some have started."""
        if self._executor:
            return
        self._helpers = _helpers_for(inputs, self._jobs)
        if self._helpers:
            self._executor = executor_of(self._helpers, self._module)
            self._busy = True
            with deaf_to_ctrl_c():
                self._executor.submit(int)  # They start with their first task.

    def map(self, function: Callable[[T], R], inputs: Sequence[T]) -> Iterator[R]:
        self.start(len(inputs))
        if not self._executor:
            yield from map(function, inputs)
            return
        import loky

        self._busy = True
        try:
            yield from self._shared(function, deque(inputs))
        except loky.BrokenProcessPool:
            raise PaperraceError.of("print.worker") from None
        self._busy = False

    def _shared(self, function: Callable[[T], R], to_do: deque[T]) -> Iterator[R]:
        """Keep the helpers supplied, and work here whenever the next result is not ready."""
        packed = pickle.dumps(function)
        results = deque[Future[R]]()
        while to_do or results:
            # Toward the end they hold fewer, so that all finish together.
            while _unfinished(results) < self._helpers * min(QUEUED, len(to_do)):
                with deaf_to_ctrl_c():
                    results.append(self._executor.submit(_call, packed, to_do.popleft()))
            if results and (results[0].done() or not to_do):
                yield results.popleft().result()
                continue
            result = Future[R]()
            results.append(result)
            try:
                result.set_result(function(to_do.popleft()))
            except PaperraceError as error:  # An earlier input's failure is the one to report.
                result.set_exception(error)
                to_do.clear()

    def close(self) -> None:
        """Let the helpers go, and kill any that are still at work."""
        if self._executor:
            self._executor.shutdown(wait=self._busy, kill_workers=self._busy)


def _unfinished(results: deque[Future[R]]) -> int:
    return sum(not result.done() for result in results)


def _helpers_for(inputs: int, jobs: int | None) -> int:
    processes = min(jobs or inputs // INPUTS_A_WORKER, inputs)
    if processes <= 1 or current_process().daemon:  # A daemon may have no children.
        return 0
    import loky  # here, since it is slow to load

    if jobs is None:
        processes = min(processes, int(loky.cpu_count()))
    return processes - 1


def executor_of(count: int, module: str) -> Any:
    """Return a pool of processes. Unlike those of `multiprocessing`, they run no script again."""
    import loky

    # Its own way needs the program pgrep or taskkill, to find children that ours never have.
    loky.process_executor.kill_process_tree = _kill
    settings = {
        "OPENBLAS_NUM_THREADS": "1",
        # Without this, a teacher's own random.py in the current folder would be imported.
        "PYTHONSAFEPATH": "1",
        # At exit, the process that tidies up may race with a thread, which is no user's concern.
        "PYTHONWARNINGS": "ignore:resource_tracker",
    }
    with _STARTING:
        added = settings.keys() - os.environ.keys()
        os.environ.update({name: settings[name] for name in added})  # for loky's own processes
        try:
            if sys.platform != "win32":
                resource_tracker.ensure_running()  # now, since it lifts the mask as it starts
            return loky.ProcessPoolExecutor(
                count, timeout=IDLE_SECONDS, initializer=_prepare, initargs=(module,), env=settings
            )
        finally:
            for name in added:
                del os.environ[name]


def _kill(worker: BaseProcess) -> None:
    worker.terminate()
    worker.join()


@contextmanager
def deaf_to_ctrl_c() -> Iterator[None]:
    """Block Ctrl-C. Workers that start meanwhile never hear it, so only their parent answers."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _prepare(module: str) -> None:
    gc.set_threshold(100_000)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # for Windows, which has no mask
    Thread(target=_end_with, args=(os.getppid(),), daemon=True).start()
    import_module(module)
    gc.freeze()  # loky collects the garbage every second, and need not look at the libraries.


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def _call(packed: bytes, value: object) -> object:
    return _unpacked(packed)(value)


@lru_cache(maxsize=1)
def _unpacked(packed: bytes) -> Any:
    """Return the function. It is unpacked once, so that it keeps what it has worked out."""
    return pickle.loads(packed)
