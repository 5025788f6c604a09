"""An import: a track file for one drawing, and a pack for several or for a .pdf."""

from dataclasses import replace

from paperrace import idle
from paperrace.call import Call, Output
from paperrace.errors import OptionError
from paperrace.house_rules import ruling_of
from paperrace.messages import Message
from paperrace.options import unusual
from paperrace.products.imports.pack import import_pack
from paperrace.products.imports.tracing import Drawing, Importer, drawings_in
from paperrace.products.imports.track import import_track

_FOR_PAGES = ("age", "large_print", "style", "notation", "scenery", "log", "title")


def run(call: Call) -> Output:
    drawings = drawings_in(call.files)
    preview = "worded" if "preview" in call.outputs else "none"
    if call.suffix == ".pdf" or (len(drawings) > 1 and call.suffix is None):
        output = import_pack(call, drawings, preview)
    elif len(drawings) > 1:
        raise OptionError(f"{len(drawings)} drawings make a pack. Give -o the name of a .pdf file.")
    else:
        output = _one_track(call, drawings[0], preview)
    if not output.failure:
        return output
    notices = list(output.notices)
    if "preview" in output.files:
        notices.append(f"{call.outputs['preview']} marks the places to mend.")
    return Output(output.files, notices=notices, failure=output.failure)


def _one_track(call: Call, drawing: Drawing, preview: str) -> Output:
    importer = Importer.of(call)
    output = import_track(importer, drawing, preview)
    unused = list(_FOR_PAGES)
    if preview == "none":
        unused += ["lang", "font"]
    if call.wishes.get("key"):
        unused.append("key")
    notices = [*output.notices, *idle.without_pages(call.wishes, unused)]
    ruling = unusual(ruling_of(importer.layout.spec.track.rules))
    if ruling and not output.failure:
        notices.append(Message("note.no_rules", ways=[ruling]))
    return replace(output, notices=notices)
