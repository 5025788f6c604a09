"""The card that a sheet would have, to edit."""

from dataclasses import asdict

from paperrace.file import Files
from paperrace.jobs.plan import read_plan
from paperrace.jobs.results import Output, named
from paperrace.options import Options


def template(options: Options, files: Files) -> Output:
    plan, notices = read_plan(options, files)
    card = plan.card
    return Output(
        {"output": named("racetrack card", ".md", card.markdown().encode())}, asdict(card), notices
    )
