"""Whatever a file holds, a reader gives a value or a clear error."""

import io
import json

import pypdfium2
import pytest
from courses import file, ring
from fuzzing import READERS, TARGETS, case

from paperrace import PaperraceError
from paperrace.formats.track_source import load


@pytest.mark.parametrize("target", READERS)
def test_damaged_files(target):
    outcomes = {case(target, number).outcome for number in range(50)}
    assert {"result"} < outcomes


@pytest.mark.parametrize("target", [name for name in TARGETS if name not in READERS])
def test_the_fuzzer_reaches_each_job(target):
    assert any(case(target, number).outcome == "result" for number in range(102, 120))


def test_more_points_than_a_board_has_are_not_looked_at():
    with pytest.raises(PaperraceError, match="limit of 40,000"):
        load(file(json.dumps(ring(version=2, oil=[[3, 3]] * 40_001))))


def test_what_a_pdf_remembers_is_held_to_the_limits():
    sheet = {"number": 10**400, "names": ["W" * 9000, None, "Zoë"]}
    with pypdfium2.PdfDocument.new() as pdf:
        pdf.new_page(99, 99)
        pdf.new_attachment("track.json").set_data(json.dumps(ring(sheet=sheet)).encode())
        pdf.save(data := io.BytesIO())
    source = load(file(data.getvalue()))
    assert (source.number, source.names) == (None, ("W" * 120, "Zoë"))
