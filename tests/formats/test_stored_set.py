"""The records that make up a stored set are its format, so they must not change by accident."""

import json
import re
from collections.abc import Mapping
from dataclasses import MISSING
from typing import get_args

import pytest
from courses import DATA

from paperrace.formats.plain_data import fields_of, from_plain, to_plain
from paperrace.game.geometry import Move, Point
from paperrace.lesson.exercises.exercise import Drawing, Formula
from paperrace.lesson.phrase import Phrase
from paperrace.sets.storing import VERSION, Stored

FORMAT = DATA / f"stored-set-{VERSION}.json"


def spelt(hint):
    """A hint without the modules that its names are in."""
    return re.sub(
        r"\b(\w+\.)+(?=\w)", "", getattr(hint, "__name__", "") if type(hint) is type else str(hint)
    )


def records_in(hint, found):
    """Gather each record within a hint, with the type and any default of each field."""
    fields = fields_of(hint) if isinstance(hint, type) else {}
    if fields and hint.__name__ not in found:
        found[hint.__name__] = {}
        for name, (inner, default) in fields.items():
            usual = "" if default is MISSING else f" = {json.dumps(to_plain(default, inner))}"
            found[hint.__name__][name] = spelt(inner) + usual
            records_in(inner, found)
    for inner in get_args(hint):
        records_in(inner, found)
    return found


def test_the_format_changes_only_by_fields_with_defaults():
    today = records_in(Stored, {})
    for record, fields in json.loads(FORMAT.read_text(encoding="utf-8")).items():
        assert list(today[record].items())[: len(fields)] == list(fields.items())
        added = [field for name, field in today[record].items() if name not in fields]
        assert all(" = " in field for field in added), record


def test_a_move_comes_back_as_a_move_and_a_point_as_a_point():
    values = {"a": Move(1, 2), "b": Point(1, 2), "c": 3.0, "d": 3, "e": Phrase("x", {"f": "3"})}
    plain = json.loads(json.dumps(to_plain(Phrase("y", values), Phrase)))
    assert repr(from_plain(plain, Phrase)) == repr(Phrase("y", values))


@pytest.mark.parametrize(
    ("plain", "hint"),
    [
        ([1], Point),
        ([1, "2"], Point),
        ([1, True], Point),
        ({"spots": 3}, Drawing),
        ({"blots": []}, Drawing),
        ({}, Formula),
        ({"text": "", "values": [{"Line": [1, 2]}]}, Formula),
        ([], Mapping[str, int]),
    ],
    ids=str,
)
def test_what_does_not_fit_its_hint_is_refused(plain, hint):
    with pytest.raises(ValueError):
        from_plain(plain, hint)
