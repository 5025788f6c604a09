"""From simulated photos of the blank sheet to a track, and to a whole class's pack."""

import json
import shlex
from pathlib import Path

import drawings
import numpy as np
import photos
import printouts
import pytest
from courses import ring
from designs import design, farthest, overlap, road_of
from PIL import Image

from paperrace.products.imports import tracing

EVERYTHING = ("start", "arrow", "rings", "finish", "letters", "doodles")


def open_wall():
    """A scan of a track whose outer wall stops short."""
    page = photos.page(drawn := design("blob", 2, photos.board()), 2)
    x, y = max(drawn.road.exterior.coords)
    place, blank = photos.sheet().pixels(complex(x, y)), photos.sheet().page
    box = [round(n) for n in (place.real - 90, place.imag - 220, place.real + 60, place.imag + 220)]
    page.paste(blank.crop(box), box[:2])
    return page


@pytest.mark.parametrize(
    ("kind", "seed", "conditions"),
    [
        ("island", 1, {"tilt": 25, "turn": 200, "shadow": 0.5, "pen": "blue"}),
        ("eight", 13, {"tilt": 15, "turn": 80, "pen": "pencil"}),
        ("hairpin", 19, {"tilt": 10, "turn": -7, "pen": "felt", "copied": True}),
    ],
)
def test_a_photo_comes_back_as_it_was_drawn(run, kind, seed, conditions):
    drawn = design(kind, seed, photos.board())
    photos.photo(drawn, seed, marks=EVERYTHING, **conditions).save("a.jpg")
    track = run("import a.jpg --json").json["track"]
    road, (left, right) = road_of(track), (complex(*end) for end in track["start"])
    assert overlap(road, drawn.road) >= 0.85 and farthest(road, drawn.road) <= 1
    assert len(track["holes"]) == len(drawn.road.interiors)
    assert abs((left + right) / 2 - drawn.start) < 1.5
    assert ((right - left) * 1j / drawn.heading).real > 0
    assert track.get("gated", False) == (kind == "eight")


def test_an_open_road_is_marked_in_the_childs_language(run):
    open_wall().save("a.png")
    ran = run("import a.png -o a.json --preview p.png")
    assert (ran.status, Path("a.json").exists()) == (1, False)
    assert "The wall is open here" in ran.err and "p.png marks the places" in ran.err
    red, green, _ = np.asarray(Image.open("p.png"), dtype=int).transpose(2, 0, 1)
    assert (red - green > 100).sum() > 1000
    run("import a.png --preview de.png --lang de")
    assert Path("de.png").read_bytes() != Path("p.png").read_bytes()


def test_a_folder_and_a_scan_become_one_pack_despite_bad_pictures(run):
    Path("in").mkdir()
    drawn = [design("blob", seed, photos.board()) for seed in (5, 0, 10)]
    first, *others = (photos.page(own, 1, title=own is not drawn[0]) for own in drawn)
    first.save("in/2.jpg")
    others[0].save("in/10.pdf", save_all=True, append_images=[open_wall(), others[1]])
    Path("in/3.jpg").write_bytes(b"\xff\xd8\xff")
    for name in ("in/._2.jpg", "in/notes.txt", "in/class.pdf"):
        Path(name).write_text("no picture")
    made = run("import in -o in/class.pdf --preview p.png --paper a4 --json").json
    assert made["files"] == [
        str(Path(name)) for name in ("in/class.pdf", "in/class-key.pdf", "p.png")
    ]
    assert [(Path(own["file"]).name, own["page"]) for own in made["failed"]] == [
        *(("3.jpg", None), ("10.pdf", 2))
    ]
    tracks = [sheet["track"] for sheet in made["sheets"]]
    assert all(overlap(road_of(a), b.road) > 0.85 for a, b in zip(tracks, drawn, strict=True))
    assert ["handwriting" in track for track in tracks] == [False, True, True]
    assert printouts.flaws("in/class.pdf") == printouts.flaws("in/class-key.pdf") == []
    assert len(printouts.texts("in/class-key.pdf")) == 1 + made["pages"] == 4

    # The footer's command makes the sheet again, title and all.
    Path("in/class.pdf").rename("class.pdf")
    run("make -o again.pdf", *shlex.split(made["sheets"][2]["remake"])[2:])
    assert (printouts.picture("again.pdf") == printouts.picture("class.pdf", 2)).all()
    Path("typed.json").write_text(json.dumps(tracks[2] | {"handwriting": [], "name": ""}))
    run("make --track typed.json --paper a4 -o typed.pdf")
    heads = [printouts.picture(name)[:95, 330:700] < 60 for name in ("again.pdf", "typed.pdf")]
    assert heads[0].sum() > heads[1].sum() + 1000


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        ("a.png a.png -o t.json", 2, "2 drawings make a pack"),
        ("a.png a.png --name Ours", 2, "names one track"),
        ("a.png a.png", 1, "None of the files"),
        ("empty", 1, "no picture in empty"),
        ("a.png " * 201, 1, "limit of 200"),
    ],
    ids=range(5),
)
def test_a_wrong_call_writes_nothing(run, words, status, cause):
    drawings.paper((90, 90)).save("a.png")
    Path("empty").mkdir()
    before = set(Path().iterdir())
    ran = run(f"import {words}")
    assert (ran.status, cause in ran.err, set(Path().iterdir())) == (status, True, before)


def test_not_even_a_fault_of_ours_stops_a_pack(run, monkeypatch):
    monkeypatch.setattr(tracing, "read_sheet", lambda _: 1 / 0)
    Image.new("L", (9, 9)).save("a.png")
    Path("b.json").write_text(json.dumps(ring()))
    made = run("import a.png b.json -o class.pdf --json").json
    assert (len(made["sheets"]), [own["file"] for own in made["failed"]]) == (1, ["a.png"])
    assert "ZeroDivisionError" in made["failed"][0]["cause"]
