"""Draw 30 generated tracks on a page, to judge the generator by eye.

Usage: python scripts/contact_sheet.py OUTPUT.png [OPTION=VALUE ...]
"""

import sys
from pathlib import Path

from paperrace import Options
from paperrace.jobs.circuit import random_circuit
from paperrace.jobs.pile import bound
from paperrace.jobs.plan import sheet_plan
from paperrace.pages.overview import Thumbnail, overview_pages
from paperrace.pages.parts.frame import Frame


def main(output: Path, settings: list[str]) -> None:
    plan, _ = sheet_plan(Options(**dict(s.split("=") for s in ("paper=a4", *settings))), {})
    players, thumbnails = plan.options.settled("players"), []
    for seed in map(str, range(30)):
        c, _ = random_circuit(plan, seed, players, plan.options.difficulty)
        thumbnails.append(Thumbnail(c.track, seed, c.grade, c.pars, c.minutes, ""))
    pages = overview_pages(plan.setup, Frame(" ".join(settings)), thumbnails, 5)
    output.write_bytes(bound(plan, "", pages, "", output.suffix).files["output"].data)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
