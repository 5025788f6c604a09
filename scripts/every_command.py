"""Use every command of some copy of paperrace once. The check_*.py scripts share this."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

DATA = Path(__file__).resolve().parent.parent / "tests" / "data"
INPUTS = {
    "results.csv": "Name,Rank\nAnn,1\nBo,out\n",
    "names.txt": "Ann\nОлена\n",
    "marks.csv": "Name,Q1\nAnn,1\nОлена,0\n",
    "moves.txt": "Олена: (1,0)\n",
    "loop.csv": "0,0\n900,0\n900,600\n400,300\n0,600\n",
}
# Each of these needs a library that is loaded for nothing else.
SAMPLES = (
    "loop.heic",
    "outlines/drawing.svg",
    "school-lists/filtered.xlsx",
    "school-lists/windows-1250.csv",
)
COMMANDS = {
    "make --key --log --exercises --lang pt -o race.pdf": "race-key.pdf",
    "make --track race.pdf --rules vector -o race.png": "race.png",
    "pack --count 4 --jobs 2 -o pack.pdf": "pack-key.pdf",
    "exercises --class-list names.txt --kind end-point --lang ar -o sums.pdf": "sums-key.pdf",
    "puzzles -o puzzles.pdf": "puzzles-key.pdf",
    "unit --count 4 -o unit.pdf": "unit-key.pdf",
    "league --add Ann --add Bo --rounds 2 -o round.pdf": "round-key.pdf",
    "marks round-key.pdf -o round.csv": "round.csv",
    "league round-key.pdf results.csv -o final.pdf": "final-key.pdf",
    "marks sums-key.pdf -o sums.csv": "sums.csv",
    "feedback sums-key.pdf marks.csv -o slips.pdf": "slips-key.pdf",
    "reprint sums-key.pdf -o again.pdf": "again-key.pdf",
    "template -o card.md": "card.md",
    "blank --template card.md -o blank.pdf": "blank.pdf",
    "tracks -o tracks.pdf": "tracks.pdf",
    "import loop.csv -o loop.json --preview loop.png": "loop.png",
    "import loop.heic -o photo.json": "photo.json",
    "import drawing.svg -o drawing.json": "drawing.json",
    "pack --class-list filtered.xlsx -o workbook.pdf": "workbook-key.pdf",
    "pack --class-list windows-1250.csv -o code-page.pdf": "code-page-key.pdf",
    "solve loop.json": "loop.json",
    "referee first-oval moves.txt -o report.pdf": "report.pdf",
}
PAGES = {
    "": "text/html",
    "static/main.js": "text/javascript",
    "static/styles/base.css": "text/css",
    "api/start?lang=pt": "application/json",
    "sheet.pdf": "application/pdf",
}
SERVE = ("serve", "--port", "0", "--no-browser", "--quit-button")
MOST_SECONDS = 1200  # for any one step, on a slow and busy computer

Program = Sequence[str | Path]  # the words that stand for `paperrace`
Environment = Mapping[str, str] | None


def check_commands(program: Program, environment: Environment = None) -> None:
    """Run each command in an empty folder, and end the script if one fails."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for name, text in INPUTS.items():
            (folder / name).write_text(text, encoding="utf-8")
        for name in SAMPLES:
            shutil.copy(DATA / name, folder)
        for command, result in COMMANDS.items():
            finish(start([*program, *command.split()], environment, folder))
            if not (folder / result).exists():
                sys.exit(f"paperrace {command} did not write {result}")
            print("ok:", command, flush=True)
        said = finish(start([*program, "referee", "first-oval", "moves.txt"], environment, folder))
        if "Олена" not in said:
            sys.exit(f"Redirected output lost the letters of a name:\n{said}")
        print("ok: redirected output", flush=True)


def check_server(
    program: Program, environment: Environment = None, arguments: Sequence[str] = SERVE
) -> None:
    """Start a server, fetch a page of each kind from it, and stop it as its Quit button does."""
    direct = build_opener(ProxyHandler({}))
    server = start([*program, *arguments], environment, Path(tempfile.gettempdir()))
    try:
        url = address_of(server)
        for path, media_type in PAGES.items():
            with direct.open(url + path, timeout=MOST_SECONDS) as reply:
                if reply.headers.get_content_type() != media_type:
                    sys.exit(f"/{path} is not served as {media_type}.")
        direct.open(url + "api/quit", data=b"", timeout=MOST_SECONDS).close()
        finish(server)
    finally:
        server.terminate()
    print("ok:", " ".join(arguments) or "a double click", flush=True)


def start(words: Program, environment: Environment, folder: Path) -> subprocess.Popen[str]:
    """Start a program with pipes for all its streams. Under Wine, Python can use no others."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen(
        words, cwd=folder, env=environment, encoding="utf-8", errors="replace", **pipes
    )


def finish(process: subprocess.Popen[str]) -> str:
    """Wait for a program and its workers, and return what they said, unless one of them failed."""
    said, _ = process.communicate(timeout=MOST_SECONDS)
    if process.returncode or "Traceback" in said:
        sys.exit(f"{said}\n{process.args} failed, with status {process.returncode}.")
    return said


def address_of(server: subprocess.Popen[str]) -> str:
    """Return the address that a starting server announces."""
    for line in server.stdout:
        if line.startswith("paperrace is at "):
            return line.split()[-1]
        print(line, end="")
    sys.exit("The server did not start.")
