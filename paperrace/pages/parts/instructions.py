"""What a pupil reads with a board, as blocks for columns: the rules, pictures and questions."""

from functools import lru_cache
from typing import Literal, NamedTuple

from paperrace.formats.cards import Card, Section
from paperrace.game.rules import Rules
from paperrace.pages.parts import diagrams, flow
from paperrace.pages.parts.flow import Block
from paperrace.pages.parts.page import PageSetup
from paperrace.render.rich_text import BODY, marked

CASES_PER_ROW = {"in pairs": 2, "in a row": 4}


class Instructions(NamedTuple):
    """All the words that are printed with a board."""

    card: Card
    rules: Rules
    others: tuple[tuple[str, Card], ...] = ()  # the same rules, by language
    first_game: bool = False
    advice: Section = Section()  # which goes before the rules


class Type(NamedTuple):
    size: float  # before the page's scale
    leading: float


ROOMY = Type(BODY, 1.35)


class Pictures(NamedTuple):
    """Where they stand. In pairs or in a row, the four cases are among the words."""

    choices: Literal["among words", "beside table"] = "among words"
    cases: Literal["in pairs", "in a row", "beside table", "left out"] = "in pairs"


def column_count(setup: PageSetup) -> int:
    return 2 if setup.paper.large_print else 3


def column_width(setup: PageSetup) -> float:
    return flow.column_width(setup.paper.inside, column_count(setup))


def worked_moves_get_a_row(setup: PageSetup) -> bool:
    """Whether there is a column for each, so that they can stand side by side."""
    return column_count(setup) == len(diagrams.WORKED_MOVES)


@lru_cache(maxsize=128)
def instruction_blocks(
    setup: PageSetup, instructions: Instructions, type_: Type, pictures: Pictures
) -> list[Block]:
    """Return the advice, the rules, their pictures and the questions, as they go down columns."""
    width = column_width(setup)
    size = type_.size * setup.scale
    rules = instructions.rules

    def listed(section: Section, *, numbered: bool) -> list[Block]:
        if not section.items:
            return []
        items = [marked(item) for item in section.items]
        body = flow.listed(setup, items, size, width, numbered=numbered, leading=type_.leading)
        return flow.section(setup, section.heading, size, width, body)

    blocks = listed(instructions.advice, numbered=False)
    blocks += listed(instructions.card.rules, numbered=True)
    if per_row := CASES_PER_ROW.get(pictures.cases):
        blocks.append(diagrams.cases(setup, rules, size, width, per_row))
    if instructions.first_game:
        if not worked_moves_get_a_row(setup):
            panels = diagrams.worked_moves(setup, rules, size, type_.leading, width)
            blocks += flow.section(setup, setup.words.text("first.heading"), size, width, panels)
    elif pictures.choices == "among words":
        blocks += diagrams.choices(setup, rules, size, width)
    questions = instructions.card.questions
    return blocks + listed(questions, numbered=questions.is_numbered)
