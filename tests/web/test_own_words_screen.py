"""The screen for a teacher's own words loses nothing that is typed."""

from pathlib import Path

import printouts
from playwright.sync_api import expect
from using import pick, press, saved, upload

OURS = "Shake hands, Zoë."


def rules_box(page):
    return page.get_by_label("Rules, one on each line")


def add_rule(page, text=OURS):
    box = rules_box(page)
    expect(box).to_be_editable()
    box.fill(f"{box.input_value()}\n{text}")


def downloaded_text(page):
    return " ".join(printouts.texts(saved(page, "Download")))


def test_what_was_just_typed_is_printed_and_the_rest_follows_the_rules(visit):
    page = visit("words?track=first-oval")
    add_rule(page)
    assert OURS in downloaded_text(page)
    add_rule(page, "Wave.")
    pick(page, "rules", "Vector race")
    expect(page.locator(".bench")).to_have_attribute("data-state", "ready")
    words = rules_box(page).input_value()
    assert ("Grass." in words, "Crash." in words) == (True, False)
    assert words.endswith(f"{OURS}\n\nWave.")
    add_rule(page, "Smile.")
    page.get_by_role("link", name="Sheet").click()
    text = downloaded_text(page)
    assert ("Grass." in text, "Crash." in text, "Smile." in text) == (True, False, True)


def test_words_are_edited_while_the_options_or_the_words_are_refused(visit):
    page = visit("words?track=first-oval&rules=vector&crash=restart")
    assert "Grass." in rules_box(page).input_value()
    add_rule(page, "Go on. " * 8000)
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("none can restart")
    pick(page, "rules", "Racetrack")
    expect(page.get_by_role("alert")).to_contain_text("too long")
    words = rules_box(page).input_value()
    assert words.count("Go on.") == 8000
    rules_box(page).fill(words.partition("Go on.")[0] + OURS)
    text = downloaded_text(page)
    assert (OURS in text, "Restart." in text, "Grass." in text) == (True, True, False)


def test_words_that_give_way_to_others_can_be_brought_back(visit):
    page = visit("words?track=first-oval&title=Cup")
    built_in = rules_box(page).input_value()
    add_rule(page)
    press(page, "Use the built-in words")
    expect(rules_box(page)).to_have_value(built_in)
    press(page, "Undo")
    expect(rules_box(page)).to_have_value(f"{built_in}\n\n{OURS}")
    expect(page.get_by_label("Title", exact=True)).to_have_value("Cup")
    Path("ours.md").write_text("## Rules\n- Go.")
    upload(page, "saved words", "ours.md")
    expect(rules_box(page)).to_have_value("Go.")
    press(page, "Undo")
    expect(rules_box(page)).to_have_value(f"{built_in}\n\n{OURS}")
