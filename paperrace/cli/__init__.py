"""The command line. This loads nothing before it is ready for Ctrl-C."""

import gc
import io
import os
import signal
import sys


class _Interrupted(KeyboardInterrupt):
    """Ctrl-C, as a class of our own.

    If a plain KeyboardInterrupt ends an `exec`, such as the one that makes each dataclass, Python
    takes it for unhandled even once it is caught, and at exit kills itself with the signal.
    """


def main() -> None:
    """Run the command, and end the process with its status."""
    heard = []  # signals
    terminal = sys.stderr

    def interrupt(number: int, _: object) -> None:
        heard.append(number)
        sys.stderr = io.StringIO()  # Some libraries print the traceback themselves.
        raise _Interrupted

    try:
        signal.signal(signal.SIGTERM, interrupt)
        if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
            signal.signal(signal.SIGINT, interrupt)
        _prepare()
        from paperrace.cli.commands import run

        status = run(sys.argv[1:])
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # All is done, but for tidying up.
    except BaseException:
        if not heard:  # A library that is interrupted as it loads may raise anything.
            raise
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        print("Error: Interrupted. No file was left half written.", file=terminal or sys.stderr)
        status = 1
    gc.freeze()  # Python would otherwise search all the libraries for garbage as it ends.
    sys.exit(status)


def _prepare() -> None:
    # Nothing here multiplies large matrices, and starting the threads for that takes time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)  # The search makes many tuples, and few cycles.
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # It is closed.
            setattr(sys, name, io.TextIOWrapper(io.FileIO(os.devnull, "w"), "utf-8"))
        stream = getattr(sys, name)
        # Windows would give a file or a pipe its old code page, which lacks most letters.
        encoding = stream.encoding if stream.isatty() else "utf-8"
        stream.reconfigure(encoding=encoding, errors="backslashreplace")
