"""Squared paper with the rules."""

from paperrace.pages.blank import blank_page
from paperrace.pages.parts.page import Page
from paperrace.printing import remake
from paperrace.printing.layout import Layout


def blank_pages(layout: Layout) -> list[Page]:
    spec = layout.spec
    command = remake.command(layout, "blank", {"players": spec.players})
    told = layout.instructions(spec.also_lang)
    return blank_page(layout.setup, told, spec.track.ground, spec.players, command)
