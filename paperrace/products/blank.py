"""Squared paper with the rules, to draw a track on."""

from paperrace.call import Call, Output
from paperrace.printing.blank import blank_pages
from paperrace.printing.document import Medium, one_document
from paperrace.printing.layout import Layout
from paperrace.sets.settling import settle


def run(call: Call) -> Output:
    spec, look, notices = settle(call, to_scale=True)
    layout = Layout(spec, look)
    pages = blank_pages(layout)
    notices += layout.unprintable(layout.sheet_texts())
    notices += layout.overflow_notices(len(pages), spec.also_lang)
    medium = Medium(call.suffix or ".pdf", layout.card.title)
    made = one_document(layout.setup, medium, pages, "racetrack blank")
    return Output(made.files, {"sheets": [], **made.report}, notices)
