"""The manual's examples run, and it leaves nothing out."""

import re
import runpy
import shlex
import shutil
from dataclasses import fields
from pathlib import Path

import drawings
import printouts
import pytest
from courses import DATA, ROOT

from paperrace import Printed, Sheet
from paperrace.cli.commands import paperrace as commands
from paperrace.web import limits

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def examples(name, kind):
    return re.findall(rf"```{kind}\n(.*?)```", page(name), re.DOTALL)


def test_the_commands_run(run):
    shutil.copy(DATA / "class-lists" / "gradebook.csv", "class.csv")
    drawings.drawn(drawings.paper()).save("drawing.jpg")
    Path("photos").mkdir()
    shutil.copy("drawing.jpg", "photos")
    Path("moves.txt").write_text(examples("docs/formats.md", "text")[0])
    lines = "".join(examples("README.md", "sh")).replace(
        "python3 scripts/run.py make", "paperrace make"
    )
    lines = re.sub(r"(?m)^paperrace serve.*", "", lines)  # It does not return.
    calls = [shlex.split(line, comments=True) for line in lines.splitlines()]
    ran = [run("", *words) for program, *words in calls if program == "paperrace"]
    assert len(ran) >= 5
    assert [own.err for own in ran if own.status] == []


@pytest.mark.parametrize("name", ["README.md", "docs/api.md"])
def test_the_python_runs(name, capsys):
    (code,) = examples(name, "python")
    exec(code, {})
    assert re.search(r"\[(\d+), \1, \1, \1\]", capsys.readouterr().out)


def test_the_example_files_print(run):
    Path("t.json").write_text(examples("docs/formats.md", "json")[0])
    Path("card.md").write_text(examples("docs/formats.md", "markdown")[0])
    assert run("make --track t.json --template card.md --rules vector --json").json["notices"] == []


def test_every_option_and_field_is_described():
    flags = {
        flag
        for command in commands.commands.values()
        for option in command.params
        for flag in (*option.opts, *option.secondary_opts)
        if flag.startswith("-")
    }
    manual = page("docs/commands.md") + page("docs/options.md")
    assert {flag for flag in flags if f"`{flag}" not in manual} == set()
    assert [
        f.name for f in fields(Sheet) + fields(Printed) if f"`{f.name}`" not in page("docs/api.md")
    ] == []


def test_the_reference_of_options_is_that_of_the_table():
    script = runpy.run_path(str(ROOT / "scripts" / "options_reference.py"))
    assert page("docs/options.md") == script["reference"]()


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for link, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", page(path)):
        assert (path.parent / link).exists()
        headings = re.findall(r"(?m)^#+ (.*)", page(path.parent / link) if anchor else "")
        assert anchor in ["", *(heading.lower().replace(" ", "-") for heading in headings)]


def test_the_ready_made_pdfs_are_those_of_today():
    runpy.run_path(str(ROOT / "scripts" / "ready_made.py"))["main"](Path("docs"))
    fresh = sorted(Path("docs/ready").iterdir())
    assert [path.name for path in fresh] == sorted(p.name for p in (ROOT / "docs/ready").iterdir())
    for path in fresh:
        assert printouts.texts(path) == printouts.texts(ROOT / path), "run scripts/ready_made.py"
        assert f"({path.as_posix()})" in page("README.md")


def test_the_servers_limits_are_stated():
    stated = re.findall(r"\d+", page("docs/hosting.md").replace(",", "").partition("## Limits")[2])
    assert {str(value) for name, value in vars(limits).items() if name.isupper()} <= set(stated)
