"""Each screen in Chromium, used as a teacher would."""

import json
import re
from pathlib import Path

import drawings
import numpy as np
import photos
import printouts
import pytest
from courses import DATA, sprint
from designs import design
from playwright.sync_api import Error, expect
from using import INACCESSIBLE, UNSOUND, in_store, options, paste, pick, press, ready, saved, upload

from paperrace.language import LANGUAGES, entry
from paperrace.paper import PAPERS
from paperrace.product_list import PRODUCTS

SCREENS = [product.screen for product in PRODUCTS.values() if product.screen]
# A transparent page is laid out as ever, but not painted, which saves time. Axe would skip it.
SET_OPACITY = "(opacity) => { document.documentElement.style.opacity = opacity }"
BROKEN_SCRIPT = {"body": "null.length", "content_type": "text/javascript"}
OLD_SAFARI = """
  Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
  window.CSSStyleSheet = function () { throw new TypeError("Illegal constructor") };
  window.print = () => { throw new Error("It would shrink the page.") };
  delete Document.prototype.adoptedStyleSheets;
  delete Document.prototype.fullscreenEnabled;
  delete Element.prototype.requestFullscreen;
  delete Element.prototype.checkVisibility;
"""


def test_the_first_screen_is_a_sheet_and_the_address_keeps_it(visit, server):
    page = visit()
    name = page.locator("h1").inner_text()
    first = page.url
    expect(page.locator(".page img")).to_have_count(2)
    assert (
        saved(page, "Download").read_bytes() == server.get(f"/sheet.pdf?{first.split('?')[1]}").data
    )
    pick(page, "players", "2")
    page.get_by_text("More options").click()
    page.get_by_label("Exercises", exact=True).check()
    expect(page.locator(".page img")).to_have_count(6)
    press(page, "Another track")
    assert re.search("seed=(\\w+)", page.url)[1] not in first
    for _ in range(3):
        page.go_back()
    expect(page.locator(".page img")).to_have_count(2)
    expect(page.locator("h1")).to_have_text(name)
    colleague = visit(first.removeprefix(server.url), locale="en-US")
    assert saved(colleague, "Download").read_bytes() == saved(page, "Download").read_bytes()


def test_the_form_has_every_option_and_no_flag(visit):
    page = visit()
    names = page.locator("[data-option]").evaluate_all("all => all.map(box => box.dataset.option)")
    assert set(names) == set(PRODUCTS["make"].options) - {"key"}
    assert "--" not in page.locator("main").text_content()
    expect(page.locator("#option-age")).to_have_value("")  # Its usual value is the placeholder.


def test_what_does_not_fit_is_said_beside_its_field_with_a_way_out(visit):
    page = visit("?seed=a&square=9")
    pick(page, "difficulty", "Hard")
    problem = page.locator("[data-option=difficulty]").get_by_role("alert")
    expect(problem).to_contain_text("does not fit")
    expect(page.get_by_role("button", name="Print", exact=True)).to_be_disabled()
    problem.get_by_role("button").first.click()
    expect(page.get_by_role("button", name="Print", exact=True)).to_be_enabled()
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize(("locale", "paper"), [("de-DE", "a4"), ("es-MX", "letter")])
def test_the_browser_picks_language_and_paper_and_prints_true_squares(visit, server, locale, paper):
    page = visit("?seed=k7m2&exercises=1", locale=locale, size=(360, 700))
    assert f"paper={paper}&lang={locale[:2]}" in page.url
    page.pdf(path="printed.pdf", prefer_css_page_size=True)
    Path("a.pdf").write_bytes(server.get(f"/sheet.pdf?{page.url.split('?')[1]}").data)
    assert len(printouts.texts("printed.pdf")) == 5  # a sheet and four versions, but no key

    def ink(path, number):
        picture = printouts.picture(path, number, dpi=254)
        assert np.array(picture.shape[::-1]) / 10 == pytest.approx(PAPERS[paper], abs=0.5)
        rows, columns = np.nonzero(picture < 200)
        return np.array([rows.min(), rows.max(), columns.min(), columns.max()]) / 10

    for number in range(2):
        assert ink("printed.pdf", number) == pytest.approx(ink("a.pdf", number), abs=0.35)


def test_an_old_safari_prints_the_pdf_and_needs_nothing_that_it_lacks(visit, server):
    page = visit("blank")
    page.add_init_script(OLD_SAFARI)
    page.goto(f"{server.url}?track=first-oval")
    page.get_by_text("Key and other files").click()
    for button, address in (("Print", "sheet.pdf"), ("Print the key", "key.pdf")):
        Path("a.pdf").write_bytes(server.get(f"/{address}?{page.url.split('?')[1]}").data)
        assert printouts.texts(saved(page, button)) == printouts.texts("a.pdf")
    expect(page.get_by_text("Open the PDF in your downloads")).to_be_in_viewport()
    page.get_by_role("link", name="Class", exact=True).click()
    paste(page, "Ann", "Bo")
    expect(page.locator(".groups h2").get_by_role("button")).to_have_text(["Mix again"])
    page.get_by_text("Forget this class", exact=True).dispatch_event("click")
    expect(page.get_by_role("button", name="Undo")).to_be_visible()
    expect(page.get_by_label("Paste the names")).to_be_focused()


def test_only_a_silent_server_is_said_not_to_answer(browser, server):
    with browser.new_page(locale="en-GB") as page:  # `visit` would allow no error.
        page.route("**/views/tracks.js", lambda route: route.fulfill(**BROKEN_SCRIPT))
        page.goto(f"{server.url}blank")
        ready(page)
        page.evaluate("() => { window.atob = () => { throw new TypeError('no atob') } }")
        press(page, "Download")
        expect(page.get_by_role("alert")).to_contain_text(re.compile("went wrong.*no atob"))
        page.route("**/api/blank*", lambda route: route.abort())
        press(page, "Download")
        expect(page.get_by_role("alert")).to_contain_text("not answering")
        page.get_by_role("link", name="Tracks").click()
        expect(page.get_by_role("alert")).to_contain_text(re.compile("went wrong.*TypeError"))
        page.go_back()
        page.route("**/api/start*", lambda route: route.abort())
        page.get_by_role("link", name="Tracks").click()
        expect(page.locator("main > [role=alert]")).to_contain_text("not answering")


def test_print_and_print_the_key_pick_their_pages(visit):
    page = visit("?track=camel&log=1")
    page.evaluate("() => { window.print = () => { window.asked = document.body.dataset.print } }")
    page.get_by_text("Key and other files").click()
    for button, asked, pages in (("Print", "output", 2), ("Print the key", "key", 1)):
        press(page, button)
        page.pdf(path="printed.pdf", prefer_css_page_size=True)
        assert page.evaluate("window.asked") == asked
        assert len(printouts.texts("printed.pdf")) == pages


def test_a_class_from_pasted_names_to_two_downloads(visit):
    page = visit("class?seed=c&players=2")
    addresses = []
    page.on("request", lambda sent: addresses.append(sent.url))
    page.get_by_label("Paste the names").fill("Class 7B\nZoë Brant\n<b>Al</b> Ek\nSam Lee\nBo Ray")
    expect(page.locator(".passed bdi")).to_have_text("Class 7B")
    page.get_by_label("Sam Lee is present").uncheck()
    expect(page.locator(".foot .notes")).to_contain_text("Absent")
    # The press also saves the name, and that must not move the button from under it.
    page.get_by_label("Name of pupil 1").fill("Zoë Brandt")
    press(page, "Make the pack")
    expect(page.locator(".groups li bdi:visible")).to_have_text(
        ["Zoë Brandt", "<b>Al</b> Ek", "Bo Ray"]
    )
    pupils, keys = (
        saved(page, f"Download the {what}") for what in ("pupils’ pages", "answer keys")
    )
    assert (pupils.name, keys.name) == ("racetrack-pack-c.pdf", "racetrack-pack-c-key.pdf")
    first, second = printouts.texts(pupils)
    assert "Zoë Brandt" in first
    assert "Bo Ray" in second
    assert not re.search(r"\b(Sam|Lee)\b", first + second)
    assert len(printouts.texts(keys)) == 3
    assert not re.search("Brand|Ray", " ".join([page.url, *addresses]))


def test_a_doubtful_list_asks_for_its_column(visit):
    page = visit("class")
    Path("list.csv").write_text("No,Driver,Helper\n1,Al Ek,Ann Poe\n2,Bo Ek,Cy Ray\n3,Di Ek,Ed Ko")
    upload(page, "drop a class list", "list.csv")
    page.get_by_label("3 (Helper)").check()
    expect(page.locator(".groups bdi")).to_have_text(["Ann Poe", "Cy Ray", "Ed Ko"])
    upload(page, "drop a class list", DATA / "class-lists" / "excel-unicode.txt")
    expect(page.locator(".pupils .count")).to_have_text("11 of 11 present")


def test_the_teacher_picks_columns_and_moves_pupils_by_mouse_and_keyboard(visit):
    page = visit("class?seed=g")
    upload(page, "drop a class list", DATA / "school-lists" / "own-groups.csv")
    cards = page.locator(".groups .card")

    def seat(name):
        return cards.get_by_role("button", name=name)

    def holds(*groups):
        for n, names in enumerate(groups):
            patterns = [re.compile(name) for name in names.split()]
            expect(cards.nth(n).locator("li:visible")).to_have_text(patterns)
        page.wait_for_selector(".bench[data-state=ready]")

    page.get_by_label("Column of groups").select_option(label="2 (Table)")
    holds("Amara Ben Finn", "Carla Dev Elif Gia")
    page.get_by_label("Column of absences").select_option(label="5 (Absent)")
    holds("Amara Ben Finn", "Carla Dev Gia")
    seat("Ben").drag_to(cards.nth(1))
    holds("Amara Finn", "Carla Dev Gia Ben")
    seat("Dev").press("ArrowLeft")
    holds("Amara Finn Dev", "Carla Gia Ben")
    expect(seat("Dev")).to_be_focused()
    seat("Amara").click()
    seat("Gia").click()
    holds("Gia Finn Dev", "Carla Amara Ben")
    page.get_by_label("Difficulty of sheet 2").select_option("easy")
    press(page, "Make the pack")
    red, blue = printouts.texts(saved(page, "Download the pupils’ pages"))
    assert re.search("Red.*Gia.*Finn.*Dev", red) and re.search("Blue.*Amara", blue)
    assert "Easy" not in blue
    overview = printouts.texts(saved(page, "Download the answer keys"))[0]
    assert re.search("Medium.*Gia.*Easy.*Amara|Gia.*Medium.*Amara.*Easy", overview)
    assert "Elif" not in red + blue + printouts.texts(saved(page, "Download who sits where"))[0]
    press(page, "Show on the projector")
    expect(page.get_by_label("Difficulty of sheet 2")).to_be_hidden()


def test_a_pack_shows_progress_and_can_be_cancelled(visit):
    page = visit("class?count=200")
    press(page, "Make the pack")
    expect(page.locator(".progress")).to_contain_text(re.compile(r"\d+ of 200"))
    press(page, "Cancel")
    expect(page.locator(".outcome")).to_have_text("Cancelled. Nothing was made.")
    expect(page.get_by_role("button", name="Make the pack")).to_be_focused()


def test_the_gallery_an_old_pdf_and_blank_paper(visit):
    page = visit("tracks")
    expect(page.locator(".gallery img")).to_have_count(16)
    assert "Built-in tracks" in printouts.texts(saved(page, "Download the catalogue"))[0]
    page.get_by_role("heading", name="Camel").click()
    expect(page.locator("h1")).to_have_text("Camel")
    page.go_back()
    upload(page, "Drop a paperrace PDF", DATA / "released/0bddb5e" / "pack.pdf")
    page.get_by_label("Use a track of this set").select_option("2")
    press(page, "Sheet")
    expect(page.get_by_label("Vector race")).to_be_checked()
    expect(page.get_by_role("alert")).to_have_count(0)
    page.reload()
    assert "Chloé Lefèvre" in printouts.texts(saved(page, "Download"))[0]
    page.get_by_role("link", name="Blank paper").click()
    assert "Draw your track" in printouts.texts(saved(page, "Download"))[0]


def test_own_words_reach_the_sheet_and_can_be_saved_and_opened(visit):
    page = visit("words?track=camel")
    page.get_by_label("Questions, one on each line").fill("Who **won**?\n<i>Why</i>?")
    page.wait_for_event("response", lambda reply: "api/make" in reply.url)
    card = saved(page, "Save these words")
    page.get_by_role("link", name="Sheet").click()
    (text,) = printouts.texts(saved(page, "Download"))
    assert "Who won? • <i>Why</i>?" in text
    assert "How to race" in text
    other = visit("words")
    upload(other, "saved words", card)
    expect(other.get_by_label("Questions, one")).to_have_value("Who **won**?\n\n<i>Why</i>?")


def test_answers_are_edited_for_the_key_and_a_card_loses_nothing(visit):
    page = visit("words")
    Path("ours.md").write_text(
        "## Rules\n- Go.\n## Questions\n- Why? A: Speed.\n## Homework\nRead."
    )
    upload(page, "saved words", "ours.md")
    expect(page.get_by_label("Answers for the key")).to_have_value("1. Speed.")
    expect(page.locator(".page.key")).to_have_count(1)
    with page.expect_response("**/make*"):
        page.get_by_label("Answers for the key").fill("1. Grip.")
    text = Path(saved(page, "Save these words")).read_text()
    assert "1. Grip." in text
    assert "Homework\n\nRead." in text
    assert "Grip" not in " ".join(printouts.texts(saved(page, "Download")))


def test_a_drawing_becomes_a_sheet(visit):
    page = visit("import")
    drawings.paper().save("empty.png")
    upload(page, "Drop photos", "empty.png")
    expect(page.get_by_role("alert")).to_contain_text("No closed loop")
    expect(page.get_by_alt_text("The picture, in which no track")).to_be_visible()
    drawings.drawn(drawings.paper()).save("Our_loop.jpg")
    upload(page, "Drop photos", "Our_loop.jpg")
    expect(page.get_by_placeholder("Our loop")).to_be_visible()
    page.get_by_label("Name", exact=True).fill("Bean")
    press(page, "Make its sheet")
    expect(page.locator("h1")).to_have_text("Bean")


def test_a_class_of_drawings_becomes_a_pack(visit):
    page = visit("import")
    first, second = (photos.page(design("blob", n, photos.board()), n) for n in (0, 5))
    first.save("scan.pdf", save_all=True, append_images=[drawings.paper(), second])
    second.save("Ada.jpg")
    upload(page, "Drop photos", ["scan.pdf", "Ada.jpg"])
    expect(page.get_by_text("3 of 4 can be raced")).to_be_visible()
    expect(page.locator(".traced img")).to_have_count(4)
    expect(page.locator("figure:has([role=alert])")).to_contain_text("scan.pdf · Page 2")
    press(page, "Leave out scan.pdf · Page 1")
    press(page, "Make the pack")
    assert len(printouts.texts(saved(page, "Download the pupils’ pages"))) == 2
    overview = printouts.texts(saved(page, "Download the answer keys"))[0]
    assert re.search("1 Ada.*2 scan 3", overview)


def test_the_referee_judges_typed_moves_and_names_a_slip(visit):
    page = visit("referee?track=first-oval")
    page.get_by_label("Moves: one line").fill("Al: (1,0) (2,x)")
    expect(page.get_by_role("alert")).to_contain_text("line 1, column 11")
    Path("moves.txt").write_text("<Al>: (1,0) (3,0)", encoding="utf-16")
    upload(page, "drop a moves file", "moves.txt")
    expect(page.locator(".results li")).to_contain_text("<Al> left the race")
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate(UNSOUND) == []
    assert "Race report" in printouts.texts(saved(page, "Download"))[0]


def sprinting(visit, **more):
    """Return a page with a race of two cars on a short straight."""
    page = visit(**more)
    Path("t.json").write_text(json.dumps(sprint()))
    page.get_by_text("More options").click()
    page.locator("#option-track").set_input_files("t.json")
    expect(page.locator(".lead")).to_contain_text("Par 4")
    press(page, "Play on screen")
    pick(page, "cars", "2")
    expect(page.locator(".board .car text")).to_have_count(2)
    return page


def on_board(page, x, y):
    """Return the pixel of a point of the board."""
    code = "(board, [x, y]) => new DOMPoint(x, -y).matrixTransform(board.getScreenCTM()).toJSON()"
    place = page.locator(".board").evaluate(code, [x, y])
    return place["x"], place["y"]


def expect_moves(page, moves):
    expect(page.locator(".bench")).to_have_attribute("data-moves", str(moves))


def test_a_race_by_mouse_touch_and_keys_to_its_classification(visit, run):
    page = sprinting(visit, has_touch=True)
    assert page.locator(".switches :checked").count() == 0
    page.mouse.click(*on_board(page, 2, 2))
    expect_moves(page, 1)
    page.touchscreen.tap(*on_board(page, 2, 4))
    expect_moves(page, 2)
    expect(page.locator(".board .again")).to_have_count(1)
    page.locator("h1").click()
    for key in ("ArrowRight", "Enter", "Enter", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect_moves(page, 5)
    expect(page.locator(".pad .mishap")).to_have_count(0)
    page.get_by_label("Choices that crash").check()
    expect(page.locator(".pad .mishap")).to_have_count(6)
    page.reload()
    for button, moves in (
        ("Undo", 4),
        ("Restart", 0),
        ("Redo", 1),
        *(("Redo", n) for n in range(2, 6)),
    ):
        press(page, button)
        expect_moves(page, moves)
    press(page, "Move (1, 1), to (4, 6), crashes")
    press(page, "Move (3, 0), to (10, 2)")
    won, lost = (page.locator(".results li").nth(n) for n in range(2))
    expect(won).to_contain_text("Red finished in 4 moves, exactly on par")
    expect(lost).to_contain_text("The last chance was move 3: (0, 0)")
    expect(page.locator(".board .wreck")).to_have_count(1)
    cars = run("referee t.json --json", saved(page, "Moves file")).json["classification"]
    assert [(car["player"], car["status"]) for car in cars] == [
        ("Red", "finished"),
        ("Blue", "out"),
    ]
    assert "Blue" in printouts.texts(saved(page, "The referee’s page"))[0]


def test_a_race_from_paper_goes_to_play_and_back_and_no_click_moves_another_car(visit):
    page = visit("referee?seed=k7m2&paper=a4&crash=restart")
    moves = page.get_by_label("Moves: one line")
    moves.fill("Al @3: 1→, 2→\nBo @1: (15,5) (16,5)")
    press(page, "Play on screen")
    expect(page.locator(".turn h2")).to_have_text("1Bo to move")
    page.mouse.click(*on_board(page, 19, 5))
    expect(page.locator(".refused")).to_contain_text("(19, 5) is not a choice for Bo")
    expect_moves(page, 3)
    page.locator(".pad [data-change='1,0']").dblclick()
    expect_moves(page, 4)
    page.mouse.dblclick(*on_board(page, 19, 4))  # which Bo could then drive into
    expect_moves(page, 5)
    page.mouse.click(*on_board(page, 19, 4))
    expect(page.locator(".turn")).to_contain_text("Bo misses rounds 4 and 5")
    press(page, "Open in Referee")
    expect(moves).to_have_value("Al @3: (1,0) (2,0) (1,1)\nBo @1: (1,0) (2,0) (1,-1)\n")
    expect(page.locator(".results")).to_contain_text("Bo hit Al at (19, 4) on move 3")


@pytest.mark.parametrize("locale", ["en-GB", "uk", "ar"])
def test_a_laptop_shows_the_whole_classification_beside_the_report(visit, locale):
    page = visit("referee?track=camel&crash=restart", locale=locale)
    page.locator("textarea").fill("Maximiliana Featherstonehaugh: 1,0\nBo: 9,9")
    expect(page.locator(".results tbody tr")).to_have_count(2)
    assert page.locator(".scroller").evaluate("box => box.scrollWidth - box.clientWidth") == 0
    expect(page.locator(".results table")).to_be_in_viewport(ratio=1)
    expect(page.locator(".page").first).to_be_in_viewport(ratio=1)


def test_the_fastest_lap_is_stepped_through_and_raced_as_a_ghost(visit):
    page = sprinting(visit)
    page.get_by_label("as a ghost").check()
    for _ in range(4):
        page.locator(".pad [data-change='1,0']").click()
    expect(page.locator(".ring.ghost")).to_have_attribute("transform", re.compile(r"\(4 -\d\)"))
    pick(page, "view", "Fastest lap")
    for _ in range(5):
        press(page, "On one move")
    expect(page.locator(".lap h2")).to_have_text("Move 4 of 4")
    expect(page.locator(".board .arrow")).to_have_count(4)


def test_eight_cars_differ_by_more_than_colour(visit):
    page = visit("play?seed=a")
    pick(page, "cars", "8")
    cars = page.locator(".board .car")
    expect(cars).to_have_count(8)
    looks = cars.evaluate_all(
        "all => all.map(car => car.firstChild.getAttribute('d') + car.classList[2])"
    )
    assert (len(set(looks)), cars.all_text_contents()) == (8, list("12345678"))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_screen_fits_and_is_labelled(visit, request, lang):
    axe_source = request.getfixturevalue("axe_source") if lang in ("en", "ar") else None
    page = visit("?seed=k7m2&scenery=0")
    if axe_source:
        page.evaluate(axe_source)
    page.evaluate(SET_OPACITY, 0)
    page.get_by_label("Language").first.select_option(lang)
    expect(page.locator("nav a").first).to_have_text(entry(lang, "screen", "screens.sheet"))
    sizes = [(360, 700), (840, 700), (1366, 768), (1680, 1050), (2048, 1152)]
    if lang == "ar":  # So axe sees each screen narrow in one language, and wide in the other.
        sizes.reverse()
    for screen in sorted(SCREENS, key=lambda screen: screen.tab):  # A tab links to its others.
        page.locator(f"[data-path='{screen.path}']").first.press("Enter")
        page.wait_for_selector(".bench[data-state=ready]")
        sizes.reverse()  # The window is still at the last screen's last size.
        for width, height in sizes:
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate(UNSOUND) == [], (screen.path, width)
        if axe_source:
            page.evaluate(SET_OPACITY, 1)
            assert page.evaluate(INACCESSIBLE) == [], (screen.path, width)
            page.evaluate(SET_OPACITY, 0)


def test_house_rules_reach_the_form_and_the_projector(visit):
    page = visit("?track=first-oval&cars=2")
    page.get_by_text("House rules").click()
    for option, label in (("crash", "Restart"), ("choices", "25"), ("laps", "2")):
        pick(page, option, label)
    pick(page, "rules", "Vector race")
    page.get_by_role("button", name="Rules: Racetrack").click()
    press(page, "Play on screen")
    expect(page.locator(".pad button")).to_have_count(25)
    for change in ("0,2", "1,0"):
        page.locator(f".pad [data-change='{change}']").click()
    expect_moves(page, 2)
    expect(page.locator(".turn")).to_contain_text(
        re.compile("Round 2 · Lap 1 of 2.*again from rest in round 4")
    )
    vector = visit("play?track=camel&rules=vector")
    pick(vector, "view", "No grass")
    clean = re.search(r"clean par (\d+)", vector.locator("h1").inner_text())[1]
    vector.keyboard.press("ArrowRight")
    expect(vector.locator(".lap h2")).to_have_text(f"Move 1 of {clean}")


def test_a_wrong_file_is_not_kept_and_a_wrong_link_can_be_mended(visit):
    page = visit("?seed=k7m2&width=99")
    press(page, "Road width: as usual")
    expect(page.locator("h1")).to_have_text("Monte Papaya")
    for option, name in (("track", "gradebook.csv"), ("font", "plain.txt")):
        page.locator(f"#option-{option}").set_input_files(DATA / "class-lists" / name)
        expect(page.get_by_role("alert")).to_contain_text(name)
    page.reload()
    expect(page.locator("h1")).to_have_text("Monte Papaya")


def test_edits_are_not_lost_to_haste_or_to_another_screen(visit):
    page = visit("class?seed=c&difficulty=rising")
    page.get_by_label("Paste the names").fill("Ann\nBo")
    page.get_by_label("Bo is present").uncheck()
    page.get_by_label("Name of pupil 1").fill("Anne")
    page.get_by_label("Paste the names").fill("Ann\nBo\nCyril")
    press(page, "Make the pack")
    expect(page.locator(".done")).to_be_visible()
    page.get_by_role("link", name="Sheet").click()
    expect(page.locator(".lead")).to_contain_text("Medium")
    page.go_back()
    (text,) = printouts.texts(saved(page, "Download the pupils’ pages"))
    assert re.search("Player Anne Cyril Rank", text)


def test_a_first_game_other_languages_and_an_enlarged_copy(visit):
    page = visit("?seed=k7m2")
    press(page, "Never played? Start with a first game")
    expect(page.locator(".lead")).to_contain_text("Easy")
    page.get_by_text("More options").click()
    for language in ("Українська", "Deutsch"):
        page.get_by_role("checkbox", name=language).check()
    front, back = printouts.texts(saved(page, "Download"))
    assert "first three moves" in front
    assert "So geht’s" in back
    page.get_by_text("Key and other files").click()
    enlarged = saved(page, "Enlarge on A3")
    assert len(printouts.texts(enlarged)) == 2
    size = np.array(printouts.picture(enlarged, 0, dpi=25.4).shape)
    assert sorted(size) == pytest.approx(PAPERS["a3"], abs=1)
    assert visit(locale="ar-EG").locator("html").get_attribute("dir") == "rtl"


def test_a_switch_that_is_usually_on_can_be_turned_off_and_on(visit):
    page = visit("?seed=k7m2")
    page.get_by_text("More options").click()
    switch = page.locator("[data-option=scenery] input")
    expect(switch).to_be_checked()
    switch.uncheck()
    expect(page).to_have_url(re.compile("scenery=0"))
    expect(switch).not_to_be_checked()
    switch.check()
    expect(page).not_to_have_url(re.compile("scenery"))


@pytest.mark.parametrize(("screen", "pieces"), [("exercises", 2), ("puzzles", 2), ("unit", 11)])
def test_a_lesson_says_what_it_costs_before_the_download(visit, run, screen, pieces):
    page = visit(f"{screen}?seed=a&count=2")
    press(page, entry("en", "screen", f"{screen}.make"))
    expect(page.locator(".outcome")).to_contain_text(f"{pieces} pieces of paper")
    run(f"{screen} --seed a --count 2 -o a.pdf")
    assert (
        saved(page, entry("en", "screen", "class.for_pupils")).read_bytes()
        == Path("a.pdf").read_bytes()
    )


def test_what_one_screen_sets_does_not_spoil_another(visit, server):
    page = visit("class?seed=a&first_game=1&topic=graphs&name=Sketch")
    for label in ("Easy", "Restart"):
        expect(page.get_by_label(label, exact=True)).to_be_checked()
    expect(page.locator(".notes > p")).to_have_count(0)
    page.get_by_role("link", name="Own track").click()
    drawings.drawn(drawings.paper()).save("Ada.jpg")
    upload(page, "Drop photos", "Ada.jpg")
    expect(page.get_by_placeholder("Ada")).to_have_value("")
    page.get_by_role("link", name="Referee").click()
    Path("old.pdf").write_bytes(server.get("/sheet.pdf?track=camel&choices=5&square=4").data)
    upload(page, "Drop its PDF", "old.pdf")
    expect(page.locator("[name=choices]:checked")).to_have_value("5")
    expect(page.get_by_label("Out", exact=True)).to_be_checked()
    expect(page.get_by_label("Sheet", exact=True)).to_be_hidden()
    assert "square=4" in page.url
    page.get_by_role("link", name="Tracks").click()
    assert not re.search("square|choices", page.locator(".gallery a").first.get_attribute("href"))


def test_a_new_product_for_a_class_needs_no_script(visit):
    def with_homework(route):
        setup = route.fetch().json()
        screen = {"path": "homework", "tab": "homework", "view": "class", "link": None}
        setup["screens"].append(screen | {"command": "puzzles", "first": ["style"], "count": 2})
        words = {"title": "Homework", "lead": "", "count": "Pages", "make": "Go", "ready": "Done"}
        setup["words"] |= {f"homework.{key}": text for key, text in words.items()}
        setup["words"]["screens.homework"] = "At home"
        route.fulfill(json=setup)

    page = visit("blank?seed=a")
    page.route("**/api/start*", with_homework)
    page.reload()
    page.get_by_role("link", name="At home").click()
    expect(page.locator("h1")).to_have_text("Homework")
    expect(page.get_by_label("Pages", exact=True)).to_have_value("2")
    expect(page.locator(".form > [data-option=style]")).to_be_visible()
    press(page, "Go")
    expect(page.locator(".outcome")).to_contain_text(re.compile("Done.*2 pieces of paper"))


def test_the_state_changes_only_by_an_update(visit):
    with pytest.raises(Error, match="read only"):
        in_store(visit("blank"), "store.state.class.list.source.pasted = 'Zoe'")


def test_a_file_too_large_to_store_lasts_until_a_reload_and_takes_no_other_with_it(visit):
    page = visit("blank")
    in_store(
        page,
        """const file = (size) => ({ name: "t.json", data: "A".repeat(size) });
        store.update({ trackFiles: { first: file(4) } });
        store.update({ trackFiles: { first: file(12e6), second: file(4) } });""",
    )
    marks = "return Object.keys(store.state.trackFiles)"
    assert in_store(page, marks) == ["first", "second"]
    page.reload()
    assert in_store(page, marks) == ["second"]


def test_a_way_out_for_a_class_serves_all_its_sheets(visit):
    page = visit("class?seed=a&count=3&difficulty=rising&square=10&width=4")
    problem = page.get_by_role("alert")
    expect(problem).to_contain_text("A hard track")  # The sheet in the preview is an easy one.
    problem.get_by_role("button").first.click()
    ready(page)
    expect(page.get_by_role("alert")).to_have_count(0)
    assert options(page)["difficulty"] == "rising"
    press(page, "Make the pack")
    assert len(printouts.texts(saved(page, "Download the pupils’ pages"))) == 3
