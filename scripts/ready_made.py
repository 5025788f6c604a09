"""Renew the ready-made PDFs and the picture that the README shows.

Usage: python scripts/ready_made.py [FOLDER]
"""

import sys
from dataclasses import replace
from pathlib import Path

from paperrace import Options, make, pack

DOCS = Path(__file__).resolve().parent.parent / "docs"


def main(docs: Path) -> None:
    (folder := docs / "ready").mkdir(parents=True, exist_ok=True)
    for paper in ("a4", "letter"):
        options = Options(paper=paper, key=True)
        make(replace(options, first_game=True, seed="first"), folder / f"first-game-{paper}.pdf")
        pack(replace(options, seed="class"), folder / f"class-set-{paper}.pdf", count=8)
    make(Options(seed="k7m2", paper="a4"), docs / "sheet.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else DOCS)
