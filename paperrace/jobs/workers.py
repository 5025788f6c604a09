"""One function over many inputs, in worker processes, with the results in order."""

import gc
import os
import pickle
import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from functools import lru_cache
from importlib import import_module
from multiprocessing import current_process, resource_tracker
from threading import Lock, Thread
from typing import Any, TypeVar

from paperrace.errors import PaperraceError

T = TypeVar("T")
R = TypeVar("R")
IDLE_SECONDS = 600  # On Windows, only this ends the worker of a parent that was killed.
INPUTS_A_WORKER = 4  # Starting one takes about as long as making this many sheets.
QUEUED = 3  # inputs that a worker holds, so that it never waits for the next

_STARTING = Lock()
_early: list[Any] = []  # the workers of a `head_start`, until `in_order` takes them


def in_order(
    function: Callable[[T], R], inputs: Sequence[T], jobs: int | None
) -> Generator[R, None, None]:
    """This process is one of the `jobs`. Close the generator to stop the others."""
    if not (others := _others(len(inputs), jobs)):
        yield from map(function, inputs)
        return
    import loky

    executor, packed = _early.pop() if _early else workers(others), pickle.dumps(function)
    to_do, results = deque(inputs), deque[Future[R]]()
    try:
        while to_do or results:
            # Toward the end they hold fewer, so that all finish together.
            while sum(not own.done() for own in results) < others * min(QUEUED, len(to_do)):
                with deaf_to_ctrl_c():
                    results.append(executor.submit(_call, packed, to_do.popleft()))
            if results and (results[0].done() or not to_do):
                yield results.popleft().result()
                continue
            results.append(own := Future[R]())
            try:
                own.set_result(function(to_do.popleft()))
            except PaperraceError as error:  # An earlier input's failure is the one to report.
                own.set_exception(error)
                to_do.clear()
    except loky.BrokenProcessPool:
        raise PaperraceError.of("print.worker") from None
    finally:
        executor.shutdown(wait=bool(to_do or results), kill_workers=bool(to_do or results))


@contextmanager
def head_start(inputs: int, jobs: int | None, module: str) -> Iterator[None]:
    """Start the workers for the next `in_order` now, to load `module` while this process does."""
    try:
        if others := _others(inputs, jobs):
            _early.append(workers(others, module))
            with deaf_to_ctrl_c():
                _early[0].submit(int)  # They start with their first task.
        yield
    finally:
        while _early:
            _early.pop().shutdown(kill_workers=True)


def _others(inputs: int, jobs: int | None) -> int:
    most = min(jobs or inputs // INPUTS_A_WORKER, inputs)
    if most <= 1 or current_process().daemon:  # A daemon may have no children.
        return 0
    import loky  # here, since it is slow to load

    return (most if jobs else min(most, int(loky.cpu_count()))) - 1


def workers(count: int, module: str = __name__) -> Any:
    """Unlike those of `multiprocessing`, loky's do not run the caller's script again."""
    import loky

    # Without a safe path, a teacher's own random.py in the current folder would be imported.
    settings = {"OPENBLAS_NUM_THREADS": "1", "PYTHONSAFEPATH": "1"}
    # At exit, the helper that tidies up may race with a thread, which is no user's concern.
    settings["PYTHONWARNINGS"] = "ignore:resource_tracker"
    with _STARTING:
        added = settings.keys() - os.environ.keys()
        os.environ.update({name: settings[name] for name in added})  # for the helper processes
        try:
            if sys.platform != "win32":
                resource_tracker.ensure_running()  # now, since it lifts the mask as it starts
            return loky.ProcessPoolExecutor(
                count, timeout=IDLE_SECONDS, initializer=_start, initargs=(module,), env=settings
            )
        finally:
            for name in added:
                del os.environ[name]


@contextmanager
def deaf_to_ctrl_c() -> Iterator[None]:
    """Workers that start meanwhile never hear it, so that only their parent answers."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start(module: str) -> None:
    gc.set_threshold(100_000)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # for Windows, which has no mask
    Thread(target=_end_with, args=(os.getppid(),), daemon=True).start()
    import_module(module)


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def _call(packed: bytes, value: object) -> object:
    return _unpacked(packed)(value)


@lru_cache(maxsize=1)
def _unpacked(packed: bytes) -> Any:
    """A function is unpacked once, so that it keeps what it has worked out."""
    function = pickle.loads(packed)
    gc.freeze()  # loky collects the garbage every second, and need not look at the libraries.
    return function
