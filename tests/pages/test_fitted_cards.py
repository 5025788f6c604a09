"""A teacher's card changes just what they touched, under any rules and in any language."""

from dataclasses import replace
from pathlib import Path

import printouts
import pytest
from courses import DATA, file
from making import call_of, layout_of

from paperrace.formats.cards import Answer, Section, parse_card
from paperrace.language import LANGUAGES
from paperrace.sets.settling import settle

OURS = "Shake hands."
SHEETS = [
    {},
    {"rules": "vector", "lang": "fr"},
    {"rules": "vector", "laps": 3, "oil": 1, "age": 16, "lang": "ar"},
    {"crash": "restart", "choices": 5, "crossing": True, "oil": 1, "laps": 2, "age": 8},
]


def built_in(**options):
    return layout_of(**options).card


def edited(card, part, start, stop, *texts):
    """The card, with some texts in place of a slice of its rules or questions."""
    section = getattr(card, part)
    items = (*section.items[:start], *texts, *section.items[stop:])
    return replace(card, **{part: replace(section, items=items)})


def fitted(card, more="", **options):
    """The card as it is printed with these options, and the keys of the notes on it."""
    files = {"template": file(card.markdown() + more)}
    notices = settle(call_of("make", files, **options)).notices
    return layout_of(files, **options).card, [notice.key for notice in notices]


def leads(card):
    return " ".join(item.split()[0].strip("*.") for item in card.rules.items)


@pytest.mark.parametrize("written", SHEETS)
@pytest.mark.parametrize("sheet", [*SHEETS, {"first_game": True}])
def test_an_added_rule_leaves_all_else_to_the_sheet(written, sheet):
    card, notes = fitted(edited(built_in(**written), "rules", 1, 1, OURS), **sheet)
    assert card == edited(built_in(**sheet), "rules", 1, 1, OURS)
    assert "card.misfit" not in notes


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_reworded_rule_replaces_just_its_own(lang):
    written = built_in(lang=lang)
    lead, _, words = written.rules.items[1].partition(" ")
    for ours in (f"{lead} {OURS}", f"{words} {OURS}"):
        ours = " ".join(ours.split())
        card = fitted(edited(written, "rules", 1, 2, ours), choices=9, crash="restart")[0]
        assert card == edited(built_in(crash="restart"), "rules", 1, 2, ours)
        assert fitted(edited(written, "rules", 1, 2, ours), lang=lang)[1] == []
        assert "card.misfit" in fitted(edited(written, "rules", 1, 2, ours), choices=5)[1]


def test_a_new_rule_may_share_its_first_word_with_a_built_in_one():
    ours = "**Start.** The youngest goes first."
    card, notes = fitted(edited(built_in(), "rules", 0, 0, ours), rules="vector")
    assert (card, notes) == (edited(built_in(rules="vector"), "rules", 0, 0, ours), [])


def test_a_deleted_paragraph_stays_deleted():
    written = edited(edited(built_in(), "rules", 0, 1), "questions", 1, 2)
    card = fitted(written, rules="vector")[0]
    assert card == edited(edited(built_in(rules="vector"), "rules", 0, 1), "questions", 1, 2)
    without_gates = edited(built_in(rules="vector"), "rules", 4, 5)
    assert (
        leads(fitted(without_gates, rules="vector")[0])
        == "Start Move Grass Blocked Win Mistake Time"
    )


def test_a_house_rule_in_force_is_always_printed():
    card, notes = fitted(edited(built_in(laps=2), "rules", 3, 4), laps=2)
    assert (card, notes) == (built_in(laps=2), ["note.house_rules"])


@pytest.mark.parametrize(("laps", "notes"), [(1, ["card.misfit"]), (2, []), (3, ["card.misfit"])])
def test_words_for_other_rules_are_printed_with_a_note(laps, notes):
    ours = "**Laps.** We drive 2."
    card, told = fitted(edited(built_in(laps=2), "rules", 3, 4, ours), laps=laps)
    assert (leads(card), card.rules.items[3], told) == (
        "Start Move Crash Laps Win Mistake Time",
        ours,
        notes,
    )


def test_an_answer_stays_with_its_question():
    written = edited(built_in(), "questions", 3, 3, "Who won?")
    answers = "\n## Answers\n\n2. Three.\n\n4. Ada.\n"
    card, notes = fitted(written, answers, age=8)
    assert card.questions.items == (*built_in(age=8).questions.items, "Who won?")
    assert card.questions == fitted(written, age=8)[0].questions  # as from the pupils' file
    assert card.answers == (Answer(0, f"{written.questions.items[1]} Three."), Answer(3, "Ada."))
    assert "card.misfit" in notes
    card, notes = fitted(written, answers, lang="de")
    assert card.questions.items == (*built_in(lang="de").questions.items, "Who won?")
    assert card.answers == (Answer(2, "Three."), Answer(4, "Ada."))
    assert "card.misfit" not in notes


def test_a_card_takes_what_it_leaves_out_from_the_built_in_one():
    card = layout_of({"template": file("## Questions\n\n* Why?\n* Why\n  not?\n")}).card
    assert card == replace(built_in(), questions=Section("Questions", ("Why?", "Why not?")))


@pytest.mark.parametrize("path", sorted((DATA / "cards").glob("*.md")), ids=lambda path: path.stem)
def test_a_card_of_wholly_own_words_stands_as_it_is(path):
    own = parse_card(file(path))
    card = layout_of({"template": file(path)}, rules="vector", lang="de").card
    assert card.answers == own.answers
    assert card.questions.items == own.questions.items or not own.questions.items
    assert card.rules.items == own.rules.items or not own.rules.items
    in_english = layout_of({"template": file(path)}, rules="vector").card
    assert in_english.questions == own.questions or not own.questions.items


def test_own_rules_may_sound_much_like_the_built_in_ones():
    ours = "**Start.** Begin on the line. Your first move is one square in any direction, or none."
    assert fitted(edited(built_in(), "rules", 0, 6, ours), rules="vector")[0].rules.items == (ours,)


def test_a_card_that_an_earlier_release_wrote_out_follows_the_sheet(run):
    written = (DATA / "released/0bddb5e/template.md").read_text("utf-8")
    Path("card.md").write_text(written.replace("2. ", f"2. {OURS}\n2. "), "utf-8")
    card = layout_of({"template": file(Path("card.md"))}, rules="vector", lang="es").card
    assert card == edited(built_in(rules="vector", lang="es"), "rules", 1, 1, OURS)
    run("make --track first-oval --laps 3 --template card.md -o a.pdf")
    text = " ".join(printouts.texts("a.pdf"))
    assert [OURS in text, "has 3 laps" in text, "a whole lap" in text] == [True, True, False]


def test_a_question_that_an_earlier_release_worded_otherwise_is_still_built_in(run):
    run("template --lang fr --age 16 -o card.md")
    today = Path("card.md").read_text("utf-8")
    assert "distance de freinage" in today
    Path("card.md").write_text(today.replace("de freinage", "d’arrêt"), "utf-8")
    card = layout_of({"template": file(Path("card.md"))}, lang="fr", age=16).card
    assert card == built_in(lang="fr", age=16)


def test_an_earlier_card_with_house_rules_gains_the_rules_that_came_later():
    written = parse_card(file(DATA / "released/51412fc/template.md"))
    assert "distance d’arrêt" in written.questions.items[2]
    card, notes = fitted(edited(written, "rules", 1, 1, OURS), age=16)
    assert (card, notes) == (edited(built_in(age=16), "rules", 1, 1, OURS), [])


def test_a_newcomer_is_asked_what_the_others_are_asked():
    def asked(card, **options):
        layout = layout_of({"template": file(card.markdown())}, **options)
        ((_, translated),) = layout.instructions(["uk"]).others
        assert translated.rules == built_in(lang="uk", **options).rules
        return translated.questions.items

    assert asked(edited(built_in(), "questions", 0, 3, "Who won?")) == ("Who won?",)
    kept = built_in(lang="uk").questions.items[0]
    assert asked(edited(built_in(), "questions", 1, 3, "Who won?")) == (kept, "Who won?")
    assert asked(built_in(), first_game=True) == ()
