"""What a worker does for each request: typed values and uploads in, a job, and JSON out."""

import json
import sys
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from paperrace.errors import OptionError, PaperraceError, about
from paperrace.file import File
from paperrace.formats import track_source
from paperrace.formats.class_list import Pupil
from paperrace.formats.text import decode, one_line
from paperrace.game.geometry import Move
from paperrace.jobs import play
from paperrace.jobs.blank import blank
from paperrace.jobs.classes import class_job
from paperrace.jobs.import_pack import import_pack
from paperrace.jobs.import_track import entries_of, import_track
from paperrace.jobs.make import make
from paperrace.jobs.order import class_list_for, order_of
from paperrace.jobs.plan import read_plan
from paperrace.jobs.referee import referee
from paperrace.jobs.results import Output, Progress, Steps, outcome
from paperrace.jobs.sketch import Sketch, sketch
from paperrace.jobs.solve import solve
from paperrace.jobs.template import template
from paperrace.jobs.tracks import tracks
from paperrace.language import LANGUAGES
from paperrace.option_kinds import Whole
from paperrace.options import (
    GRADES,
    LONGEST_NAME,
    MOST_PLAYERS,
    MOST_SHEETS,
    OPTIONS,
    RULING,
    ImportOptions,
    Options,
    PackOptions,
)
from paperrace.web import limits
from paperrace.web.call import Call, Fault
from paperrace.web.wording import ScreenWording


def _source(call: Call) -> Output:
    """Check an upload, and say what a track changes in the address."""
    if "track" not in call.files:
        return Output({}, notices=blank(call.options, call.files).notices)
    if call.files["track"].data.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1] not in (b"{", b"%"):
        raise OptionError.of("server.no_track", option="track", file=call.files["track"].name)
    several, printed = False, Options()
    with about("track"):
        try:
            printed = track_source.load(call.files["track"]).options
        except OptionError:
            several = True
            with suppress(OptionError):  # The first group may have been absent.
                printed = track_source.load(call.files["track"], 1).options
    # A PDF passes its rules on where they are left open, and each sheet has its own.
    square = None if printed.square == OPTIONS["square"].usual else printed.square
    opened = dict.fromkeys((*RULING, "first_game")) | {"paper": printed.paper, "square": square}
    return Output({}, {"several": several, "changes": opened if several or printed.rules else {}})


def _settled(call: Call, made: Output) -> Output:
    """With what the open options have come to, for the form to show."""
    plan = read_plan(call.options, call.files)[0]
    values = {name: getattr(plan.options, name) for name in ("width", "difficulty", "age")}
    settled = {name: value for name, value in (values | plan.ruling).items() if value}
    return Output(made.files, made.report | {"settled": settled}, made.notices)


def _names(call: Call) -> Output:
    command, own = call.values.get("command", "pack"), PackOptions.among(call.values)
    found = class_list_for(command, own, call.file("class_list"))
    passed = [{"text": row.text[:LONGEST_NAME], "reason": row.reason} for row in found.passed[:200]]
    report = {"pupils": [pupil._asdict() for pupil in found.pupils], "passed": passed}
    return Output({}, report | {"columns": found.columns}, found.notes)


def _pupil(line: str) -> Pupil:
    """The page sends the fields of each with tabs between them."""
    cells = [one_line(cell)[:LONGEST_NAME] for cell in line.split("\t")[:5]]
    name, group, level, lang, absent = cells + [""] * (5 - len(cells))
    known = (level if level in GRADES else None, lang if lang in LANGUAGES else None)
    return Pupil(name, group, *known, bool(absent))


def _class_steps(call: Call, sample: bool) -> Steps:
    """The pupils come as the teacher has checked them, and not as a class list."""
    command = call.values.get("command", "pack")
    job, lines = class_job(command), call.values.get("names", "").split("\n")[: 2 * MOST_SHEETS]
    pupils = [pupil for pupil in map(_pupil, lines) if pupil.name]
    own = replace(PackOptions.among(call.values), jobs=1, class_list=None)
    if "names" in call.values and not pupils:
        raise OptionError.of("server.nobody", option="class_list")
    a_sheet = call.options.settled("players") if command == "pack" else 1
    groups = len({pupil.group for pupil in pupils})
    if max(own.count or 0, len(pupils) / a_sheet, groups) > limits.SHEETS:
        raise OptionError.of(
            "server.sheets", option="class_list" if pupils else "count", most=limits.SHEETS
        )
    files = {n: file for n, file in call.files.items() if n != "class_list"}
    return job(order_of(command, call.options, own, files, pupils, sample=sample))


def _import(call: Call) -> Output:
    """One page of one file. `pages` tells the browser how many more to ask for."""
    entries = entries_of({"file": call.file("file")})
    entry = entries[Whole(1, len(entries)).read("page", call.values.get("page", 1)) - 1]
    plan, own = read_plan(call.options, call.files)[0], ImportOptions.among(call.values)
    try:
        made = import_track(plan, own, entry, "bare")
    except PaperraceError as error:
        if not entry.page:
            raise
        made = Output({}, {"error": error.args[0]})
    notices = [notice for notice in made.notices if notice.key != "import.at"]
    return Output(made.files, made.report | {"pages": len(entries)}, notices)


def _position(call: Call) -> Output:
    try:
        pairs = [pair.split(",") for pair in call.values.get("moves", "").split()]
        moves = [Move(int(across), int(up)) for across, up in pairs]
    except ValueError:
        raise OptionError.of("play.move", option="moves") from None
    if len(moves) > limits.MOVES:
        raise OptionError.of("play.long", option="moves", most=limits.MOVES)
    return play.position(call.options, call.files, _lines(call, "cars")[:MOST_PLAYERS], moves)


def _referee(call: Call) -> Output:
    call.file("moves")
    return referee(*play.as_printed(call.options, call.files), call.suffix)


def _lines(call: Call, name: str) -> list[str]:
    lines = (one_line(line)[:LONGEST_NAME] for line in call.values.get(name, "").split("\n"))
    return [line for line in lines if line]


TASKS: dict[str, Callable[[Call], Output]] = {
    "make": lambda call: _settled(call, make(call.options, call.files, call.suffix)),
    "blank": lambda call: blank(
        replace(call.options, track=None, sheet=None), call.files, call.suffix
    ),
    "template": lambda call: template(call.options, call.files),
    "tracks": lambda call: tracks(call.options, call.suffix),
    "import": _import,
    "sketch": lambda call: sketch(
        call.options, Sketch.read(call.values), ImportOptions.among(call.values).name or ""
    ),
    "solve": lambda call: _settled(call, solve(*play.as_printed(call.options, call.files))[0]),
    "referee": _referee,
    "text": lambda call: Output({}, {"text": decode(call.file("moves"))}),
    "source": _source,
    "names": _names,
    "groups": lambda call: _settled(call, outcome(_class_steps(call, True))),
    "board": lambda call: play.board(call.options, call.files),
    "position": _position,
}


def answer(task: str, call: Call) -> bytes:
    if task not in TASKS:
        raise OptionError.of("server.address")
    return _as_json(TASKS[task](call), call.lang)


def file(call: Call, role: str) -> File:
    return make(call.options, call.files, call.suffix).files[role]


_pack: Iterator[Progress | Output] = iter(())


def start_pack(call: Call) -> None:
    global _pack
    if call.values.get("command") == "import":
        entries = entries_of(call.files)
        _pack = import_pack(call.options, ImportOptions(), call.files, entries, jobs=1)
    else:
        _pack = _class_steps(call, False)


def go_on(lang: str) -> tuple[bytes, bool]:
    """A line about the pack's next sheet or its output, and whether that was the last."""
    if isinstance(step := next(_pack), Output):
        return _as_json(step, lang), True
    return json.dumps(step._asdict()).encode(), False


def drop_pack() -> None:
    global _pack
    _pack = iter(())


def warm_up() -> None:
    answer("make", Call({"key": "1", "format": "svg"}, {}, "en"))


def _as_json(output: Output, lang: str) -> bytes:
    files = {
        role: {"name": f.name, "data": b64encode(f.data).decode()}
        for role, f in output.files.items()
    }
    worded = ScreenWording(lang).worded(output.report | {"notices": output.notices})
    return json.dumps(worded | {"files": files}).encode()


_STEPS: tuple[Callable[..., object], ...] = (answer, file, start_pack, go_on, drop_pack, warm_up)


def carry_out(step: str, *arguments: Any) -> object:
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # It may be lower already.
            resource.setrlimit(resource.RLIMIT_DATA, (limits.WORKER_MB * 10**6,) * 2)
    try:
        return next(own for own in _STEPS if own.__name__ == step)(*arguments)
    except (PaperraceError, MemoryError):
        raise
    except Exception as error:
        raise Fault.without_values(error) from None
