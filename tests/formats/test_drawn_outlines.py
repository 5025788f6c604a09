"""SVG drawings, read as they look. Places are in the drawing's own numbers, with y down."""

import numpy as np
import pytest
import shapely
from courses import DATA, file

from paperrace import PaperraceError
from paperrace.circuits import curves
from paperrace.formats.outlines import parse_outline
from paperrace.importers.loops.cleaning import sound_loop

PLAIN = np.loadtxt(DATA / "outlines" / "plain.csv", delimiter=",", skiprows=1) @ [1, 1j]
LAP = curves.resample(PLAIN + 50 + 50j, 8)
TURN = np.linspace(0.7, 0.7 + 2 * np.pi, 300, endpoint=False)
EIGHT = 500 + 400j + 400 * np.sin(TURN) + 160j * np.sin(2 * TURN)
PEANUT = 500 + 400j + 400 * (np.cos(TURN) + 1j * np.sin(TURN) * (0.018 + 0.7 * np.cos(TURN) ** 2))
GROUND = '<rect width="100%" height="100%" fill="#eee"/><circle cx="500" cy="450" r="490"/>'


def svg(body, root='viewBox="0 0 1000 1000"'):
    return file(f"<svg {root}>{body}</svg>")


def data(points):
    return "M" + " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points)


def stroke(points, width=5, end="Z", more=""):
    return f'<path fill="none" stroke="red" stroke-width="{width}" {more} d="{data(points)}{end}"/>'


def ribbon(points, width=20, more=""):
    """A filled strip, out along one edge and back along the other."""
    aside = 1j * np.exp(1j * np.angle(np.gradient(points))) * width / 2
    return f'<path {more} d="{data(np.append(points - aside, (points + aside)[::-1]))}Z"/>'


def walls(width=20):
    aside = 1j * curves.headings(LAP) * width / 2
    return LAP - aside, LAP + aside


def sectors(points, count, gap):
    return [part[: len(part) - gap] for part in np.array_split(points, count)]


def notes(outline):
    return [note.key.split(".")[1] for note in outline.notes]


def check(outline, wanted=LAP, within=6):
    """The same place and direction, once round."""
    found = outline.points.conj()
    assert shapely.hausdorff_distance(curves.as_ring(found), curves.as_ring(wanted)) < within
    assert curves.length(found) == pytest.approx(curves.length(wanted), rel=0.04)
    assert curves.area(found) == pytest.approx(curves.area(wanted), rel=0.04, abs=3000)


OUTER, INNER = walls()
PITS = LAP[10:70] - 1j * np.minimum(np.minimum(np.arange(60), np.arange(60)[::-1]) * 4, 30)
BANDS = {
    "whole": f'<path fill-rule="evenodd" d="{data(OUTER)}Z{data(INNER)}Z"/>',
    "wound both ways": f'<path d="{data(OUTER)}Z{data(INNER[::-1])}Z"/>',
    "an infield on top": f'<path d="{data(OUTER)}Z"/><path fill="white" d="{data(INNER)}Z"/>',
    "cut": ribbon(LAP[1:]),
    "cut and outlined": ribbon(LAP[1:], more='fill="none" stroke="black"'),
    "of changing width": ribbon(LAP[1:], 20 + 8 * np.sin(np.arange(len(LAP) - 1) / 30)),
    "three sectors": "".join(map(ribbon, sectors(LAP, 3, gap=1))),
    "twelve sectors": "".join(map(ribbon, sectors(LAP, 12, gap=0))),
    "stroked sectors": "".join(stroke(part, 20, end="") for part in sectors(LAP, 3, gap=2)),
    "two walls": stroke(OUTER, 2) + stroke(INNER, 2),
    "with a pit lane": ribbon(LAP[1:]) + ribbon(PITS, 8),
}


@pytest.mark.parametrize("ground", ["", GROUND], ids=["bare", "on land"])
@pytest.mark.parametrize("kind", BANDS)
def test_a_band_gives_its_middle(kind, ground):
    check(outline := parse_outline(svg(ground + BANDS[kind])))
    assert notes(outline) == ["band"] + ["several_lines"] * bool(ground or "pit" in kind)
    assert "runs clockwise" in outline.notes[0]


@pytest.mark.parametrize("name", ["ribbon-cut-at-start.svg", "ribbon-in-sectors.svg"])
def test_the_drawn_samples_give_one_plain_lap(name):
    outline = parse_outline(file(DATA / "drawn-roads" / name))
    assert notes(outline) == ["band"]
    assert not sound_loop(outline, name).crosses_itself
    assert abs(curves.area(outline.points)) > 10_000


@pytest.mark.parametrize(("lap", "crosses"), [(EIGHT, True), (PEANUT, False)], ids=["x", ")("])
def test_a_band_that_crosses_is_told_from_one_that_touches(lap, crosses):
    check(outline := parse_outline(svg(ribbon(lap[1:]))), lap, within=12)
    assert sound_loop(outline, "").crosses_itself == crosses
    assert notes(outline) == ["band", "overlap"]


def test_a_road_off_the_lap_is_named():
    outline = parse_outline(svg(ribbon(LAP[1:]) + ribbon(np.linspace(600 + 310j, 600 + 420j))))
    check(outline, within=10)
    assert notes(outline) == ["band", "left_out", "several_lines"]
    assert "x = 600" in outline.notes[1]


@pytest.mark.parametrize("ground", ["", GROUND], ids=["bare", "on land"])
@pytest.mark.parametrize(
    "road",
    [ribbon(LAP[60:]), "".join(map(ribbon, sectors(LAP, 3, 1)[1:])), stroke(LAP[60:], end="")],
    ids=["a gap", "a sector lost", "a line"],
)
def test_a_broken_road_is_refused(road, ground):
    with pytest.raises(PaperraceError, match=r"(lost|ends) at x = "):
        parse_outline(svg(ground + road))


def test_a_ring_of_dots_is_not_one_of_its_dots():
    dots = "".join(f'<circle cx="{dot.real}" cy="{dot.imag}" r="9"/>' for dot in LAP[::9])
    with pytest.raises(PaperraceError, match="no loop that stands out"):
        parse_outline(svg(dots))


def test_a_long_thin_circuit_that_is_filled_in_is_no_band():
    lap = 500 + 400j + 450 * (np.cos(TURN) + 1j * np.sin(TURN) * (0.07 + 0.04 * np.cos(3 * TURN)))
    check(outline := parse_outline(svg(f'<path d="{data(lap)}Z"/>')), lap)
    assert notes(outline) == ["edge"]


FRAME = '<path fill-rule="evenodd" d="M5 5H995V995H5Z M25 25H975V975H25Z"/>'
CAPTION = "".join(f'<path d="M{x} 800h30v5h-25v45h25v5h-30z"/>' for x in range(60, 900, 45))


@pytest.mark.parametrize(
    "road", [BANDS["cut"], stroke(LAP, 2), f'<path d="{data(LAP)}Z"/>'], ids=range(3)
)
def test_a_frame_and_a_caption_are_no_band(road):
    check(parse_outline(svg(FRAME + road + CAPTION)))


def test_the_road_is_bolder_than_its_fence():
    fence = '<circle cx="500" cy="450" r="490" fill="green" stroke="black"/>'
    check(parse_outline(svg(fence + stroke(LAP, 12))))


def test_sectors_that_are_each_drawn_twice():
    parts = LAP[:300], np.append(LAP[299:], LAP[0])
    check(parse_outline(svg("".join(stroke(part, w, "") for w in (9, 5) for part in parts))))


LARGER = 'cx="500" cy="450" r="490" stroke-width="30"'
UNSEEN = [
    f'<circle {LARGER} fill="none"/>',
    f'<circle {LARGER} fill="transparent" fill-opacity="1"/>',
    f'<circle {LARGER} fill="#0000" stroke="red" stroke-opacity="0%"/>',
    f'<g opacity="0"><circle {LARGER} stroke="red" style="opacity:1"/></g>',
    f'<g visibility="hidden"><circle {LARGER} stroke="red"/></g>',
    f'<circle {LARGER} class="a" stroke="red"/><style>.a {{display: none !important}}</style>',
    f'<circle {LARGER} stroke="red" transform="translate(2000)"/>',
    f'<mask><circle {LARGER} stroke="red"/></mask><symbol><circle {LARGER}/></symbol>',
]


@pytest.mark.parametrize("shape", UNSEEN, ids=range(len(UNSEEN)))
def test_a_larger_shape_that_is_not_seen_does_not_count(shape):
    check(outline := parse_outline(svg(shape + stroke(LAP))))
    assert notes(outline) == []


def test_a_shape_that_is_flipped_about_its_middle_stays_in_view():
    flipped = stroke(LAP, more='style="transform: scaleX(-1); transform-origin: center"')
    check(parse_outline(svg(f'<circle cx="9" cy="9" r="9"/>{flipped}')), -LAP.conj())


def test_a_lone_unpainted_line_is_taken_with_a_note():
    check(outline := parse_outline(svg(f'<path fill="none" d="{data(LAP)}Z"/>')))
    assert notes(outline) == ["unseen"]


SQUASHED = LAP.real + 0.5j * LAP.imag
FLATTEN = 'viewBox="0 0 1000 1000" preserveAspectRatio="none"'
PLACED = {
    "a style": (stroke(LAP, more='style="transform: scaleY(0.5)"'), SQUASHED),
    "a rule": (f"<style>path {{transform: scale(1, .5)}}</style>{stroke(LAP)}", SQUASHED),
    "an inner view": (f'<svg height="50%" {FLATTEN}>{stroke(LAP)}</svg>', SQUASHED),
    "an inner place": (f'<svg y="99">{stroke(LAP)}</svg>', LAP + 99j),
    "a use": (f'<use xlink:href="#a" y="99"/><defs><g id="a">{stroke(LAP)}</g></defs>', LAP + 99j),
    "a symbol": (
        f'<symbol id="a" {FLATTEN}>{stroke(LAP)}</symbol><use href="#a" height="500"/>',
        SQUASHED,
    ),
    "bare points": (stroke(LAP.round()).replace(".0", "."), LAP),
    "ems": ('<rect x="1em" width="5em" height="9"/>' + stroke(LAP, "inherit"), LAP),
    "after an empty view": ('<svg width="0" viewBox="0 0 9 9"/>' + stroke(LAP), LAP),
    "per cent": (
        '<ellipse cx="50%" cy="50%" rx="40%" ry="20%"/>',
        500 + 500j + 400 * np.cos(TURN) + 200j * np.sin(TURN),
    ),
}


@pytest.mark.parametrize("way", PLACED)
def test_a_shape_is_where_it_is_seen(way):
    body, wanted = PLACED[way]
    check(parse_outline(svg(body)), wanted)


@pytest.mark.parametrize(
    ("root", "wanted"),
    [
        (f'width="1000" height="500" {FLATTEN}', SQUASHED),
        ('width="10cm" height="3cm" viewBox="-9 -9 1000 1000"', LAP),
        ('style="width:100%;height:auto" viewBox="0 0 1000 1000"', LAP),
        ('width="100%" height="100%"', LAP),
    ],
)
def test_only_a_stretched_canvas_changes_the_shape(root, wanted):
    check(parse_outline(svg(stroke(LAP), root)), wanted)


def test_no_other_file_is_used(tmp_path):
    other = tmp_path / "other.svg"
    other.write_text(f'<svg><circle id="a" {LARGER} stroke="red"/></svg>')
    links = f'<use href="{other}#a"/><image href="{other}"/><style>@import "{other}";</style>'
    check(outline := parse_outline(svg(links + stroke(LAP))))
    assert notes(outline) == []


TENFOLD = "".join(f'<g id="a{n + 1}">' + f'<use href="#a{n}"/>' * 10 + "</g>" for n in range(9))
SCRIBBLE = np.random.default_rng(1).uniform(0, 999, (5000, 2)) @ [1, 1j]
REFUSED = {
    "5,000 lines": lambda: svg(f'<defs><circle id="a0" r="9"/>{TENFOLD}</defs><use href="#a9"/>'),
    "cannot be read": lambda: svg('<g id="a"><use href="#a"/></g>'),
    "on top of each other": lambda: svg(f'<path d="{data(SCRIBBLE)}"/>'),
    "entities within": lambda: file('<!DOCTYPE svg [<!ENTITY a "a"><!ENTITY b "&a;&a;">]><svg/>'),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_would_grow_without_end_is_refused(cause):
    with pytest.raises(PaperraceError, match=cause):
        parse_outline(REFUSED[cause]())
