"""Squared paper with the rules."""

from paperrace.file import Files
from paperrace.jobs import remake
from paperrace.jobs.pile import bound
from paperrace.jobs.plan import sheet_plan
from paperrace.jobs.results import Output
from paperrace.options import Options
from paperrace.pages.blank import blank_page


def blank(options: Options, files: Files, suffix: str = ".pdf") -> Output:
    plan, notices = sheet_plan(options, files)
    players = options.settled("players")
    command = remake.command(plan, "blank", {"players": players})
    pages = blank_page(plan.setup, plan.instructions, plan.ground, players, command)
    notices += plan.overflow(len(pages))
    made = bound(plan, plan.card.title, pages, "racetrack blank", suffix)
    return Output(made.files, {"sheets": [], **made.report}, notices)
