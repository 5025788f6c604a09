"""What is not a sheet: a race report, the catalogue of built-in tracks, and a card to edit."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from paperrace.circuits.proof import Circuit
from paperrace.engine.race import Result
from paperrace.engine.solver import Solver
from paperrace.files.cards import built_in_card
from paperrace.files.output import PDF_OR_PNG, check_targets, target, write_all
from paperrace.files.sources import Source, attachment, gallery
from paperrace.language import template
from paperrace.options import GRADES, PLAYERS, USUAL_PLAYERS, USUAL_RULES, FilePath, Options
from paperrace.printing.choosing import given_circuit
from paperrace.printing.job import look_of, paper_of, unprintable
from paperrace.sheets.document import Document
from paperrace.sheets.frame import DOT, Frame, par_of
from paperrace.sheets.overview_page import Thumbnail, overview_pages
from paperrace.sheets.report_page import report_page
from paperrace.sheets.text import joined

CATALOGUE_ACROSS = 4


def race_report(
    options: Options,
    solver: Solver,
    results: Sequence[Result],
    output: FilePath,
    inputs: list[Path],
) -> list[str]:
    """Write the report, and return any notices."""
    path = target(output, "", PDF_OR_PNG)
    check_targets([path], [*inputs, *([Path(options.font)] if options.font else [])])
    look, rules = look_of(options, paper_of(options)), solver.rules
    pars = [par for par in solver.pars[: PLAYERS[1]] if par]
    par = par_of(pars, look.words) if pars and None not in solver.pars else ()
    page = report_page(
        look, rules, results, joined((built_in_card(options.lang, rules.name).title, par), DOT)
    )
    document = Document.of(look, look.words.text("race.title"), [page])
    document.attach(*attachment(Source(rules.track, rules=rules.name)))
    write_all({path: document.as_file(path.suffix)})
    return unprintable(look, [rules.track.name, *(result.entry.player for result in results)])


def built_in_circuits(options: Options) -> dict[str, Circuit]:
    """The gallery, proven under the options' rules, the easiest first."""
    circuits = {
        name: given_circuit(Source(track, name), options.rules or USUAL_RULES, USUAL_PLAYERS)[0]
        for name, track in gallery().items()
    }
    return dict(sorted(circuits.items(), key=lambda c: (GRADES.index(c[1].grade), c[1].pars)))


def catalogue(options: Options, circuits: Mapping[str, Circuit], output: FilePath) -> None:
    path = target(output, "", PDF_OR_PNG)
    check_targets([path])
    look = look_of(options, paper_of(options))
    thumbnails = [
        Thumbnail(c.track, c.track.name, c.grade, c.pars, c.minutes, f"--track {name}")
        for name, c in circuits.items()
    ]
    title = look.words.text("overview.catalogue")
    frame = Frame(title, built_in_card(options.lang, options.rules or USUAL_RULES).title)
    pages = overview_pages(look, frame, thumbnails, CATALOGUE_ACROSS)
    write_all({path: Document.of(look, title, pages).as_file(path.suffix)})


def write_card(options: Options, output: FilePath | None) -> list[str]:
    path = target(output, "racetrack card", (".md", ".markdown", ".txt"))
    check_targets([path])
    write_all({path: template(options.lang, f"{options.rules or USUAL_RULES}.md").encode()})
    return [str(path)]
