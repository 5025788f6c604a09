import json
from pathlib import Path

import pytest
from courses import file, load, ring, sample

from paperrace import PaperraceError
from paperrace.formats import track_source
from paperrace.formats.track_file import track_bytes


def test_a_track_comes_back_as_it_was_saved():
    track = load(sample("box") | {"name": "Сочи <&>"})
    assert load(json.loads(track_bytes(track))) == track


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_track_file_opens_however_it_was_saved(encoding):
    data = ring(name="Nürburg", note="unknown keys are ignored")
    text = json.dumps(data, indent=1, ensure_ascii=False).replace("\n", "\r\n")
    Path("t.json").write_bytes(text.encode(encoding))
    assert track_source.load(file(Path("t.json"))).track == load(data)


def test_rings_may_run_either_way_and_be_closed():
    outer = ring()["outer"]
    assert load(ring(outer=[outer[0], *outer[::-1]])).road == load(ring()).road


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format": "other"}, "not a track file"),
        ({"version": 3}, "newer"),
        ({"version": 2, "oil": [[10, 8]]}, "not on the road"),
        ({"version": 2, "oil": 7}, "where a list belongs"),
        ({"version": 2, "gated": "yes"}, "true or false"),
        ({"version": True}, '"version"'),
        ({"size": [201, 16]}, "limit is 1 to 200"),
        ({"size": [20, 16]}, "off the 20 x 16 board"),
        ({"outer": [[1, 1]] * 5001}, "limit is 5,000"),
        ({"outer": [[1, 1], [21, 15], [21, 1], [1, 15]]}, "valid polygon"),
        ({"outer": [[1, 1], [2.5, 1], [3, 3]]}, "two whole numbers"),
        ({"holes": [[[6, 6], [7, 7]]]}, "fewer than three"),
        ({"checkpoints": [[[1, 8], [6, 8]]] * 51}, "limit is 50"),
        ({"finish": [[9, 6], [8, 1]]}, "slanted"),
        ({"finish": [[11, 6], [11, 1]]}, "lies on the finish line"),
        ({"starts": []}, "empty"),
        ({"starts": [[12, 3]]}, "not on the start line"),
        ({"starts": [[11, 1]]}, "not on the road"),
        ({"starts": [[11, 2], [11, 2]]}, "twice"),
        ({"name": 7}, "must be text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_track_is_refused_with_its_cause(changes, cause):
    with pytest.raises(PaperraceError, match=cause):
        load(ring(**changes))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b'{\n "format": }', "line 2, column 12"),
        (b"[" * 200_000, "nested too deeply"),
        (b" " * 20_000_001, "20 MB"),
        (b"%PDF-1.4 and no more", "damaged"),
        (b"\x89PNG....", "a picture"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_track_is_refused_with_its_cause(data, cause):
    Path("t.json").write_bytes(data)
    with pytest.raises(PaperraceError, match=cause):
        track_source.load(file(Path("t.json")))
