"""A track drawn on screen: the job, its route, and the screen in Chromium."""

import json
from dataclasses import replace

import numpy as np
import pytest
from making import call_of
from playwright.sync_api import expect
from using import press

from paperrace.circuits import curves
from paperrace.formats.track_file import track_from_json
from paperrace.game.geometry import Point
from paperrace.products import sketch

TURN = np.linspace(0, 2 * np.pi, 32, endpoint=False)
MIDDLE = 0.5 + 0.5j
OVAL = MIDDLE + 0.38 * np.cos(TURN) + 0.3j * np.sin(TURN)
EIGHT = MIDDLE + 0.4 * np.cos(TURN) + 0.3j * np.sin(2 * TURN)
TANGLE = MIDDLE + 0.4 * np.cos(TURN) + 0.3j * np.sin(3 * TURN)


def waisted(gap):
    """Its two long sides come within `gap` of the board's height."""
    rise = gap / 2 + 0.6 * np.cos(TURN) ** 2
    return MIDDLE + 0.4 * np.cos(TURN) + 1j * np.sin(TURN) * rise


def made(loop, start=(), oil=(), **options):
    places = {"loop": loop, "start": start, "patches": oil}
    fields = {
        name: " ".join(f"{place.real},{place.imag}" for place in map(complex, curve))
        for name, curve in places.items()
    }
    call = call_of("sketch", paper="a4", name="Mine", **options)
    return sketch.run(replace(call, fields=fields)).report


@pytest.mark.parametrize("way", [1, -1])
def test_the_start_its_direction_and_the_oil_are_as_drawn(way):
    report = made(OVAL[::way], [0.5 + 0.2j], [0.5 + 0.8j])
    track, (columns, rows) = track_from_json(report["track"], ""), report["size"]
    assert track.start.forward == (way, 0)
    assert abs(curves.as_curve(track.starts).mean() - complex(columns / 2, rows / 5)) < 2
    assert Point(columns // 2, round(0.8 * rows)) in track.oil
    assert not track.gated


def test_the_start_widens_for_the_cars():
    assert len(made(OVAL, players=8, width=3)["par"]) == 8


def test_a_curl_that_the_road_hides_is_no_crossing():
    curl = OVAL[8] + 0.02 * (1j - 1j * np.exp(-1j * TURN))
    assert len(made([*OVAL[:8], *curl.conj() + 2j * OVAL[8].imag, *OVAL[9:]])["par"]) == 4


def test_stretches_that_would_touch_keep_grass_between_them():
    track = made(waisted(0.15))["track"]
    assert (len(track["holes"]), track.get("gated")) == (1, None)


@pytest.mark.parametrize(
    ("loop", "flaw"),
    [
        (waisted(0.04), "close"),
        (MIDDLE + (OVAL - MIDDLE) / 8, "small"),
        ([MIDDLE], "small"),
        ([0.3 + 0.5j, 0.7 + 0.5j], "small"),
    ],
)
def test_a_loop_that_is_no_track_is_marked_where_it_fails(loop, flaw):
    report = made(loop)
    (found,) = report["flaws"]
    assert (found["advice"].key, "par" in report) == (f"sketch.{flaw}", False)
    assert abs(complex(*found["place"]) - complex(*report["size"]) / 2) < 3


@pytest.mark.parametrize(
    ("option", "value", "told"),
    [
        *(("loop", own, "1000") for own in ("x", "1", "0,0,0", "nan,0", "2,0", "0,0 " * 1001)),
        ("loop", "0,0 1,1 " * 20, "800"),
        ("start", "0,0 1,1", "1 at most"),
        ("patches", "0,0 " * 13, "12"),
        ("width", "99", "9"),
    ],
    ids=lambda own: own[:8],
)
def test_a_bad_request_is_refused_with_its_limit(server, option, value, told):
    reply = server.post("sketch", **{option: value})
    assert (reply.status, reply.json["option"]) == (400, option)
    assert told in reply.json["error"]


def pixels(page, places):
    """Return the pixels of places that are given as shares of the board."""
    box = page.locator(".plain .grass").bounding_box()
    return [
        (box["x"] + place.real * box["width"], box["y"] + (1 - place.imag) * box["height"])
        for place in places
    ]


def drag(page, points, *, lift=True):
    page.mouse.move(*points[0])
    page.mouse.down()
    for point in points[1:]:
        page.mouse.move(*point)
    if lift:
        page.mouse.up()


def middle(part):
    box = part.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def track_of(page):
    with page.expect_download() as download:
        press(page, "Download the track file")
    return json.loads(download.value.path().read_text())


def test_a_mouse_draws_and_shapes_a_track_that_prints_and_plays(visit):
    page = visit("import?width=4&players=2")
    page.get_by_role("link", name="Draw on screen").click()
    page.wait_for_selector(".easel")
    drag(page, pixels(page, [*OVAL, *OVAL[:4]]))  # It overshoots.
    first = track_of(page)
    assert (len(first["holes"]), len(first["starts"])) == (1, 2)
    assert 4 <= page.locator(".grip.handles").count() <= 8
    drag(page, pixels(page, [0.57 + 0.8j, 0.57 + 0.5j]), lift=False)
    expect(page.locator(".plain .road")).to_be_visible()
    page.mouse.up()
    assert track_of(page)["holes"] != first["holes"]
    drag(page, [middle(page.locator(".grip.start")), *pixels(page, [0.45 + 0.2j])])
    press(page, "Oil")
    track = track_of(page)
    par = page.locator(".score b").inner_text()
    assert track["oil"]
    assert abs(track["starts"][0][0] - 0.45 * track["size"][0]) <= 2
    press(page, "Make its sheet")
    expect(page.locator("h1")).to_have_text("My track")
    expect(page.locator(".lead")).to_contain_text(par)
    page.get_by_role("link", name="Own track").click()
    page.get_by_role("link", name="Draw on screen").click()
    page.reload()
    assert track_of(page) == track
    press(page, "Play on screen")
    expect(page.locator(".board .car")).to_have_count(2)


def test_a_finger_draws_a_tangle_and_then_an_eight(visit):
    page = visit("draw", size=(375, 740), has_touch=True)
    touch = page.context.new_cdp_session(page)

    def swipe(loop):
        for n, (x, y) in enumerate(pixels(page, loop)):
            event = {"type": "touchMove" if n else "touchStart", "touchPoints": [{"x": x, "y": y}]}
            touch.send("Input.dispatchTouchEvent", event)
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    swipe(TANGLE)
    expect(page.locator(".advice")).to_contain_text("may cross itself only once")
    marks = sorted(middle(ring) for ring in page.locator(".flaw > circle").all())
    assert np.allclose(marks, pixels(page, [0.3 + 0.5j, 0.7 + 0.5j]), atol=12)
    expect(page.get_by_role("button", name="Make its sheet")).to_be_disabled()
    press(page, "Start again")
    swipe(EIGHT)
    assert track_of(page)["gated"]


def test_the_keys_do_all_of_it_from_right_to_left(visit):
    page = visit("draw", locale="ar")
    handles = page.locator(".grip.handles")
    focus = page.locator(".grip:focus")
    page.locator(".begin button").press("Enter")
    before = middle(focus)
    page.keyboard.press("Shift+ArrowRight")
    assert middle(focus)[0] > before[0] + 20
    for key, count in (("Enter", 7), ("Delete", 6), ("Control+z", 7), ("Control+y", 6)):
        page.keyboard.press(key)
        expect(handles).to_have_count(count)
    start = page.locator(".grip.start")
    place = start.get_attribute("aria-label")
    start.press("ArrowLeft")
    expect(focus).not_to_have_attribute("aria-label", place)
    with page.expect_response(lambda reply: "api/sketch" in reply.url) as answer:
        page.keyboard.press("Enter")
    track = track_from_json(answer.value.json()["track"], "")
    outward = complex(*track.starts[0]) - complex(*track.size) / 2
    assert (complex(*track.start.forward) / outward).imag < 0  # clockwise
