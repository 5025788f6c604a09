"""Draw 30 generated tracks on a page, to judge the generator by eye.

Usage: python scripts/contact_sheet.py OUTPUT.png [OPTION=VALUE ...]
"""

import sys
from pathlib import Path

from paperrace.call import Call
from paperrace.options import checked
from paperrace.pages.overview import Thumbnail, overview_pages
from paperrace.pages.parts.frame import Frame
from paperrace.printing.document import Medium, one_document
from paperrace.printing.layout import Layout
from paperrace.product_list import PRODUCTS
from paperrace.sets.proving import Draw, study
from paperrace.sets.settling import settle


def main(output: Path, settings: list[str]) -> None:
    values = dict(setting.split("=") for setting in ("paper=a4", *settings))
    spec, look, _ = settle(Call(PRODUCTS["make"], checked(values, values)))
    thumbnails = []
    for seed in map(str, range(30)):
        circuit = study(spec.track, Draw(seed, spec.players, spec.track.difficulty)).circuit
        thumbnails.append(
            Thumbnail(circuit.track, seed, circuit.grade, circuit.pars, circuit.minutes, "")
        )
    setup = Layout(spec, look).setup
    pages = overview_pages(setup, Frame(" ".join(settings)), thumbnails, 5)
    made = one_document(setup, Medium(output.suffix, ""), pages, "")
    output.write_bytes(made.files["output"].data)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
