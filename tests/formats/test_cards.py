import pytest
from courses import file

from paperrace import PaperraceError
from paperrace.formats import cards
from paperrace.game.rules import CLASSIC
from paperrace.lesson.rule_card import rule_card


def parse_card(text, name):
    return cards.parse_card(file(text, name))


def test_a_card_takes_what_it_leaves_out_from_the_built_in_one():
    base = rule_card(CLASSIC, "en")
    card = parse_card("## Questions\n\n* Why?\n* Why\n  not?\n", "card").over(base)
    assert (card.title, card.rules) == (base.title, base.rules)
    assert card.questions.items == ("Why?", "Why not?")


@pytest.mark.parametrize(
    "text",
    [
        "# Ours\n## Rules\n1. **Go** on.\n2. Stop.\n## Questions\n- Why?",
        "Ours\n====\n\nRegeln\n---\n1) __Go__ on.\n2) _Stop._\n\nFragen:\n• Why?",
        "<!-- x -->\n#Ours\n## Правила\n\n**Go** on.\n\nStop.\n## Вопросы\n+ Why?\n```\nx\n```",
    ],
)
def test_markdown_as_people_write_it(text):
    card = parse_card(text, "card")
    assert (card.title, card.rules.items) == ("Ours", ("**Go** on.", "Stop."))
    assert (card.questions.items, card.unused) == (("Why?",), ())


def test_an_export_keeps_its_design_notes_and_saved_state_to_itself():
    card = parse_card(
        "# Ours\n\nA blurb.\n\n## What it shows a designer\n\nA note.\n\n## How to play\n\n1. Go.\n"
        "\n## After playing, talk about\n\n- Why?\n\n## Its blocks\n\n- One\n\n```json\n{}\n```\n",
        "card",
    )
    assert (card.rules.items, card.questions.items, card.unused) == (("Go.",), ("Why?",), ())


def test_a_part_that_is_not_printed_is_named():
    card = parse_card("## Rules\n- Go.\n## Questions\n- Why?\n## Homework\n- Read.", "card")
    assert card.unused == ("Homework",)


@pytest.mark.parametrize(("text", "cause"), [("\n", "no title"), ("- a b\n" * 20_000, "too long")])
def test_an_empty_or_endless_card_is_refused(text, cause):
    with pytest.raises(PaperraceError, match=cause):
        parse_card(text, "card")


def test_answers_stay_off_the_sheet_and_lists_keep_their_numbers():
    card = parse_card(
        "## Rules\n1. Move:\n   - again\n2. See ![x](x.png) [this](a.html).\n### Passing\nWait.\n"
        "## Answers to the questions\n1. Secret.",
        "card",
    )
    assert card.rules.items == ("Move: – again", "See this.", "**Passing.** Wait.")
    assert (card.questions.items, card.unused) == ((), ("Answers to the questions",))


def test_sums_and_vectors_are_not_taken_for_markdown():
    typed = "Is 2*3*4 more than [2,1](3,0), or a_b_c < 5 & <b>?"
    assert parse_card(f"## Questions\n- {typed}", "card").questions.items == (typed,)


@pytest.mark.parametrize(
    "answers",
    ["\n   ### Answers\n   1. Secret", "##\u00a0Answers\nSecret", "\nAnswers\n---\nSecret"],
)
def test_a_heading_ends_the_questions_however_it_is_typed(answers):
    card = parse_card(f"## Questions\n1. Why?\n{answers}", "card")
    assert (card.questions.items, card.unused) == (("Why?",), ("Answers",))


@pytest.mark.parametrize("indent", ["", "\t", "    ", "\u00a0" * 4])
def test_an_item_stays_as_typed(indent):
    items = ("+ 1 square", "- 1 square", ">3 is fast", "1. place", "# of moves", "(___,___) ~~x~~")
    typed = "".join(f"{indent}{n}. {item}\n" for n, item in enumerate(items, 1))
    assert parse_card(f"Rules\n=====\n{typed}", "card").rules.items == items
