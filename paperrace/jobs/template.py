"""The built-in card, to edit."""

from paperrace.jobs.plan import read_plan
from paperrace.jobs.results import Output, named
from paperrace.options import Options


def template(options: Options) -> Output:
    card = read_plan(options, {})[0].card
    return Output({"output": named("racetrack card", ".md", card.markdown().encode())})
