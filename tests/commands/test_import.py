import json
from math import cos, radians, sin
from pathlib import Path

import drawings
import numpy as np
import printouts
import pytest
import reference
import shapely
from courses import RULES, file, gallery, load
from designs import design, farthest, inked, overlap
from drawings import bean, drawn, paper, photographed, specked, walls
from PIL import Image, ImageDraw, ImageOps
from promises import broken_by_road, keeps_to_the_route

from paperrace.circuits import curves
from paperrace.formats.pictures import read_picture
from paperrace.importers.photos.any_paper import trace

METRES = [(x, -y) for x, y in bean()]


PRETZEL = [(900 * cos(radians(n)), 300 * sin(radians(3 * n))) for n in range(361)]


def likeness(one, other, *, turns=1):
    """The best overlap of two loops' insides, once they are brought to one place and size."""

    def normal(loop):
        shape = shapely.Polygon(loop).buffer(0)
        centre = shape.centroid.coords[0]
        return shapely.transform(shape, lambda points: (points - centre) / shape.area**0.5)

    turned = (shapely.affinity.rotate(normal(one), 360 * n / turns, (0, 0)) for n in range(turns))
    return max((shape & normal(other)).area for shape in turned)


def middle(track):
    return shapely.Polygon(track["outer"]).buffer(-2).exterior.coords


def saved(image, name="loop.png", **settings):
    image.save(name, **settings)
    return name


def traced(name, size=(38, 29)):
    return trace(read_picture(file(Path(name))), name, size)


def turned_by_its_tag():
    tags = Image.Exif()
    tags[0x0112] = 6
    return saved(drawn(paper()).rotate(90, expand=True), "loop.jpg", exif=tags)


PICTURES = {
    "line": lambda: saved(drawn(paper())),
    "band": lambda: saved(drawn(paper(), width=70, ink="navy")),
    "two walls": lambda: saved(walls(paper(squared=True))),
    "transparent": lambda: saved(drawn(Image.new("RGBA", drawings.SIZE))),
    "lined, specked": lambda: saved(specked(drawn(paper(lined=True)))),
    "framed": lambda: saved(ImageOps.expand(ImageOps.expand(drawn(paper()), 5, 0), 60, "white")),
    "gap": lambda: saved(drawn(paper(), bean(turns=0.99))),
    "photo": lambda: saved(photographed(drawn(paper(squared=True), ink="blue")), "loop.jpg"),
    "exif": turned_by_its_tag,
}


@pytest.mark.parametrize("kind", PICTURES)
def test_a_drawn_loop_is_traced(kind):
    loop = traced(PICTURES[kind]()).loop
    assert likeness(curves.as_pairs(loop), METRES) > 0.93


def on_paper(true, extras=(), **ruling):
    image, ink = paper(**ruling), inked(true, 3, extras).image.convert("L")
    image.paste("navy", (70, 45), ink.resize((1060, 810), Image.Resampling.BILINEAR))
    return image


def filled(true, grass, road, wall=None):
    image = Image.new("RGB", drawings.SIZE, grass)
    for n, ring in enumerate(shapely.get_rings(true.road)):
        corners = [(40 + 29 * x, 880 - 29 * y) for x, y in ring.coords]
        ImageDraw.Draw(image).polygon(corners, grass if n else road, wall)
    return image


WALLED = {
    "island": lambda true: on_paper(true, ("rings", "finish"), squared=True),
    "eight": lambda true: photographed(on_paper(true, ("through",), lined=True)),
    "hairpin": lambda true: filled(true, "black", "white"),
    "blob": lambda true: filled(true, "silver", "white", "black"),
    "corners": lambda true: filled(true, "white", "black").rotate(-90, expand=True),
}


@pytest.mark.parametrize("kind", WALLED)
def test_two_walls_or_a_filled_road_keep_their_shape(kind):
    true = design(kind, 3)
    found = traced(saved(WALLED[kind](true), compress_level=1)).design
    assert found.picture.size == (760, 580)
    assert len(found.road.interiors) == len(true.road.interiors)
    one, other = (
        shapely.transform(own, lambda xy, own=own: (xy - own.centroid.coords[0]) / own.area**0.5)
        for own in (found.road, true.road)
    )
    assert max(overlap(shapely.affinity.rotate(one, n, (0, 0)), other) for n in range(-9, 10)) > 0.9
    assert (found.start is not None, found.heading is not None) == (
        kind in ("island", "eight"),
    ) * 2


def test_a_tilt_changes_nothing():
    image = on_paper(design("corners", 3))
    level, tilted = (
        traced(saved(image.rotate(n, Image.Resampling.BILINEAR, fillcolor="white"))).design
        for n in (0, 2)
    )
    assert farthest(level.road, tilted.road) < 0.3
    assert abs(level.start - tilted.start) + abs(level.heading - tilted.heading) < 0.3


def test_a_map_with_a_thin_road_gives_the_line_between_its_walls():
    found = traced(saved(walls(paper(), apart=26, width=1)))
    middle = shapely.points(curves.as_pairs(found.loop * 1.2))
    assert found.design is None
    assert shapely.distance(middle, shapely.LineString(METRES)).max() < 5


def test_a_line_that_crosses_itself_is_a_gated_track(run):
    made = run("import --json", saved(drawn(paper(), drawings.eight()))).json
    assert made["track"]["gated"]
    assert made["notices"][0].startswith("Only one line goes round")


@pytest.mark.parametrize("style", ["grey", "photocopy"])
def test_a_loop_on_our_blank_sheet(run, style):
    run(f"blank --style {style} -o blank.pdf")
    page = Image.fromarray(printouts.picture("blank.pdf", mode="RGB"))
    found = run("import --json", saved(drawn(page, [(x, y + 120) for x, y in bean()]))).json
    assert likeness(middle(found["track"]), METRES, turns=72) > 0.8


@pytest.mark.parametrize("name", ["first-oval", "dolphin"])
def test_walls_and_lines_on_a_blank_sheet_photographed_on_a_desk(run, name):
    run("blank -o blank.pdf")
    page, track = Image.fromarray(printouts.picture("blank.pdf", mode="RGB")), gallery()[name]
    for path in (*((*ring, ring[0]) for ring in track.rings), track.start, track.finish):
        drawn(page, [(68 + 29.5 * x, 1040 - 29.5 * y) for x, y in path], ink="navy")
    photo = ImageOps.expand(photographed(page), 200, (60, 40, 25))
    loop = shapely.Polygon(curves.as_pairs(traced(saved(photo)).loop))
    outer, inner = (shapely.Polygon(ring).area for ring in track.rings)
    squares = loop.area * (max(photo.size) / 1000 / 29.5) ** 2
    assert squares == pytest.approx((outer + inner) / 2, rel=0.12)


@pytest.mark.parametrize("rules", RULES)
def test_an_import_keeps_the_generators_promises(run, rules):
    command = f"import --rules {rules} --players 6 --width 4 -o t.json --preview p.png --json"
    found = run(command, saved(drawn(paper()))).json
    assert found["files"] == ["t.json", "p.png"]
    assert broken_by_road(load(found["track"]), 4) == []
    solved = run(f"solve t.json --rules {rules} --json").json
    assert [lap["par"] for lap in solved["laps"]] == found["par"][:1] * 6
    assert reference.Game(found["track"], rules).finishes(solved["race"])
    assert run(f"make --track t.json --rules {rules} --json").json["notices"] == []


def geojson(points, wrap):
    """The loop at latitude 60, where a degree of longitude is half as long."""
    degrees = [[10 + x / 111_195 / cos(radians(60)), 60 + y / 111_195] for x, y in points]
    shapes = {"LineString": degrees, "Polygon": [degrees]}
    kind = "Polygon" if wrap == "Feature" else "LineString"
    data = {"type": kind, "coordinates": shapes[kind]}
    if wrap:
        data = {"type": "Feature", "properties": {"Name": "Bean Ring"}, "geometry": data}
    return json.dumps({"type": wrap, "features": [data]} if wrap == "FeatureCollection" else data)


OUTLINES = {
    "bare": geojson(METRES, None),
    "feature": geojson(METRES, "Feature"),
    "collection": geojson(METRES, "FeatureCollection"),
    "csv": "# x_m,y_m,width\n" + "".join(f"{x},{y},7\n" for x, y in METRES[:-1]),
    "decimal commas": "x;y\r\n" + "".join(f"{x};{y}\r\n".replace(".", ",") for x, y in METRES),
}


@pytest.mark.parametrize("kind", OUTLINES)
def test_an_outline_keeps_its_shape_and_direction(run, kind):
    Path("circuit.txt").write_text(OUTLINES[kind])
    for option in ("", "--reverse") if kind == "csv" else ("",):
        track = run(f"import circuit.txt --width 4 -o t.json --json {option}").json["track"]
        assert likeness(middle(track), METRES, turns=72) > 0.85
        lap = run("solve t.json --json").json["laps"][0]["points"]
        assert shapely.LinearRing(lap).is_ccw == (shapely.LinearRing(METRES).is_ccw != bool(option))
    assert track["name"] == ("Bean Ring" if kind in ("feature", "collection") else "circuit")


@pytest.mark.parametrize("rules", RULES)
def test_an_outline_that_crosses_itself_once_is_a_gated_track(run, rules):
    Path("c.json").write_text(geojson(drawings.eight(), None))
    found = run(f"import c.json --width 4 --rules {rules} --oil 1 -o t.json --json").json
    track, solved = load(found["track"]), run(f"solve t.json --rules {rules} --json").json
    assert (track.gated, bool(track.oil), broken_by_road(track, 4)) == (True, True, [])
    assert reference.Game(found["track"], rules).finishes(solved["race"])
    assert keeps_to_the_route(track, run("solve t.json --json").json["laps"][0]["points"], 1)


def written(name, data):
    Path(name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return name


def noise():
    return Image.fromarray(np.random.default_rng(1).integers(0, 255, (300, 300), dtype=np.uint8))


REFUSED = {
    "No closed loop": lambda: saved(paper(squared=True)),
    "Draw one loop": lambda: saved(ImageOps.expand(photographed(paper()), 200, (60, 40, 25))),
    "join its ends": lambda: saved(drawn(paper(), bean(turns=0.7))),
    "cross itself once": lambda: saved(
        drawn(paper(), [(600 + x / 2, 450 + y) for x, y in PRETZEL])
    ),
    "damaged": lambda: written("cut.png", Path(saved(noise())).read_bytes()[:5000]),
    "120 megapixels": lambda: saved(Image.new("1", (12_001, 10_000))),
    "more than once: again at longitude 9.99": lambda: written("c.json", geojson(PRETZEL, None)),
    "open line": lambda: written("c.json", geojson(METRES[:250], None)),
    "200,000": lambda: written("c.csv", "1,2\n" * 200_001),
    "line 3": lambda: written("c.csv", "0,0\n9,0\n9,x\n0,9\n"),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_is_no_loop_is_refused(run, cause):
    ran = run("import -o t.json", REFUSED[cause]())
    assert (ran.status, Path("t.json").exists()) == (1, False)
    assert cause in ran.err
