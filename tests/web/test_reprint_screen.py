"""In the browser, a printed set stays that set, whatever the teacher does with it."""

import json
import random
from base64 import b64encode
from pathlib import Path
from urllib.parse import urlsplit

import drawings
import printouts
from courses import DATA
from papers import NAMES, attached, questions
from playwright.sync_api import expect
from using import UNSOUND, go, in_store, options, pick, press, ready, saved, upload

DROP = """(target, [name, data]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], name));
  target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
LOOKS = [("paper", "A3"), ("paper", "Letter"), ("style", "Photocopy"), ("style", "Colour")]


def drop(page, path, on="h1"):
    file = [Path(path).name, b64encode(Path(path).read_bytes()).decode()]
    page.locator(on).first.evaluate(DROP, file)


def tick(page, name):
    return page.locator(".papers").get_by_role("checkbox", name=name, exact=True)


def expect_open(page, file):
    expect(page.locator(".open-set")).to_contain_text(Path(file).name)
    ready(page)


def stored(path):
    return json.loads(attached(path)["set.json"])["set"]


def papers_in(path):
    """Each pupil's track and exercises, as a PDF holds them."""
    paper_set = stored(path)["paper_set"]
    papers = {}
    for part in paper_set["parts"]:
        for race in part.get("races", ()):
            for place in race["group"]["places"]:
                papers.setdefault(place, {})["race"] = (race["code"], race["course"])
        for worksheet in part.get("worksheets", ()):
            papers.setdefault(worksheet["place"], {})["worksheet"] = worksheet
    return [papers[place] for place in sorted(papers)]


def test_no_paper_changes_whatever_the_teacher_does(visit):
    chance = random.Random("a term on screen")
    page = visit("class?seed=monday&exercises=1&players=3&age=9")
    addresses = []
    page.on("request", lambda sent: addresses.append(sent.url + page.url))
    page.get_by_label("Paste the names").fill("Ann Lee\nBen Oak\nMia\nDev Rao\nMia")
    page.get_by_label("Ben Oak is present").uncheck()
    press(page, "Make the pack")
    key = saved(page, "Download the answer keys").rename("monday-key.pdf")
    first = papers_in(key)
    everyone, present = list(NAMES), set(NAMES) - {"Ben Oak"}
    drop(page, key)
    expect_open(page, key)

    for action in chance.sample(["away", "back", "only", "add"], 4):
        name = chance.choice(sorted(present))
        if action == "away":
            tick(page, name).uncheck()
            present.remove(name)
        elif action == "back":
            tick(page, "Ben Oak").check()
            present.add("Ben Oak")
        elif action == "only":
            page.get_by_role("button", name=f"Only {name}").dblclick()
        else:
            name = "<b>Zoë</b>"
            page.get_by_label("A newcomer’s name").fill(name)
            press(page, "Add a pupil")
            expect(tick(page, name)).to_be_checked()
            everyone.append(name)
            present.add(name)
        pick(page, *chance.choice(LOOKS))
        if chance.random() < 0.5:
            page.reload()
        ready(page)
        press(page, "Make the reprint")
        pages = printouts.texts(saved(page, "Download the pupils’ pages"))
        key = saved(page, "Download the teacher’s file")
        papers = papers_in(key)
        assert papers[: len(first)] == first, action
        assert len(papers) == len(everyone)
        first = papers
        printed = set()
        for pupil, paper in zip(everyone, papers, strict=True):
            code = paper["worksheet"]["code"]
            if any(pupil in text and code in text for text in pages):
                printed.add(pupil)
                assert code in "".join(printouts.texts(key))
        assert printed == ({name} if action in ("only", "add") else present), action
    assert not any(word in "".join(addresses) for word in ("Ann", "Oak", "Mia", "Rao", "Zo"))


def test_the_look_is_the_files_own_and_a_set_is_replaced_or_forgotten_with_an_undo(visit, run):
    run("exercises --seed a --count 3 --lang de --paper letter --duplex --title Probe -o test.pdf")
    page = visit("class?seed=c&style=colour", size=(360, 700))
    before = options(page)
    upload(page, "drop a class list", "test-key.pdf")
    expect(page.locator(".open-set h2")).to_have_text("Exercises · Probe")
    for label in ("Letter", "Grey", "Two-sided printing"):
        expect(page.get_by_label(label, exact=True)).to_be_checked()
    expect(page.locator("#option-lang")).to_have_value("de")
    page.locator("#option-lang").select_option("fr")
    page.get_by_label("Two-sided printing").uncheck()
    tick(page, "Version 2").uncheck()
    ready(page)
    assert page.evaluate(UNSOUND) == []
    assert options(page) == before

    drop(page, "test.pdf")
    expect(page.get_by_text("To add a pupil")).to_be_visible()
    expect(tick(page, "Version 2")).to_be_checked()
    press(page, "Forget this class")
    assert "Probe" not in in_store(page, "return JSON.stringify({ ...sessionStorage })")
    for file in ("test.pdf", "test-key.pdf"):
        press(page, "Undo")
        expect_open(page, file)
    press(page, "Make the reprint")
    pupils = saved(page, "Download the pupils’ pages")
    assert len(printouts.texts(pupils)) == 2
    assert stored(pupils)["look"] == stored("test.pdf")["look"] | {"lang": "fr", "duplex": False}


def test_a_pdf_opens_its_set_wherever_it_is_dropped(visit):
    old_pack, old_sheet = (DATA / "released/51412fc" / name for name in ("pack.pdf", "sheet.pdf"))
    page = visit("words")
    drop(page, old_pack, on=".drop:has-text('saved words')")
    expect(page.locator(".foot .notes")).to_contain_text("from before version 1.4")
    page.get_by_label("Use a track of this set").select_option("2")
    press(page, "Referee")
    expect(page.locator("h1")).to_have_text("Judge a race")
    assert options(page)["sheet"] == "2"
    for screen, file in (("Play", old_sheet), ("Own track", old_pack)):
        go(page, screen)
        drop(page, file)
        page.get_by_role("link", name="Print it again").click()
        expect_open(page, file)
    drawings.paper().save("scan.pdf")
    drop(page, "scan.pdf")
    expect(page.get_by_role("alert")).to_contain_text("scan.pdf holds no set")
    expect(page.locator(".open-set h2")).to_have_text("Class pack")


def test_an_enlarged_sheet_has_the_exercises_of_its_key(visit, run):
    page = visit("?track=camel&exercises=1&players=2")
    key = saved(page, "Download the answer keys")
    page.get_by_text("Key and other files").click()
    enlarged = saved(page, "Enlarge on A3")
    assert stored(enlarged)["look"]["paper"] == "a3"
    asked = [questions(run("reprint --json", file).json) for file in (key, enlarged)]
    on_a4, on_a3 = ([row[:2] for rows in paper.values() for row in rows] for paper in asked)
    assert on_a3 == on_a4 != []


def test_a_seed_that_a_race_sheet_prints_never_makes_assessed_work(visit):
    page = visit("blank")
    race_seed = options(page)["seed"]
    monday = page.url
    page.get_by_role("link", name="Lessons").click()
    test_seed = options(page)["seed"]
    assert test_seed != race_seed
    page.reload()
    page.get_by_role("link", name="Class", exact=True).click()
    assert options(page)["seed"] == race_seed
    page.get_by_label("Exercises", exact=True).check()
    assert options(page)["seed"] == test_seed

    page.get_by_text("More options").click()
    page.get_by_label("Track code").fill("mine")
    page.get_by_label("Exercises", exact=True).uncheck()
    assert options(page)["seed"] == "mine"

    bookmark = visit("blank?" + urlsplit(monday).query)
    assert options(bookmark)["seed"] == race_seed
    bookmark.get_by_role("link", name="Lessons").click()
    assert options(bookmark)["seed"] != race_seed
