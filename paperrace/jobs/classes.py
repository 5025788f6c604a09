"""The jobs that print for a whole class. Each is a module and a function of its name."""

from collections.abc import Callable
from importlib import import_module

from paperrace.errors import OptionError
from paperrace.jobs.order import Order
from paperrace.jobs.results import Steps
from paperrace.options import OPTIONS

Job = Callable[[Order], Steps]


def class_job(command: str) -> Job:
    """It is loaded only now, so that no command waits for the others."""
    if command not in OPTIONS["class_list"].commands.split():
        raise OptionError.of("server.address")
    job: Job = getattr(import_module(f"paperrace.jobs.{command}"), command)
    return job
