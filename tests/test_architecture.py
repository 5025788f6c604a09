"""Imports point one way, and each part keeps to its job."""

import ast
import re
import subprocess
import sys

import pytest
from courses import ROOT

import paperrace
from paperrace.language import tables

SOURCE = ROOT / "paperrace"
# Each part may import those before it, and a tuple's parts know nothing of each other.
LAYERS = [
    *("version", "templates", "language", "messages", "errors", "file", "chance", "game", "solver"),
    *("option_kinds", "house_rules", "paper", "region", "options", "product_list", "call"),
    ("progress", "idle", "results", "shell", "terminal", "workers"),
    ("formats", "circuits", "render"),
    ("importers", "lesson", "disk"),
    *("season", "sets", "pages", "printing", "products", "local"),
    ("api", "web"),
    ("cli", "wsgi"),
]
LEVELS = {
    part: n for n, own in enumerate(LAYERS) for part in ([own] if isinstance(own, str) else own)
}


def imported_parts(path):
    names = []
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            names += [f"{node.module}.{alias.name}" for alias in node.names]
        elif isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
    return {f"{name}.".split(".")[1] for name in names if name.partition(".")[0] == "paperrace"}


def modules():
    parts = (
        (path.relative_to(SOURCE).parts[0].removesuffix(".py"), path)
        for path in SOURCE.rglob("*.py")
    )
    return [(part, path) for part, path in parts if not part.startswith("__")]


def test_imports_point_one_way():
    for part, path in modules():
        others = imported_parts(path) - {part}
        assert all(LEVELS[other] < LEVELS[part] for other in others), path
        assert part not in ("game", "solver") or others <= {"game"}, path


def test_only_the_front_ends_touch_the_disk():
    for part, path in modules():
        code = path.read_text(encoding="utf-8")
        assert part in ("local", "disk") or "disk" not in imported_parts(path), path
        assert part in ("disk", "language", "region") or not re.search(
            r"pathlib import Path|(?<![.\w])open\(", code
        ), path


def test_only_the_edge_knows_flask_threads_and_processes():
    edge = {
        "workers.py",
        "serving.py",
        "routes.py",
        "guards.py",
        "server.py",
        "pool.py",
        "steps.py",
    }
    plumbing = r"(?m)^ *(from|import) (flask|werkzeug|threading|multiprocessing|loky|concurrent)"
    assert {
        path.name for _, path in modules() if re.search(plumbing, path.read_text("utf-8"))
    } == edge


def test_only_composing_a_set_uses_the_seed():
    for part, path in modules():
        if part == "printing":
            assert "chance" not in imported_parts(path), path
            assert "wishes" not in path.read_text(encoding="utf-8"), path


def test_nothing_asks_which_rule_set_it_has():
    asking = r"""rules(\.name)? *([=!]=|in |is )|["'](classic|vector)["']|\b(CLASSIC|VECTOR)\b"""
    found = {path.name for _, path in modules() if re.search(asking, path.read_text("utf-8"))}
    assert found == {"rules.py", "options.py"}


def test_every_message_has_its_words_and_none_is_idle():
    code = "".join(path.read_text(encoding="utf-8") for _, path in modules())
    known = {f"{t}.{key}" for t, own in tables("en", "messages").items() for key in own}
    assert set(re.findall(r'(?:\.of|Message|refusal)\(\s*"(\w+\.\w+)"', code)) <= known
    built = ("story.", "fit.")  # These keys are put together.
    assert [key for key in known if f'"{key}"' not in code and not key.startswith(built)] == []


def test_the_reference_engine_shares_no_code():
    assert imported_parts(ROOT / "tests" / "reference.py") == set()


def test_help_loads_no_heavy_library():
    code = "import sys, paperrace.cli.commands as c; c.run(['make', '-h']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "click" in loaded
    assert not {"numpy", "shapely", "reportlab", "PIL"} & set(loaded)


def test_the_public_names():
    names = {"OptionError", "Options", "PaperraceError", "Printed", "Sheet", "make", "pack"}
    names |= {"exercises", "puzzles", "reprint", "unit", "Marks", "marks", "feedback"}
    names |= {"LeagueRound", "league", "Imported", "import_track"}
    names |= {"Solution", "solve", "Verdict", "referee"}
    assert set(paperrace.__all__) == names | {"__version__"}
    assert all(callable(getattr(paperrace, name)) for name in names)
    with pytest.raises(AttributeError):
        paperrace.generate  # noqa: B018
