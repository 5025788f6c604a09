"""Draw 30 generated tracks on a page, to judge the generator by eye.

Usage: python scripts/contact_sheet.py OUTPUT.png GRADE WIDTH
"""

import sys
from pathlib import Path

from paperrace import Options
from paperrace.printing.choosing import random_circuit
from paperrace.printing.job import prepare
from paperrace.sheets.document import Document
from paperrace.sheets.frame import Frame
from paperrace.sheets.overview_page import Thumbnail, overview_pages


def main(output: Path, grade: str, width: int) -> None:
    job, _ = prepare(Options(width=width, paper="a4"))
    thumbnails = []
    for seed in map(str, range(30)):
        circuit, _ = random_circuit(job, seed, 4, grade)
        thumbnails.append(Thumbnail(circuit.track, seed, grade, circuit.pars, circuit.minutes, ""))
    pages = overview_pages(job.look, Frame(f"{grade}, width {width}"), thumbnails, 5)
    output.write_bytes(Document.of(job.look, grade, pages).as_file(output.suffix))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]))
