"""Slow, dead, queued and faulty jobs, through the WSGI application in this process."""

import mimetypes
import os
import signal
from contextlib import ExitStack, closing
from wsgiref.validate import validator
from xml.etree import ElementTree

import pytest
from serving import form
from werkzeug.test import Client

from paperrace.web import guards, handlers, limits, steps
from paperrace.web.pool import Pool
from paperrace.web.routes import application
from paperrace.web.sent import Fault, Sent

QUICK = "/sheet.svg?track=first-oval"


@pytest.fixture
def pool():
    with closing(Pool()) as pool:
        yield pool


@pytest.mark.parametrize(
    ("path", "media_type"),
    [
        ("/", "text/html"),
        ("/static/styles/base.css", "text/css"),
        ("/static/main.js", "text/javascript"),
        ("/static/icon.svg", "image/svg+xml"),
    ],
)
def test_the_systems_table_of_file_types_has_no_say(pool, monkeypatch, path, media_type):
    mimetypes.init()
    for suffix in (".html", ".css", ".js", ".svg"):
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    with Client(application(pool)).get(path) as reply:
        assert reply.mimetype == media_type


def test_a_slow_job_is_stopped_and_the_next_is_served(pool, monkeypatch):
    client = Client(application(pool))
    with monkeypatch.context() as patch:
        patch.setattr(limits, "JOB_SECONDS", 0)
        reply = client.get(QUICK)
    assert (reply.status_code, "limit of 0 seconds" in reply.json["error"]) == (503, True)
    assert client.get(QUICK).status_code == 200


def test_a_dead_worker_harms_no_other(pool):
    client = Client(application(pool))
    with pool.worker() as other:
        other.call("drop_job")
        own = other.executor
        with pool.worker() as doomed:
            doomed.call("drop_job")
            os.kill(doomed.executor.submit(os.getpid).result(), signal.SIGTERM)
        assert client.get(QUICK).status_code == 200
        assert (other.call("drop_job"), other.executor) == (None, own)


@pytest.mark.parametrize(
    ("limit", "words"), [("WAITING", "0 requests"), ("WAIT_SECONDS", "0 seconds")]
)
def test_a_full_queue_is_refused_and_the_page_still_opens(pool, monkeypatch, limit, words):
    client = Client(application(pool))
    with ExitStack() as stack:
        for _ in pool.workers:
            stack.enter_context(pool.worker())
        monkeypatch.setattr(limits, limit, 0)
        reply = client.get(QUICK)
        assert (reply.status_code, words in reply.json["error"]) == (503, True)
        assert client.get("/api/start").status_code == 200


def test_a_bug_tells_its_place_but_no_name(monkeypatch):
    monkeypatch.setattr(limits, "WORKER_MB", 10**7)
    monkeypatch.setitem(handlers.HANDLERS, "names", lambda call: int(call.values["name"]))
    with pytest.raises(Fault, match=r"(?s)test_pool.*ValueError") as caught:
        steps.carry_out("answer", "names", Sent({"name": "Zoë"}, {}, "en"))
    assert "Zoë" not in str(caught.value)


def test_a_school_server_answers_to_any_address_but_no_foreign_name(pool):
    client = Client(application(pool, {guards.ANY_ADDRESS, "race"}))
    hosts = ("192.0.2.1:8000", "[2001:db8::1]", "race", "example.org", "*")
    assert [client.get("/api/start", headers={"Host": h}).status_code for h in hosts] == [
        200,
        200,
        200,
        403,
        403,
    ]


def test_the_documented_application_is_sound_wsgi_under_any_prefix(monkeypatch):
    monkeypatch.setenv("PAPERRACE_HOSTS", "one.test, Two.test")
    from paperrace.wsgi import application

    with Client(validator(application)).get("/play", base_url="http://two.test/race") as reply:
        assert (reply.status_code, b'src="static/main.js"' in reply.data) == (200, True)


def test_a_long_field_is_judged_by_its_own_limit_and_any_title_gives_sound_svg(pool):
    client = Client(application(pool))
    body, headers = form({"title": "a" * 600_000})
    reply = client.post("/api/make", data=body, headers=headers)
    assert reply.status_code == 400 and "200" in reply.json["error"]
    picture = ElementTree.fromstring(client.get(f"{QUICK}&title=a%EF%BF%BFb").data)
    assert picture.find("{*}title").text == "a b"
