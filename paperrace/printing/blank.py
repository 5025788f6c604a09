"""Squared paper with the rules."""

from dataclasses import replace

from paperrace.pages.blank import blank_page
from paperrace.pages.parts.page import Page
from paperrace.printing import remake
from paperrace.printing.layout import Layout


def blank_pages(layout: Layout) -> list[Page]:
    spec = layout.spec
    layout = replace(layout, square=spec.track.paper.square)  # It fills any paper.
    command = "" if spec.assessed else remake.command(layout, "blank", {"players": spec.players})
    told = layout.instructions(dict.fromkeys(filter(None, (*spec.also_lang, layout.second_lang))))
    return blank_page(layout.setup, told, spec.track.ground, spec.players, command)
