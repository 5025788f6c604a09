"""Renew the ready-made PDFs and the picture that the README shows.

Usage: python scripts/ready_made.py [FOLDER]
"""

import sys
from dataclasses import replace
from pathlib import Path

from paperrace import Options, league, make, pack, unit

DOCS = Path(__file__).resolve().parent.parent / "docs"
UNIT_AGES = {"7-10": 9, "11-14": 12, "15-18": 16}  # by the band that each is for
DRIVERS = [f"Driver {number}" for number in range(1, 29)]


def main(docs: Path) -> None:
    (folder := docs / "ready").mkdir(parents=True, exist_ok=True)
    for paper in ("a4", "letter"):
        options = Options(paper=paper, key=True)
        make(replace(options, first_game=True, seed="first"), folder / f"first-game-{paper}.pdf")
        pack(replace(options, seed="class"), folder / f"class-set-{paper}.pdf", count=8)
        for band, age in UNIT_AGES.items():
            # Four versions at each table of four: the teacher copies these pages for every table.
            unit(replace(options, seed=band, age=age), folder / f"unit-{band}-{paper}.pdf", count=4)
        league(Options(paper=paper, seed="club"), folder / f"league-{paper}.pdf", add=DRIVERS)
    make(Options(seed="k7m2", paper="a4"), docs / "sheet.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else DOCS)
