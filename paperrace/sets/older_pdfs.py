"""A set out of a PDF from before sets were stored. That holds only each sheet's track."""

from dataclasses import replace
from pathlib import PurePath

from paperrace.call import Call
from paperrace.errors import PaperraceError
from paperrace.formats import track_source
from paperrace.formats.attachments import attachments_of
from paperrace.formats.class_list import Pupil
from paperrace.language import LANGUAGES, entry
from paperrace.messages import Message
from paperrace.sets.composing import only_draw, prove
from paperrace.sets.content import Group, PaperSet, Part, Roster
from paperrace.sets.roster import with_namesakes_numbered
from paperrace.sets.settling import settle
from paperrace.sets.storing import Stored


def set_of_tracks(call: Call) -> tuple[Stored, list[Message]]:
    """Return the sheets of the call's file, each proven again, and a note on what is missing."""
    file = call.files["file"]
    sources = track_source.all_in(file)
    if not sources:
        raise PaperraceError.of("stored.none", file=file.name)
    with attachments_of(file) as attached:
        key_titles = tuple(f": {entry(lang, 'words', 'key.title')}" for lang in LANGUAGES)
        is_key = attached.title.endswith(key_titles)
    pupils: list[Pupil] = []
    groups, parts = [], []
    for number, source in enumerate(sources, 1):
        wishes = {**source.remembered, "seed": "", "sheet": source.number, "key": is_key}
        spec, look, _ = settle(Call(call.product, wishes), to_scale=True, source=source)
        drivers = [Pupil(name) for name in source.names] or [Pupil("", number=number)]
        groups.append(Group(source.number, tuple(range(len(pupils), len(pupils) + len(drivers)))))
        pupils += drivers
        parts.append(Part(spec, (prove(spec, only_draw(spec)).race(groups[-1]),)))
        call.progress(number, len(sources))
    roster = Roster(tuple(with_namesakes_numbered(pupils)), tuple(groups))
    product = "make" if len(sources) == 1 else "pack"
    name = PurePath(file.label).stem.removesuffix("-key")
    paper_set = PaperSet(product, name, parts[0].spec, roster, tuple(parts))
    first_look = replace(look, paper=parts[0].spec.track.paper.name)
    return Stored(paper_set, first_look), [Message("stored.older", file=file.name)]
