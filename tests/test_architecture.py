"""Imports point one way, and the promises about the API and stored files hold."""

import ast
import subprocess
import sys

import pytest
from courses import DATA, ROOT

import paperrace
from paperrace.files import sources

BASE = {"errors", "version", "language", "paper", "options"}
MAY_IMPORT = {
    "engine": set(),
    "files": {*BASE, "engine"},
    "circuits": {*BASE, "engine"},
    "lesson": {*BASE, "engine", "circuits"},
    "tracing": {*BASE, "files", "circuits"},
    "sheets": {*BASE, "engine", "files", "circuits", "lesson"},
    "printing": {*BASE, "engine", "files", "circuits", "lesson", "tracing", "sheets"},
    "cli": {*BASE, "engine", "files", "printing"},
    **dict.fromkeys(BASE, BASE),
}


def imported_parts(path):
    names = []
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            names += [f"{node.module}.{alias.name}" for alias in node.names]
        elif isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
    return {f"{name}.".split(".")[1] for name in names if name.partition(".")[0] == "paperrace"}


def test_imports_point_one_way():
    source = ROOT / "paperrace"
    for path in source.rglob("*.py"):
        part = path.relative_to(source).parts[0].removesuffix(".py")
        if not part.startswith("__"):
            assert imported_parts(path) <= MAY_IMPORT[part] | {part}, path


def test_the_reference_engine_shares_no_code():
    assert imported_parts(ROOT / "tests" / "reference.py") == set()


def test_help_loads_no_heavy_library():
    code = "import sys, paperrace.cli as c; c.run(['make', '-h']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "click" in loaded
    assert not {"numpy", "shapely", "reportlab", "PIL"} & set(loaded)


def test_the_public_names():
    names = {"OptionError", "Options", "PaperraceError", "Printed", "Sheet", "make", "pack"}
    assert set(paperrace.__all__) == names | {"__version__"}
    assert all(callable(getattr(paperrace, name)) for name in names)
    with pytest.raises(AttributeError):
        paperrace.generate  # noqa: B018


def test_a_pack_in_format_1_opens_whole():
    """The stored file is never made again: it stands for the PDFs that users keep."""
    source = sources.load(str(DATA / "released" / "pack.pdf"), 2)
    assert (source.rules, source.number, source.paper.name) == ("vector", 2, "letter")
    assert source.names == ("Chloé Lefèvre", "Sam Lee")
    assert (source.track.size, len(source.track.starts)) == ((39, 28), 2)
    assert source.track.checkpoints
