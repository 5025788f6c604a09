"""What an import gives: a track file for one drawing, and a pack for several or for a .pdf."""

from pathlib import PurePath

from paperrace.errors import OptionError
from paperrace.file import Files
from paperrace.jobs import idle
from paperrace.jobs.import_pack import import_pack
from paperrace.jobs.import_track import Preview, entries_of, import_track
from paperrace.jobs.plan import read_plan
from paperrace.jobs.results import Output, Steps
from paperrace.messages import Message
from paperrace.options import OPTIONS, ImportOptions, Options

_FOR_PAGES = ("age", "large_print", "style", "notation", "scenery", "log", "title")


def names_a_pack(output: str) -> bool:
    return PurePath(output).suffix.lower() == ".pdf"


def imports(
    options: Options, own: ImportOptions, files: Files, output: str, *, preview: bool
) -> Steps:
    """`output` is the name that was asked for, if any."""
    entries = entries_of(files)
    shown: Preview = "worded" if preview else "none"
    if names_a_pack(output) or (entries[1:] and not output):
        label = PurePath(output).name
        yield from import_pack(options, own, files, entries, label=label, preview=shown)
        return
    if entries[1:]:
        raise OptionError(f"{len(entries)} drawings make a pack. Give -o the name of a .pdf file.")
    plan, _ = read_plan(options, files)
    made = import_track(plan, own, entries[0], shown)
    unused = (*_FOR_PAGES, *("lang", "font") * (not preview), *("key",) * bool(options.key))
    notices = [*made.notices, *idle.without_pages(options, unused)]
    ruling = {name: value for name, value in plan.ruling.items() if value != OPTIONS[name].usual}
    if ruling and "output" in made.files:
        notices.append(Message("note.no_rules", ways=[ruling]))
    yield Output(made.files, made.report, notices)
