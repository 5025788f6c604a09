"""A sheet on other paper than it was made for: the same page, with squares to fit."""

from dataclasses import replace

from paperrace.messages import Message
from paperrace.pages.parts.heat import Heat
from paperrace.pages.race_sheet import race_sheet
from paperrace.printing.layout import Layout
from paperrace.sets.refusals import paper_words

MOST_SHRINKING = 0.75  # Rather than have smaller squares still, the words go on to the back.


def fitted(layout: Layout, heat: Heat) -> Layout:
    """Return the layout with the largest squares at which the sheet takes no more pages."""
    size = heat.course.track.size
    made_for = layout.spec.track.paper
    if layout.paper.name == made_for.name and layout.paper.holds(size):
        return layout
    original = Layout(layout.spec, replace(layout.look, paper=made_for.name))
    pages = len(race_sheet(original.setup, heat))
    tenths = range(round(10 * layout.paper.square), 0, -1)
    smaller = [replace(layout, square=tenth / 10) for tenth in tenths]
    holding = [candidate for candidate in smaller if candidate.paper.holds(size)]
    for candidate in holding:
        if candidate.paper.square < MOST_SHRINKING * holding[0].paper.square:
            break
        if len(race_sheet(candidate.setup, heat)) <= pages:
            return candidate
    return holding[0]


def squares_notices(layout: Layout) -> list[Message]:
    """Return a note if the squares are not those that the sheet was made with."""
    if layout.paper.square == layout.spec.track.paper.square:
        return []
    return [Message("stored.squares", paper=paper_words(layout.paper))]
