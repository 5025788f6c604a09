"""A league in the browser, from pasted names to the certificates."""

import printouts
from playwright.sync_api import expect
from using import UNSOUND, press, saved, upload

NAMES = ["Ann Lee", "Ben Oak", "Cy Dean", "Dev Rao", "Eve Fox"]
TEACHERS = "Download the teacher’s file"


def expect_grid(page, number):
    expect(page.locator(".marks h2")).to_contain_text(f"Results of round {number}")
    page.wait_for_selector(".bench[data-state=ready]")


def cells(page):
    return [cell.input_value() for cell in page.locator(".grid td input").all()]


def test_a_season_by_keyboard(visit):
    page = visit("league?rounds=2")
    page.get_by_label("Paste the names").fill("\n".join(NAMES))
    press(page, "Make the first round")
    first = saved(page, TEACHERS)
    press(page, "Enter the results")
    expect_grid(page, 1)
    page.keyboard.type("198" + "1\n" + "2\n" + "1\n" + "o\n")
    assert cells(page) == ["1", "98", "1", "", "2", "", "1", "", "out", ""]
    press(page, "Make round 2")
    expect(page.get_by_role("alert")).to_contain_text("heat 1): this heat has the ranks 1, 1, 2")
    page.locator(".grid td input").nth(4).fill("3")

    page.locator(".drivers").get_by_label("Ben Oak").select_option("Away")
    page.reload()
    expect_grid(page, 1)
    page.get_by_label("A newcomer’s name").fill("Zoe Ng")
    page.locator(".newcomer select").select_option("uk")
    page.get_by_role("button", name="Make round 2").dblclick()
    pages = printouts.texts(saved(page, "Download the pages for the class"))
    assert "Zoe Ng" in pages[0] and "Ben Oak" not in pages[0] and "Ben Oak" in pages[1]
    assert "98 (par + " in pages[2] and any("хід" in text for text in pages)
    expect(page.locator(".pages figure").first).to_be_visible()
    assert page.evaluate(UNSOUND) == []

    press(page, "Enter the results of round 2")
    expect_grid(page, 2)
    page.keyboard.type("1\n2\n3\n1\n2\n")
    page.get_by_label("Round", exact=True).select_option("Put round 1 right")
    expect_grid(page, 1)
    assert cells(page)[:5] == ["1", "98", "1", "", "3"]
    page.locator(".grid td input").nth(1).fill("97")
    press(page, "Score it again")
    press(page, "Enter the results of round 2")
    expect_grid(page, 2)
    press(page, "Make the certificates")
    _, chart, *certificates = printouts.texts(saved(page, "Download the pages for the class"))
    assert "97 (par + " in chart and len(certificates) == len(NAMES) + 1

    upload(page, "Open another PDF", first)
    expect_grid(page, 1)
    sheet = saved(page, "Download the grid as CSV")
    press(page, "Empty the grid")
    upload(page, "Drop it here when it is filled in", sheet)
    expect(page.locator(".grid td input").nth(1)).to_have_value("98")
