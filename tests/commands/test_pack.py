import os
import shlex
import signal
import subprocess
import sys
import time
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from multiprocessing import active_children
from operator import call
from pathlib import Path

import printouts
import pypdf
import pytest
from courses import DATA
from making import layout_of, study_of
from promises import dents, likenesses

from paperrace import Options, PaperraceError, pack
from paperrace.circuits.generator import generate
from paperrace.formats.track_file import track_from_json
from paperrace.game.geometry import Point
from paperrace.sets.composing import only_draw
from paperrace.sets.seating import split_evenly
from paperrace.sets.variety import Roads
from paperrace.workers import Workers


def roads(sheets):
    return {str(sheet["track"]["outer"]) for sheet in sheets}


def bookmarks(path):
    reader = pypdf.PdfReader(path)
    return [(mark.title, reader.get_destination_page_number(mark) + 1) for mark in reader.outline]


def test_sheets_are_numbered_different_and_matched_by_their_keys(run):
    sheets = run("pack --count 4 --seed p -o p.pdf --json").json["sheets"]
    assert len(roads(sheets)) == 4
    overview, *keys = printouts.texts("p-key.pdf")
    titles = [f"{n}  {sheet['track']['name']}" for n, sheet in enumerate(sheets, 1)]
    for n, (sheet, *pages) in enumerate(
        zip(sheets, printouts.texts("p.pdf"), keys, strict=True), 1
    ):
        name = sheet["track"]["name"]
        assert all(f"Sheet {n}" in page and name in page for page in pages)
        assert f"{n} {name}" in overview
    assert bookmarks("p.pdf") == list(zip(titles, range(1, 5), strict=True))
    assert bookmarks("p-key.pdf") == list(zip(["Overview", *titles], range(1, 6), strict=True))
    assert printouts.flaws("p-key.pdf") == []

    by_footer = run("make --json", *shlex.split(sheets[2]["remake"])[2:]).json
    by_number = run("make --track p.pdf --sheet 3 --json").json
    assert by_footer["sheets"][0]["track"] == by_number["sheets"][0]["track"] == sheets[2]["track"]
    assert "--sheet 1 to 4" in run("make --track p.pdf --sheet 5").err


def test_any_number_of_jobs_gives_the_same_bytes():
    counted = []
    for jobs in (1, 3):
        options = Options(seed="jobs", exercises=True, title="سباق")
        pack(options, f"{jobs}.pdf", count=5, jobs=jobs, progress=lambda *n: counted.append(n))
    assert Path("1.pdf").read_bytes() == Path("3.pdf").read_bytes()
    assert Path("1-key.pdf").read_bytes() == Path("3-key.pdf").read_bytes()
    assert counted == [(n, 5) for n in range(1, 6)] * 2


def test_same_track_rising_and_duplex(run):
    same = run("pack --count 3 --same-track --duplex --no-key --json").json
    assert (len(same["files"]), len(roads(same["sheets"]))) == (1, 1)
    assert [sheet["page"] for sheet in same["sheets"]] == [1, 3, 5]
    rising = run("pack --count 3 --seed up --difficulty rising --json").json["sheets"]
    assert [sheet["difficulty"] for sheet in rising] == ["easy", "medium", "hard"]


def test_no_track_appears_twice_where_few_are_possible(run):
    sheets = run("pack --count 12 --seed few --square 10 --no-key --jobs 1 --json").json["sheets"]
    assert len(roads(sheets)) == 12


@pytest.mark.parametrize(
    "turn", [lambda x, y: (x, y), lambda x, y: (y, x), lambda x, y: (x, 40 - y)]
)
def test_a_road_much_like_a_recent_one_is_replaced(turn):
    layout = layout_of(seed="alike")
    draw, first = only_draw(layout.spec), study_of(layout).circuit.track
    roads = Roads(layout.spec, ["alike"], 30)
    outer, hole = (tuple(Point(*turn(*p)) for p in ring) for ring in first.rings)
    twin = replace(first, size=(40, 40), outer=outer[1:], holes=(hole,))
    assert twin.road != first.road
    assert roads.take(draw, first) == draw
    assert roads.take(draw, twin).seed.startswith("alikex")


def test_thirty_sheets_are_thirty_different_circuits(run):
    sheets = run("pack --count 30 --seed class --paper a4 --no-key --jobs 1 --json").json["sheets"]
    tracks = [track_from_json(sheet["track"], "the track") for sheet in sheets]
    assert max(likenesses(tracks)) <= 0.72
    assert sum(dents(track) < 2 for track in tracks) <= 10
    replaced = [sheet for sheet in sheets if "x" in sheet["seed"]]
    assert 0 < len(replaced) < 15
    again = run("make --json", *shlex.split(replaced[0]["remake"])[2:]).json
    assert again["sheets"][0]["track"] == replaced[0]["track"]


def test_an_unlucky_seed_is_replaced(monkeypatch):
    def unlucky(request, seed, *more):
        return None if seed == "luck-2" else generate(request, seed, *more)

    monkeypatch.setattr("paperrace.sets.proving.generate", unlucky)
    sheets = pack(Options(seed="luck", key=False), count=2, jobs=1).sheets
    assert [sheet.seed for sheet in sheets] == ["luck-1", "luck-2r"]


def test_groups_are_as_even_as_can_be():
    assert [len(group) for group in split_evenly("abcdefghi", 4)] == [3, 3, 3]
    for pupils in range(1, 40):
        for players in range(1, 9):
            groups = split_evenly(range(pupils), players)
            assert [n for group in groups for n in group] == list(range(pupils))
            sizes = set(map(len, groups))
            assert max(sizes) <= min(players, min(sizes) + 1)
            assert (len(groups) - 1) * players < pupils


def test_only_names_reach_the_paper(run):
    command = "pack --seed c -o p.pdf --json --class-list"
    kept = run(command, path := DATA / "class-lists" / "gradebook.csv").json["sheets"]
    assert [(len(s["names"]), len(s["par"])) for s in kept] == [(4, 4), (4, 4), (3, 3)]
    for sheet, page in zip(kept, printouts.texts("p.pdf"), strict=True):
        assert all(name in page for name in sheet["names"])
    for name in ("p.pdf", "p-key.pdf"):
        reader = pypdf.PdfReader(name)
        everything = str([printouts.texts(name), reader.metadata, dict(reader.attachments)])
        assert not any(secret in everything for secret in ("@", "gradebook", "class-lists"))
    mixed = run(command, path, "--shuffle").json["sheets"]
    before, after = ([name for s in sheets for name in s["names"]] for sheets in (kept, mixed))
    assert before != after
    assert sorted(before) == sorted(after)


def test_long_names_and_other_scripts_are_fitted(run):
    names = ["Maria " + "de los Santos Inocentes " * 4 + "Cruz", "ليلى حسن", "अर्जुन शर्मा", "Ян"]
    Path("list.txt").write_text("\n".join(names), encoding="utf-8")
    made = run("pack --seed c --class-list list.txt --rules vector --log -o p.pdf --json").json
    assert made["notices"] == ["Read 4 names from list.txt."]
    assert names[0] in printouts.texts("p.pdf")[0]
    assert [f for f in printouts.flaws("p.pdf") if f[1] != "overprinted" or f[2].isascii()] == []


def test_a_dead_worker_ends_the_work():
    dying = partial(exec, f"import os; os.getpid() == {os.getpid()} or os._exit(1)")
    with (
        closing(Workers(2)) as workers,
        pytest.raises(PaperraceError, match="worker process ended"),
    ):
        list(workers.map(dying, [{}, {}]))


def test_workers_that_start_early_do_the_work_or_are_stopped():
    before = set(active_children())
    with closing(Workers(2, "json")) as workers:
        workers.start(2)
        (early,) = set(active_children()) - before
        assert list(workers.map(call, [os.getpid] * 2)) == [early.pid, os.getpid()]
    with closing(Workers(2, "json")) as workers:
        workers.start(2)
        (unused,) = set(active_children()) - before - {early}
    assert not unused.is_alive()


def test_a_refusal_in_a_worker_comes_back_as_it_is(run):
    ran = run("pack --count 4 --jobs 2 --square 10 --difficulty hard")
    assert (ran.status, "does not fit" in ran.err, list(Path().iterdir())) == (1, True, [])


@pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")
def test_ctrl_c_leaves_no_file_and_no_process():
    Path("p.pdf").write_text("older")
    command = [sys.executable, "-m", "paperrace", "pack", "--count", "900", "--jobs", "2"]
    with subprocess.Popen(
        [*command, "-o", "p.pdf"],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A test run in the background ignores Ctrl-C, and so would the command.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        for _ in range(600):
            if len(others := processes_in(process.pid)) >= 4:
                break
            time.sleep(0.05)
        time.sleep(0.03)  # The worker is still loading its libraries.
        os.killpg(process.pid, signal.SIGINT)
        message = process.communicate(timeout=60)[1]
    assert (len(others) >= 4, processes_in(process.pid)) == (True, [])
    assert (process.returncode, message.count("\n"), "Interrupted" in message) == (1, 1, True)
    assert [path.read_text() for path in Path().iterdir()] == ["older"]


@pytest.mark.skipif(os.name == "nt", reason="it sends a signal")
def test_ctrl_c_while_a_library_runs_exec():
    Path("loading.py").write_text(
        "import signal\n"
        "from paperrace.cli import commands, main\n"
        "signal.signal(signal.SIGINT, signal.SIG_DFL)\n"
        "commands.run = lambda _: exec('signal.raise_signal(signal.SIGINT)')\n"
        "main()\n"
    )
    ran = subprocess.run([sys.executable, "-m", "loading"], capture_output=True, check=False)
    assert ran.returncode == 1 and b"Interrupted" in ran.stderr


def test_workers_are_stopped_with_no_other_program():
    words = "-m paperrace pack --count 8 --jobs 2 --width 9 --square 10 --players 8"
    bare = os.environ | {"PATH": ""}
    command = [sys.executable, *words.split()]
    ran = subprocess.run(command, env=bare, capture_output=True, timeout=60, check=False)
    assert ran.returncode == 1 and ran.stderr.startswith(b"Error: ")


def test_workers_import_nothing_from_the_current_folder():
    Path("random.py").write_text("raise SystemExit('the wrong random')")
    command = [sys.executable, "-P", "-m", "paperrace", "pack", "--count", "2", "--jobs", "2"]
    ran = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (ran.returncode, ran.stderr) == (0, "")


def processes_in(group):
    found = []
    for path in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            alive = (path / "cmdline").read_bytes()
            found += [path] * bool(alive and os.getpgid(int(path.name)) == group)
    return found
