import gc
import json
import os
from typing import NamedTuple

import pytest

from paperrace.cli import commands

# As the command line sets them for itself; both only save time.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(100_000)
# So that a busy machine gives the same advice, here and in the servers that the tests start.
os.environ["PAPERRACE_ADVICE_SECONDS"] = "inf"


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    """Every test runs in a folder of its own, in a locale that uses A4."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


@pytest.fixture
def run(capsys):
    """Run a command in this process. The first argument is split at its spaces."""

    def run(words, *more):
        status = commands.run([*words.split(), *map(str, more)])
        return Ran(status, *capsys.readouterr())

    return run
