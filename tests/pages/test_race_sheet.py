"""The sheet, read back from its PDF."""

from pathlib import Path

import numpy as np
import printouts
import pypdf
import pytest
import shapely
from courses import DATA, RULES, load, road_points
from PIL import Image

from paperrace import __version__
from paperrace.paper import PAPERS


def sheet(run, options, *more):
    (made,) = run(f"make --seed paper -o a.pdf --json {options}", *more).json["sheets"]
    return made, load(made["track"])


@pytest.mark.parametrize(
    ("paper", "square"),
    [("a4", 5), ("letter", 6.35), ("a3", 8), ("legal", 4), ("tabloid", 10), ("a4", 10)],
)
def test_squares_are_true_and_walls_lie_where_the_engine_has_them(run, paper, square):
    _, track = sheet(run, f"--paper {paper} --square {square}")
    (page,) = pypdf.PdfReader("a.pdf").pages
    assert np.array(page.mediabox[2:], float) * printouts.MM == pytest.approx(PAPERS[paper])
    xs, ys = printouts.squared_paper("a.pdf")
    assert (len(xs) - 1, len(ys) - 1) == track.size
    assert np.concatenate([np.diff(xs), np.diff(ys)]) == pytest.approx(square, abs=0.011)
    walls = [s.points for s in printouts.strokes("a.pdf") if s.closed and s.width > 0.5]
    for drawn, ring in zip(walls, track.rings, strict=True):
        assert (np.array(drawn) - (xs[0], ys[0])) / square == pytest.approx(
            np.array(ring), abs=0.01
        )
    assert printouts.flaws("a.pdf") == []


@pytest.mark.parametrize("style", ["grey", "photocopy"])
@pytest.mark.parametrize("rules", RULES)
def test_dots_and_walls_survive_a_copier(run, rules, style):
    _, track = sheet(run, f"--rules {rules} --style {style}")
    xs, ys = printouts.squared_paper("a.pdf")
    black = printouts.picture("a.pdf") < 128
    down, across = np.divide(black.shape, (297, 210))

    def ink(x, y):
        column, row = round((xs[0] + 5 * x) * across), round((297 - ys[0] - 5 * y) * down)
        return black[row - 2 : row + 2, column - 2 : column + 2].mean()

    assert min(ink(*point) for point in road_points(track)) >= 0.75
    assert min(ink((a.x + b.x) / 2, (a.y + b.y) / 2) for a, b in track.walls) >= 0.7


def test_photocopy_uses_only_black_and_white_and_colour_has_colour(run):
    sheet(run, "--style photocopy --rules vector --key --log --exercises")
    pages = [page for name in ("a.pdf", "a-key.pdf") for page in pypdf.PdfReader(name).pages]
    operations = [pair for page in pages for pair in page.get_contents().operations]
    assert {tuple(v) for v, op in operations if op.lower() in (b"g", b"rg")} == {(0,), (1,)}
    sheet(run, "--style colour")
    assert np.ptp(printouts.picture("a.pdf", dpi=30, mode="RGB"), axis=2).max() > 30


@pytest.mark.parametrize(
    "options", ["", "--rules vector", "--width 3 --players 8 --square 4 --rules vector --lang pt"]
)
def test_no_label_hides_a_wall_or_a_dot(run, options):
    _, track = sheet(run, options)
    xs, ys = printouts.squared_paper("a.pdf")
    road = shapely.Polygon(track.outer, track.holes)
    marks = shapely.union(
        road.boundary.buffer(0.05), shapely.MultiPoint(road_points(track)).buffer(0.08)
    )
    marks = shapely.transform(marks, lambda points: points * (xs[1] - xs[0]) + (xs[0], ys[0]))
    board = shapely.box(xs[0], ys[0], xs[-1], ys[-1])
    labels = [p for p in printouts.phrases("a.pdf") if board.contains(p.box)]
    assert {"1", "A", "B"} <= {label.text.strip() for label in labels}
    assert [label.text for label in labels if label.box.intersects(marks)] == []


def test_the_sheet_says_all_that_it_should(run):
    made, track = sheet(run, "")
    (text,) = printouts.texts("a.pdf")
    parts = ("Racetrack", track.name, "Medium", f"Par: {made['par'][0]} moves", "Date", "START")
    parts += ("FINISH", "nine choices", "brake", "Rank", "Turns", made["remake"], __version__)
    assert [part for part in parts if part not in text] == []
    body = [p.size for p in printouts.phrases("a.pdf") if "Repeat your" in p.text]
    assert min(body) >= 9


def test_the_vector_sheet_has_its_own_words_and_the_full_classification(run):
    sheet(run, "--rules vector")
    (text,) = printouts.texts("a.pdf")
    assert "crash" not in text.lower()
    for part in ("Vector race", "Gates", "Distance", "Average speed", "Maximum speed"):
        assert part in text


def test_the_page_is_vector_graphics_with_embedded_fonts(run):
    sheet(run, "")
    (page,) = pypdf.PdfReader("a.pdf").pages
    fonts = [font.get_object() for font in page["/Resources"]["/Font"].values()]
    assert fonts
    faces = [font["/DescendantFonts"][0].get_object() for font in fonts]
    assert all("/FontFile2" in face["/FontDescriptor"] for face in faces)
    assert not page.images


def test_large_print_has_larger_words(run):
    sheet(run, "--paper a3 --square 8")
    assert min(p.size for p in printouts.phrases("a.pdf") if "Repeat your" in p.text) >= 12


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_large_print_has_a_strong_grid_and_axes_that_can_be_read(run, paper):
    def grid_and_axes(options):
        sheet(run, f"--paper {paper} --no-scenery {options}")
        xs, ys = printouts.squared_paper("a.pdf")
        edges = shapely.LineString([(xs[0], ys[-1]), (xs[0], ys[0]), (xs[-1], ys[0])])
        beside = (p for p in printouts.phrases("a.pdf") if p.box.distance(edges) < 2.5)
        sizes = {p.text.strip(): p.size for p in beside if len(p.text.strip()) < 3}
        line = next(s for s in printouts.strokes("a.pdf") if s.points[0] == (xs[0], ys[0]))
        return line.width, sizes

    usual_line, _ = grid_and_axes("")
    line, sizes = grid_and_axes("--large-print")
    assert line > 1.5 * usual_line
    assert {"x", "y", "5", "25"} <= set(sizes)
    assert min(sizes.values()) >= 12
    assert printouts.flaws("a.pdf") == []


@pytest.mark.parametrize("options", ["--first-game --log", "--first-game --lang de --oil 1 --log"])
def test_a_long_command_keeps_clear_of_the_scale_bar(run, options):
    made, _ = sheet(run, f"--paper a4 {options}")
    foot = [p for p in printouts.phrases("a.pdf") if "paperrace" in p.text]
    (bar,) = (s for s in printouts.strokes("a.pdf") if is_scale_bar(s))
    assert max(p.box.bounds[2] for p in foot) < bar.points[0][0] - 3
    assert made["remake"] in printouts.texts("a.pdf")[0]


def is_scale_bar(stroke):
    line = shapely.LineString(stroke.points)
    return line.bounds[3] < 12 and line.length == pytest.approx(50, abs=0.02)


def test_the_preview_is_the_same_page(run):
    sheet(run, "")
    run("make --seed paper -o a.png")
    with Image.open(Path("a.png")) as preview:
        assert np.array_equal(np.array(preview.convert("L")), printouts.picture("a.pdf"))


@pytest.mark.parametrize("rules", RULES)
def test_a_track_that_fills_the_page_keeps_the_margins_and_moves_the_words(run, rules):
    track = DATA / "tracks" / "late-wall.json"
    ran = run(f"make --rules {rules} --style photocopy --key -o a.pdf --track", track)
    assert "second page" in ran.err
    assert "How to race" in printouts.texts("a.pdf")[1]
    assert printouts.flaws("a.pdf") == printouts.flaws("a-key.pdf") == []
