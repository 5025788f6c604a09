"""scripts/run.py mends its environment, and gives advice that fits a failed install."""

import runpy
import shutil
import venv
from pathlib import Path

import pytest
from courses import ROOT


@pytest.fixture
def script():
    """Load a copy of the script, which has a project's folder of its own."""
    Path("scripts").mkdir()
    shutil.copy(ROOT / "setup.cfg", ".")
    loaded = runpy.run_path(shutil.copy(ROOT / "scripts" / "run.py", "scripts"))
    return loaded["set_up"].__globals__


def make_environment_quickly(home):
    """Make one in which an empty module stands for pip."""
    venv.create(home, clear=True)
    (next(home.rglob("site-packages")) / "pip.py").touch()


def remove_python(script):
    script["PYTHON"].unlink()


def upgrade_python(script):
    """Another version of Python looks for its libraries in another folder."""
    shutil.rmtree(next(script["HOME"].rglob("site-packages")))


@pytest.mark.parametrize("mishap", [remove_python, upgrade_python])
def test_an_environment_is_made_again_when_its_python_changes(script, mishap):
    installs = []
    script["install"] = installs.append
    script["make_environment"] = lambda: make_environment_quickly(script["HOME"])
    script["set_up"]("")
    script["set_up"]("")
    assert len(installs) == 1
    mishap(script)
    script["set_up"]("")
    assert (len(installs), script["environment_works"]()) == (2, True)


@pytest.mark.parametrize(
    ("said", "advice"),
    [
        ("WARNING: Retrying (Retry(total=0))\nERROR: No matching distribution found", "network"),
        ("ERROR: No matching distribution found for uharfbuzz>=0.50", "this Python"),
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("ERROR: ResolutionImpossible", "above"),
    ],
)
def test_the_network_is_blamed_only_when_it_failed(script, said, advice):
    assert advice in script["advice_for"](said)
