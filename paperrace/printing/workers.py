"""One function over many inputs, in worker processes, with the results in order.

Workers are fresh interpreters that talk through pipes, on every system alike. Unlike those of
`multiprocessing`, they do not run the caller's script again, and they end when their pipe does.
"""

import os
import pickle
import subprocess
import sys
import traceback
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from paperrace.errors import PaperraceError

T = TypeVar("T")
R = TypeVar("R")
QUEUED = 2  # inputs that a worker holds, so that it never waits for the next
MOST_AHEAD = 32  # results for each worker that may wait for a slow one before them


def cores() -> int:
    """The cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def in_order(
    function: Callable[[T], R], inputs: Sequence[T], jobs: int
) -> Generator[R, None, None]:
    """Close the generator to stop the workers."""
    jobs = min(jobs, len(inputs))
    if jobs == 1:
        yield from map(function, inputs)
        return
    replies: SimpleQueue[tuple[_Worker, Any]] = SimpleQueue()
    with ExitStack() as stack:
        workers = [stack.enter_context(_Worker(replies)) for _ in range(jobs)]
        for worker in workers:
            worker.send(function)
        free, sent = workers * QUEUED, 0
        done: dict[int, Any] = {}
        for wanted in range(len(inputs)):
            while wanted not in done or not replies.empty():
                while free and sent < min(len(inputs), wanted + MOST_AHEAD * jobs):
                    free.pop(0).send((sent, inputs[sent]))
                    sent += 1
                with suppress(Empty):  # Windows sees Ctrl-C only between waits.
                    worker, reply = replies.get(timeout=0.2)
                    if reply is None:
                        raise _died()
                    done[reply[0]] = reply[1]
                    free.append(worker)
            if isinstance(result := done.pop(wanted), Exception):
                raise result
            yield result


def _died() -> PaperraceError:
    return PaperraceError(
        "A worker process died, perhaps for lack of memory, so nothing was written. "
        "Try again with --jobs 1."
    )


class _Worker:
    def __init__(self, replies: "SimpleQueue[tuple[_Worker, Any]]") -> None:
        settings = {
            "PYTHONPATH": os.pathsep.join(p or "." for p in sys.path),
            "OPENBLAS_NUM_THREADS": "1",
        }
        try:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | settings,
            )
        except OSError as error:
            raise PaperraceError(
                f"Cannot start a worker: {error.strerror}. Try --jobs 1."
            ) from None
        self.listener = Thread(target=self._listen, args=(replies,), daemon=True)
        self.listener.start()

    def __enter__(self) -> "_Worker":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.listener.join()
        with suppress(OSError), self.process:
            pass  # closes the pipes
        self.process.wait()

    def send(self, message: object) -> None:
        assert self.process.stdin
        try:
            pickle.dump(message, self.process.stdin)
            self.process.stdin.flush()
        except OSError:
            raise _died() from None

    def _listen(self, replies: "SimpleQueue[tuple[_Worker, Any]]") -> None:
        assert self.process.stdout
        try:
            while True:
                replies.put((self, pickle.load(self.process.stdout)))
        except Exception:  # However the pipe ends, the caller must not wait for ever.
            replies.put((self, None))


def _serve() -> None:
    source, sink = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    function = pickle.load(source)
    while True:
        try:
            number, value = pickle.load(source)
        except EOFError:
            return
        try:
            result = function(value)
        except (PaperraceError, MemoryError) as error:
            result = error
        except Exception:
            result = RuntimeError(traceback.format_exc())
        pickle.dump((number, result), sink)
        sink.flush()


if __name__ == "__main__":
    _serve()
