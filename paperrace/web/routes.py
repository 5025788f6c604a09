"""The routes. They only sort out what was sent; every job runs in a worker."""

import json
import mimetypes
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from threading import BoundedSemaphore

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, NotFound, RequestEntityTooLarge

from paperrace.chance import SEED_LETTERS
from paperrace.errors import OptionError, PaperraceError
from paperrace.file import File
from paperrace.language import LANGUAGES
from paperrace.option_kinds import Flag, Input, Texts
from paperrace.options import LONGEST_NAME, OPTIONS
from paperrace.product_list import PRODUCTS
from paperrace.region import paper_for
from paperrace.render import fonts
from paperrace.web import guards, limits
from paperrace.web.form import form
from paperrace.web.pool import Pool, Unavailable, Worker
from paperrace.web.sent import Fault, Sent
from paperrace.web.wording import ScreenWording

SCREENS = [product.screen.path for product in PRODUCTS.values() if product.screen]
FILES = {"sheet.pdf": "output", "key.pdf": "key", "sheet.svg": "output"}
SEED_MARK = "seed_for"  # The page adds it to an address whose seed it made up.
# Of every kind of file that is served. The registry of Windows may give any of them another.
MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".pdf": "application/pdf",
    ".svg": "image/svg+xml",
}
_STATUS = {guards.Forbidden: 403, Unavailable: 503}


def application(
    pool: Pool, hosts: Collection[str] = (), stop: Callable[[], None] | None = None
) -> Flask:
    """Return the application. With `stop`, the page has a Quit button, which calls it.

    `hosts` are the names that it answers to, besides those of the loopback address.
    """
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app = Flask(__name__)
    app.config.update(
        MAX_CONTENT_LENGTH=limits.UPLOAD_MB * 10**6,
        MAX_FORM_MEMORY_SIZE=None,  # A field may be as long as a file.
        MAX_FORM_PARTS=limits.FIELDS,
    )
    app.before_request(lambda: guards.check(request, hosts))
    app.after_request(guards.harden)
    app.register_error_handler(Exception, partial(_refusal, app))
    for screen in SCREENS:
        app.add_url_rule(f"/{screen}", f"/{screen}", lambda: app.send_static_file("index.html"))
    for name in FILES:
        app.add_url_rule(f"/{name}", name, partial(_file, pool, name))
    app.add_url_rule("/font/<any(regular, bold):weight>", "font", _font)
    app.add_url_rule("/api/start", "start", partial(_start, can_quit=bool(stop)))
    if stop:
        app.add_url_rule("/api/quit", "quit", partial(_quit, stop), methods=["POST"])
    app.add_url_rule("/api/<task>", "task", partial(_answer, pool), methods=["POST"])
    packs = BoundedSemaphore(limits.PACKS)
    app.add_url_rule("/api/pack", "pack", partial(_pack, pool, packs), methods=["POST"])
    return app


def _font(weight: str) -> Response:
    return Response(
        fonts.built_in(weight), headers={"Cache-Control": "max-age=604800"}, mimetype="font/ttf"
    )


def _lang() -> str:
    """Return the language of the screen: the one in the address, or else the browser's."""
    for wish in (request.args.get("lang", ""), *request.accept_languages.values()):
        if wish[:2].lower() in LANGUAGES:
            return wish[:2].lower()
    return "en"


def _start(can_quit: bool) -> Response:
    """Answer with all that the page needs before it can draw itself."""
    regions = (wish for wish in request.accept_languages.values() if "-" in wish)
    facts = {"paper": paper_for(next(regions, "")), "letters": SEED_LETTERS}
    return _json(form(_lang()) | facts | {"upload_mb": limits.UPLOAD_MB, "can_quit": can_quit})


def _quit(stop: Callable[[], None]) -> Response:
    """Answer first, and then stop the server."""
    response = _json({})
    response.call_on_close(stop)
    return response


def _sent() -> Sent:
    """Return what was sent. An input is an upload, or a built-in track's name; never a path."""
    values: dict[str, object] = {}
    for key, texts in (request.form if request.method == "POST" else request.args).lists():
        name = key.replace("-", "_")
        kind = OPTIONS[name].kind if name in OPTIONS else None
        if isinstance(kind, Input) and name != "track":
            raise OptionError.of("server.no_path", option=name)
        if texts[-1]:
            values[name] = texts if isinstance(kind, Texts) else texts[-1]
        elif isinstance(kind, Flag):  # A switch with no value is on.
            values[name] = True
    encoding = str(values.get("encoding", "")) or None
    files = {}
    for name, upload in request.files.items():
        label = (upload.filename or name).replace("\\", "/").rpartition("/")[2][-LONGEST_NAME:]
        files[name] = File(label, upload.read(), encoding)
        if name in OPTIONS:
            values[name] = label
    return Sent(values, files, _lang())


def _file(pool: Pool, name: str) -> Response:
    """Answer with the file that `make` writes for the options in the address."""
    for key in request.args.keys() - {SEED_MARK}:
        if key.replace("-", "_") not in PRODUCTS["make"].options:
            raise OptionError.of("server.unknown", option=key[:40])
    sent = _sent()
    sent.call("make")  # A wrong option need not wait for a worker.
    sent.values.update(key=FILES[name] == "key", format=name.partition(".")[2])
    with pool.worker(sent.track) as worker:
        file = worker.call("sheet_file", sent, FILES[name])
    headers = {"Content-Disposition": f'inline; filename="{file.name}"'}
    return Response(file.data, headers=headers, mimetype=mimetypes.guess_type(name)[0])


def _answer(pool: Pool, task: str) -> Response:
    sent = _sent()
    with pool.worker(sent.track) as worker:
        return Response(worker.call("answer", task, sent), mimetype="application/json")


def _pack(pool: Pool, packs: BoundedSemaphore) -> Response:
    """Answer with lines of JSON: progress, and then the files. To hang up is to cancel."""
    sent = _sent()
    with ExitStack() as held:
        if not packs.acquire(timeout=1.5):  # One that was just cancelled ends with its sheet.
            raise Unavailable.of("server.packs", most=limits.PACKS)
        held.callback(packs.release)
        worker = held.enter_context(pool.worker())
        held.callback(_drop_job, worker)
        first = worker.call("start_job", sent)
        response = Response(_lines(worker, first, sent.lang), mimetype="application/x-ndjson")
        response.headers["X-Accel-Buffering"] = "no"  # so that a proxy passes the progress on
        response.call_on_close(held.pop_all().close)
    return response


def _lines(worker: Worker, first: tuple[bytes, bool], lang: str) -> Iterator[bytes]:
    """Yield a job's news until the last, or until it fails."""
    deadline = time.monotonic() + limits.PACK_SECONDS
    line, is_last = first
    try:
        yield line + b"\n"
        while not is_last:
            if time.monotonic() > deadline:
                raise Unavailable.of("server.slow", seconds=limits.PACK_SECONDS)
            line, is_last = worker.call("next_news")
            yield line + b"\n"
    except PaperraceError as error:
        yield json.dumps(ScreenWording(lang).failure(error)).encode() + b"\n"


def _drop_job(worker: Worker) -> None:
    with suppress(PaperraceError):
        if worker.executor:
            worker.call("drop_job")


def _refusal(app: Flask, error: Exception) -> Response:
    """Answer any failure with its status and its message."""
    if isinstance(error, PaperraceError):
        failure, status = error, _STATUS.get(type(error), 400)
    elif isinstance(error, RequestEntityTooLarge):
        failure, status = PaperraceError.of("server.upload", most=limits.UPLOAD_MB), 413
    elif isinstance(error, NotFound) and "text/html" in request.headers.get("Accept", ""):
        return Response(status=302, headers={"Location": f"{request.script_root}/"})
    elif isinstance(error, HTTPException):
        failure, status = PaperraceError.of("server.address"), error.code or 400
    else:
        app.logger.error("%s", Fault.without_values(error))
        failure, status = PaperraceError.of("server.fault"), 500
    return _json(ScreenWording(_lang()).failure(failure), status)


def _json(value: object, status: int = 200) -> Response:
    return Response(json.dumps(value), status, mimetype="application/json")
