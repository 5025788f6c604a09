"""In the browser, the teacher's work is never lost, or changed behind their back."""

import re
from pathlib import Path

import drawings
import printouts
from courses import DATA
from papers import ink
from playwright.sync_api import expect
from using import UNSOUND, go, in_store, options, paste, pick, press, ready, saved, undo, upload

OWN_GROUPS = DATA / "school-lists" / "own-groups.csv"
LISTED_GROUPS = ["Amara Ben Finn", "Carla Dev Elif Gia"]
EVERYTHING = "return JSON.stringify([store.state, { ...sessionStorage }])"


def expect_pupils(page, *names):
    """Wait for the list to show these names. An absent pupil's comes after a minus."""
    rows = page.locator(".names li")
    expect(rows).to_have_count(len(names))
    for row, name in zip(rows.all(), names, strict=True):
        expect(row.get_by_role("textbox")).to_have_value(name.removeprefix("-"))
        expect(row.get_by_role("checkbox")).to_be_checked(checked=not name.startswith("-"))


def expect_groups(page, groups):
    for n, names in enumerate(groups):
        seats = page.locator(".groups .card").nth(n).locator("li:visible")
        expect(seats).to_have_text([re.compile(name) for name in names.split()])
    ready(page)


def seat(page, name):
    return page.locator(".groups").get_by_role("button", name=name)


def with_own_groups(visit):
    page = visit("class?seed=g")
    upload(page, "drop a class list", OWN_GROUPS)
    page.get_by_label("Column of groups").select_option("2")
    expect_groups(page, LISTED_GROUPS)
    return page


def sent(page, field, action):
    """Do something, and return a field of the request for a sample that it leads to."""
    with page.expect_request("**/api/groups*") as request:
        action()
    return re.search(f'name="{field}"\r\n\r\n(.*?)\r\n--', request.value.post_data, re.S)[1]


def slowly_press(page, name):
    """Press a button as a hand does: the page answers the press before the finger lifts."""
    page.get_by_role("button", name=name, exact=True).hover()
    page.mouse.down()
    ready(page)
    page.mouse.up()


def test_groups_levels_and_columns_outlast_other_screens_a_reload_and_a_refused_file(visit):
    page = with_own_groups(visit)
    seat(page, "Dev").press("ArrowLeft")
    page.get_by_label("Difficulty of sheet 2").select_option("easy")
    go(page, "Lessons")
    page.reload()
    page.get_by_label("Column of absences").select_option("5")
    expect(page.get_by_label("Elif Aksoy is present")).not_to_be_checked()
    go(page, "Class")
    Path("empty.csv").write_text("")
    upload(page, "drop a class list", "empty.csv")
    expect(page.get_by_role("alert")).to_contain_text("empty.csv")
    expect_groups(page, ["Amara Ben Finn Dev", "Carla Gia"])
    expect(page.get_by_label("Difficulty of sheet 2")).to_have_value("easy")
    expect(page.get_by_label("Column of groups")).to_have_value("2")
    page.get_by_label("Column of absences").select_option("")
    expect_groups(page, ["Amara Ben Finn Dev", "Carla Elif Gia"])


def test_each_pupils_needs_come_from_columns_or_by_name_and_reach_the_papers(visit, run):
    page = visit("exercises?seed=n&kind=speed")
    heading = "Name,Level,Language,Large print\n"
    Path("list.csv").write_text(heading + "Ann,hard,,\nBo,,uk,x\nCy,,,x")
    upload(page, "drop a class list", "list.csv")
    for column, need in enumerate(("levels", "languages", "large print"), 2):
        page.get_by_label(f"Column of {need}").select_option(str(column))
    page.get_by_text("Level, language and large print").click()
    page.get_by_label("Cy, Large print").and_(page.locator(":checked")).uncheck()
    page.get_by_label("Ann, Large print").check()
    page.get_by_label("Bo, Level").select_option(label="Support")
    page.get_by_label("Cy, Language").select_option("de")
    press(page, "As in the list")
    expect(page.get_by_label("Bo, Level")).to_have_value("")
    undo(page)

    go(page, "Class")
    press(page, "Mix again")
    page.locator(".groups").get_by_role("button", name="As in the list").click()
    page.reload()
    go(page, "Lessons")
    expect(page.get_by_label("Column of large print")).to_have_value("4")
    expect(page.get_by_label("Bo, Level")).to_have_value("easy")
    press(page, "Make the exercises")
    Path("same.csv").write_text(heading + "Ann,hard,,x\nBo,easy,uk,x\nCy,,de,")
    columns = "--difficulty-column 2 --lang-column 3 --large-print-column 4"
    run(f"exercises --seed n --kind speed --class-list same.csv {columns} -o same.pdf")
    assert ink(saved(page, "Download the pupils’ pages")) == ink("same.pdf")


def test_one_level_for_a_group_of_mixed_levels_can_be_undone(visit):
    page = with_own_groups(visit)
    page.get_by_text("Level, language and large print").click()
    page.get_by_label("Dev Raman, Level").select_option("easy")
    expect(page.get_by_label("Difficulty of sheet 2")).to_have_value("easy")
    page.get_by_label("Difficulty of sheet 2").select_option("medium")
    expect(page.get_by_label("Dev Raman, Level")).to_have_value("medium")
    undo(page)
    expect(page.get_by_label("Dev Raman, Level")).to_have_value("easy")
    expect(page.get_by_label("Gia Moretti, Level")).to_have_value("")


def test_mixing_keeps_the_seed_and_the_lists_own_groups(visit):
    page = with_own_groups(visit)
    before = options(page)
    assert "Red" not in sent(page, "names", lambda: press(page, "Mix again"))
    assert options(page) == before
    undo(page)
    expect_groups(page, LISTED_GROUPS)
    press(page, "Mix again")
    page.reload()
    press(page, "As in the list")
    expect_groups(page, LISTED_GROUPS)


def test_a_refused_list_changes_nothing_and_typing_outlasts_a_reload(visit):
    page = visit("class?seed=c")
    paste(page, "Ann", "Bo")
    page.reload()
    page.get_by_label("Bo is present").uncheck()
    Path("empty.csv").write_text("")
    upload(page, "drop a class list", "empty.csv")
    expect(page.get_by_role("alert")).to_contain_text("empty.csv")
    expect(page.get_by_label("Paste the names")).to_have_value("Ann\nBo")
    paste(page, "Ann", "Bo" * 99)
    expect(page.get_by_role("alert")).to_contain_text("line 2")
    press(page, "Make the pack")
    expect(page.get_by_role("alert")).to_contain_text("line 2")
    expect(page.locator(".outcome")).to_be_empty()
    expect_pupils(page, "Ann", "-Bo")


def test_a_new_list_is_a_new_class_and_undo_brings_back_the_old_one_whole(visit):
    page = visit("class?seed=c")
    paste(page, "Ann Poe", "Bo Ray", "Cy Ek")
    page.get_by_label("Ann Poe is present").uncheck()
    press(page, "Add a pupil")
    page.keyboard.type("Di Ko")
    paste(page, "Ann Poe", "Ed Lund", "Flo Marsh")
    expect_pupils(page, "Ann Poe", "Ed Lund", "Flo Marsh")
    page.get_by_label("Ed Lund is present").uncheck()
    undo(page)
    expect_pupils(page, "-Ann Poe", "Bo Ray", "Cy Ek", "Di Ko")
    expect(page.get_by_label("Paste the names")).to_have_value("Ann Poe\nBo Ray\nCy Ek")
    undo(page)  # The first undo displaced work too.
    expect_pupils(page, "Ann Poe", "-Ed Lund", "Flo Marsh")


def test_a_pupil_is_not_their_spelling_nor_their_line(visit):
    page = visit("class?seed=c")
    paste(page, "Ann Poe", "Jon Ray", "Cy Ek")
    page.get_by_label("Jon Ray is present").uncheck()
    paste(page, "Ann Poe", "John Ray", "Cy Ek")
    expect_pupils(page, "Ann Poe", "-John Ray", "Cy Ek")
    paste(page, "Ann Poe", "Tim Ray", "Cy Ek")
    expect_pupils(page, "Ann Poe", "Tim Ray", "Cy Ek")
    paste(page, "John Ray", "Ann Poe", "Tim Ray", "Cy Ek")
    expect_pupils(page, "-John Ray", "Ann Poe", "Tim Ray", "Cy Ek")
    expect(page.locator("#undo")).to_be_empty()


def test_removing_and_ticking_all_are_undone_without_later_changes(visit):
    page = visit("class?seed=c")
    paste(page, "Ann", "Bo", "Cy")
    page.get_by_role("button", name="Remove Bo").dblclick()
    page.get_by_label("Cy is present").uncheck()
    undo(page)
    expect_pupils(page, "Ann", "Bo", "-Cy")
    page.get_by_label("Everyone").click()
    expect_pupils(page, "Ann", "Bo", "Cy")
    page.get_by_label("Name of pupil 1").fill("Anne")
    undo(page)
    expect_pupils(page, "Anne", "Bo", "-Cy")
    page.get_by_label("Everyone").click()
    page.get_by_label("Everyone").click()
    expect_pupils(page, "-Anne", "-Bo", "-Cy")
    page.set_viewport_size({"width": 360, "height": 700})
    page.get_by_label("Bo is present").check()
    ready(page)
    assert page.evaluate(UNSOUND) == []
    expect(page.get_by_role("button", name="Undo")).not_to_have_css("color", "rgb(255, 255, 255)")


def test_a_forgotten_class_leaves_no_name_once_the_notice_is_closed(visit):
    page = visit("class?seed=c")
    paste(page, "Zelda Quist", "Bo Ray")
    page.get_by_label("Bo Ray is present").uncheck()
    press(page, "Forget this class")
    expect(page.locator(".groups")).to_be_hidden()
    assert "Zelda" not in page.evaluate("JSON.stringify({ ...sessionStorage })")
    undo(page)
    expect_pupils(page, "Zelda Quist", "-Bo Ray")
    expect(page.get_by_label("Paste the names")).to_have_value("Zelda Quist\nBo Ray")
    page.get_by_role("button", name="Remove Zelda Quist").press("Enter")
    expect(page.get_by_role("button", name="Undo")).to_be_focused()
    press(page, "Forget this class")
    press(page, "Close this notice")
    assert "Zelda" not in in_store(page, EVERYTHING)


def test_namesakes_keep_their_numbers_and_their_order_wherever_they_sit(visit):
    page = visit("class?seed=c&players=2")
    paste(page, "Al", "Mia", "Bo", "Mia")
    page.get_by_label("Mia (2) is present").uncheck()
    page.get_by_label("Mia (2) is present").check()
    expect(page.locator(".groups bdi")).to_have_text(["Al", "Mia (1)", "Bo", "Mia (2)"])
    ready(page)
    seat(page, "Mia (1)").click()
    lines = sent(page, "names", seat(page, "Mia (2)").click)
    assert re.findall(r"Mia\t(\d)", lines) == ["2", "1"]
    ready(page)
    expect(page.locator(".groups bdi")).to_have_text(["Al", "Mia (2)", "Bo", "Mia (1)"])
    page.get_by_label("Mia (2) is present").uncheck()
    for _ in range(4):
        lines = sent(page, "names", lambda: press(page, "Mix again"))
        assert re.findall(r"Mia\t+(x?)", lines) == ["", "x"]


def test_a_class_on_a_given_track_has_a_seed_that_stays(visit):
    page = visit("exercises?track=camel&count=2")
    test_seed = options(page)["seed"]
    go(page, "Tracks")
    seed = options(page)["seed"]
    page.get_by_role("heading", name="First oval").click()
    expect(page.locator(".notes > p:visible")).to_have_text([re.compile("This track is fixed")])
    assert sent(page, "seed", lambda: go(page, "Class")) == seed
    assert sent(page, "seed", lambda: press(page, "Give each group a new track")) == seed
    assert sent(page, "seed", lambda: go(page, "Lessons")) == test_seed
    expect(page.get_by_label("Pupils", exact=True)).to_have_value("2")


def test_no_screen_writes_an_option_that_the_teacher_did_not_touch(visit):
    page = visit("class?seed=k7m2&players=2&age=15&width=4&difficulty=rising&lang=de")
    chosen = options(page)
    go(page, "Tracks")  # The screen is in English, though the sheets are in German.
    page.get_by_role("heading", name="Camel").click()
    press(page, "Never played? Start with a first game")
    ready(page)
    assert options(page) == chosen | {"track": "camel", "first_game": "1"}
    press(page, "First game, with the options that you chose. Switch it off")
    page.get_by_label("Language").first.select_option("fr")
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    assert options(page) == chosen | {"track": "camel"}


def test_a_race_outlasts_a_look_at_more_cars(visit):
    page = visit("play?seed=k7m2&cars=2")
    chosen = options(page)
    page.locator(".pad [data-change='0,0']").click()
    expect(page.locator(".bench")).to_have_attribute("data-moves", "1")
    for cars, moves in (("5", "0"), ("2", "1")):
        pick(page, "cars", cars)
        expect(page.locator(".board .car text")).to_have_count(int(cars))
        expect(page.locator(".bench")).to_have_attribute("data-moves", moves)
    assert options(page) == chosen


def test_own_track_takes_a_first_click_and_keeps_its_players_and_drawings(visit):
    page = visit("import?players=2")
    drawings.drawn(drawings.paper()).save("Ada.jpg")
    upload(page, "Drop photos", "Ada.jpg")
    page.get_by_label("Name", exact=True).fill("Bean")
    slowly_press(page, "Play on screen")
    expect(page.locator("h1")).to_contain_text("Bean")
    go(page, "Own track")
    assert options(page)["players"] == "2"
    press(page, "Leave out Ada.jpg")
    undo(page)
    expect(page.get_by_label("Name", exact=True)).to_have_value("Bean")
    page.reload()
    expect(page.get_by_label("Name", exact=True)).to_have_value("Bean")
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    expect(other_tab.get_by_text("0 of 0 can be raced")).to_be_attached()


def test_draw_takes_a_first_click(visit):
    page = visit("draw?players=2")
    press(page, "Or start from an oval")
    button = page.get_by_role("button", name="Make its sheet")
    expect(button).to_be_enabled()
    button.hover()
    page.get_by_label("Name", exact=True).fill("Bean")
    page.mouse.down()
    page.mouse.up()
    expect(page.locator("h1")).to_have_text("Bean")


def test_a_double_click_makes_the_pack_and_its_downloads_leave_room_for_the_options(visit):
    page = visit("class?seed=c", size=(1366, 650))
    paste(page, "Ann", "Bo")
    page.get_by_label("Bo is present").uncheck()
    ready(page)
    button = page.get_by_role("button", name="Make the pack")
    box = button.bounding_box()
    button.dblclick(position={"x": box["width"] - 20, "y": box["height"] / 2})  # over Cancel
    expect(page.locator(".outcome")).to_contain_text("Your pack is ready")
    assert page.locator(".panel").bounding_box()["height"] > 450
    assert "Ann" in printouts.texts(saved(page, "Download the pupils’ pages"))[0]


def test_print_waits_for_the_preview_and_dropped_moves_can_be_undone(visit):
    page = visit("referee?track=first-oval")
    moves = page.get_by_label("Moves: one line")
    moves.fill("Al: (1,0)")
    expect(page.locator(".results")).to_contain_text("Al")
    ready(page)
    page.evaluate("""() => {
      window.print = () => { window.printed = document.querySelector(".results").textContent };
    }""")
    moves.fill("Zed: (1,0)")
    press(page, "Print")
    assert "Zed" in page.wait_for_function("() => window.printed").json_value()
    Path("moves.txt").write_text("Bo: (1,0)")
    upload(page, "drop a moves file", "moves.txt")
    expect(moves).to_have_value("Bo: (1,0)")
    undo(page)
    expect(moves).to_have_value("Zed: (1,0)")
