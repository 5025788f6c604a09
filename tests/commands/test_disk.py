"""Nothing is lost or misleading, whatever the disk, the terminal and other runs do."""

import errno
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import printouts
import pytest

import paperrace
from paperrace.disk import Paths, writing
from paperrace.product_list import PRODUCTS
from paperrace.products import make

posix = pytest.mark.skipif(os.name == "nt", reason="it needs links or a POSIX shell")
CAMEL = "make --track camel --key"


def names():
    return sorted(path.name for path in Path().iterdir())


@pytest.fixture
def older():
    for name in ("a.pdf", "a-key.pdf"):
        Path(name).write_text("older")
    yield
    assert [Path(name).read_text() for name in ("a.pdf", "a-key.pdf")] == ["older", "older"]


@pytest.fixture
def no_work(monkeypatch):
    monkeypatch.setattr(make, "run", lambda *_: pytest.fail("the work was begun"))


def refusing(monkeypatch, method, refused, number=errno.EACCES):
    usual = getattr(Path, method)

    def patched(path, *arguments, **settings):
        if refused(path, *arguments):
            raise OSError(number, os.strerror(number))
        return usual(path, *arguments, **settings)

    monkeypatch.setattr(Path, method, patched)


@pytest.mark.parametrize("rival", ["racetrack-camel.pdf", "racetrack-camel-key.pdf"])
def test_a_run_that_takes_the_free_name_first_keeps_it(run, monkeypatch, rival):
    listing = Path.iterdir

    def outdated(folder):
        found = list(listing(folder))
        Path(rival).write_text("theirs")
        return iter(found)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "iterdir", outdated)
        files = run(f"{CAMEL} --json").json["files"]
    assert files == ["racetrack-camel-2.pdf", "racetrack-camel-2-key.pdf"]
    assert (names(), Path(rival).read_text()) == (sorted([*files, rival]), "theirs")


def test_a_file_that_is_replaced_is_never_missing(run, monkeypatch):
    run(f"{CAMEL} -o a.pdf")
    swap = Path.replace
    seen = []

    def watched(source, target):
        moved = swap(source, target)
        seen.append(Path("a.pdf").exists() and Path("a-key.pdf").exists())
        return moved

    monkeypatch.setattr(Path, "replace", watched)
    assert run(f"{CAMEL} -o a.pdf").status == 0 and seen and all(seen)


def test_a_track_file_is_not_named_as_pages_are(run):
    assert "name it x.json" in run(f"{CAMEL} --save-track x.pdf").err and names() == []


def test_an_older_key_is_named_unless_the_sheet_is_the_same(run):
    run(f"{CAMEL} -o a.pdf")
    assert run("make --track camel -o a.pdf --json").json["notices"] == []
    assert "a-key.pdf belongs to an older" in run("make --track dragon -o a.pdf").err
    assert "a-key.pdf" in run("blank -o a.pdf --json").json["notices"][0]
    assert "a-key.pdf" in paperrace.make(paperrace.Options(track="camel"), "a.pdf").notices[0]


@posix
def test_a_key_that_is_a_dangling_link_to_its_sheet_is_refused(run, no_work):
    Path("a-key.pdf").symlink_to("a.pdf")
    assert "Two outputs would both go to a-key.pdf" in run(f"{CAMEL} -o a.pdf").err


def test_a_file_that_a_viewer_holds_is_found_before_the_work(run, monkeypatch, no_work, older):
    refusing(monkeypatch, "open", lambda path, *mode: (path.name, mode) == ("a-key.pdf", ("ab",)))
    assert "a-key.pdf: permission denied. Close it" in run(f"{CAMEL} -o a.pdf").err


def test_so_is_a_folder_that_takes_no_files(run, monkeypatch, no_work):
    refusing(monkeypatch, "open", lambda path, *_: path.suffix == ".part", errno.EROFS)
    assert "Cannot write in this folder" in run(CAMEL).err
    assert run("tracks").status == 0


def test_work_is_kept_beside_a_file_that_was_opened_meanwhile(run, monkeypatch, older):
    refusing(monkeypatch, "replace", lambda *both: "a-key.pdf" in (own.name for own in both))
    ran = run(f"{CAMEL} -o a.pdf")
    assert (ran.status, "Close it" in ran.err, "as a-2.pdf, a-2-key.pdf." in ran.err) == (1, 1, 1)
    assert names() == ["a-2-key.pdf", "a-2.pdf", "a-key.pdf", "a.pdf"]
    assert "Answer key" in printouts.texts("a-2-key.pdf")[0]


@pytest.mark.parametrize("everywhere", [False, True])
def test_a_full_disk_leaves_the_older_files_as_they_were(run, monkeypatch, older, everywhere):
    Path("spare").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", "spare")
    draft = writing._draft

    def fills_up(target, data):
        if data and "key" in target.name and (everywhere or target.parent.name != "spare"):
            raise OSError(errno.ENOSPC, "No space left on device")
        return draft(target, data)

    monkeypatch.setattr(writing, "_draft", fills_up)
    ran = run(f"{CAMEL} -o a.pdf")
    assert (ran.status, "Free some space" in ran.err) == (1, True)
    assert names() == ["a-key.pdf", "a.pdf", "spare"]
    assert len(list(Path("spare").iterdir())) == (0 if everywhere else 2)
    assert ("Nothing is lost" in ran.err) != everywhere


def test_a_tilde_and_a_star_work_with_no_shell(run, monkeypatch):
    Path("home").mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(Path("home").resolve()))
    assert run("make --track camel -o ~/10.pdf --save-track ~camel.json").status == 0
    assert run("make --track ~/10.pdf -o ~/9.pdf").status == 0
    assert names() == ["home", "~camel.json"]
    files = Paths(PRODUCTS["import"], {"drawings": ["~/*.pdf"]}, key=False).files.values()
    assert [file.label for file in files] == ["9.pdf", "10.pdf"]


@pytest.mark.parametrize("module", ["click", "paperrace.options", "datetime", "numpy", "shapely"])
def test_ctrl_c_while_a_library_loads_is_one_line(module):
    code = f"""if True:
        import signal, sys
        def hook(event, values):
            if event == "import" and values[0] == "{module}":
                signal.raise_signal(signal.SIGINT)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.addaudithook(hook)
        from paperrace.cli import main
        main()"""
    ran = subprocess.run([sys.executable, "-c", code, "make"], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr.splitlines(), names()) == (
        *(1, ["Error: Interrupted. No file was left half written."], []),
    )


@posix
@pytest.mark.parametrize(
    ("words", "status", "said"),
    [("-o a.md >&-", 0, ""), ("-o a.md >&- 2>&-", 0, ""), ("-o - >&-", 1, "output is closed")],
)
def test_a_closed_standard_output_gives_no_traceback(words, status, said):
    command = f'"{sys.executable}" -m paperrace template {words}'
    ran = subprocess.run(command, shell=True, capture_output=True, text=True)
    assert (ran.returncode, said in ran.stderr, ran.stderr.count("\n")) == (status, True, status)
    assert names() == ["a.md"] * (not status)


def test_redirected_output_is_in_utf_8_whatever_the_code_page():
    command = [sys.executable, "-m", "paperrace", "template", "-o", "Олена.md"]
    said = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "Олена.md" in said.decode("utf-8")
