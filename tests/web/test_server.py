"""The routes and guards of the real server."""

import json
import re
import socket
from contextlib import ExitStack
from pathlib import Path
from xml.etree import ElementTree

import printouts
import pytest
import reference
from courses import DATA, ring
from serving import form, serving

from paperrace.language import LANGUAGES
from paperrace.web.wording import ScreenWording


@pytest.mark.parametrize(
    "query",
    [
        "seed=k7m2&players=4",
        "seed=a+b&rules=vector&lang=fr&log=1&exercises&square=1/4in",
        "track=camel",
    ],
)
def test_files_have_the_bytes_that_make_writes(server, run, query):
    words = ("--" + query.replace("&", " --").replace("=1 ", " ")).split()
    run("make --key -o a.pdf", *(word.replace("+", " ") for word in words))
    assert server.get(f"/sheet.pdf?{query}").data == Path("a.pdf").read_bytes()
    assert server.get(f"/key.pdf?{query}").data == Path("a-key.pdf").read_bytes()


def test_the_svg_is_to_scale_and_a_title_stays_text(server):
    reply = server.get(
        "/sheet.svg?paper=letter&title=%3Cscript%3E%22%0D%0AX:1&seed=%22%0D%0A../%C3%A9"
    )
    root = ElementTree.fromstring(reply.data)
    assert (root.get("width"), root[0].text) == ("215.9mm", '<script>" X:1')
    assert reply.headers["Content-Type"].startswith("image/svg+xml")
    assert re.fullmatch(r'inline; filename="[a-z0-9-]+\.svg"', reply.headers["Content-Disposition"])


@pytest.mark.parametrize(
    ("query", "option"),
    [
        ("width=12", "width"),
        ("players=four", "players"),
        ("log=perhaps", "log"),
        ("colour=1", "colour"),
        ("difficulty=rising", "difficulty"),
        ("difficulty=hard&square=10", "difficulty"),
        ("track=frist-oval", "track"),
    ],
)
def test_a_wrong_option_is_named_without_flags(server, query, option):
    reply = server.get(f"/sheet.pdf?{query}")
    assert (reply.status, reply.json["option"], "--" in reply.json["error"]) == (400, option, False)


@pytest.mark.parametrize("lang", sorted(set(LANGUAGES) - {"en"}))
def test_a_refusal_is_in_the_browsers_language(server, lang):
    english, own = (
        server.get("/sheet.pdf?width=9&square=10", {"Accept-Language": code}).json
        for code in ("en", lang)
    )
    assert not set(english["error"].split(". ")) & set(own["error"].split(". "))
    assert [way["values"] for way in own["ways"]] != []


@pytest.mark.parametrize("option", ["track", "template", "font", "class_list", "output"])
def test_no_request_names_a_path(server, tmp_path, option):
    (path := tmp_path / "own.json").write_text(json.dumps(ring(name="Secret")))
    replies = [server.get(f"/sheet.svg?{option}={path}")]
    replies += [server.post("make", **{option: path})] * (option != "output")
    assert {(r.status, r.json["option"], b"Secret" in r.data) for r in replies} == {
        (400, option, False)
    }
    assert server.get("/static/../routes.py").status == 404


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:1", 200),
        ("[::1]", 200),
        ("example.org", 403),
        ("127.0.0.1.example.org", 403),
        ("192.0.2.1", 403),
    ],
)
def test_only_its_own_names_are_answered(server, host, status):
    assert server.get("/", {"Host": host}).status == status


def test_another_sites_post_is_refused(server):
    others = ({"Origin": "http://example.org"}, {"Origin": "null"}, {"Sec-Fetch-Site": "same-site"})
    assert [server.post("template", headers).status for headers in others] == [403] * 3
    assert server.post("template", {"Origin": server.url.rstrip("/")}).status == 200


@pytest.mark.parametrize(
    "path", ["/", "/play", "/sheet.svg", "/sheet.pdf", "/static/main.js", "/none"]
)
def test_every_answer_has_a_strict_policy(server, path):
    policy = server.get(path).headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'")
    assert not re.search(r"unsafe|\*|http", policy)


def test_a_message_names_a_button_where_the_command_line_has_a_flag():
    said = ScreenWording("en").option("save_track")
    assert said == "“Download the track file”"


def test_a_pack_whose_first_group_was_absent_is_taken_as_a_track(server, run):
    Path("c.txt").write_text("Ann Poe\nBo Ek\nCy Ray")
    run("pack --class-list c.txt --absent Ann --players 1 --track first-oval --jobs 1 -o p.pdf")
    assert (
        server.post("source", track=("p.pdf", Path("p.pdf").read_bytes())).json["several"] is True
    )


def test_limits_are_named(server):
    assert "at most 200 sheets" in server.post("pack", count=201).json["error"]
    assert "at most 200 sheets" in server.post("groups", names="Al\n" * 801).json["error"]
    assert (
        "at most 4000 moves" in server.post("position", cars="a", moves="0,0 " * 4001).json["error"]
    )
    with server.connection() as connection:  # No body is sent, so none can be waited for.
        connection.request("POST", "/api/import", headers={"Content-Length": "50000001"})
        reply = connection.getresponse()
        assert (reply.status, b"50000000" in reply.read()) == (413, True)


def test_a_pack_reports_progress_and_is_that_of_the_command(server, run):
    names = DATA / "class-lists" / "plain.txt"
    run("pack --seed web --shuffle -o a.pdf --class-list", names)
    values = {"seed": "web", "shuffle": 1, "names": names.read_text(encoding="utf-8")}
    reply = server.post("pack", **values)
    assert [json.loads(line)["done"] for line in reply.data.splitlines()[:-1]] == [1, 2, 3]
    assert (reply.file(), reply.file("key")) == (
        Path("a.pdf").read_bytes(),
        Path("a-key.pdf").read_bytes(),
    )
    typed, groups = values["names"].splitlines(), server.post("groups", **values).json["groups"]
    assert [[typed[n] for n in group["places"]] for group in groups] == [
        s["names"] for s in reply.json["sheets"]
    ]


def test_two_packs_leave_room_for_others_and_hanging_up_cancels(server):
    with ExitStack() as stack:
        for _ in range(2):
            connection = stack.enter_context(server.connection())
            connection.request("POST", "/api/pack", *form({"count": 200}))
            reply = stack.enter_context(connection.getresponse())
            assert json.loads(reply.readline()) == {"done": 1, "total": 200}
        assert server.post("pack", count=1).status == 503
        assert server.get("/sheet.pdf").status == 200
    replies = (server.get("/sheet.pdf") and server.post("pack", count=1) for _ in range(20))
    assert any(reply.status == 200 for reply in replies)


@pytest.mark.parametrize("rules", ["classic", "vector"])
def test_the_screen_is_told_what_the_reference_would_say(server, rules):
    values = {"track": ("t.json", json.dumps(ring(checkpoints=[[[16, 8], [21, 8]]])).encode())}
    game, car = reference.Game(json.loads(values["track"][1]), rules), (11, 2, None, 0)
    fates, moves = set(), []
    for move in [(1, 0), (2, 1), (3, 0), (3, 0)]:
        turn = server.post(
            "position", **values, rules=rules, cars="Al", moves=" ".join(moves)
        ).json["turn"]
        expected = {}
        for choice in game.choices(car):
            moved = game.drive(car, choice)
            sound = moved and game.on_road(moved[:2])
            expected[choice] = (
                ("safe" if game.lasts(moved) is None else "doomed") if sound else "mishap"
            )
        assert {tuple(c["move"]): c["fate"] for c in turn["choices"]} == expected
        fates |= set(expected.values())
        car = game.drive(car, move)
        moves.append("{},{}".format(*move))
    assert fates == {"safe", "doomed", "mishap"}
    assert server.post("position", **values, cars="Al", moves="5,5").status == 400


def test_a_taken_port_a_school_name_and_a_quiet_log(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        with serving("--port", port, "--allow-host", "Race.School.test", folder=tmp_path) as server:
            assert server.get("/", {"Host": "race.school.test:80"}).status == 200
            Path("a.pdf").write_bytes(server.post("pack", names="Zoë Brandt\nSam Lee").file())
            assert (
                server.post("names", class_list=("a.csv", b'Name,Class\n"Zoe,7\nAl,7')).status
                == 400
            )
            server.process.terminate()
            assert (server.process.wait(30), server.process.stdout.read()) == (0, b"")
            assert server.log.read_text() == f"Note: Port {port} is not free, so another is used.\n"
    assert "Zoë Brandt" in printouts.texts("a.pdf")[0]
    assert [path.name for path in tmp_path.iterdir()] == ["a.pdf"]
