"""What each request of the page does. Nothing here knows Flask, threads or processes.

Every product answers under its own name. The handlers below serve the rest of the page's needs.
"""

import json
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from paperrace import products
from paperrace.call import Call, Output, Progress
from paperrace.errors import OptionError, PaperraceError, about
from paperrace.file import File
from paperrace.formats import track_source
from paperrace.formats.attachments import is_pdf
from paperrace.formats.text import decode, one_line
from paperrace.house_rules import ruling_of
from paperrace.messages import Message
from paperrace.option_kinds import Whole
from paperrace.options import GRADES, LONGEST_NAME, MOST_PLAYERS, OPTIONS, RULING, Wishes, wished
from paperrace.printing.document import named
from paperrace.product_list import PRODUCTS
from paperrace.products import play, reprint
from paperrace.products.imports.preview import thumbnail_png
from paperrace.products.imports.tracing import Drawing, Importer, drawings_in
from paperrace.products.imports.track import import_track
from paperrace.sets.roster import pupils_on_screen, read_class_list
from paperrace.sets.settling import settle
from paperrace.sets.storing import Stored
from paperrace.web import limits
from paperrace.web.kinds import pictured_kinds
from paperrace.web.league import results_grid
from paperrace.web.marks import marks_grid
from paperrace.web.sent import Sent
from paperrace.web.wording import ScreenWording

MOST_PASSED = 200  # rows of a class list that are shown as passed over
_PADDING = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"  # what may stand before the first sign of a text


def answer(task: str, sent: Sent) -> bytes:
    """Return the JSON that answers a quick request."""
    if task in HANDLERS:
        return as_json(HANDLERS[task](sent), sent.lang)
    call = sent.call(task)
    if "class_list" in call.product.options:  # These take long, and have a route of their own.
        raise OptionError.of("server.address")
    return as_json(products.run(call), sent.lang)


def sheet_file(sent: Sent, role: str) -> File:
    return products.run(sent.call("make")).files[role]


def whole_set(sent: Sent, progress: Progress) -> bytes:
    """Return the JSON of a pack, or of another product that takes long."""
    command = sent.values.get("command")
    if command == "reprint":
        return as_json(_reprint(replace(sent.call(command), progress=progress)), sent.lang)
    if command in ("feedback", "round"):
        call = _within_limit(sent.call(command))
    elif command == "import":
        call = sent.call(command)
    else:
        call = _for_class(sent)
    return as_json(products.run(replace(call, progress=progress)), sent.lang)


def as_json(output: Output, lang: str) -> bytes:
    files = {
        role: {"name": file.name, "data": b64encode(file.data).decode()}
        for role, file in output.files.items()
    }
    worded = ScreenWording(lang).worded(output.report | {"notices": output.notices})
    return json.dumps(worded | {"files": files}).encode()


def _with_settled(call: Call) -> Output:
    """Run a product, and add what the open options have come to, for the form to show."""
    output = products.run(call)
    spec = settle(call).spec
    settled = ruling_of(spec.track.rules) | {"width": spec.track.width, "age": spec.age}
    if spec.track.difficulty in GRADES:
        settled["difficulty"] = spec.track.difficulty
    return replace(output, report=output.report | {"settled": settled})


def _for_class(sent: Sent) -> Call:
    """Return the call of a product for a class. Its pupils come as the teacher has checked them."""
    call = sent.call(sent.values.get("command", "pack"))
    if "class_list" not in call.product.options:
        raise OptionError.of("server.address")
    pupils = pupils_on_screen(call)
    per_sheet = wished(call.wishes, "players") if call.product.name == "pack" else 1
    groups = len({pupil.group for pupil in pupils})
    if max(call.wishes.get("count", 0), len(pupils) / per_sheet, groups) > limits.SHEETS:
        option = "class_list" if pupils else "count"
        raise OptionError.of("server.sheets", option=option, most=limits.SHEETS)
    wishes = {name: value for name, value in call.wishes.items() if name != "class_list"}
    files = {name: file for name, file in call.files.items() if name != "class_list"}
    return replace(call, wishes=wishes, files=files)


def _source(sent: Sent) -> Output:
    """Check an upload, and say what a track changes in the address."""
    if "track" not in sent.files:
        return Output({}, notices=products.run(sent.call("blank")).notices)
    file = sent.files["track"]
    if not file.data.lstrip(_PADDING).startswith((b"{", b"%")):
        raise OptionError.of("server.no_track", option="track", file=file.name)
    several = False
    printed: Wishes = {}
    with about("track"):
        try:
            printed = track_source.load(file).remembered
        except OptionError:
            several = True
            with suppress(OptionError):  # The first group may have been absent.
                printed = track_source.load(file, 1).remembered
    if not several and "rules" not in printed:
        return Output({}, {"several": False, "changes": {}})
    # A PDF passes its rules on where they are left open, and each sheet has its own.
    left_open = (*RULING, "first_game", "players", "square")
    changes = dict.fromkeys(left_open) | {"paper": printed.get("paper")}
    if wished(printed, "square") != OPTIONS["square"].usual:
        changes["square"] = printed["square"]
    return Output({}, {"several": several, "changes": changes})


def _names(sent: Sent) -> Output:
    """Read a class list for the teacher to check, with every column that a pack can use."""
    class_list = read_class_list(sent.call("pack"), sent.file("class_list"))
    passed = [
        {"text": row.text[:LONGEST_NAME], "reason": row.reason}
        for row in class_list.passed[:MOST_PASSED]
    ]
    pupils = [pupil._asdict() for pupil in class_list.pupils]
    report = {"pupils": pupils, "passed": passed, "columns": class_list.columns}
    return Output({}, report, class_list.notes)


def _drawing_in(sent: Sent) -> tuple[Drawing, int]:
    """Return the page of a file that is asked for, and the number of its pages."""
    drawings = drawings_in({"file": sent.file("file")})
    page = Whole(1, len(drawings)).read("page", sent.values.get("page", 1))
    return drawings[page - 1], len(drawings)


def _thumbnail(sent: Sent) -> Output:
    drawing, _ = _drawing_in(sent)
    return Output({"preview": named(drawing.stem, ".png", thumbnail_png(drawing))})


def _import(sent: Sent) -> Output:
    """Import one page of one file. `pages` tells the browser how many more to ask for."""
    drawing, pages = _drawing_in(sent)
    importer = Importer.of(sent.call("import"))
    try:
        output = import_track(importer, drawing, "bare")
    except PaperraceError as error:
        if not drawing.page:
            raise
        output = Output({}, failure=error)
    report = output.report | {"pages": pages}
    if output.failure:
        report["error"] = output.failure.args[0]
    # The page shows the marked places from the report.
    notices = [notice for notice in output.notices if getattr(notice, "key", "") != "import.at"]
    return Output(output.files, report, notices)


def _stored_set(sent: Sent) -> Output:
    """Say what the set in a PDF holds, and how it looks."""
    stored, notices = _opened(sent.call("reprint"))
    return Output({}, reprint.contents(stored, sent.file("file")), notices)


def _reprint(call: Call) -> Output:
    stored, notices = _opened(call)
    return reprint.print_again(stored, call).after(notices)


def _opened(call: Call) -> tuple[Stored, list[Message]]:
    """Return the set in a call's file, with its notes, unless it is too large for this server."""
    too_large = OptionError.of("server.large_set", option="file", most=limits.SHEETS)
    file = call.files.get("file")
    with about("file"):  # An older PDF's tracks take long to open, so they are counted first.
        if file and is_pdf(file) and track_source.count_in(file) > limits.SHEETS:
            raise too_large
    stored, notices = reprint.opened(call)
    roster = stored.paper_set.roster
    known = {pupil.shown for pupil in roster.pupils}
    newcomers = set(wished(call.wishes, "add")) - known
    if len(roster.groups or roster.pupils) + len(newcomers) > limits.SHEETS:
        raise too_large
    return stored, notices


def _within_limit(call: Call) -> Call:
    """Return a call, unless the set in its file is too large for this server."""
    _opened(call)
    return call


def _marks(sent: Sent) -> Output:
    call = sent.call("marks")
    stored, _ = _opened(call)
    return marks_grid(stored, call, sent.lang)


def _results(sent: Sent) -> Output:
    call = sent.call("round")
    stored, _ = _opened(call)
    return results_grid(stored, call, sent.lang)


def _sample_from_set(sent: Sent, name: str) -> Output:
    """Return the first pages that a product makes of a stored set."""
    return products.run(replace(_within_limit(sent.call(name)), sample=True))


def _position(sent: Sent) -> Output:
    steps = sent.values.get("moves", "").split()
    if len(steps) > limits.MOVES:
        raise OptionError.of("play.long", option="moves", most=limits.MOVES)
    lines = (one_line(line)[:LONGEST_NAME] for line in sent.values.get("cars", "").split("\n"))
    players = [line for line in lines if line]
    rings = sent.values.get("rings", "").split()
    return play.position(sent.call("board"), players[:MOST_PLAYERS], rings, steps)


def _on_the_sheets_track(sent: Sent, name: str) -> Call:
    return replace(play.as_printed(sent.call("make")), product=PRODUCTS[name])


def _card(sent: Sent) -> Output:
    """Return the card of the sheet on screen, as a file and in its parts."""
    return products.run(replace(sent.call("make"), product=PRODUCTS["template"], sample=True))


def _referee(sent: Sent) -> Output:
    sent.file("moves")
    return products.run(_on_the_sheets_track(sent, "referee"))


HANDLERS: dict[str, Callable[[Sent], Output]] = {
    "make": lambda sent: _with_settled(sent.call("make")),
    "groups": lambda sent: _with_settled(replace(_for_class(sent), sample=True)),
    "template": _card,
    "solve": lambda sent: _with_settled(_on_the_sheets_track(sent, "solve")),
    "text": lambda sent: Output({}, {"text": decode(sent.file("moves"), "advice.moves")}),
    "referee": _referee,
    "import": _import,
    "thumbnail": _thumbnail,
    "source": _source,
    "names": _names,
    "position": _position,
    "paper_race": lambda sent: play.from_paper(sent.call("board"), sent.file("moves")),
    "set": _stored_set,
    "kinds": lambda sent: pictured_kinds(sent.call("exercises")),
    "marks": _marks,
    "feedback": lambda sent: _sample_from_set(sent, "feedback"),
    "results": _results,
    "round": lambda sent: _sample_from_set(sent, "round"),
    "reprint": lambda sent: _reprint(replace(sent.call("reprint"), sample=True)),
}
