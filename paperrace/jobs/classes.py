"""The jobs that print for a whole class. Each is a module and a function of its name."""

from collections.abc import Callable, Sequence
from importlib import import_module

from paperrace.errors import OptionError
from paperrace.file import Files
from paperrace.jobs.results import Steps
from paperrace.options import OPTIONS, Options, PackOptions

# After the files come names that stand for a class list, and whether a sample is enough.
Job = Callable[[Options, PackOptions, Files, Sequence[str], bool], Steps]


def class_job(command: str) -> Job:
    """It is loaded only now, so that no command waits for the others."""
    if command not in OPTIONS["class_list"].commands.split():
        raise OptionError.of("server.address")
    job: Job = getattr(import_module(f"paperrace.jobs.{command}"), command)
    return job
