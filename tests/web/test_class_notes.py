"""Pasted names are read as a file is, and what the teacher alone may know stays with them."""

import re

from playwright.sync_api import expect


def test_notes_beside_pasted_names_reach_no_group(visit):
    page = visit("class?seed=c&players=4")
    page.get_by_label("Paste the names").fill(
        "Ben Carter, ADHD\nSam Lee\tshy\nSam Lee (dyslexic)\nMr Smith"
    )
    expect(page.get_by_text(re.compile(r"not printed: line 1 \(ADHD\)"))).to_be_visible()
    expect(page.get_by_text(re.compile(r"Mr Smith: perhaps staff"))).to_be_visible()
    page.get_by_role("button", name="Make the pack").click()
    expect(page.locator(".groups li bdi:visible")).to_have_text(
        ["Ben Carter", "Sam Lee (1)", "Sam Lee (2)", "Mr Smith"]
    )
