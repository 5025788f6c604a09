"""A product is one module and one entry in the list. All the rest derives from those."""

import json
import sys
from pathlib import Path
from types import ModuleType

from click.testing import CliRunner

from paperrace.call import Output
from paperrace.cli import commands
from paperrace.file import File
from paperrace.product_list import PRODUCTS, Product, Screen
from paperrace.sets.settling import settle
from paperrace.web import handlers
from paperrace.web.form import form
from paperrace.web.sent import Sent


def badge(call):
    age = settle(call).spec.age
    return Output({"output": File("badge.txt", b"%d" % age)}, {"age": age})


def test_a_new_product_gets_its_command_its_route_and_its_tab(monkeypatch):
    module = ModuleType("paperrace.products.badge")
    module.run = badge
    screen = Screen("badge", "sheet", "sheet")
    product = Product(
        "badge", "badge", ("age",), "Print it.", suffixes=(".txt",), output="It.", screen=screen
    )
    monkeypatch.setitem(sys.modules, module.__name__, module)
    monkeypatch.setitem(PRODUCTS, "badge", product)

    ran = CliRunner().invoke(commands.command_of(product), ["--age", "9", "--json"])
    assert json.loads(ran.stdout) == {"files": ["badge.txt"], "age": 9, "notices": []}
    assert Path("badge.txt").read_text() == "9"
    assert json.loads(handlers.answer("badge", Sent({"age": "10"}, {}, "en")))["age"] == 10
    page = form("en")
    assert page["screens"][-1]["command"] == "badge"
    assert "badge" in page["fields"]["age"]["commands"]
