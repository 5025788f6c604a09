from pathlib import Path

import printouts
import pytest
from courses import file

from paperrace import PaperraceError
from paperrace.formats import cards


def parse_card(text, name):
    return cards.parse_card(file(text, name))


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
    assert (card.questions.items, answers_of(card)) == ((), [(1, "Secret.")])


def test_sums_and_vectors_are_not_taken_for_markdown():
    typed = "Is 2*3*4 more than [2,1](3,0), or a_b_c < 5 & <b>?"
    assert parse_card(f"## Questions\n- {typed}", "card").questions.items == (typed,)


@pytest.mark.parametrize(
    "answers",
    ["\n   ### Answers\n   1. Secret", "##\u00a0Answers\nSecret", "\nAnswers\n---\nSecret"],
)
def test_a_heading_ends_the_questions_however_it_is_typed(answers):
    card = parse_card(f"## Questions\n1. Why?\n{answers}", "card")
    assert (card.questions.items, answers_of(card)) == (("Why?",), [(1, "Secret")])


@pytest.mark.parametrize("indent", ["", "\t", "    ", "\u00a0" * 4])
def test_an_item_stays_as_typed(indent):
    items = ("+ 1 square", "- 1 square", ">3 is fast", "1. place", "# of moves", "(___,___) ~~x~~")
    typed = "".join(f"{indent}{n}. {item}\n" for n, item in enumerate(items, 1))
    assert parse_card(f"Rules\n=====\n{typed}", "card").rules.items == items


def answers_of(card):
    return [(answer.question, answer.text) for answer in card.answers]


HEADINGS = ["Answer key", "Lösungen", "Soluciones", "Corrigé", "Gabarito", "Відповіді", "الإجابات"]
HEADINGS += ["For the teacher", "Model answers", "Teacher's notes", "Answers to the questions"]
LABELS = [
    "Answer",
    "A",
    "Antwort",
    "Respuesta",
    "Réponse ",
    "R",
    "Відповідь",
    "الجواب",
    "Expected answer",
]
BOTH = (("Why?", "Who? Explain."), [(1, "One."), (2, "Two.")])


@pytest.mark.parametrize(
    "form",
    [
        "# {}",
        "## {}",
        "#### {}",
        "**{}**",
        "*{}:*",
        "{}:",
        "{}",
        "\n{}\n---",
        "\n{}\n===",
        "> **{}**",
        "<details><summary>{}</summary>",
    ],
)
def test_answers_under_a_heading_are_matched_to_their_questions(form):
    for heading in HEADINGS:
        for answers in ("- One.\n- Two.", "2. Two.\n1. One.", "**Why?** One.\n\nQ2: Two."):
            text = f"## Questions\n- Why?\n- Who? Explain.\n{form.format(heading)}\n{answers}"
            card = parse_card(text, "card")
            assert (card.questions.items, answers_of(card)) == BOTH, text


@pytest.mark.parametrize(
    "form",
    [
        *(
            " {}: {}",
            " **{}:** {}",
            " *{}*: {}",
            " ({}: {})",
            " [{}: {}]",
            " – {}: {}",
            " *({}: {})*",
        ),
        *(
            "\n{}: {}",
            "\n\n**{}**: {}",
            "\n   - {}: {}",
            "\n> _{}:_ {}",
            "\n\n> {}: {}",
            "\n- {}: {}",
        ),
        *("\n\n### {}\n\n{}", "\n\n**{}:**\n\n{}", "\n   {}:\n   {}", " **{}: {}**"),
        *(" → {1}", " -> {1}", "\n   => {1}", " <details><summary>{}</summary>{}</details>"),
    ],
)
def test_an_answer_beside_its_question_goes_to_the_key(form):
    for label in LABELS:
        one, two = (form.format(label, answer) for answer in ("One.", "Two."))
        card = parse_card(text := f"## Questions\n1. Why?{one}\n2. Who? Explain.{two}", "card")
        assert (card.questions.items, answers_of(card)) == BOTH, text


@pytest.mark.parametrize(
    "text",
    [
        "## Questions\n| Question | Answer |\n|---|---|\n| Why? | One. |\n| Who? | Two. |",
        "## Fragen\nLösung | Frage\n--|--\nOne. | Why?\nTwo. | Who?",
        "## Questions\n### Why?\nOne.\n### Who?\nTwo.",
        "## Questions and answers\n- Why? One.\n- Who?\n\nTwo.",
        "## Questions\n- Why?\n  - One.\n- Who?\n\n> Two.",
        "## Questions\n- Why?\n- Who?\n## Answers\n### Question 1\nOne.\n### Question 2\nTwo.",
        "## Questions\n- Why?\n- Who?\n\nAnswer 2: Two.\n\nAnswer 1: One.",
        "## Questions\n- Why?\n- Who?\n\nAnswers: 1. One.\n2. Two.",
        "## Answers\n1. One.\n2. Two.\n## Questions\n- Why?\n- Who?",
        "<details><summary>Why?</summary>One.</details>\n<details><summary>Who?</summary>Two.",
        "Why?\nA: One.\nWho?\nA: Two.",
        "## Questions\n- Why?\n- Who?\n\n| # | Answer |\n|-|-|\n| 1 | One. |\n| 2 | Two. |",
        "## Questions\n- Why?\n\n📝 Answer (short): One.\n- Who? Good answers include: Two.",
    ],
)
def test_other_ways_to_set_answers_off(text):
    card = parse_card(text, "card")
    assert (card.questions.items, answers_of(card)) == (("Why?", "Who?"), BOTH[1])
    assert card.rules.items == ()


@pytest.mark.parametrize(
    ("heading", "item"),
    [
        *(
            ("Rules", rule)
            for rule in (
                "**Key.** Brake.",
                "Key: a dot is a car.",
                "Answer at once.",
                "**Solution.** Toss a coin.",
                "The teacher has the answer key.",
                "Crashed? → Start again.",
            )
        ),
        *(
            ("Questions", question)
            for question in (
                "Why? Explain your answer.",
                "Your answer: why?",
                "How far? Answer: ______",
                "Which? A: left B: right",
                "Is the **answer** 3?",
                "From A → B, how far?",
                "Bend A: how fast?",
                "Why? Answer in one sentence.",
                "Find the solution: x + 1 = 3",
            )
        ),
        ("Answer these questions", "Name a bend."),
        ("Key rules", "Go."),
    ],
)
def test_words_that_only_look_like_answers_stay(heading, item):
    card = parse_card(f"## {heading}\n- {item}", "card")
    assert (card.rules.items + card.questions.items, card.answers) == ((item,), ())


def test_an_answer_may_be_a_sentence_or_ask_a_question():
    card = parse_card("- Why? The answer is 3.\n- Who?\n## Answers\n2. Who knows?", "card")
    assert card.questions.items == ("Why?", "Who?")
    assert answers_of(card) == [(1, "The answer is 3."), (2, "Who knows?")]


@pytest.mark.parametrize("room", [" Answer:", "\n   Answer:", "\n\nAnswer:\n"])
def test_an_answer_left_empty_does_not_swallow_the_next_question(room):
    card = parse_card(f"## Questions\n1. Why?{room}\n2. Name it.{room}\n3. Who?", "card")
    assert (card.questions.items, card.answers) == (("Why?", "Name it.", "Who?"), ())


def test_words_that_may_be_an_answer_stay_and_are_named():
    card = parse_card("## Questions\n- Why? (Speed.)\n- Who?\n  - Al\n  - Bo", "card")
    assert card.questions.items == ("Why? (Speed.)", "Who? – Al – Bo")
    assert card.doubts == ("(Speed.)", "– Al – Bo")


UNLABELLED = ["### Why?\n{}", "- Why?\n  - {}", "- Why?\n  > {}", "- Why?\n  {}", "- Why? {}"]


@pytest.mark.parametrize(
    ("text", "moved"),
    [
        ("### Why?\nGive it to one decimal place.", "Give it to one decimal place."),
        ("- Why?\n  - Use Pythagoras.", "– Use Pythagoras."),
        ("- Why? → To turn.", "To turn."),
        ("- Why? 7", "7"),
        ("- Why? (2, −1)", "(2, −1)"),
        ("Why?\n\nAnswer: To turn.\n\nNow draw it.", "Now draw it."),
        ("- Why? Ans. To turn.", None),
        ("- Why?\n  Ans. 7", None),
        ("- Why? The answer is 7.", None),
    ],
)
def test_what_is_moved_with_no_label_is_quoted(run, text, moved):
    card = parse_card(text := f"## Questions\n{text}", "card")
    assert card.questions.items == ("Why?",) and card.answers
    assert [guess.removeprefix("– ") for guess in card.guesses] == [
        words.removeprefix("– ") for words in [moved] if words
    ]
    Path("card.md").write_text(text, "utf-8")
    notes = run("blank --template card.md").err
    assert ("[pupils]" in notes) == bool(moved) and all(guess in notes for guess in card.guesses)


@pytest.mark.parametrize("form", UNLABELLED)
@pytest.mark.parametrize(
    "words",
    [
        *("[pupils] Use Pythagoras.", "[Élèves] Answer: in words → here", "[pupils] <details> 7"),
        *("= ____", "speed = ______ m/s", "→ …", "Ans. ____", "Answer: ........ (2 marks)"),
    ],
)
def test_a_blank_or_marked_words_stay_with_their_question(form, words):
    answered = form.replace("Why", "Who").format("Ans. 9")
    card = parse_card(f"## Questions\n{form.format(words)}\n{answered}", "card")
    first, second = card.questions.items
    assert first.startswith("Why?") and first.endswith(words.rpartition("] ")[2])
    assert (second, answers_of(card), card.doubts, card.guesses) == ("Who?", [(2, "9")], (), ())
    assert parse_card(card.markdown(), "card").questions.items == card.questions.items


def test_an_answer_beside_a_blank_or_marked_words_still_goes_to_the_key():
    text = "## Questions\n- 3 + ___ = 7? Answer: 4\n- Why?\n  Answer: To turn.\n  [pupils] Draw it."
    card = parse_card(text, "card")
    assert card.questions.items == ("3 + ___ = 7?", "Why? Draw it.")
    assert answers_of(card) == [(1, "4"), (2, "To turn.")]


def test_a_few_words_after_a_question_are_named():
    card = parse_card(
        "## Questions\n- How far? 7 squares\n- Why? Say it in your own words.", "card"
    )
    assert (card.doubts, card.answers) == (("7 squares",), ())


def test_a_semicolon_asks_only_in_greek():
    assert len(parse_card("- Take turns;\n- keep to π;\n- and stop;", "card").rules.items) == 3
    assert len(parse_card("- Γιατί φρενάρεις;\n- Πόσο μακριά;", "card").questions.items) == 2


@pytest.mark.parametrize("lead", ["", "- ", "- [pupils] "])
def test_numbered_questions_have_one_marker_and_headings_follow_the_sheet(run, lead):
    Path("card.md").write_text(f"## Questions\n{lead}1. ¿Dónde?\n{lead}2. ¿Cómo?", "utf-8")
    run("make --track first-oval --lang es --template card.md -o a.pdf")
    (page,) = printouts.texts("a.pdf")
    assert "1 ¿Dónde? 2 ¿Cómo?" in page and "Questions" not in page


@pytest.mark.parametrize(
    "text", ["## x\n" * 5000, "*a " * 20_000, "[" * 20_000, "a" * 150_000], ids=len
)
def test_a_card_past_a_limit_is_refused(text):
    with pytest.raises(PaperraceError, match="too long"):
        parse_card(text, "card")
