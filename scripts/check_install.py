"""Install paperrace into a fresh environment, and run every command from an empty folder.

Usage: python scripts/check_install.py WHEEL_OR_SDIST_OR_GIT_URL
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

INPUTS = {
    "results.csv": "Name,Rank\nAnn,1\nBo,out\n",
    "moves.txt": "Red: (1,0)\n",
    "loop.csv": "0,0\n900,0\n900,600\n400,300\n0,600\n",
}
COMMANDS = {
    "make --key --log --exercises --lang pt -o race.pdf": "race-key.pdf",
    "make --track race.pdf --rules vector -o race.png": "race.png",
    "pack --count 4 --jobs 2 -o pack.pdf": "pack-key.pdf",
    "exercises --count 2 --lang ar -o sums.pdf": "sums-key.pdf",
    "puzzles -o puzzles.pdf": "puzzles-key.pdf",
    "unit --count 4 -o unit.pdf": "unit-key.pdf",
    "league --add Ann --add Bo --rounds 2 -o round.pdf": "round-key.pdf",
    "marks round-key.pdf -o round.csv": "round.csv",
    "league round-key.pdf results.csv -o final.pdf": "final-key.pdf",
    "reprint sums-key.pdf -o again.pdf": "again-key.pdf",
    "template -o card.md": "card.md",
    "blank --template card.md -o blank.pdf": "blank.pdf",
    "tracks -o tracks.pdf": "tracks.pdf",
    "import loop.csv -o loop.json --preview loop.png": "loop.png",
    "solve loop.json": "loop.json",
    "referee first-oval moves.txt -o report.pdf": "report.pdf",
}


def main(source: str) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        home, folder = Path(temporary, "environment"), Path(temporary, "empty")
        programs = home / ("Scripts" if os.name == "nt" else "bin")
        subprocess.check_call([sys.executable, "-m", "venv", home])
        subprocess.check_call([programs / "python", "-m", "pip", "install", "--quiet", source])
        folder.mkdir()
        for name, text in INPUTS.items():
            (folder / name).write_text(text)
        for command, result in COMMANDS.items():
            subprocess.check_output([programs / "paperrace", *command.split()], cwd=folder)
            if not (folder / result).exists():
                sys.exit(f"paperrace {command} did not write {result}")
            print("ok:", command)
        serve = [programs / "paperrace", "serve", "--port", "0", "--no-browser", "--json"]
        with subprocess.Popen(serve, cwd=folder, stdout=subprocess.PIPE) as server:
            try:
                url, direct = (
                    json.loads(server.stdout.readline())["url"],
                    build_opener(ProxyHandler({})),
                )
                for path in ("", "static/main.js", "api/start?lang=pt", "sheet.pdf"):
                    direct.open(url + path, timeout=60).close()
            finally:
                server.terminate()
        print("ok: serve")


if __name__ == "__main__":
    main(sys.argv[1])
