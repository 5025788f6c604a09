import io
import json
import zipfile
from dataclasses import replace
from itertools import permutations

import drawings
import numpy as np
import pytest
import shapely
from courses import DATA, file

from paperrace import PaperraceError
from paperrace.circuits import curves
from paperrace.formats.outlines import parse_outline
from paperrace.importers.loops.cleaning import sound_loop


@pytest.mark.parametrize(
    "text",
    [
        "0,0\n1200.5,0\n600,-400",
        "# x_m, y_m, width\n0, 0, 7\n\n1200.5, 0, 7\n600, −400, 7\n",
        "My circuit\nx y\n0 0\n1200.5 0\n600 -400",
        'x,y\n0,0\n"1,200.5",0\n"600","-400"',
        "sep=;\nx;y\n0;0\n1.200,5;0\n600 m;-400 m\n;",
        "y_m\tx_m\n0\t0\n0\t1 200,5\n-400\t600",
    ],
)
def test_a_csv_as_people_save_it(text):
    assert parse_outline(file(text)).points.tolist() == [0, 1200.5, 600 - 400j]


def test_a_broken_first_point_is_not_taken_for_the_header():
    with pytest.raises(PaperraceError, match="line 2"):
        parse_outline(file("x,y\nn/a,0\n0,0\n9,0\n5,5"))


@pytest.mark.parametrize(
    "text", ["lon,lat\n9,60\n9.02,60\n9,60.01", "lat,lng\n60,9\n60,9.02\n60.01,9"]
)
def test_degrees_are_not_squashed(text):
    assert parse_outline(file(text)).points == pytest.approx([0, 1112, 1112j], abs=1)


SAMPLES = DATA / "outlines"
PLAIN = np.loadtxt(SAMPLES / "plain.csv", delimiter=",", skiprows=1) @ [1, 1j]
RING = np.append(PLAIN, PLAIN[0])


def degrees(points, origin=-58.4 - 34.6j):
    return origin + (points.real / np.cos(np.radians(origin.imag)) + 1j * points.imag) / 111_195


def table(header, row, points=PLAIN):
    rows = (
        row(n, p.real, p.imag) if callable(row) else row.format(n=n, x=p.real, y=p.imag)
        for n, p in enumerate(points)
    )
    return header + "\n" + "\n".join(rows)


def notes(outline):
    return [note.key.split(".")[1] for note in outline.notes]


def check(outline, wanted=PLAIN, within=3):
    """The same shape, size, way up and direction, once round."""
    found, wanted = (curves.resample(loop, 5) for loop in (outline.points, wanted))
    rings = [curves.as_ring(loop - loop.mean()) for loop in (found, wanted)]
    assert shapely.hausdorff_distance(*rings) < within
    assert curves.area(found) == pytest.approx(curves.area(wanted), rel=0.04)


@pytest.mark.parametrize("path", sorted(SAMPLES.iterdir()), ids=lambda path: path.name)
def test_every_sample_is_the_plain_one(path):
    check(outline := parse_outline(file(path)))
    assert outline.name == ("" if path.suffix in (".csv", ".svg") else "Elbow Park")
    assert notes(outline) == ["several_lines"] * ("pit" in path.name)


def dms(angle, letters):
    minutes, seconds = divmod(abs(angle) * 3600, 60)
    return f"{minutes // 60:.0f}°{minutes % 60:.0f}'{seconds:.3f}\"{letters[int(angle < 0)]}"


METRES = {
    "Northing,Easting,Elevation": "{y},{x},3",
    "Nr.;Hochwert;Rechtswert": "{n};{y};{x}",
    "X (north),Y (east)": "{y},{x}",
    "Punkt;Breite;x;y;Länge": "P{n};7;{x};{y};{n}",
    "time,vel_y,vel_x,PosY,PosX": "12:00:{n},{x},{y},{y},{x}",
    "x_left,y_left,y,x": "{y},{x},{y},{x}",
    "№;Північ, м;Схід, м": "{n};{y};{x}",
    "ص,س": "{y},{x}",
    "s,N,E,w": "{n},{y},{x},7",
    "gap,y,x": "#DIV/0!,{y},{x}",
    "#,y,x": "{n},{y},{x}",
    "# s y (m) x (m)": "{n} {y} {x}",
    "Laps,3\ny,x\nm,m": "{y},{x}",
    "y (km),x [ft]": lambda n, x, y: f"{y / 1000},{x / 0.3048}",
    "y,x": lambda n, x, y: f"{y / 1000} km,{x} m",
    "sur,oeste": lambda n, x, y: f"{-y},{-x}",
    "x,y": lambda n, x, y: f'"{x + 5000:,.{n % 2}f}",{y}',
}
DEGREES = {
    "id,elevation,LAT,LNG,speed": "{n},9,{y},{x},3",
    "Breitengrad;Längengrad": lambda n, x, y: f"{y}°;{x}°".replace(".", ","),
    "Широта,Довгота": "{y},{x}",
    "خط العرض,خط الطول": "{y},{x}",
    "Latitud (S),Longitud (oeste)": lambda n, x, y: f"{-y},{-x}",
    "lat,N/S,lon,E/W": lambda n, x, y: f"{-y},S,{-x},W",
    "lat_rad,lon_rad": lambda n, x, y: f"{np.radians(y)},{np.radians(x)}",
    "latitudeE7,longitudeE7": lambda n, x, y: f"{y * 1e7:.0f},{x * 1e7:.0f}",
    "": lambda n, x, y: f"{dms(y, 'NS')} {dms(x, 'EW')}",
    "a,b": lambda n, x, y: f"S {-y},W {-x}",
}


@pytest.mark.parametrize("header", [*METRES, *DEGREES])
def test_columns_are_found_by_their_meaning(header):
    points = PLAIN if header in METRES else degrees(PLAIN)
    check(outline := parse_outline(file(table(header, (METRES | DEGREES)[header], points))))
    assert notes(outline) == []


@pytest.mark.parametrize(
    ("header", "row", "points", "said"),
    [
        ("", "{n},{x},{y}", PLAIN, "column 2 was read as x (east) and column 3 as y"),
        ("", "P{n} 7 {n}.5 {x} {y}", PLAIN, "column 4 was read as x"),
        ("a,b", "{x},{y}", PLAIN, "column 1 was read as x"),
        ("", "{x},{y}", degrees(PLAIN), "column 1 was read as longitude"),
        ("X,Y", "{x},{y}", degrees(PLAIN), "column 1 was read as longitude"),
        ("", "{y},{x}", degrees(PLAIN, 136 + 35j), "column 2 was read as longitude"),
        ("x (px),y (px)", "{x},{y}", PLAIN.conj(), "column 2 was read as counting down"),
        ("x,y,z", "{x},{n},{y}", PLAIN, "column 1 was read as x (east) and column 3 as y"),
    ],
)
def test_a_guess_is_told(header, row, points, said):
    check(outline := parse_outline(file(table(header, row, points))))
    [note] = outline.notes
    assert said in note


def test_a_row_of_totals_is_no_point():
    total = f"\nTotal,{PLAIN.sum().real:.1f},{PLAIN.sum().imag:.1f}"
    check(parse_outline(file(table("id,x,y", "{n},{x},{y}") + total)))


def features(*lines):
    def feature(name, points):
        line = {"type": "LineString", "coordinates": curves.as_pairs(degrees(points)).tolist()}
        return {"properties": {"name": name}, "geometry": line}

    return file(json.dumps({"features": [feature(*line) for line in lines]}))


PITS = np.array([RING[1], RING[2] - 25j, RING[10] - 25j, RING[11]])


@pytest.mark.parametrize(
    "names", [("", "", ""), ("Boxengasse", "Ring", "Ring"), ("A", "B", "Ring")]
)
def test_the_longer_way_through_the_pits_is_not_the_circuit(names):
    rest = np.append(RING[11:], RING[1])
    outline = parse_outline(features(*zip(names, (PITS, RING[1:12], rest), strict=True)))
    check(outline)
    assert (outline.name, notes(outline)) == (names[2], ["several_lines"])


def test_the_longest_layout_is_taken():
    lines = ("Club", RING[[5, 30]]), ("GP", RING[5:31]), ("GP", np.append(RING[30:], RING[1:6]))
    check(parse_outline(features(("Karts", RING / 3), *lines)))


@pytest.mark.parametrize("way", [1, -1])
def test_pieces_that_run_against_each_other(way):
    ring = RING[::way]
    outline = parse_outline(features(("", ring[9::-1]), ("", ring[30:] + 1), ("", ring[9:31])))
    check(outline, ring)
    assert f"run {'anti' * (way > 0)}clockwise" in outline.notes[0]


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_ends_that_touch_through_a_third_end_meet(order):
    lines = [
        ("", np.append(RING[:30], RING[30] - 3)),
        ("Pit lane", RING[30] + np.array([0, 40j])),
        ("", np.append(RING[30] + 3, RING[31:])),
    ]
    check(parse_outline(features(*(lines[n] for n in order))))


def gpx(*segments):
    points = (
        "".join(f'<trkpt lon="{p.real}" lat="{p.imag}"/>' for p in degrees(segment))
        for segment in segments
    )
    return file(f"<gpx><trk><trkseg>{'</trkseg><trkseg>'.join(points)}</trkseg></trk></gpx>")


DENSE = curves.resample(PLAIN, 6)
EIGHT = curves.resample(curves.as_curve(drawings.eight()), 6)
WALKS = {
    "three laps": lambda lap: [lap, lap, lap, lap[:1]],
    "a lap and a half": lambda lap: [lap, lap[:250]],
    "a way there": lambda lap: [lap[0] - np.linspace(400j, 0), lap],
    "there and back": lambda lap: [way := lap[0] - np.linspace(400j, 0), lap, way[::-1]],
    "laps between two ways": lambda lap: [
        lap[0] - np.linspace(900j, 0),
        lap,
        lap,
        lap[0] - np.linspace(0, 400j - 300),
    ],
}


@pytest.mark.parametrize(
    "lap", [DENSE, np.roll(EIGHT, -int(EIGHT.imag.argmin()))], ids=["plain", "eight"]
)
@pytest.mark.parametrize("walk", WALKS)
def test_a_recording_gives_one_lap(walk, lap):
    points = np.concatenate(WALKS[walk](lap))
    points += curves.smooth(np.random.default_rng(1).normal(0, 4, (len(points), 2)) @ [1, 1j], 2)
    outline = parse_outline(gpx(points))
    assert notes(outline) == ["one_lap"]
    assert curves.length(outline.points) == pytest.approx(curves.length(lap), rel=0.03)
    if lap is DENSE:
        check(outline, within=20)


def test_a_recording_with_pauses_and_a_route():
    check(parse_outline(gpx(RING[:5], RING[8:22], RING[22:])))
    route = gpx(RING).data.replace(b"trkpt", b"rtept").replace(b"<trk><trkseg>", b"<rte>")
    check(parse_outline(file(route.replace(b"</trkseg></trk>", b"</rte>"))))


def zipped(text, before=()):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name in before:
            archive.writestr(name, kml(RING * 2))
        archive.writestr("doc.kml", text)
    return data.getvalue()


@pytest.mark.parametrize(
    ("shape", "point"),
    [
        (
            "<Polygon><outerBoundaryIs><LinearRing><coordinates>{}</coordinates></LinearRing></outerBoundaryIs></Polygon>",
            "{x}, {y},0",
        ),
        ("<gx:Track>{}</gx:Track>", "<when/><gx:coord>{x} {y} 9</gx:coord>"),
    ],
)
def test_kml_and_kmz(shape, point):
    mark = "<name>Tom &amp; Jo&#39;s</name>" + shape.format(table("", point, degrees(RING)))
    text = f"<kml><Document><name>Maps</name><Placemark>{mark}</Placemark></Document></kml>"
    for data in (text, zipped(text)):
        check(outline := parse_outline(file(data)))
        assert outline.name == "Tom & Jo's"


def kml(points, name="", more=""):
    line = f"<LineString><coordinates>{table('', '{x},{y}', degrees(points))}</coordinates>"
    return f"<kml><Placemark><name>{name}</name>{line}</LineString></Placemark>{more}</kml>"


def test_the_map_at_the_root_of_a_kmz_counts():
    check(parse_outline(file(zipped(kml(RING), ["files/doc.kml", "._doc.kml", "extra.kml"]))))


@pytest.mark.parametrize("holder", ["<kml>", "<Placemark>"])
def test_a_hidden_line_does_not_count(holder):
    hidden = kml(RING * 2).replace(holder, f"{holder}<visibility>0</visibility>")
    check(outline := parse_outline(file(kml(RING, more=hidden.replace("kml>", "Folder>")))))
    assert notes(outline) == []
    with pytest.raises(PaperraceError, match="are hidden"):
        parse_outline(file(hidden))


@pytest.mark.parametrize(
    ("name", "declared", "used"),
    [
        ("Чайка", "windows-1251", "cp1251"),
        ("Łódź", "ISO-8859-2", "iso8859-2"),
        ("鈴鹿", "Shift_JIS", "shift_jis"),
        ("Łódź", "UTF-16", "utf-16"),
        ("Łódź", "UTF-16", "utf-8"),
        ("Łódź", "unheard-of", "utf-8"),
    ],
)
def test_the_declared_encoding_is_obeyed(name, declared, used):
    text = f'<?xml version="1.0" encoding="{declared}"?>{kml(RING, name)}'.encode(used)
    assert [parse_outline(file(data)).name for data in (text, zipped(text))] == [name, name]


@pytest.mark.parametrize("start", [0, 25])
def test_a_small_curl_is_no_figure_of_eight(start):
    outline = parse_outline(file(DATA / "drawn-roads" / "lap-with-curl.kml"))
    loop = sound_loop(replace(outline, points=np.roll(outline.points, -start)), "")
    assert not loop.crosses_itself
    assert curves.crossings(curves.resample(loop.points, 5)) == []
    assert start or "small curl at longitude 3.206" in loop.notes[0]


CORNERS = table("", "{x},{y}", PLAIN)
OVAL = 300 * np.cos(TURN := np.linspace(0, 2 * np.pi, 200)) - 150j * np.sin(TURN)
DRAWINGS = {
    f'<polygon points="{CORNERS}"/>': PLAIN.conj(),
    f'<g transform="translate(9) scale(2,-2)"><path transform="rotate(90,5,5)" d="M{CORNERS}z"/>'
    "</g>": 2j * PLAIN,
    f'<polygon transform="matrix(1 0 1 -1 0 0) skewX(-45)" points="{CORNERS}"/>': PLAIN,
    '<ellipse rx="300" ry="150"/>': OVAL,
    '<path d="M300 0a300 150 0 01-600 0 300 150 0 01600 0"/>': OVAL,
    '<path d="M300 0C300 83 166 150 0 150S-300 83-300 0-166-150 0-150 300-83 300 0"/>': OVAL,
    '<rect width="600" height="300" rx="900"/>': OVAL,
    '<rect width="6in" height="300"/>': np.array([0, 576, 576 - 300j, -300j]),
}


@pytest.mark.parametrize("shape", DRAWINGS, ids=range(len(DRAWINGS)))
def test_a_drawing_among_frames_and_hidden_shapes(shape):
    clutter = (
        '<defs><circle r="9000"/></defs><g style="display: none"><circle r="9000"/></g>'
        '<rect width="100%" height="100%"/><rect x="-1500" y="-2000" width="3000" height="3000"/>'
        '<path d="M-1600-2100h3200v3200h-3200z"/>'
    )
    check(outline := parse_outline(file(f"<svg>{clutter}{shape}</svg>")), DRAWINGS[shape])
    assert notes(outline) == []


def test_entities_stay_text():
    declared = '<!DOCTYPE svg [<!ENTITY a "long"><!ENTITY b SYSTEM "other.txt">]>'
    text = f'{declared}<svg xmlns:x="&a;"><title>&a; &b;</title><circle r="9"/></svg>'
    assert parse_outline(file(text)).name == "&a; &b;"


REFUSED = {
    "line 2: the XML is damaged": lambda: "\n<gpx><trk>",
    "is not a picture": lambda: "<html/>",
    "no line or shape": lambda: "<kml><Point><coordinates>1,2</coordinates></Point></kml>",
    "cannot be read": lambda: '<svg><path d="M0 0L5"/></svg>',
    "ends at x = 90, y = 90": lambda: '<svg><path d="M0 0h90v90"/></svg>',
    "open line": lambda: gpx(RING[:45]).data,
    "line 62: this point lies far": lambda: table("lon,lat", "{x},{y}", degrees(PLAIN)) + "\n0,0",
    "WGS 84": lambda: "lat,lon\n5e6,1\n5e6,9\n6e6,5",
    "5.2 W": lambda: "lat,lon\n50 N,5 O\n51 N,5 O\n50 N,6 O",
    "200,000 points": lambda: f'<svg><path d="M{"1 2 " * 200_009}"/></svg>',
    "5,000 lines": lambda: "<svg>" + '<path d="M0 0h1"/>' * 5_001 + "</svg>",
    "20 MB": lambda: zipped(" " * 20_000_001),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_refusals(cause):
    with pytest.raises(PaperraceError, match=cause):
        parse_outline(file(REFUSED[cause]()))


def test_the_command_passes_the_notes_on(run):
    found = run("import --json -o t.json", str(SAMPLES / "with-pit-lane.geojson")).json
    assert found["track"]["name"] == "Elbow Park"
    assert "longest loop" in found["notices"][0]
