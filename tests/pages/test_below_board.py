"""The rules, the pictures and the table, in the room that the paper keeps for them."""

import printouts
import pytest
from making import layout_of

from paperrace.language import LANGUAGES
from paperrace.pages.parts import classification, flow
from paperrace.pages.parts.arrangement import arranged
from paperrace.pages.parts.frame import Frame
from paperrace.paper import AXIS

LONG_NAME = "Maximiliane Schmidt-Wellenburg"


def arrangement_of(names=(), **options):
    layout = layout_of(**options)
    setup, track = layout.setup, layout.spec.track
    ground, rules = track.ground, track.rules
    _, rows = setup.paper.board(4, rules, oil=ground.oil, crossing=ground.crossing)
    box = Frame("Title").box(setup)
    below = box.below(box.top + rows * setup.paper.square + AXIS * setup.scale)
    columns = classification.FULL if rules.margin_ranks else classification.SHORT
    table = classification.to_fill_in(setup, rules, columns, 4, names)
    return arranged(setup, below, layout.instructions(()), table)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_all_words_and_pictures_fit_with_each_house_rule_and_a_long_name(paper, lang):
    houses = [{}, {"age": 15}, {"choices": 25}, {"laps": 2}, {"oil": 1}, {"crossing": True}]
    sheets = [{"rules": rules, **house} for rules in ("classic", "vector") for house in houses]
    for sheet in [*sheets, {"crash": "restart"}]:
        assert arrangement_of([LONG_NAME], paper=paper, lang=lang, **sheet), sheet


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_usual_sheet_has_room_between_its_lines(lang):
    assert arrangement_of(paper="a4", lang=lang).fit.type_.leading >= 1.3


def test_only_a_long_paragraph_breaks_across_columns():
    setup = layout_of().setup

    def columns(words):
        lines = flow.paragraph(setup, "word " * words, 9, 60)
        return flow.balanced(lines, 3, 0.8 * flow.column_height(lines))

    assert columns(40) is None
    assert len(columns(200)) == 3


def test_the_rules_settle_a_mistake_the_bell_and_a_race_with_nobody_left():
    def rules(**options):
        return " ".join(layout_of(**options).card.rules.items)

    for said in ("on dots", "black wall", "diagonal", "coloured pen", "next car has", "Time up?"):
        assert all(
            said in text for text in (rules(), rules(rules="vector"), rules(first_game=True))
        )
    assert "Last out wins" in rules()
    assert "Last out wins" not in rules(crash="restart")


def test_the_lengths_of_a_vector_race_are_marked_as_work_for_later(run):
    run("make --track first-oval --rules vector -o a.pdf")
    edges = {phrase.text.strip(): phrase.box.bounds for phrase in printouts.phrases("a.pdf")}
    later = edges["For later, if you like: lengths in squares"][0]
    assert edges["Fill in at the table"][2] < edges["Turns"][2] < later < edges["Distance"][2]


def test_a_first_game_spells_out_its_vectors(run):
    run("make --track first-oval --first-game --age 12 -o a.pdf")
    assert "Here: (2, 1). That is 2 right, 1 up." in " ".join(printouts.texts("a.pdf"))
